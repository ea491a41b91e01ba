"""Make a new campaign from a file."""

from collections import defaultdict
from typing import Any

from django.db import IntegrityError

from campaign.accounts.models import User
from campaign.accounts.submissions import submitted_once
from campaign.actions.old_rolls import gather_old_rolls
from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Campaign, MemberRole, Membership
from campaign.characters.models import Character
from campaign.equipment.models import Item
from campaign.images.models import Image
from campaign.journal.models import NOTE, Change
from campaign.journal.operations import record
from campaign.transfer.campaign_file import CampaignFile
from campaign.transfer.columns import copy_fields
from campaign.transfer.definitions import place_in_campaign
from campaign.transfer.items import place_items
from campaign.transfer.references import (
    FAVOURITES,
    GONE,
    TABLES,
    Model,
    label,
    plain_fields,
    reference_fields,
    translate_change,
    translated,
)
from campaign.transfer.upgrades import Document
from campaign.ui.errors import Refused
from rules.schema import Json

BATCH_SIZE = 500


def import_campaign(user: User, document: Document, token: str = "") -> Viewer:
    """All of the file or none, with `user` as its only member. It is checked before any lock."""
    file = CampaignFile(document)
    viewer = Viewer(user, file.campaign, is_gm=True)
    with submitted_once(user, token) as submission:
        viewer.campaign.save()
        submission.url = viewer.campaign.get_absolute_url()
        Membership.objects.create(campaign=viewer.campaign, user=user, role=MemberRole.GM)
        remarks = place_items(viewer.campaign, list(file.items.values()))
        remarks += place_in_campaign(viewer.campaign, file.definitions)
        _Inserter(file, user).insert_all()
        gather_old_rolls(viewer.campaign.acts.all())
        if note := " ".join([*_former_players(file, user), *remarks]):
            record(viewer, NOTE, note)
    return viewer


class _Inserter:
    """Saves a file's rows, with the file's ids replaced by the database's."""

    def __init__(self, file: CampaignFile, importer: User) -> None:
        self.file = file
        self.ids: dict[Model, dict[int, int]] = defaultdict(dict)
        self.ids[Campaign] = {1: file.campaign.pk}
        self.ids[Item] = {number: each.item.pk for number, each in file.items.items()}
        # A file cannot put anyone in a campaign but the one who imports it.
        own = (number for number, name in file.usernames.items() if name == importer.username)
        self.ids[User] = dict.fromkeys(own, importer.pk)

    def translate(self, model: Model, number: int) -> Any:
        return self.ids[model].get(number, None if model is User else GONE)

    def insert_all(self) -> None:
        for model in TABLES:
            for batch in self.file.batches(label(model)):
                self._insert(model, batch)
        self._set_self_references()
        self._translate_favourites()

    def _insert(self, model: Model, batch: list[Json]) -> None:
        rows = {given["id"]: self._row(model, given) for given in batch}
        try:
            model._base_manager.bulk_create(rows.values(), batch_size=BATCH_SIZE)
        except IntegrityError as error:
            rule = str(error).partition("\n")[0]
            raise Refused(f"In {label(model)}: a row breaks a rule ({rule}).") from None
        self.ids[model] |= {number: row.pk for number, row in rows.items()}

    def _row(self, model: Model, given: Json) -> Any:
        row = self.file.rows[model][given["id"]]
        if row is None:
            row = model()
            copy_fields(row, plain_fields(model), given)
        if model is Image:
            row.clean()  # Its size and digest come from its content.
        if TABLES[model] == "campaign":
            row.campaign = self.file.campaign
        for field, target in reference_fields(model):
            pk = translated(field, given.get(field.name), self.translate)
            is_empty = target is model or (pk == GONE and field.is_relation)
            setattr(row, field.attname, None if is_empty else pk)
        if model is Change:
            vars(row).update(translate_change(vars(row), self.translate))
        return row

    def _set_self_references(self) -> None:
        changed = defaultdict(list)
        for field, row, target in self.file.self_references:
            ids = self.ids[field.model]
            changed[field].append(field.model(pk=ids[row], **{field.attname: ids[target]}))
        for field, rows in changed.items():
            field.model._base_manager.bulk_update(rows, [field.name], batch_size=BATCH_SIZE)

    def _translate_favourites(self) -> None:
        """They name holdings, which are inserted after their characters."""
        characters = [each for each in self.file.rows[Character].values() if each.favourites]
        for character in characters:
            character.favourites = translated(FAVOURITES, character.favourites, self.translate)
        Character.objects.bulk_update(characters, ["favourites"], batch_size=BATCH_SIZE)


def _former_players(file: CampaignFile, importer: User) -> list[str]:
    played = [
        f"{file.rows[Character][character]} by {file.usernames[player]}"
        for character, player in file.players.items()
        if file.usernames[player] != importer.username
    ]
    if not played:
        return []
    return [
        f"Invite your players, then hand over their sheets. Played before: {', '.join(played)}."
    ]
