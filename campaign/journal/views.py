from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.campaigns.fragments import Fragment, member_fragment
from campaign.campaigns.snapshots import snapshot
from campaign.journal import operations, reading
from campaign.journal.forms import CommentForm, FilterForm, PageForm
from campaign.journal.models import EntryQuerySet
from campaign.ui.downloads import attachment, csv_lines
from campaign.ui.forms import form_page, posted, valid
from campaign.ui.htmx import done, submission_token

PAGE_LENGTH = 25


def _page(viewer: Viewer, query: QueryDict) -> dict[str, Any]:
    """It is the same for all the players, and for all the GMs."""

    def read() -> dict[str, Any]:
        filters = valid(FilterForm(viewer, query)).cleaned_data
        paging = valid(PageForm(query)).cleaned_data
        length, before = paging["limit"] or PAGE_LENGTH, paging["before"] or None
        lines = reading.newest_lines(viewer, length + 1, before, **filters)
        return {
            "is_filtered": bool(filters["search"] or filters["kind"]),
            "lines": lines[:length],
            "older": lines[length - 1].id if len(lines) > length else None,
        }

    return snapshot(viewer, ("log", viewer.is_gm, query.urlencode()), read)


@member_fragment
def show_log(viewer: Viewer, query: QueryDict) -> Fragment:
    context = _page(viewer, query) | {"filters": valid(FilterForm(viewer, query))}
    return Fragment("journal/log.html", context, partial="page")


@member_fragment
def show_recent(viewer: Viewer, query: QueryDict) -> Fragment:
    return Fragment("journal/lines.html", _page(viewer, query))


@member_view
def export_log(request: HttpRequest, viewer: Viewer) -> StreamingHttpResponse:
    entries = reading.log(viewer, **valid(FilterForm(viewer, request.GET)).cleaned_data)
    return StreamingHttpResponse(
        csv_lines(_rows(viewer, entries.reverse())),
        content_type="text/csv; charset=utf-8",
        headers=attachment(f"{viewer.campaign} log", "csv"),
    )


def _rows(viewer: Viewer, entries: EntryQuerySet) -> Iterator[list[str]]:
    yield ["Time (UTC)", "Who", "Kind", "What happened", "Undone", "Hidden"]
    for entry in entries.iterator():
        if line := reading.line_for(viewer, entry):
            marks = ["yes" if mark else "" for mark in (line.struck, line.secret)]
            yield [f"{line.created:%Y-%m-%d %H:%M:%S}", line.author, line.kind, line.text, *marks]


@member_view
def add_note(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = CommentForm(viewer, posted(request), initial={"scene": request.GET.get("scene")})
    if form.is_valid():
        operations.add_note(viewer, token=submission_token(request), **form.cleaned_data)
        return done(request, reverse("journal:log", args=[viewer.campaign.pk]))
    return form_page(request, form, "Add a comment", "Add comment")


@gm_view
@require_POST
def undo(request: HttpRequest, viewer: Viewer, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(viewer.campaign.entries, pk=entry_id)
    operations.undo(viewer, entry, submission_token(request))
    return done(request, toast="Undone.")


@gm_view
@require_POST
def reveal(request: HttpRequest, viewer: Viewer, entry_id: int) -> HttpResponse:
    operations.reveal(viewer, get_object_or_404(viewer.campaign.entries, pk=entry_id))
    return done(request, toast="Players can read it now.")
