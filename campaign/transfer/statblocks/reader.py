"""Make a character file of each block. What fills no field is kept in its notes."""

import re
from collections.abc import Iterator

from campaign.characters.models import NAME_LENGTH
from campaign.transfer.documents import Converted
from campaign.transfer.drafts import dice_pools
from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.sheet import CONCEPT_LENGTH, SheetBuilder
from campaign.transfer.drafts.words import one_line, squashed
from campaign.transfer.statblocks.belongings import Belongings
from campaign.transfer.statblocks.blocks import SMALL_WORDS, Block, split
from campaign.transfer.statblocks.figures import Figures, is_for_all_else
from campaign.transfer.statblocks.labels import LabelRole, vocabulary_of
from campaign.transfer.statblocks.pieces import Piece, cut
from campaign.transfer.statblocks.sections import join_lines
from campaign.transfer.statblocks.text import clean_lines
from campaign.ui.errors import Refused
from rules.system import RuleSystem

MAX_LENGTH = 200_000
MAX_LINES = 10_000
MAX_MARKS = 20_000
MARK = re.compile(r"\d+|•+|[,;:()\[\]|]")
SIGNS = {
    "ghoul": ("regnant", "domitor"),
    "vampire": ("clan", "generation", "sire", "embrace", "bloodpotency", "dirge"),
    "werewolf": ("tribe", "auspice", "breed", "primalurge", "harmony", "gifts", "rage"),
    "mage": ("tradition", "arete", "spheres", "arcana", "quintessence", "mana"),
}
"""The labels that show each kind of character, the surest kind first."""
OF_THE_BLOOD = ("disciplines", "vitae", "maxvitae", "bloodpoolmax", "bloodpoolper")
"""A blood pool alone is not among them, since the books print one for animals."""
KIND_LABELS = ("kind", "type", "template")
WORD = re.compile(r"\w+(?:['’]\w+)*")
NUMERAL = re.compile(r"i{2,3}|iv|vi{2,3}|ix")
SECOND_CAPITAL = re.compile(r"(?<=^Mc)\w|(?<=^[OD]['’])\w")
IN_FOUR_FORMS = re.compile(r"\(\d{1,2}(/\d{1,2}){3}\)")
EXPLAINED = re.compile(r"(\w{4,20})(?:\.| ?[—–]) ?\S.{20,}")
GENERATION = re.compile(r"(\d{1,2}) ?(?:st|nd|rd|th)?\b(.*)", re.IGNORECASE)
ORDINALS = (
    "fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"
)
GENERATIONS = {word: number for number, word in enumerate(ORDINALS.split(), start=4)}


def fits(system: RuleSystem) -> bool:
    return bool(vocabulary_of(system).attributes) and "strength" in system.traits


def convert(system: RuleSystem, text: str, *, keep_printed: bool = False) -> list[Converted]:
    """One for each block, and none if the text holds none."""
    _refuse_above(MAX_LENGTH, len(text), "characters")
    lines = clean_lines(text)
    _refuse_above(MAX_LINES, len(lines), "lines")
    _refuse_above(MAX_MARKS, sum(len(MARK.findall(each)) for each in lines), "figures and commas")
    vocabulary = vocabulary_of(system)
    return [
        _read(system, Block(name, join_lines(vocabulary, pieces)), keep_printed)
        for name, pieces in split(vocabulary, cut(vocabulary, lines))
    ]


