"""The dialogs that change a character's own fields and traits."""

from django import forms
from django.http import QueryDict

from campaign.characters.earning import MAX_EXPERIENCE
from campaign.characters.models import NAME_LENGTH
from campaign.characters.operations.editor import Editor
from campaign.ui.merging import MergingForm, NotesField
from rules.fields import Field
from rules.schema import plain


class DetailsForm(MergingForm):
    """Its fields are named as the character's are."""

    title: str
    gm_only = False

    def __init__(self, data: QueryDict | None, editor: Editor) -> None:
        names = [name for name in self.base_fields if name != "was"]
        super().__init__(data, {name: getattr(editor.character, name) for name in names})
        self.fields[names[0]].widget.attrs["autofocus"] = True


class NameForm(DetailsForm):
    title = "Name and concept"
    name = forms.CharField(max_length=NAME_LENGTH)
    concept = forms.CharField(max_length=100, required=False)


class NotesForm(DetailsForm):
    title = "Notes"
    notes = NotesField(help_text="For this character's player and the GM.")


class GmNotesForm(DetailsForm):
    title = "GM notes"
    gm_only = True
    gm_notes = NotesField(label="GM notes", help_text="Players never see these.")


class ExperienceForm(DetailsForm):
    title = "Experience"
    experience_spent = forms.IntegerField(label="Spent", min_value=0, max_value=MAX_EXPERIENCE)
    experience = forms.IntegerField(label="Earned in all", min_value=0, max_value=MAX_EXPERIENCE)


DETAILS_FORMS: dict[str, type[DetailsForm]] = {
    "name": NameForm,
    "notes": NotesForm,
    "gm-notes": GmNotesForm,
    "experience": ExperienceForm,
}


class TraitsForm(MergingForm):
    def __init__(self, data: QueryDict | None, editor: Editor, fields: list[Field]) -> None:
        traits = editor.sheet.figure.traits
        super().__init__(data, {field.key: plain(traits[field.key]) for field in fields})
        self.declare(fields)
