from typing import Any

from django import forms

from campaign.equipment.lists.tables import MEGABYTE
from campaign.transfer import readers
from campaign.transfer.documents import MAX_CHARACTER_BYTES, Converted
from campaign.transfer.statblocks import reader as statblocks
from campaign.transfer.statblocks.blocks import MAX_BLOCKS
from rules.system import RuleSystem


class UploadForm(forms.Form):
    file = forms.FileField(label="File", widget=forms.FileInput({"accept": ".json"}))

    def __init__(self, data: Any, files: Any, max_bytes: int) -> None:
        super().__init__(data, files or None)
        self.max_bytes = max_bytes
        self.fields["file"].help_text = f"JSON, up to {max_bytes // MEGABYTE} MB."

    def clean_file(self) -> Any:
        if self.cleaned_data["file"] and self.cleaned_data["file"].size > self.max_bytes:
            raise forms.ValidationError(f"The file is larger than {self.max_bytes // MEGABYTE} MB.")
        return self.cleaned_data["file"]


class PastedField(forms.CharField):
    """Some PDF viewers put a null character in the clipboard, which Django would refuse."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\x00", "").replace("\r\n", "\n")


class CharacterImportForm(UploadForm):
    # It has no `max_length`, since a browser would cut a longer paste short without a word.
    text = PastedField(
        label="Paste stat blocks",
        required=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        help_text=f"Up to {MAX_BLOCKS}, as they come out of a PDF or a wiki.",
    )
    keep_printed = forms.BooleanField(
        label="Keep the printed Health, Defense and the like, where ours differ", required=False
    )
    field_order = ["text", "keep_printed", "file"]

    def __init__(self, data: Any, files: Any, system: RuleSystem) -> None:
        super().__init__(data, files, MAX_CHARACTER_BYTES)
        self.system = system
        if statblocks.fits(system):
            file = self.fields["file"]
            file.required, file.label = False, "Or pick a file"
            file.help_text = f"JSON or plain text, up to {self.max_bytes // MEGABYTE} MB."
            file.widget.attrs["accept"] = ".json,.txt,.md,text/plain"
        else:
            del self.fields["text"], self.fields["keep_printed"]

    @classmethod
    def to_correct(cls, system: RuleSystem, pasted: dict[str, Any]) -> "CharacterImportForm":
        """The paste alone, to be changed and previewed again."""
        form = cls(None, None, system)
        form.initial = pasted
        del form.fields["file"]
        return form

    @property
    def source(self) -> str:
        """The field that was filled in."""
        return "text" if self.cleaned_data.get("text") else "file"

    def clean(self) -> None:
        given = [key for key in ("text", "file") if self.cleaned_data.get(key)]
        if not self.errors and len(given) != 1:
            both = "Paste text or pick a file, but not both."
            raise forms.ValidationError(both if given else "Paste stat blocks, or pick a file.")

    def read(self) -> tuple[list[Converted], str]:
        """The characters, and the text of their stat blocks if they had any. Raises `Refused`."""
        text = self.cleaned_data.get("text")
        data = text.encode() if text else self.cleaned_data["file"].read()
        keep_printed = self.cleaned_data.get("keep_printed", False)
        return readers.read(self.system, data, keep_printed=keep_printed)
