from django import forms
from django.core.exceptions import ValidationError

from campaign.discord.addresses import Address, read_address


class SecretInput(forms.TextInput):
    """It never shows a value again, and unlike a password's field, no browser offers to save it."""

    def format_value(self, value: object) -> None:
        return None


class AddressForm(forms.Form):
    address = forms.CharField(
        label="Webhook URL",
        help_text="In Discord: Edit Channel → Integrations → Webhooks → Copy Webhook URL.",
        widget=SecretInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )

    def clean_address(self) -> Address:
        if (address := read_address(self.cleaned_data["address"])) is None:
            raise ValidationError(
                "That is not a Discord webhook's address. Copy the whole of it, which begins "
                "https://discord.com/api/webhooks/"
            )
        return address
