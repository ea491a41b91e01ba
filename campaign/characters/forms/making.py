"""The dialogs for a sheet's details, and for a campaign's budgets."""

from typing import Any

from django.http import QueryDict

from campaign.campaigns.models import Campaign
from campaign.characters.sheets import Sheet
from campaign.ui.declared import Declared
from campaign.ui.forms import Fold, bare_helper
from campaign.ui.merging import MergingForm
from rules.schema import plain
from rules.sheets.creation import budget_fields, kinds


class ProfileForm(MergingForm):
    def __init__(self, data: QueryDict | None, sheet: Sheet) -> None:
        super().__init__(data, {field.key: value for field, value in sheet.details})
        self.declare([field for field, _ in sheet.details])


class BudgetsForm(MergingForm):
    """Each kind of character is folded under its name, but for the kind `opened` or the first."""

    def __init__(self, data: QueryDict | None, campaign: Campaign, opened: str = "") -> None:
        system = campaign.system
        fields = {name: budget_fields(system, kind) for kind, name in kinds(system).items()}
        usual = {each.key: plain(each.default) for group in fields.values() for each in group}
        super().__init__(data, usual | campaign.budgets)
        self.groups = {name: Declared(self, group, self.present) for name, group in fields.items()}
        first = kinds(system).get(opened, next(iter(fields)))
        folds = (Fold(name, g.layout(), open=name == first) for name, g in self.groups.items())
        self.helper = bare_helper("was", *folds)

    def submitted(self) -> dict[str, Any]:
        return {key: value for each in self.groups.values() for key, value in each.clean().items()}
