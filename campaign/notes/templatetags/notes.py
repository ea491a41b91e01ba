from typing import Any

from django import template

from campaign.campaigns.access import Viewer
from campaign.notes import reading

MAX_SHOWN = 3

register = template.Library()


@register.inclusion_tag("notes/found.html")
def matching_notes(viewer: Viewer, search: str) -> dict[str, Any]:
    """The first few notes that a search of the campaign finds."""
    found = list(reading.find(viewer, search)[: MAX_SHOWN + 1])
    return {
        "viewer": viewer,
        "search": search,
        "listed": reading.with_excerpts(found[:MAX_SHOWN], search),
        "has_more": len(found) > MAX_SHOWN,
    }
