"""The action form: the options that follow from a selection, and the request that they make."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from crispy_forms.helper import FormHelper
from django import forms
from django.http import QueryDict

from campaign.actions.carrying_over import carry_over, scene_picks
from campaign.actions.drawn import DrawnFor, digest
from campaign.actions.requests import ActionRequest, rated, rated_like
from campaign.actions.roll_fields import (
    RESISTED_BY,
    TERMS,
    ExtendedFields,
    Resistance,
    likely_resistances,
    trait_field,
)
from campaign.actions.selection import Selection, drawn_for
from campaign.characters.favourites import FROM_FAVOURITE
from campaign.characters.models import NAME_LENGTH
from campaign.characters.sheets import Sheet
from campaign.ui.declared import Declared
from campaign.ui.forms import FieldGrid, Fold, bare_helper
from rules.actions import Action
from rules.contest import named_after
from rules.errors import InputError
from rules.fields import Choice, Field, Flag, Option
from rules.fight.aiming import idle_options
from rules.fight.commands import TakeAction
from rules.fight.holds import open_moves
from rules.fight.planning import standing_response, with_suggestions
from rules.fight.runs import ASK, Participants
from rules.fight.state import Combatant, FightState
from rules.fight.surroundings import cover_against
from rules.fight.turns import turn_order
from rules.fight.view.odds import Preview
from rules.fight.view.powers import price_of
from rules.figures import Rated
from rules.gear import Gear
from rules.holds import GRAPPLE
from rules.movement import MOVED, RAN
from rules.powers.listing import options_on_a_sheet, ticks
from rules.rolls.teamwork import MAX_HELPERS
from rules.schema import Json, plain
from rules.turns import ACTED

TRAITS = ("trait_1", "trait_2")
OPPOSING = ("opposing_1", "opposing_2")
HOLD_MOVE = "hold_move"
"""The control for a grapple's `move`, since the form's own `move` picks the action."""
TABLE_OPTIONS = ("real_dice", "hidden", "favourite")
POWERS = "powers"


class Tick(NamedTuple):
    """A power that can be paid for along with the action."""

    key: str
    label: str
    price: str
    ticked: bool


class ActionForm(forms.Form):
    """It is always bound: to what was sent, over what it would start with."""

    data: QueryDict
    real_dice = forms.BooleanField(required=False)

    def __init__(self, selection: Selection, sent: QueryDict, *, redraw: bool = False) -> None:
        super().__init__()
        self.selection, self.state = selection, selection.scene.state
        self.viewer = selection.scene.viewer
        self.fields["real_dice"].label = f"Type in real {self.state.system.played_with}"
        actor, target = selection.actor, selection.target
        self.actor_sheet = selection.sheet(actor)
        self.target_sheet: Sheet | None = None
        starting = self._starting_values(remember=FROM_FAVOURITE not in sent)
        self.options = Declared(self, self._declared_fields(), starting)
        self._without_powers: Preview | None = None
        self._add_table_options()
        self._add_traits()
        self.item = self._add_improvised()

        if not drawn_for(sent, selection.character):
            # Real dice are the viewer's habit, whoever acts.
            sent = QueryDict("real_dice=on" if sent.get("real_dice") else "")
        self.extended_fields = ExtendedFields(self, selection, sent)
        self._resisted_by = sent.get(RESISTED_BY)
        self.resisted_with = ""
        self.other_resistances: list[Resistance] = []
        before, self._ticked = DrawnFor.read(sent), sent.getlist(POWERS)
        self.drawn = DrawnFor(
            selection.action.key,
            digest(target and (target.id, self.state.gap(actor, target), *self._ground(target))),
            digest(selection.move.value, list(self.fields), self._hold_moves()),
            before.nonce,
        )
        self.redrawn = redraw or self.drawn != before
        if self.redrawn:
            self.drawn = self.drawn._replace(nonce=secrets.token_hex(3))
        self.auto_id = f"id_{self.drawn.nonce}_%s"
        gone = () if sent.get(HOLD_MOVE) in dict(self._hold_moves()) else (HOLD_MOVE,)
        self.data = carry_over(sent, self.options, selection, before, self.drawn, without=gone)
        self.data.update(dict(zip(TRAITS, sent.getlist("traits"), strict=False)))
        self.is_bound = True

    def _hold_moves(self) -> tuple[Option, ...]:
        return open_moves(self.state, self.selection.actor) if HOLD_MOVE in self.fields else ()

    def _ground(self, target: Combatant) -> tuple[object, ...]:
        """The cover and the moves that options follow from. Each action spends a move's option."""
        actor = self.selection.actor
        mine, theirs = actor.figure.mark, target.figure.mark
        moves = mine(MOVED) and 1 + mine(ACTED), bool(theirs(MOVED)), theirs(RAN)
        return cover_against(self.state, actor, target), moves

    def _declared_fields(self) -> list[Field]:
        who = Participants(self.selection.actor.id)
        options = options_to_choose(self.state, who, self.selection.action)
        stack = self.selection.move.stack
        gear = stack.gear if stack else None
        idle = idle_options(
            self.state, self.selection.action, gear, at_someone=bool(self.selection.targets)
        )
        offered = [
            f for f in options if f.key not in idle and (self.viewer.is_gm or not f.defender)
        ]
        return ticks_last(map(self._for_this_table, offered))

    def _for_this_table(self, field: Field) -> Field:
        selection = self.selection
        if field.key == "distance":
            by_square = self.state.ground.is_map and selection.action.field("column")
            hint = (
                "Unless you name a square." if by_square and not selection.targets else field.help
            )
            return replace(field, label=f"{field.label} ({self.state.system.unit})", help=hint)
        if selection.action.key == GRAPPLE and field.key == "move" and isinstance(field, Choice):
            moves = open_moves(self.state, selection.actor)
            return replace(field, key=HOLD_MOVE, options=moves, default=moves[0].value)
        if not (
            field.key == "response" and isinstance(field, Choice) and self._leaves_it_to_them()
        ):
            return field
        return replace(field, options=(Option(ASK, "Ask them"), *field.options), default=ASK)

    def _leaves_it_to_them(self) -> bool:
        """Whether a target has a player, or a standing answer that is more than one option."""
        plain_answers = ("", ASK, *self.state.system.responses)
        targets = (self.state.combatants[each.pk] for each in self.selection.targets)
        return any(each.player or each.standing_answer not in plain_answers for each in targets)

    def _starting_values(self, *, remember: bool) -> Json:
        selection, state = self.selection, self.state
        action, target, choices = (
            selection.action,
            selection.target,
            selection.character.last_choices,
        )
        last = choices.get(action.key)
        values = last if remember and isinstance(last, dict) else {}
        values = _still_offered(values, self._declared_fields()) if values else values
        if target is None:
            return values
        # Between fights nothing else remembers what the last target was behind.
        if selection.scene.id or target.id != choices.get("target"):
            values = with_suggestions(state, action, selection.actor.id, target.id, values)
        if self._leaves_it_to_them():
            return values
        return values | standing_response(state, action, target)

    def _add_table_options(self) -> None:
        if self.viewer.is_gm:
            self.fields["hidden"] = forms.BooleanField(label="Hide from players", required=False)
        self.fields["favourite"] = forms.CharField(
            label="Name, to save it as a favourite", max_length=60, required=False
        )

    def _add_traits(self) -> None:
        selection = self.selection
        if not selection.action.picks_traits:
            return
        for name, label in zip(TRAITS, ("Trait", "Plus"), strict=True):
            self.fields[name] = trait_field(label, self.actor_sheet, private=True)
        if selection.target and not selection.helpers:
            self.target_sheet = sheet = selection.sheet(selection.target)
            labels = (
                ("Opposed by", "The usual" if selection.opponent else "—"),
                ("Opposed also by", "—"),
            )
            for name, (label, blank) in zip(OPPOSING, labels, strict=True):
                self.fields[name] = trait_field(
                    label, sheet, private=self.viewer.is_gm, blank=blank
                )

    def _add_improvised(self) -> Declared | None:
        kind = self.selection.move.improvised
        if kind is None:
            return None
        self.fields["item_name"] = forms.CharField(
            label="What is it?", max_length=NAME_LENGTH, required=False
        )
        quick = [replace(field, rare=False) for field in kind.fields if field.key in kind.quick]
        return Declared(self, quick, kind.improvised, prefix="item_")

    def clean(self) -> None:
        selection, cleaned = self.selection, self.cleaned_data
        options = self.options.clean()
        self.options.values = dict(options)
        improvised = self._improvised()
        if HOLD_MOVE in options:
            options["move"] = options.pop(HOLD_MOVE)
        has_aim = selection.targets or selection.action.target_optional or selection.is_in_the_hold
        if selection.action.targets and not has_aim:
            self.add_error(None, "There is nobody else here to aim at.")
        if len(selection.helpers) > MAX_HELPERS:
            self.add_error(None, f"At most {MAX_HELPERS} can help.")
        traits = rated(self.actor_sheet, filter(None, map(cleaned.get, TRAITS)))
        opposing, extended = self._opposing(traits, options), self.extended_fields.clean()
        if self.errors:
            return
        helpers = (self.state.combatants[each.pk] for each in selection.helpers)
        command = TakeAction(
            selection.actor.id,
            selection.action.key,
            tuple(each.pk for each in selection.targets),
            selection.move.stack and selection.move.stack.id,
            options,
            partner=selection.partner and selection.partner.pk,
            improvised=improvised,
            traits=traits,
            opposing=opposing,
            helping=tuple(rated_like(selection.sheet(each), traits) for each in helpers),
            hidden=cleaned.get("hidden", False),
            real_dice=cleaned["real_dice"],
            extended=extended,
            limit_by_rules=self.extended_fields.limit_by_rules,
            granted=selection.move.granted.name if selection.move.granted else "",
        )
        self.request = ActionRequest(selection.scene, command)
        try:
            self.preview = self._without_powers = self.request.preview
            self._take_ticks()
        except InputError as error:
            self.options.blame(error)

    def _opposing(self, traits: tuple[Rated, ...], options: Json) -> tuple[Rated, ...]:
        """An opponent rolls what a button or the fields name, or else the usual."""
        if self.target_sheet is None:
            return ()
        picked = rated(self.target_sheet, filter(None, map(self.cleaned_data.get, OPPOSING)))
        if (opponent := self.selection.opponent) is None:
            return picked
        likely = likely_resistances(self.target_sheet, traits)
        picked = next((each.traits for each in likely if each.value == self._resisted_by), picked)
        if not picked and options.get("opposed_pool") is None:
            if not traits:
                self.add_error(OPPOSING[0], f"Pick what {opponent.name} resists with.")
                return ()
            picked = likely[0].traits
        self.resisted_with = named_after(picked) if picked else ""
        self.other_resistances = [each for each in likely if picked and each.traits != picked]
        return picked

    @cached_property
    def ticks(self) -> list[Tick]:
        """Read it once the form is cleaned. It plans the action again for each power."""
        if (seen := self._without_powers) is None:
            return []
        figure = self.selection.actor.figure
        return [
            Tick(power.key, power.name, price_of(figure, power), power.key in self._ticked)
            for power, _, on, refusal in ticks(self.state.system, seen.action, seen.attempt)
            if not (on and refusal)
        ]

    def _take_ticks(self) -> None:
        """A tick that was left over from another action, and does nothing here, costs nothing."""
        if self._ticked and (powers := tuple(each.key for each in self.ticks if each.ticked)):
            self.request = replace(
                self.request, command=replace(self.request.command, powers=powers)
            )
            self.preview = self.request.preview

    def _improvised(self) -> Gear | None:
        move = self.selection.move
        if self.item is None or move.improvised is None:
            return None
        stats = {**move.improvised.improvised, **self.item.clean()}
        name = self.cleaned_data.get("item_name") or "Improvised object"
        try:
            return None if self.errors else move.improvised.gear(name, stats)
        except InputError as error:
            self.item.blame(error)
            return None

    def as_favourite(self) -> tuple[str, str]:
        """A name and a query string that bring this form back, for any target."""
        action, attempt, cover = (
            self.selection.action,
            self.preview.attempt,
            self.state.system.cover,
        )
        query = QueryDict(mutable=True)
        query.update(
            {"action": self.selection.move.action.key, "holding": self.selection.move.tool}
        )
        query.setlist("traits", [trait.key for trait in attempt.traits])
        for name, control in self.options.controls.items():
            declared = control.declared
            usual = self.options.values[name] == plain(declared.default)
            if not (usual or declared.defender or name in ("distance", *cover.options)):
                picks = scene_picks(self.state).get(name, ())
                query.setlist(name, [each for each in self.data.getlist(name) if each not in picks])
        item = ["item_name", *(f"item_{key}" for key in self.item.controls)] if self.item else []
        for name in (*item, *OPPOSING, "hidden", *TERMS):
            if self.data.get(name):
                query.setlist(name, self.data.getlist(name))
        traits = " + ".join(trait.label for trait in attempt.traits)
        plainly = traits or " ".join([action.label, attempt.gear.name if attempt.gear else ""])
        return self.cleaned_data["favourite"] or plainly.strip()[:60], query.urlencode()

    @cached_property
    def suggested(self) -> Json:
        """The options that follow from where the actor and the target stand."""
        actor, target = self.selection.actor, self.selection.target
        action = self.selection.action
        return with_suggestions(self.state, action, actor.id, target and target.id, {})

    def layout(self) -> FormHelper:
        """Call it once the form is cleaned, so that a fold opens on what is in use."""
        traits = [name for name in TRAITS + OPPOSING if name in self.fields]
        table = [name for name in TABLE_OPTIONS if name in self.fields]
        more = f"Real {self.state.system.played_with} and more"
        return bare_helper(
            *(["item_name", self.item.layout()] if self.item else []),
            *([FieldGrid(*traits)] if traits else []),
            self.options.layout(filled_in=self.suggested),
            *self.extended_fields.layout(),
            Fold(more, FieldGrid(*table, wide=table), open=any(map(self.data.get, table))),
        )


def options_to_choose(state: FightState, who: Participants, action: Action) -> list[Field]:
    """An action's options, less those that the round decides, such as a bet's cards."""
    dictated = turn_order(state).dictated(state, who, action)
    offered = options_on_a_sheet(
        state.system, action, state.house, state.combatants[who.actor].figure
    )
    return [each for each in offered if each.key not in dictated]


def ticks_last(fields: Iterable[Field]) -> list[Field]:
    """Tick boxes come last, so that the other controls sit side by side."""
    return sorted(fields, key=lambda field: isinstance(field, Flag))


def _still_offered(remembered: Json, fields: Iterable[Field]) -> Json:
    """Without any pick that the form no longer has, such as a technique that needs a power."""
    picks = {each.key: dict(each.options) for each in fields if isinstance(each, Choice)}
    return {k: value for k, value in remembered.items() if k not in picks or value in picks[k]}
