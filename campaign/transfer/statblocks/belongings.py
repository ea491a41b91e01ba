"""A block's weapons, armour and equipment."""

import re
from typing import NamedTuple

from campaign.characters.models import NAME_LENGTH
from campaign.transfer.drafts.sheet import SheetBuilder
from campaign.transfer.drafts.words import one_line
from campaign.transfer.statblocks import tables
from campaign.transfer.statblocks.pieces import Piece
from campaign.transfer.statblocks.ratings import SPELT_NUMBER, number_of
from campaign.transfer.statblocks.text import DOT
from rules.gear import Gear, Starter

MAX_ITEMS = 100
MAX_ITEM_WORDS = 6
ITEM = re.compile(rf"(?:[^,;(){DOT}]|\([^()]{{0,200}}\)|[()])+")
REMARK = re.compile(r"\(((?:[^()]|\([^()]{0,20}\)){0,200})\)")
FIGURES = {
    tables.POOL: r"(?:dice )?pool:? (\d{1,2})",
    "Difficulty": r"diff(?:iculty|\.)?:? (\d{1,2})",
    "Range": r"(?:ranges?:? (\d{1,4}(?:/\d{1,4}){0,2})|(\d{1,4}/\d{1,4}/\d{1,4}))",
    "Clip": r"clip:? (\d{1,3}(?:\+1)?)",
    "Rate": r"rate:? (\d{1,2})",
    "Initiative": r"init(?:iative|\.)?:? ([-+]?\d{1,2})",
    tables.DAMAGE: rf"(?:(?:damage|dmg):? ({tables.DAMAGE_CELL})"
    r"|(?<=for )(\d{1,2}) dice"
    rf"|(?=str|\d{{1,2}} ?\(?[lba]\b)({tables.DAMAGE_CELL}))(?: damage)?",
}
SPELT_DICE = re.compile(rf"\b{SPELT_NUMBER}(?= dice)", re.IGNORECASE)
ARMOR_CLASS = re.compile(rf"class ({SPELT_NUMBER}|\d)(?: \(([^()\d]{{1,40}})\))?\.?", re.IGNORECASE)
NO_NAME = re.compile(rf"[\d{DOT}]|\bdice\b")
DEAL_AGGRAVATED = ("vampire", "garou")
"""The kinds of character for whom the starter Bite and Claw are written."""
SOMETIMES = re.compile(r"\b(only|in|when|while|if|against)\b", re.IGNORECASE)
RATING = re.compile(r"(?<![\w/])\+?(\d{1,2}(?: ?/ ?\d{1,2})?)(?![\w/])(?: (?:soak )?dice)?")
NOTHING_AT_ALL = re.compile(r"(none|no|n/a|0|0 ?/ ?0|[-–—]+)?\.?", re.IGNORECASE)


class PrintedAttack(NamedTuple):
    gear: Gear
    printed_pool: str
    is_thrown: bool


