"""A block's ratings: its traits, its lists, its pools, and the figures that it prints."""

import re

from campaign.characters.entries import NAME
from campaign.transfer.drafts import dice_pools, printed
from campaign.transfer.drafts.sheet import FilePool, SheetBuilder
from campaign.transfer.drafts.words import one_line, squashed
from campaign.transfer.editions import RENAMED
from campaign.transfer.statblocks.labels import POOLS, list_kind, vocabulary_of
from campaign.transfer.statblocks.pieces import Piece
from campaign.transfer.statblocks.ratings import PrintedRating, number_of, read_ratings
from campaign.transfer.statblocks.text import DOT
from rules.sheets.profile import FLAW, MERIT, POWER

OTHER_NAMES = {
    "defence": "defense",
    "corpus": "health",
    "healthlevels": "health",
    "initiativemod": "initiative",
    "initiativemodifier": "initiative",
    "xp": "experience",
    "computers": "computer",
    "craft": "crafts",
    "driving": "drive",
    "socialise": "socialize",
    "conscienceconviction": "conscience",
    "selfcontrolinstinct": "selfcontrol",
    "selfcontrolinstincts": "selfcontrol",
}
COUNTERPARTS = RENAMED | {
    "conviction": "conscience",
    "instinct": "selfcontrol",
    "instincts": "selfcontrol",
    "morality": "integrity",
    "integrity": "morality",
}
"""What stands for a trait in a game that lacks it."""
EPHEMERAL = ("power", "finesse", "resistance")
NOT_OF_SKILLS = ("attributes", "virtues", "advantages", "traits")
FIGURE = re.compile(rf"\+?({DOT}+|\d{{1,4}})(?!\w)(?: ?/ ?(\d{{1,3}})(?![\d/]))?[ ,;.]*(.*)")
IN_FORMS = re.compile(r"\d{1,2}(?: ?/ ?\d{1,2}){2,5}")
LEVEL = re.compile(r"(?:ok|bruised|-?\d|incap\w*\.?)(?: ?\(?[x×] ?(\d{1,2})\)?)?", re.IGNORECASE)
NOTHING = re.compile(r"(none|n/a|[-–—]+)?\.?", re.IGNORECASE)
BRACKETS = re.compile(r"\(([^()]{1,200})\)[ ,;.]*")
MAX_NAME_WORDS = 7


