"""The small forms around an action: answering, adjusting, dealing damage, standing answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.actions.scenes import CastMember
from campaign.characters.models import Character
from campaign.ui.declared import Declared
from campaign.ui.forms import bare_helper, set_choices
from campaign.ui.ids import id_field
from rules.asks import Reply, split_faces
from rules.fields import Whole
from rules.fight.resolving import dealt
from rules.fight.runs import ASK, ActionRun
from rules.fight.state import FightState
from rules.powers.fields import MAX_KEY_LENGTH
from rules.powers.pools import Level
from rules.powers.vocabulary import SOURCES
from rules.system import RuleSystem

MAX_POINTS = 999


def _points(system: RuleSystem) -> list[Whole]:
    return [Whole(label, 0, MAX_POINTS, key=key, default=0) for key, label in system.health.kinds]


class AnswerForm(forms.Form):
    step = forms.IntegerField(min_value=0)
    helper = forms.IntegerField(min_value=0, required=False)
    faces = forms.CharField(label="Faces", max_length=4000, required=False)
    result = forms.CharField(max_length=40, required=False)
    total = forms.CharField(label="Result", max_length=40, required=False)
    by_chance = forms.BooleanField(required=False)
    real_dice = forms.BooleanField(required=False)
    always = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not any(map(self.cleaned_data.get, ("faces", "result", "total", "by_chance"))):
            self.add_error("faces", "Type what came up, or let the app roll.")

    @property
    def reply(self) -> Reply | None:
        """A tapped button counts before anything typed."""
        data = self.cleaned_data
        if data["by_chance"]:
            return None
        if data["faces"] and not data["result"]:
            return Reply(split_faces(data["faces"]))
        return Reply(result=data["result"] or data["total"])


class AdjustForm(forms.Form):
    """The damage to each target of an act that waits to be confirmed."""

    def __init__(self, state: FightState, run: ActionRun, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.groups = [
            Declared(self, _points(state.system), dealt(outcome), prefix=f"target{part}_")
            for part, outcome in enumerate(run.played.outcomes)
        ]
        for target, group in zip(run.who.targets, self.groups, strict=False):
            for control in group.controls.values():
                control.label = f"{control.label} to {state.combatants[target].name}"
        self.helper = bare_helper(*(group.layout() for group in self.groups))

    def clean(self) -> None:
        self.adjusted = [group.clean() for group in self.groups]


class HarmForm(forms.Form):
    target = forms.TypedChoiceField(label="Who", coerce=int)
    direction = forms.ChoiceField(
        label="",
        choices=[("harm", "Takes damage"), ("heal", "Heals")],
        initial="harm",
        widget=forms.RadioSelect,
    )
    reason = forms.CharField(label="Why", max_length=100, required=False)

    def __init__(
        self,
        system: RuleSystem,
        cast: Sequence[CastMember],
        data: Mapping[str, Any] | None,
        start: Mapping[str, Any],
    ) -> None:
        super().__init__(data, initial={key: start.get(key) for key in ("target", "reason")})
        set_choices(self.fields["target"], [("", "—"), *((c.pk, c.name) for c in cast)])
        kinds = _points(system)
        self.amounts = Declared(self, kinds)
        for kind in kinds:
            self.initial[kind.key] = start.get(kind.key, "")
        if system.rulebook.powers:
            self.fields["source"] = forms.ChoiceField(
                label="From",
                choices=[("", "Nothing special: exactly these points"), *SOURCES],
                required=False,
                initial=start.get("source"),
                help_text="With a source, their powers can change the damage. It is not soaked.",
            )
        last = [name for name in ("source", "reason") if name in self.fields]
        self.helper = bare_helper("target", "direction", self.amounts.layout(), *last)

    def clean(self) -> None:
        self.points = {kind: count for kind, count in self.amounts.clean().items() if count}
        if not self.points and not self.errors:
            self.add_error(None, "Say how many points.")


class PowerForm(forms.Form):
    use = forms.CharField(max_length=200, widget=forms.HiddenInput)
    scene = id_field(required=False)
    overrule = forms.BooleanField(required=False, widget=forms.HiddenInput)


class PoolTapForm(forms.Form):
    pool = forms.CharField(max_length=MAX_KEY_LENGTH)
    by = forms.IntegerField(min_value=-MAX_POINTS, max_value=MAX_POINTS)


class PoolForm(forms.Form):
    def __init__(self, pool: Level, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial={"left": pool.left})
        self.fields["left"] = forms.IntegerField(
            label=f"Left, of {pool.maximum}",
            min_value=0,
            max_value=pool.maximum,
            widget=forms.NumberInput({"autofocus": True}),
        )


class StandingForm(forms.Form):
    answer = forms.ChoiceField(label="When attacked", widget=forms.RadioSelect, required=False)

    def __init__(
        self, system: RuleSystem, character: Character, data: Mapping[str, Any] | None
    ) -> None:
        super().__init__(data, initial={"answer": character.standing_answer})
        choices = {"": "Ask me"} if character.player_id else {"": "As usual", ASK: "Ask the GM"}
        attacks = [action for action in system.actions if action.attack]
        choices |= system.responses_to(attacks, character.campaign.house)
        set_choices(self.fields["answer"], choices.items())
