"""How it stands, as a GM reads it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.http import QueryDict
from django.utils import timezone

from campaign.campaigns.access import Viewer
from campaign.campaigns.fragments import Fragment, gm_fragment
from campaign.encounters.models import Side
from campaign.encounters.views.common import scene_or_404
from campaign.odds.models import Outlook
from rules.fight.events import EventKind
from rules.fight.state import FightStatus
from rules.simulation.estimates import Estimate, share
from rules.simulation.outlook import turning_point

PATIENCE = timedelta(seconds=20)
SOON_MS, LATER_MS = 500, 5000
MAX_LINES_QUOTED = 3
MIN_FIGHTS_FOR_A_FIGURE = 30
"""With fewer, a chance is given only as its interval."""
MIN_UNDECIDED = 0.05
"""The share of fights that nobody wins is left out if it is smaller than this."""


class Line(NamedTuple):
    """One side's chance. Positions are percentages of the drawing."""

    side: Side
    now: Estimate | None
    path: str
    band: str


class TurningPoint(NamedTuple):
    side: Side
    when: str
    before: Estimate
    after: Estimate
    x: float
    y: float
    actions: Sequence[str]


@gm_fragment
def show_outlook(viewer: Viewer, query: QueryDict, encounter_id: int) -> Fragment:
    """While a worker is at it, this part asks again by itself: the campaign's version stays put."""
    has_ended = scene_or_404(viewer, encounter_id).state.status is FightStatus.ENDED
    standing = Outlook.objects.filter(encounter=encounter_id, entry__undone_by=None)
    rows = list(standing.order_by("entry_id"))
    points, newest = [each for each in rows if each.fights], rows[-1] if rows else None
    is_late = newest is not None and timezone.now() - newest.asked > PATIENCE
    point = points[-1] if points else None
    context = {
        "is_late": is_late,
        "again_in": newest and not newest.done and (LATER_MS if is_late else SOON_MS),
        "newest": newest,
        "point": point,
        "is_rough": point and _is_rough(point),
        "undecided": point and _undecided(point),
        "lines": _lines(points),
        "has_ended": has_ended,
        "turning_point": _turning_point(viewer, points) if has_ended and points else None,
    }
    return Fragment("odds/outlook.html", context)


def _chances(points: Sequence[Outlook], side: Side) -> list[Estimate]:
    return [share(each.wins.get(str(side.value), 0), each.fights) for each in points]


def _is_rough(point: Outlook) -> bool:
    return point.fights < MIN_FIGHTS_FOR_A_FIGURE


def _undecided(point: Outlook) -> Estimate | None:
    found = share(point.fights - sum(point.wins.values()), point.fights)
    return found if found.value >= MIN_UNDECIDED else None


def _as_drawn(chance: Estimate, point: Outlook) -> Estimate:
    """A few fights would throw the line from edge to edge, so it keeps to their band's middle."""
    return chance._replace(value=(chance.low + chance.high) / 2) if _is_rough(point) else chance


def _x(index: int, count: int) -> float:
    return round(100 * index / max(1, count - 1), 1)


def _y(chance: float) -> float:
    return round(100 * (1 - chance), 1)


def _places(chances: Sequence[float]) -> list[str]:
    """A single chance is drawn as a level line."""
    drawn = [*chances, *chances] if len(chances) == 1 else chances
    return [f"{_x(n, len(drawn))},{_y(each)}" for n, each in enumerate(drawn)]


def _lines(points: Sequence[Outlook]) -> list[Line]:
    lines = []
    for side in Side:
        if any(str(side.value) in each.wins for each in points):
            chances = _chances(points, side)
            values, lows, highs = map(_places, zip(*map(_as_drawn, chances, points), strict=True))
            now = chances[-1] if str(side.value) in points[-1].wins else None
            lines.append(Line(side, now, " ".join(values), " ".join(lows + highs[::-1])))
    return lines


def _turning_point(viewer: Viewer, points: Sequence[Outlook]) -> TurningPoint | None:
    """For the side that was ahead at the end, with the actions that came just before it."""
    wins = points[-1].wins
    side = Side(int(max(wins, key=wins.__getitem__)))
    chances = _chances(points, side)
    if (index := turning_point(chances)) is None:
        return None
    before, after = points[index - 1 : index + 1]
    actions = viewer.campaign.entries.filter(
        scene=after.encounter_id,
        kind=EventKind.ACTION.value,
        undone_by=None,
        pk__gt=before.entry_id,
        pk__lte=after.entry_id,
    )
    texts = list(actions.order_by("-id").values_list("text", flat=True)[:MAX_LINES_QUOTED])
    x, y = _x(index, len(points)), _y(_as_drawn(chances[index], after).value)
    # Turns that passed faster than the worker have no points, so two can be rounds apart.
    is_brief = after.round <= before.round + 1
    when = f"in round {before.round}" if is_brief else f"in rounds {before.round} to {after.round}"
    return TurningPoint(side, when, chances[index - 1], chances[index], x, y, texts[::-1])
