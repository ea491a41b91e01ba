from typing import Any

from django import forms
from django.http import QueryDict

from campaign.images.encoding import Shape
from campaign.images.forms import PictureField
from campaign.notes.models import TITLE_LENGTH, check_length
from campaign.notes.operations import Clash, NoteDraft

ON_A_PAGE = Shape(2048)


class MarkdownField(forms.CharField):
    """Browsers send it with other line ends than they were given."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, validators=[check_length], **options)

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n").replace("\r", "\n")


class NoteForm(forms.Form):
    """The hidden fields hold the note as it was opened, which tells whose edit is whose."""

    title = forms.CharField(max_length=TITLE_LENGTH)
    text = MarkdownField(widget=forms.Textarea({"rows": 16}))
    shown = forms.BooleanField(label="Show to players", required=False)
    opened_title = forms.CharField(required=False, widget=forms.HiddenInput)
    opened_text = MarkdownField(widget=forms.HiddenInput)
    opened_shown = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, stored: NoteDraft) -> None:
        super().__init__(data, initial=_values(stored, stored))
        self.stored = stored

    @classmethod
    def after(cls, clash: Clash) -> "NoteForm":
        """With both edits in it, as if it had been opened on the other one."""
        data = QueryDict(mutable=True)
        data.update({key: str(each) for key, each in _values(clash.stored, clash.merged).items()})
        form = cls(data, clash.stored)
        form.add_error(None, str(clash))
        return form

    @property
    def draft(self) -> NoteDraft:
        return NoteDraft(*(self.cleaned_data[name] for name in NoteDraft._fields))

    @property
    def opened(self) -> NoteDraft:
        """A post that does not say is taken to have seen what is stored."""
        if not self.cleaned_data["opened_title"]:
            return self.stored
        return NoteDraft(*(self.cleaned_data[f"opened_{name}"] for name in NoteDraft._fields))


def _values(opened: NoteDraft, draft: NoteDraft) -> dict[str, Any]:
    return draft._asdict() | {f"opened_{name}": each for name, each in opened._asdict().items()}


class ImageForm(forms.Form):
    image = PictureField(ON_A_PAGE)
    text = MarkdownField()


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=100)
