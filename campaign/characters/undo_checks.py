"""What an undo must keep true of sheets and inventories."""

from django.db.models import Q

from campaign.characters.entries import MAX_ENTRIES, SCHEMAS
from campaign.characters.history import to_belongings
from campaign.characters.inventory import MAX_STACKS
from campaign.characters.models import Character, Holding
from campaign.characters.sheets import load_one
from campaign.journal.dependencies import UndoObstacle, after_undo, changes_to, link_fields
from campaign.journal.models import Change
from rules.powers.using import form_left_running

HEALTH_FIELDS = ("wounds", "traits", "merits", "learned", "running", "conditions")
"""What decides whether someone's wounds fit their track."""

# Stacks split and merge, so how many there are cannot be undone apart from where or what they are.
link_fields(Holding, "quantity", "retired", "character", "scene", "x", "y", "thrown_by")
link_fields(Holding, "quantity", "retired", "name", "rounds")
link_fields(Holding, "quantity", "retired", "lit_by", "lit_in", "lit_near", "lit_gap")
link_fields(Holding, "equipped", "retired", "character")


@after_undo(Holding, "equipped", "retired", "character")
def one_armour_is_worn(holding: Holding) -> UndoObstacle | None:
    wearer = holding.character
    if wearer is None or holding.retired or not holding.equipped:
        return None
    sheet = load_one(holding.campaign, wearer)
    kinds = sheet.system.worn_kinds
    worn = [held for held, gear in sheet.carried if held.equipped and gear.kind in kinds]
    if holding not in worn or len(worn) == 1:
        return None
    others = [each for each in worn if each != holding]
    return UndoObstacle(
        f"{wearer} would wear both {holding} and {others[0]}",
        changes_to(Holding, [each.pk for each in others], "equipped", "retired", "character"),
    )


@after_undo(Holding, "retired", "character")
def the_inventory_has_room(holding: Holding) -> UndoObstacle | None:
    if holding.character_id is None or holding.retired:
        return None
    stacks = Holding.objects.filter(character=holding.character_id, retired=False)
    if stacks.count() <= MAX_STACKS:
        return None
    return UndoObstacle(
        f"{holding.character} would carry more than {MAX_STACKS} different things",
        changes_to(Holding, stacks, "retired", "character"),
    )


@after_undo(Character, "archived")
def an_archived_character_has_traded_nothing(character: Character) -> UndoObstacle | None:
    return things_changed_hands(character) if character.archived else None


def things_changed_hands(character: Character) -> UndoObstacle:
    """Stops an undo that takes a character out of play, if they have since got or lost anything."""
    moves = Change.objects.filter(
        to_belongings(character), field__in=["quantity", "retired", "character"]
    )
    return UndoObstacle(f"what {character} carries has changed since", Q(pk__in=moves))


@after_undo(Character, *SCHEMAS)
def the_sheet_has_room(character: Character) -> UndoObstacle | None:
    for field in SCHEMAS:
        if len(getattr(character, field)) > MAX_ENTRIES:
            return UndoObstacle(
                f"{character} would have more than {MAX_ENTRIES} {field.replace('_', ' ')}",
                changes_to(Character, [character.pk], field) & Q(before__isnull=True),
            )
    return None


@after_undo(Character, "own_traits", "specialties")
def each_specialty_has_its_trait(character: Character) -> UndoObstacle | None:
    traits = {*character.campaign.system.traits, *character.own_traits}
    for key, specialty in character.specialties.items():
        if (trait := specialty.get("trait")) and trait not in traits:
            return UndoObstacle(
                f"{character} would have the specialty {specialty['name']} without its trait",
                changes_to(Character, [character.pk], "own_traits", "specialties")
                & Q(key__in=[key, trait]),
            )
    return None


@after_undo(Character, "experience", "experience_spent")
def no_more_experience_is_spent_than_earned(character: Character) -> UndoObstacle | None:
    if character.experience_spent <= character.experience:
        return None
    return UndoObstacle(
        f"{character} would have spent more experience than they have earned",
        changes_to(Character, [character.pk], "experience", "experience_spent"),
    )


@after_undo(Character, *HEALTH_FIELDS)
def the_wounds_fit_the_track(character: Character) -> UndoObstacle | None:
    if not character.wounds:
        return None
    sheet = load_one(character.campaign, character)
    if sheet.system.health.holds(sheet.figure):
        return None
    return UndoObstacle(
        f"{character} would have more wounds than Health",
        changes_to(Character, [character.pk], *HEALTH_FIELDS),
    )


@after_undo(Character, "traits")
def no_other_form_is_left_running(character: Character) -> UndoObstacle | None:
    if not character.running:
        return None
    sheet = load_one(character.campaign, character)
    if (form := form_left_running(sheet.system, sheet.figure)) is None:
        return None
    return UndoObstacle(
        f"{character} has since spent a turn in {form.name}",
        changes_to(Character, [character.pk], "running") & Q(key=form.key),
    )
