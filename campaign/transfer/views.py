from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts.access import user_view
from campaign.accounts.models import User
from campaign.transfer.sample import set_up_sample
from campaign.ui.errors import Refused
from campaign.ui.htmx import go_to
from rules import registry


@require_POST
@user_view
def start_sample(request: HttpRequest, user: User) -> HttpResponse:
    system_key = request.POST.get("system", next(iter(registry.systems())))
    if system_key not in registry.systems():
        raise Refused("Pick one of the games on offer.")
    viewer, query = set_up_sample(user, system_key)
    return go_to(request, reverse("actions:new", args=[viewer.campaign.pk], query=query))
