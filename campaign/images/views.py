from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import quote_etag
from django.views.decorators.http import require_safe

from campaign.campaigns.access import Viewer, member_view
from campaign.images.access import may_see

CACHED_FOR_S = 24 * 60 * 60
"""Not for ever, because after a restore the same id can be given to another image."""


@member_view
@require_safe
def show(request: HttpRequest, viewer: Viewer, image_id: int) -> HttpResponse:
    image = get_object_or_404(viewer.campaign.images.defer("content"), pk=image_id)
    if not may_see(viewer, image_id):
        raise Http404
    return picture_response(request, image.digest, lambda: image.content)


def picture_response(
    request: HttpRequest, digest: str, read: Callable[[], bytes | memoryview]
) -> HttpResponse:
    """`read` is not called if the browser has the picture already."""
    etag = quote_etag(digest)
    response = get_conditional_response(request, etag) or HttpResponse(
        read(), content_type="image/webp"
    )
    response["ETag"] = etag
    patch_cache_control(response, private=True, max_age=CACHED_FOR_S)
    return response
