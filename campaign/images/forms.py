from typing import Any

from django import forms

from campaign.images.encoding import HEIC, MAX_MEGAPIXELS, MAX_UPLOAD_BYTES, MEGABYTE, Shape, encode
from campaign.ui.errors import Refused

# An iPhone converts its HEIC photographs to JPEG for a field that does not accept them.
ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,image/avif,image/bmp"
ACCEPTED += ",image/heic,.heic" if HEIC else ""
LIMITS = f"up to {MAX_UPLOAD_BYTES // MEGABYTE} MB and {MAX_MEGAPIXELS} megapixels"


class PictureField(forms.FileField):
    """Its clean value is a `Picture`, ready for `operations.store`."""

    def __init__(self, shape: Shape, **options: Any) -> None:
        super().__init__(widget=forms.FileInput({"accept": ACCEPTED}), **options)
        self.shape = shape

    def clean(self, data: Any, initial: Any = None) -> Any:
        file = super().clean(data, initial)
        try:
            return encode(file, self.shape) if file else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
