from django import forms
from django.http import QueryDict

from campaign.campaigns.access import Viewer
from campaign.encounters.forms.people import HIDDEN, MAX_COPIES, side_field
from campaign.encounters.models import Side
from campaign.library.listing import find_own
from campaign.library.models import Kind, LibraryEntry
from campaign.library.npcs import Npc
from campaign.library.stock import stock_foes
from campaign.ui.ids import read_id
from rules.fields import NOT_IN_A_LINE


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=100)
    show = forms.ChoiceField(choices=Kind.choices, required=False)

    def clean_show(self) -> Kind:
        return Kind(self.cleaned_data["show"] or Kind.NPC)


def _on_one_line(name: str) -> str:
    return " ".join(NOT_IN_A_LINE.sub(" ", name).split())


class NameForm(forms.Form):
    def __init__(self, data: QueryDict | None, kind: Kind, name: str) -> None:
        super().__init__(data, initial={"name": name})
        self.fields["name"] = forms.CharField(max_length=kind.name_length)

    def clean_name(self) -> str:
        return _on_one_line(self.cleaned_data["name"]) or self.fields["name"].clean("")


class SaveForm(NameForm):
    """It offers to replace an entry only once the name is known to be taken."""

    def __init__(self, data: QueryDict | None, viewer: Viewer, kind: Kind, name: str) -> None:
        super().__init__(data, kind, name)
        wanted = _on_one_line(data.get("name", "")) if data else name
        if find_own(viewer, kind).filter(name__folded=wanted).exists():
            label = "Replace the one of this name in my library"
            self.fields["replacing"] = forms.BooleanField(label=label, required=False)


class NpcForm(forms.Form):
    """`npc` is the id of one of the viewer's own, or the key of a stock foe."""

    npc = forms.CharField(label="NPC", max_length=100)

    def __init__(self, data: QueryDict | None, viewer: Viewer) -> None:
        super().__init__(data, auto_id="library_%s")
        self.viewer = viewer

    def clean_npc(self) -> Npc:
        key = self.cleaned_data["npc"]
        own = LibraryEntry.objects.of(self.viewer).filter(kind=Kind.NPC, pk=read_id(key) or 0)
        if npc := stock_foes(self.viewer.campaign.system_key).get(key) or own.first():
            return npc
        raise forms.ValidationError("That one is no longer in your library.")


class ExtrasForm(NpcForm):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_COPIES, initial=1)
    side = side_field(initial=Side.FOES)
    hidden = forms.BooleanField(label=HIDDEN, required=False)


class MapForm(forms.Form):
    def __init__(self, data: QueryDict | None, viewer: Viewer) -> None:
        super().__init__(data)
        own = LibraryEntry.objects.of(viewer).filter(kind=Kind.MAP)
        self.fields["map"] = forms.ModelChoiceField(own, empty_label=None)
