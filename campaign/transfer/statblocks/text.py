"""Undo what a PDF viewer, a wiki or a word processor has done to the text."""

import html
import re
import unicodedata

from campaign.equipment.wording import INVISIBLE

DOT = "•"
LONG_LINE = 300
"""No column is this wide, so a longer line has lost its line breaks."""
CHARACTERS = str.maketrans(
    {
        **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
        **dict.fromkeys("●⚫⬤▪■◆∙⦁\uf0b7\uf06c\uf09f", DOT),
        **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
        **dict.fromkeys("‐‑−", "-"),
        # Chrome's viewer writes these two for a hyphen that ends a line.
        **dict.fromkeys("\x02\ufffe", "\xad"),
        "：": ":",
        "⁄": "/",
    }
)
LINE_BREAK_TAG = re.compile(r"<br ?/?>|</(p|div|li|tr|h\d)>", re.IGNORECASE)
MARKUP = re.compile(
    r"</?(b|i|u|em|strong|p|div|span|ul|li|h\d)( [^<>\n]{0,200})?>|\[/?[biu]\]|'{2,3}"
    r"|(?<![\w*])(\*{1,3}|__)(?=\w)|(?<=[\w:.)])(\*{1,3}|__)(?![\w*])",
    re.IGNORECASE,
)
REPAIRS = (
    (r"^ *(?:[#=]{1,6}|>) *| ={2,6}$|^[-=_*|: ]{3,}$|^```.{0,20}$", ""),
    (r"^\|[ \t]?|[ \t]?\|[| \t]{0,40}$", ""),
    (r"^[-*+–] +(?=\w)", f"{DOT} "),
    (r"–(?<![\w)]–)(?=\d)", "-"),
    (r"(?<=[ (])\*{1,10}(?=[,;)]|$)", lambda stars: DOT * len(stars[0])),
    (rf"(?<={DOT}) ?[○◯◦o]{{1,9}}(?!\w)|(?<={DOT}) (?={DOT})", ""),
    (r"\xad\s{0,3}|(?<=[a-z])-\n{1,2}(?=[a-z])", ""),
    (r"(?<=[A-Za-z]-)\n(?=[A-Z])", ""),
    # Some PDFs have a space after each ligature: "Fast Refl exes".
    (r"(?<![-\w])([A-Za-z]{0,20}f[il])(?<![Ww]ifi)(?<!Sufi) (?=[a-z])", r"\1"),
)
SPACES = re.compile(r"[ \t]{2,}")
CAPITALS = re.compile(r"(?<= )((?:[A-Z][A-Z.'’]{2,20} ){2,5})")


def clean_lines(text: str) -> list[str]:
    """The lines, in which a run of spaces is a tab, since it may part a table's columns."""
    text = html.unescape(LINE_BREAK_TAG.sub("\n", text)).translate(CHARACTERS)
    text = "\n".join(SPACES.sub("\t", line).strip() for line in MARKUP.sub("", text).splitlines())
    for pattern, replacement in REPAIRS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    lines = (
        CAPITALS.sub(r"\n\1\n", line) if len(line) > LONG_LINE else line
        for line in text.split("\n")
    )
    return [part.strip() for line in lines for part in line.split("\n")]
