from typing import Any

from django import forms

from campaign.equipment.lists.tables import MEGABYTE
from campaign.transfer.documents import parse
from campaign.ui.errors import Refused
from rules.schema import Json


class DocumentForm(forms.Form):
    file = forms.FileField(label="File", widget=forms.FileInput({"accept": ".json"}))

    def __init__(self, data: Any, files: Any, most: int) -> None:
        super().__init__(data, files or None)
        self.most = most
        self.fields["file"].help_text = f"JSON, up to {most // MEGABYTE} MB."

    def clean_file(self) -> Json:
        try:
            return parse(self.cleaned_data["file"].read(self.most + 1), self.most)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