class Belongings:
    def __init__(self, sheet: SheetBuilder) -> None:
        self.sheet = sheet
        self.attacks: list[PrintedAttack] = []
        self._is_armed = False
        """The first weapon is in their hand."""

    def read_row(self, row: Piece) -> None:
        cells = dict(row.cells)
        if tables.RATING in cells:
            cells[tables.RATING] = self._rating(cells[tables.RATING])
        self._add(one_line(cells.pop(tables.NAME)), cells, str(row))

    def read_list(self, piece: Piece) -> None:
        """Call it after the table and the armour, which the list may name again."""
        text = " ".join(piece.text.split()).removesuffix(".")
        named = {self._identity(line["name"]) for line in self.sheet.gear.lines}
        for item in filter(None, (each.strip() for each in ITEM.findall(text))):
            name, cells = _split_item(item.removeprefix("and "))
            if NOTHING_AT_ALL.fullmatch(name) and not cells:
                continue
            if len(name.split()) > MAX_ITEM_WORDS or name.lower().startswith("none "):
                self.sheet.not_understood(f"{piece.label}: {item}")
            elif cells or self._identity(name) not in named:
                self._add(name[:1].upper() + name[1:], cells, f"{piece.label}: {item}")

    def _identity(self, name: str) -> str:
        starter = self.sheet.gear.starter(name)
        return starter.key if starter else name.casefold()

    def read_armor(self, piece: Piece) -> None:
        text = " ".join(piece.text.split())
        if NOTHING_AT_ALL.fullmatch(text) or self._read_class(text):
            return
        if SOMETIMES.search(text):
            self.sheet.not_understood(str(piece))
            return
        rating = RATING.search(text)
        rest = text.replace(rating[0], "", 1) if rating else text
        name = one_line(re.sub(r"[()]", " ", rest)).strip(" ,;.:") or "Armour"
        is_plain = not NO_NAME.search(name) and len(name.split()) <= MAX_ITEM_WORDS
        if not is_plain or not (rating or self.sheet.gear.starter(name)):
            self.sheet.not_understood(str(piece))
        name = name[:1].upper() + name[1:] if is_plain else "Armour"
        if rating or self.sheet.gear.starter(name):
            cells = {tables.RATING: self._rating(rating[1])} if rating else {}
            self._add(name, cells, str(piece))

    def _read_class(self, text: str) -> bool:
        """Armour of "Class Two" is the starter armour that soaks two."""
        if (found := ARMOR_CLASS.fullmatch(text)) is None:
            return False
        system, soak = self.sheet.system, number_of(found[1])
        armours = (each for each in system.catalogue if each.kind in system.worn_kinds)
        if like := next((each for each in armours if each.stats.get("soak") == soak), None):
            name = one_line(found[2] or "") or like.name
            self._add_like(name[:1].upper() + name[1:], like, equipped=True)
        return like is not None

    def _rating(self, written: str) -> str:
        """Where armour has two ratings, one figure is the general one."""
        kinds = self.sheet.system.worn_kinds.values()
        has_two = any(field.key == "ballistic" for kind in kinds for field in kind.fields)
        return f"{written}/0" if has_two and "/" not in written else written

    def _like_a_starter(self, name: str) -> Gear | None:
        """A "Pump shotgun" with no figures of its own has the Shotgun's."""
        gear = self.sheet.gear
        like = None if gear.starter(name) else gear.starter(name.partition(" ")[2])
        return self._add_like(name, like) if like else None

    def _add_like(self, name: str, like: Starter, **line: object) -> Gear | None:
        self.sheet.report.changed.append(f"{name} has the figures of the starter {like.name}.")
        return self.sheet.gear.add(name, like.stats, [like.kind], **line)

    def _unless_printed(self, name: str) -> dict[str, str]:
        """An animal's bite is lethal, though the starter of that name is aggravated."""
        starter = self.sheet.gear.starter(name)
        is_aggravated = starter and starter.stats.get("damage_type") == "aggravated"
        is_natural = is_aggravated and self.sheet.kind not in DEAL_AGGRAVATED
        return {"damage_type": "lethal"} if is_natural else {}

    def _add(self, name: str, cells: dict[str, str], written: str) -> None:
        sheet = self.sheet
        if not 0 < len(name) <= NAME_LENGTH or len(sheet.gear.lines) >= MAX_ITEMS:
            sheet.not_understood(written)
            return
        pool = cells.pop(tables.POOL, "").strip(" -–—")
        strength = sheet.figure().rating("strength")
        gear = self._like_a_starter(name) if not cells else None
        given = self._unless_printed(name)
        gear = gear or sheet.gear.add_cells(name, cells, given=given, strength=strength)
        if gear and gear.kind in sheet.system.worn_kinds:
            sheet.gear.lines[-1]["equipped"] = True
        elif gear and not self._is_armed:
            sheet.gear.lines[-1]["equipped"] = self._is_armed = True
        if gear and pool:
            self.attacks.append(
                PrintedAttack(gear, pool, "thrown" in cells.get("Range", "").lower())
            )
        elif pool or (not gear and tables.DAMAGE in cells):
            sheet.not_understood(written)


def _split_item(item: str) -> tuple[str, dict[str, str]]:
    """The name and the cells of "Claw (Strength +1, dice pool 6)". Other words are its name."""
    cells, rest = {}, SPELT_DICE.sub(lambda n: str(number_of(n[0])), item)
    for header, pattern in FIGURES.items():
        if found := re.search(rf"(?<=[ (])(?:for )?{pattern}(?![\w/])", rest, re.IGNORECASE):
            cells[header] = next(filter(None, found.groups()))
            rest = rest.replace(found[0], "", 1)
    if not cells:
        return one_line(item), {}
    if special := ", ".join(filter(None, (each.strip(" ,;") for each in REMARK.findall(rest)))):
        cells[tables.SPECIAL] = special
    return one_line(REMARK.sub("", rest)).strip(" :-–—"), cells
