import logging

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.broker import worker_alive

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def report_health(request: HttpRequest) -> JsonResponse:
    """Play goes on without a worker, so only a lost database fails the check."""
    database = _database_answers()
    return JsonResponse(
        {"database": "ok" if database else "down", "worker": "ok" if worker_alive() else "down"},
        status=200 if database else 503,
    )


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return False
    return True
