"""Running a command: load the state, call `step`, and record what it did."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random, SystemRandom

from django.http import Http404

from campaign.actions.models import BEFORE_CAUSE, IMPROVISED, Act, ActState, Aim, ExtendedAction
from campaign.actions.scenes import is_visible, seat_of
from campaign.actions.stores import SceneStore, find_store
from campaign.campaigns.access import Viewer
from campaign.journal.models import Entry
from campaign.journal.operations import once, record
from campaign.ui.errors import Refused, Repeated, Stale
from rules.fight import commands
from rules.fight.errors import ForbiddenError, OutOfDateError, UnknownCombatantError
from rules.fight.events import Cancelled, Event
from rules.fight.runs import ActionRun
from rules.fight.snapshots import dump_inputs, dump_replies
from rules.fight.state import FightState
from rules.fight.step import step
from rules.fight.turns import turn_order
from rules.fight.view.log import wording
from rules.fight.view.seat import GM, PLAYERS
from rules.rolls.extended import score_of

chance: Random = SystemRandom()


@contextmanager
def submission(viewer: Viewer, token: str) -> Iterator[None]:
    """`once`, for submissions that may leave an act waiting and so write nothing to the log."""
    with once(viewer, token):
        # Asked for the campaign too, SQLite would read all its acts and ignore the token's index.
        used_in = Act.objects.filter(token=token).values_list("campaign", flat=True)
        if token and viewer.campaign.pk in used_in:
            raise Repeated
        yield


@contextmanager
def as_refusals() -> Iterator[None]:
    """Turn the rules' reasons into the errors that pages show."""
    try:
        yield
    except UnknownCombatantError:
        raise Http404 from None
    except OutOfDateError as error:
        raise Stale(str(error)) from None
    except ForbiddenError as error:
        raise Refused(str(error)) from None


class SceneEdit:
    """A scene that is read under the campaign's lock, ready for one command."""

    def __init__(self, viewer: Viewer, store: SceneStore, token: str = "") -> None:
        self.viewer, self.store, self.token = viewer, store, token

    @property
    def state(self) -> FightState:
        return self.store.state

    def run(self, command: commands.Command, cause: Entry | None = None) -> Act | None:
        """Gives the act that the command began or was about, if any.

        A waiting action that it settles or cancels in passing is tied to the line that did so.
        `cause` is that line, if it was written before this command.
        """
        with as_refusals():
            after, events = step(self.state, command, chance, seat_of(self.viewer))
        subject, token, own = _subject_of(command), self.token, None
        for event in events:
            entry, token = self._record(event, token), ""
            run = event.action and event.action.run
            if run and self._is_in_passing(run, subject):
                self._save(after, run, entry, cause)
                continue
            cause = entry
            if run:
                dropped = isinstance(event.action, Cancelled) and event.action.reason is None
                own = self._save(after, run, entry, entry if dropped else None, self.token)
        for run in after.waiting:
            if not self._is_in_passing(run, subject):
                own = self._save(after, run, token=self.token)
            elif (earlier := self.state.run(run.id)) and run is not earlier:
                # One that was only planned afresh has nothing for an undo to take back.
                went_on = run.played.replies != earlier.played.replies
                self._save(after, run, cause=cause if went_on else None)
        return own

    def _is_in_passing(self, run: ActionRun, subject: int | None) -> bool:
        return run.id != subject and self.state.run(run.id) is not None

    def _record(self, event: Event, token: str) -> Entry:
        told, public = wording(event, GM), wording(event, PLAYERS)
        return record(
            self.viewer,
            event.kind.value,
            told.text,
            detail=told.detail,
            public_text=public.text,
            public_detail=public.detail,
            hidden=event.hidden,
            scene=self.store.id,
            changes=self.store.changes_for(event),
            token=token,
        )

    def _save(
        self,
        state: FightState,
        run: ActionRun,
        entry: Entry | None = None,
        cause: Entry | None = None,
        token: str = "",
    ) -> Act:
        """Store a run: closed if it has a log `entry`, and otherwise waiting."""
        store, who = self.store, run.who
        act = store.acts.get(run.id) or Act(
            campaign=store.campaign,
            scene_id=store.id,
            author=self.viewer.user,
            actor_id=who.actor,
            partner_id=who.partner,
            hidden=run.hidden,
        )
        before = act.inputs.get(BEFORE_CAUSE) if act.pk else None
        if cause:
            act.cause, before = cause, [len(act.replies), act.inputs.get("timing")]
        made = None if run.stack is None else store.made.get(run.stack)
        act.inputs = dump_inputs(state.system, run) | {IMPROVISED: made is not None}
        act.inputs |= {BEFORE_CAUSE: before} if before else {}
        act.replies = dump_replies(run.played.replies)
        act.holding_id = made.pk if made else run.stack
        act.real_dice, act.corrected = sorted(map(str, run.real_dice)), run.corrected
        act.entry, act.token = entry, token or act.token
        set_progress(act, state, run)
        _join_extended_action(act, run, is_resolved=entry is not None and not act.was_cancelled)
        is_new = act.pk is None
        act.save()
        if is_new:
            Aim.objects.bulk_create(Aim(act=act, character_id=each) for each in who.targets)
        return act


def _join_extended_action(act: Act, run: ActionRun, *, is_resolved: bool) -> None:
    if (extended := run.extended) is None:
        return
    if act.extended_id is None:
        terms = {key: getattr(extended, key) for key in ("goal", "limit", "interval", "name")}
        act.extended_id = extended.id or ExtendedAction.objects.create(actor=act.actor, **terms).pk
    act.goal, act.progress = extended.goal, extended.successes
    act.score = score_of(run.played.outcomes[0]) if is_resolved else None


def set_progress(act: Act, state: FightState, run: ActionRun) -> None:
    """Set an act's state, and whom it waits for."""
    if act.entry or not run.question:
        act.state, act.awaited_id = ActState.CLOSED if act.entry else ActState.CONFIRMING, None
    else:
        is_bet = turn_order(state).awaits_the_cards(state, run)
        act.state, act.awaited_id = ActState.WAITING, None if is_bet else run.asked


def _subject_of(command: commands.Command) -> int | None:
    if isinstance(
        command, commands.GiveAnswer | commands.AnswerAsHelper | commands.Confirm | commands.Cancel
    ):
        return command.run
    return command.earlier.id if isinstance(command, commands.Correct) else None


@contextmanager
def editing(
    viewer: Viewer, scene_id: int | None, token: str = "", character_ids: Iterable[int] = ()
) -> Iterator[SceneEdit]:
    """Lock the campaign and read a scene afresh. Open play needs to be told whom to load."""
    with submission(viewer, token):
        store = find_store(viewer.campaign, scene_id, character_ids)
        if store is None or not is_visible(viewer, store.state):
            raise Stale("This encounter is no longer here.")
        yield SceneEdit(viewer, store, token)


def perform(
    viewer: Viewer, scene_id: int | None, command: commands.Command, token: str = ""
) -> Act | None:
    with editing(viewer, scene_id, token, _people_in(command)) as edit:
        return edit.run(command)


def _people_in(command: commands.Command) -> list[int]:
    if isinstance(command, commands.TakeAction):
        return [command.actor, *command.targets, *filter(None, [command.partner])]
    return (
        [command.who] if isinstance(command, commands.ChangeWounds | commands.CatchInBlast) else []
    )