def _refuse_above(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise Refused(f"That is more than {limit:,} {what}. Take fewer blocks at a time.")


def _read(system: RuleSystem, block: Block, keep_printed: bool) -> Converted:
    sheet = SheetBuilder(system, ImportReport())
    sheet.is_npc = True
    _read_name(sheet, block.name)
    sheet.become(*_kinds(block))
    figures, belongings = Figures(sheet), Belongings(sheet)
    readers = {
        LabelRole.TRAITS: figures.read_traits,
        LabelRole.LIST: figures.read_list,
        LabelRole.SPECIALTIES: figures.read_specialties,
        LabelRole.NUMBER: figures.read_number,
    }
    # These depend on the traits, and each on those before it.
    later = {
        LabelRole.POOLS: figures.read_pools,
        LabelRole.ROW: belongings.read_row,
        LabelRole.ARMOR: belongings.read_armor,
        LabelRole.GEAR: belongings.read_list,
    }
    for piece in block.pieces:
        if piece.role in readers:
            readers[piece.role](piece)
        elif piece.role not in later:
            _read_words(sheet, piece)
    figures.finish_traits()
    has_skills = not dice_pools.skills_of(system).isdisjoint(sheet.traits)
    has_attributes = not vocabulary_of(system).attributes.isdisjoint(sheet.traits)
    general_first = sorted(block.pieces, key=is_for_all_else, reverse=True)
    for role, read in later.items():
        for piece in (each for each in general_first if each.role is role):
            if role is LabelRole.POOLS and has_skills and has_attributes:
                sheet.not_understood(str(piece))
            else:
                read(piece)
    _check_attacks(sheet, belongings, may_rate=not has_skills)
    _fill_the_rest(sheet)
    figures.check(keep_printed=keep_printed or not has_attributes)
    return sheet.finish()


def _read_name(sheet: SheetBuilder, written: str) -> None:
    name = one_line(written)
    sheet.called = (WORD.sub(_in_a_name, name) if name.isupper() else name)[:NAME_LENGTH].strip()
    if not name:
        sheet.report.changed.append("No name was found. A line such as “Name: Ada” gives one.")
    elif len(name) > NAME_LENGTH:
        sheet.not_understood(name)


def _in_a_name(word: re.Match[str]) -> str:
    """A word of a name in capitals, as it is usually written."""
    text = word[0].lower()
    if word.start() and SMALL_WORDS.fullmatch(text) and text != "a":
        return text
    if NUMERAL.fullmatch(text):
        return word[0]
    return SECOND_CAPITAL.sub(lambda letter: letter[0].upper(), text.capitalize())


def _kinds(block: Block) -> Iterator[str]:
    """What the block may be, the likeliest first."""
    labels = {key for each in block.pieces if each.text for key in (each.key, *each.traits)}
    yield from (squashed(each.text) for each in block.pieces if each.key in KIND_LABELS)
    titles = [block.name, *(each.text for each in block.pieces if each.key == "concept")]
    has_blood = any(label.startswith(OF_THE_BLOOD) for label in labels)
    if has_blood and "generation" not in labels and "ghoul" in " ".join(titles).lower():
        yield "ghoul"
    yield from (kind for kind, signs in SIGNS.items() if labels.intersection(signs))
    if has_blood:
        yield "vampire"
    if any(
        IN_FOUR_FORMS.search(each.text) for each in block.pieces if each.role is LabelRole.TRAITS
    ):
        yield "werewolf"


def _read_words(sheet: SheetBuilder, piece: Piece) -> None:
    text = one_line(piece.text)
    if piece.role in (LabelRole.TEXT, LabelRole.UNKNOWN):
        sheet.not_understood(str(piece))
    elif piece.key.startswith("aspiration"):
        sheet.add_aspirations(re.sub(r"\n(?=[a-z(])", " ", piece.text))
    elif piece.key == "concept" and len(text) <= CONCEPT_LENGTH and not sheet.concept:
        sheet.concept = text
    elif piece.key == "generation" and text:
        _read_generation(sheet, piece, text)
    elif (piece.key in KIND_LABELS and squashed(text) == sheet.kind) or (
        piece.key == "breed" and sheet.choose("breed", squashed(text))
    ):
        return
    elif piece.role is LabelRole.DETAIL:
        labels = piece.label.replace("emeanour", "emeanor").split("/")
        texts = text.split("/") if len(labels) > 1 else [text]
        pairs = (
            zip(labels, texts, strict=True) if len(labels) == len(texts) else [(piece.label, text)]
        )
        for label, value in pairs:
            _read_detail(sheet, label.strip(), value.strip())
    else:
        sheet.note(piece.label, text)


def _read_detail(sheet: SheetBuilder, label: str, text: str) -> None:
    """The books often explain one, as in "Virtue: Hope. She has never given up"."""
    explained = EXPLAINED.fullmatch(text)
    if explained and sheet.name(label.casefold(), explained[1]):
        sheet.note(label, text)
    else:
        sheet.describe(label, text)


def _read_generation(sheet: SheetBuilder, piece: Piece, text: str) -> None:
    found = GENERATION.fullmatch(text)
    number = int(found[1]) if found else GENERATIONS.get(squashed(text))
    if not sheet.choose("generation", number) or (found and found[2].strip(" .")):
        sheet.not_understood(str(piece))


def _check_attacks(sheet: SheetBuilder, belongings: Belongings, *, may_rate: bool) -> None:
    for gear, written, is_thrown in belongings.attacks:
        number = re.match(r"\d{1,2}(?![\d/])", written)
        if number:
            dice_pools.check_attack(
                sheet, gear, int(number[0]), thrown=is_thrown, may_rate=may_rate
            )
        if not number or written.removesuffix(" dice") != number[0]:
            sheet.not_understood(f"{gear.name}: a dice pool of {written}")


def _fill_the_rest(sheet: SheetBuilder) -> None:
    system = sheet.system
    starting = {**system.starting_traits, **system.starting_by_kind.get(sheet.kind, {})}
    missing = {
        key: starting.get(key, field.default)
        for key, field in system.traits.items()
        if key not in sheet.traits and (key in starting or key in vocabulary_of(system).attributes)
    }
    sheet.traits |= missing
    if missing:
        usual = ", ".join(f"{system.traits[key].label} {dots}" for key, dots in missing.items())
        sheet.report.changed.append(f"Not in the block, so the usual ratings: {usual}.")
