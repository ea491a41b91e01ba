"""Links to the manual."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from campaign.ui.manual import pages

register = template.Library()


@register.simple_tag
def manual_link(page: str, text: str = "Rules and our readings", css: str = "") -> str:
    """A link to a page of the manual, such as a system's key; nothing if there is no such page."""
    if page not in pages():
        return ""
    return format_html('<a class="{}" href="{}">{}</a>', css, reverse("manual", args=[page]), text)
