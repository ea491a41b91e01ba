import logging

from django import template
from django.template.loader import render_to_string
from django.utils.text import slugify

from campaign.journal.reading import LogLine

logger = logging.getLogger(__name__)
register = template.Library()

PLAIN = "journal/plain_entry.html"


@register.simple_tag
def entry_body(campaign_id: int, line: LogLine, dice_css: str = "small") -> str:
    """Draw a line with its kind's template, which is given nothing of the surrounding page."""
    shown = {
        "campaign_id": campaign_id,
        "line": line,
        "dice_css": dice_css,
        "text": line.text,
        "detail": line.detail,
    }
    try:
        return render_to_string([f"journal/entries/{slugify(line.kind)}.html", PLAIN], shown)
    except Exception:
        # An imported entry's detail can be anything, and one bad line must not close the log.
        logger.exception("Entry %s could not be drawn, so only its text is shown.", line.id)
        return render_to_string(PLAIN, shown)
