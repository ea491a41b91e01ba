from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.accounts.access import user_view
from campaign.accounts.models import User
from campaign.campaigns.access import Viewer, member_view


@user_view
def list_campaigns(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "base.html")


@member_view
def show_home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "campaigns/base.html")
