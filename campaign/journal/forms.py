from typing import Any

from django import forms
from django.http import QueryDict

from campaign.campaigns.access import Viewer
from campaign.journal.models import EDIT, NOTE, UNDO, Entry
from campaign.ui.ids import id_field

MAX_PAGE_LENGTH = 100
MAX_NOTE_LENGTH = 5000

KINDS = {
    "": "Everything",
    "action": "Rolls",
    "encounter": "Encounters",
    "party": "Time and experience",
    NOTE: "Comments",
    "handout": "Notes shown",
    UNDO: "Undos",
    EDIT: "Sheet edits",
}


class FilterForm(forms.Form):
    search = forms.CharField(required=False, max_length=100, widget=forms.SearchInput)
    kind = forms.CharField(label="Show", required=False, max_length=30)
    scene = id_field(required=False, lowest=0)

    def __init__(self, viewer: Viewer, data: QueryDict) -> None:
        super().__init__(data)
        kinds = [(kind, label) for kind, label in KINDS.items() if viewer.is_gm or kind != EDIT]
        self.fields["kind"].widget = forms.Select(choices=kinds)


class PageForm(forms.Form):
    """Pages start below an id, not at an offset, so a longer log neither shifts nor slows them."""

    before = id_field(required=False, lowest=0)
    limit = forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE_LENGTH)


class CommentForm(forms.Form):
    text = forms.CharField(
        label="Comment",
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 4, "autofocus": True, "placeholder": "A clue, a name…"}),
    )
    hidden = forms.BooleanField(label="Hide it from players", required=False)
    scene = id_field(required=False, lowest=0)

    def __init__(self, viewer: Viewer, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, auto_id="note_%s", **options)
        self.viewer = viewer
        if not viewer.is_gm:
            del self.fields["hidden"]

    def clean_scene(self) -> int | None:
        scene: int | None = self.cleaned_data["scene"]
        known = Entry.objects.visible_to(self.viewer)
        if scene is not None and not known.filter(scene=scene).exists():
            raise forms.ValidationError("This log has nothing from that encounter.")
        return scene
