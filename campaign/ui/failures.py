"""Error replies: a page for a plain request, one line of text for htmx to show as a toast."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaign.ui.htmx import is_htmx


def failure(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, so that it needs neither the session nor the database.
    context = {"status": status, "heading": heading, "message": message}
    return HttpResponse(render_to_string("ui/failure.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "That request was too large, or not one this server can read."
    return failure(request, 400, "That did not make sense", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 403, "Not yours to do", "Your account is not allowed to do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing here, or nothing that your account may see."
    return failure(request, 404, "A clean miss", message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something broke on the server, and the error is in its log. Please try again."
    return failure(request, 500, "A botch, and it was ours", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This page is out of date, or cookies are blocked. Reload it and try again."
    return failure(request, 403, "That form has expired", message)
