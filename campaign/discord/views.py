from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view
from campaign.campaigns.fragments import Fragment, gm_fragment
from campaign.discord import operations
from campaign.discord.forms import AddressForm
from campaign.discord.models import Webhook
from campaign.discord.status import status_of, trouble
from campaign.ui.forms import posted
from campaign.ui.htmx import done


@sensitive_post_parameters("address")
@sensitive_variables()
@gm_view
def edit_webhook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = AddressForm(posted(request))
    if form.is_valid():
        operations.connect(viewer.campaign, form.cleaned_data["address"])
        return redirect("discord:settings", viewer.campaign.pk)
    context = {"form": form, "status": status_of(viewer.campaign)}
    return render(request, "discord/settings.html", context)


@gm_fragment
def show_status(viewer: Viewer, query: QueryDict) -> Fragment:
    return Fragment("discord/settings.html#status", {"status": status_of(viewer.campaign)})


@gm_fragment
def show_trouble(viewer: Viewer, query: QueryDict) -> Fragment:
    webhook = Webhook.objects.filter(campaign=viewer.campaign).first()
    return Fragment("discord/notice.html#trouble", {"trouble": webhook and trouble(webhook)})


@require_POST
@gm_view
def send_test(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    operations.send_test(viewer.campaign)
    return done(request, reverse("discord:settings", args=[viewer.campaign.pk]))


@require_POST
@gm_view
def disconnect(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    operations.disconnect(viewer.campaign)
    url = reverse("discord:settings", args=[viewer.campaign.pk])
    return done(request, url, "Nothing more is posted to Discord.")
