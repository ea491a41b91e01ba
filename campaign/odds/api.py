"""The rules for chat bots and scripts: scenarios in, answers out. Nothing is stored."""

import io
import json
from collections.abc import Callable, Iterator
from itertools import islice

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from campaign.odds import scenario_files as files
from campaign.odds.throttle import Throttled, metered
from rules.errors import InputError
from rules.schema import Json

MAX_BYTES = 512 * 1024
MAX_SCENARIOS = 1000
MAX_SECONDS = 5
"""Of processor time for one request."""


@csrf_exempt
def resolve_scenarios(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _refusal(405, "POST a scenario as JSON: see /manual/api/.", Allow="POST")
    try:
        with metered(request) as seconds_used:
            return _answer_body(request.read(MAX_BYTES + 1), seconds_used)
    except Throttled as error:
        return _refusal(429, str(error), **{"Retry-After": str(error.wait)})


def _answer_body(body: bytes, seconds_used: Callable[[], float]) -> HttpResponse:
    if len(body) > MAX_BYTES:
        return _refusal(413, f"A request may hold at most {MAX_BYTES:,} bytes.")
    lines = list(files.decoded(io.BufferedReader(io.BytesIO(body))))
    document = files.parse("".join(lines))
    if isinstance(document, list):
        entries = list(files.numbered(document[: MAX_SCENARIOS + 1]))
    elif not (entries := _json_lines(lines, document)):
        answer = files.answer(files.ScenarioLine(1, document))
        return JsonResponse(answer, status=400 if "error" in answer else 200)
    if len(entries) > MAX_SCENARIOS:
        return _refusal(413, f"A request may hold at most {MAX_SCENARIOS:,} scenarios.")
    answers = list(_answers(entries, seconds_used))
    if isinstance(document, list):
        return JsonResponse(answers, safe=False)
    text = "".join(json.dumps(answer) + "\n" for answer in answers)
    return HttpResponse(text, content_type="application/x-ndjson")


def _json_lines(lines: list[str], document: object) -> list[files.ScenarioLine]:
    """The body's lines; none if it is one document, even a broken one."""
    if not isinstance(document, InputError):
        return []
    entries = list(islice(files.line_by_line(lines), MAX_SCENARIOS + 1))
    several = len(entries) > 1 and any(isinstance(entry.data, dict) for entry in entries)
    return entries if several else []


def _answers(
    entries: list[files.ScenarioLine], seconds_used: Callable[[], float]
) -> Iterator[Json]:
    late = InputError("scenario", f"was not reached in the {MAX_SECONDS} s that a request may take")
    for entry in entries:
        in_time = seconds_used() < MAX_SECONDS
        yield files.answer(entry) if in_time else files.mistake(entry.number, late)


def _refusal(status: int, message: str, **headers: str) -> HttpResponse:
    return JsonResponse({"error": message}, status=status, headers=headers)
