"""Other programs' names and text, in plain form."""

import html
import re

from campaign.equipment.wording import tidy_name, tidy_notes
from rules.fields import NOT_IN_A_LINE

BREAK = re.compile(r"<br ?/?>|</(p|div|li|h\d)>", re.IGNORECASE)
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
NOT_ALPHANUMERIC = re.compile(r"[\W_]")


def squashed(text: str) -> str:
    return NOT_ALPHANUMERIC.sub("", text.casefold())


def one_line(text: str) -> str:
    return NOT_IN_A_LINE.sub("", tidy_name(text))


def plain_text(markup: str) -> str:
    return tidy_notes(html.unescape(TAG.sub("", BREAK.sub("\n", markup))))