class Figures:
    def __init__(self, sheet: SheetBuilder) -> None:
        self.sheet, self.system = sheet, sheet.system
        self.vocabulary = vocabulary_of(sheet.system)
        self.derived = {each.key for each in self.system.derived(self.system.nobody)}
        self.printed: dict[str, int] = {}
        self._rated: set[str] = set()
        self._ephemeral: dict[str, int] = {}
        self._in_forms: list[tuple[str, str, str]] = []
        self._pools: list[tuple[str, str, int, int | None]] = []

    def read_traits(self, piece: Piece) -> None:
        for rating in self._ratings(piece):
            if not self._read_trait(piece, rating):
                self._pass_over(piece, rating)

    def _ratings(self, piece: Piece) -> list[PrintedRating]:
        return [] if NOTHING.fullmatch(piece.text) else read_ratings(piece.text)

    def _pass_over(self, piece: Piece, rating: PrintedRating) -> None:
        self.sheet.not_understood(f"{piece.label}: {rating.text}" if piece.label else rating.text)

    def _read_trait(self, piece: Piece, rating: PrintedRating) -> bool:
        sheet, name = self.sheet, one_line(rating.name)
        if rating.dots is None or not _is_name(name):
            return False
        if squashed(name) in EPHEMERAL and "resolve" in self.system.traits:
            # What it has in brackets, or a second rating, is not understood.
            first = self._ephemeral.setdefault(squashed(name), rating.dots)
            return first == rating.dots and not rating.brackets
        if (key := self.vocabulary.key_of(name)) in self.vocabulary.attributes:
            name = key.title()
        if self._is_figure(name):
            brackets = "".join(f" ({each})" for each in rating.brackets)
            self.read_number(Piece(piece.role, name, f"{rating.dots}{brackets}"))
            return True
        if squashed(name) in self._rated:
            return False
        key = self._rate(name, rating.dots)
        if not key and (not piece.label or piece.key.endswith(NOT_OF_SKILLS)):
            return False
        self._rated.add(squashed(name))
        key = key or sheet.add_own_trait(name, self._group(piece), rating.dots)
        for bracket in rating.brackets:
            self._read_bracket(key, name, bracket)
        return True

    def _is_figure(self, name: str) -> bool:
        return self.vocabulary.is_number(name) and (
            squashed(name) not in self.vocabulary.traits or not self.sheet.trait(name)
        )

    def _group(self, piece: Piece) -> str:
        groups = [each for each in self.system.trait_groups if each.extendable]
        named = (each for each in groups if piece.key.startswith(squashed(each.label)[:5]))
        return next(named, groups[0]).key

    def _rate(self, name: str, dots: int) -> str:
        key = OTHER_NAMES.get(squashed(name), squashed(name))
        if self.sheet.trait(key):
            return self.sheet.rate(key, dots)
        if not self.sheet.trait(COUNTERPARTS.get(key, "")):
            return ""
        ours = self.sheet.rate(COUNTERPARTS[key], dots)
        label = self.system.traits[ours].label
        self.sheet.report.changed.append(f"{name} {dots} counts as {label} here.")
        return ours

    def _read_bracket(self, key: str, name: str, bracket: str) -> None:
        specialties = [one_line(each) for each in re.split("[,;]", bracket)]
        if IN_FORMS.fullmatch(bracket):
            self._in_forms.append((key, name, bracket))
        elif all(_is_name(each) and each[0].isalpha() for each in specialties):
            for each in specialties:
                self.sheet.add_specialty(each, key)
        else:
            self.sheet.not_understood(f"{name} ({bracket})")

    def read_specialties(self, piece: Piece) -> None:
        """Either "Brawl (Holds)" or "Brawl: Holds"."""
        for rating in self._ratings(piece):
            name, _, after = rating.name.partition(":")
            named = [*rating.brackets, *filter(None, [after.strip()])]
            if (key := self.sheet.trait(name)) and named and rating.dots is None:
                for each in named:
                    self._read_bracket(key, name, each)
            else:
                self._pass_over(piece, rating)

    def read_list(self, piece: Piece) -> None:
        kind = list_kind(piece.label)
        for rating in self._ratings(piece):
            if not rating.name and rating.text == piece.text:
                rating.name = piece.label  # As in "Rituals: 2".
            name, note = one_line(rating.name), "; ".join(rating.brackets)
            if note and len(whole := one_line(f"{name} ({note})")) <= NAME.length:
                is_trait = squashed(name) in self.system.list_of
                name, note = (name, note) if is_trait else (whole, "")
            is_flaw = kind == MERIT and ("(-" in rating.text or "flaw" in rating.text.lower())
            if _is_name(rating.name) and _is_name(name):
                self.sheet.add_rated(name, FLAW if is_flaw else kind, rating.dots or 0, note)
            else:
                self._pass_over(piece, rating)

    def read_pools(self, piece: Piece) -> None:
        ratings = self._ratings(piece)
        if piece.key.startswith("worst"):
            self.sheet.not_understood(str(piece))
            return
        # In "Best At: Hiding, biting (7 dice)" one pool is for all that come before it.
        shared = ratings[-1].dots if ratings and piece.key.startswith("best") else None
        for rating in ratings:
            name, pool = one_line(rating.name), shared if rating.dots is None else rating.dots
            if pool is not None and is_for_all_else(piece) and not (name or rating.brackets):
                dice_pools.rate_all_pools(self.sheet, pool)
            elif pool is None or not _is_name(name):
                self._pass_over(piece, rating)
            elif not dice_pools.rate_general_pool(self.sheet, name, pool):
                key = dice_pools.rate_pool(self.sheet, name[:1].upper() + name[1:], pool)
                for bracket in rating.brackets:
                    self._read_bracket(key, name, bracket)
            elif rating.brackets:
                self._pass_over(piece, rating)

    def read_number(self, piece: Piece) -> None:
        text, key = " ".join(piece.text.split()), OTHER_NAMES.get(piece.key, piece.key)
        if key == "health" and (levels := _count_levels(text)):
            self.printed[key] = levels
            self.sheet.note(piece.label, text)
        elif NOTHING.fullmatch(text):
            self.sheet.note(piece.label, text)
        elif (found := FIGURE.fullmatch(text)) and key not in self._rated:
            self._rated.add(key)
            second = int(found[2]) if found[2] else None
            rest = found[3].strip()
            if not self._place(key, piece.label, number_of(found[1]), second):
                self.sheet.not_understood(str(piece))
            elif IN_FORMS.fullmatch(rest.strip("().")):
                self._in_forms.append((key, piece.label, rest.strip("().")))
            elif rest and self._is_skill(key) and not BRACKETS.sub("", rest):
                for bracket in BRACKETS.findall(rest):
                    self._read_bracket(self.sheet.trait(key), piece.label, bracket)
            elif rest:
                self.sheet.not_understood(str(piece))
        else:
            self.sheet.not_understood(str(piece))

    def _is_skill(self, name: str) -> bool:
        return self.sheet.trait(name) in dice_pools.skills_of(self.system)

    def _place(self, key: str, label: str, number: int, second: int | None) -> bool:
        sheet = self.sheet
        if pool := next(
            (each for each in POOLS if key.removeprefix("max").startswith(squashed(each))), ""
        ):
            self._pools.append((pool, key, number, second))
            return True
        if key == "willpower" and second is not None:
            sheet.willpower_spent, number, second = abs(second - number), max(second, number), None
        if key == "experience":
            sheet.experience = number
        elif self._rate(label, number) or sheet.choose(key, number):
            pass
        elif key in self.derived:
            self.printed[key] = number
        elif key in self.system.traits or key in ("defense", "speed", "size", "soak"):
            return False
        else:
            sheet.add_merit(one_line(label), POWER, number)
        return second is None

    def finish_traits(self) -> None:
        if len(self._ephemeral) == len(EPHEMERAL):
            self.sheet.rate_ephemeral(*(self._ephemeral[key] for key in EPHEMERAL))
        else:
            for key, dots in self._ephemeral.items():
                self.sheet.not_understood(f"{key.title()} {dots}")

    def check(self, *, keep_printed: bool) -> None:
        """Call it last, when the traits and the armour are known."""
        printed.check_derived(self.sheet, self.printed, keep=keep_printed or bool(self._ephemeral))
        for key, name, bracket in self._in_forms:
            figures = [int(each) for each in bracket.split("/")]
            if not printed.check_forms(self.sheet, key, name, figures):
                self.sheet.not_understood(f"{name} ({bracket})")
        for pool in self._pools:
            self._read_pool(*pool)

    def _read_pool(self, name: str, label: str, first: int, second: int | None) -> None:
        """Of two figures the second is the limit a turn, or else the most that it holds."""
        key = name.split()[0]
        is_level = second is not None and second >= first and not label.endswith("turn")
        maximum, per_turn = (max(first, second or 0), None) if is_level else (first, second)
        self.sheet.choose(key, maximum)
        is_ours = printed.check_pool(self.sheet, key, maximum, per_turn)
        if is_level or not is_ours:
            self.sheet.add_pool(FilePool(key, name.capitalize(), first, maximum, 0))
        if per_turn and not is_ours:
            self.sheet.note(f"{name.capitalize()} a turn", str(per_turn))


def is_for_all_else(piece: Piece) -> bool:
    return piece.key.startswith("allother")


def _is_name(text: str) -> bool:
    has_letters = any(map(str.isalpha, text))
    return has_letters and len(text) <= NAME.length and len(text.split()) <= MAX_NAME_WORDS


def _count_levels(text: str) -> int:
    """The health levels in "OK x2, -1, -2, -5", down to Incapacitated; 0 if it is no such list."""
    levels = [LEVEL.fullmatch(each.strip()) for each in re.split("[,/]", text.removesuffix("."))]
    if len(levels) < 3 or not all(levels) or "-" not in text:
        return 0
    return sum(int(each[1] or 1) for each in levels if each) + ("incap" not in text.lower())
