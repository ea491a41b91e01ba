from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts.access import log_in
from campaign.accounts.forms import NAME_JUST_TAKEN, SignUpForm
from campaign.accounts.models import User
from campaign.accounts.submissions import submitted_once
from campaign.campaigns import operations
from campaign.campaigns.access import Viewer, find_viewer, gm_view, member_view
from campaign.campaigns.forms import InvitationForm, RoleForm
from campaign.campaigns.fragments import Fragment, gm_fragment
from campaign.campaigns.models import Invitation, MemberRole
from campaign.ui.failures import failure
from campaign.ui.forms import form_page, posted, valid
from campaign.ui.htmx import done, go_to, submission_token


@gm_fragment
def list_members(viewer: Viewer, query: QueryDict) -> Fragment:
    context = {
        "memberships": viewer.campaign.ordered_memberships(),
        "invitations": Invitation.objects.open().filter(campaign=viewer.campaign).order_by("-id"),
        "form": InvitationForm(),
    }
    return Fragment("campaigns/members.html", context, partial="members")


@gm_view
@require_POST
def invite(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = valid(InvitationForm(request.POST))
    with submitted_once(viewer.user, submission_token(request)):
        operations.invite(viewer.campaign, **form.cleaned_data)
    return done(request, _members_page(viewer))


@gm_view
@require_POST
def revoke(request: HttpRequest, viewer: Viewer, invitation_id: int) -> HttpResponse:
    operations.revoke(get_object_or_404(viewer.campaign.invitations, pk=invitation_id))
    return done(request, _members_page(viewer), "That link no longer works.")


@gm_view
@require_POST
def change_role(request: HttpRequest, viewer: Viewer, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(viewer.campaign.memberships, pk=membership_id)
    operations.change_role(membership, valid(RoleForm(request.POST)).cleaned_data["role"])
    if membership.user == viewer.user:
        return go_to(request, viewer.campaign.get_absolute_url())
    return done(request, _members_page(viewer))


@gm_view
@require_POST
def remove_member(request: HttpRequest, viewer: Viewer, membership_id: int) -> HttpResponse:
    others = viewer.campaign.memberships.exclude(user=viewer.user)
    membership = get_object_or_404(others, pk=membership_id)
    operations.remove(membership)
    return done(request, _members_page(viewer), f"{membership.user} is removed.")


@member_view
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        operations.leave(get_object_or_404(viewer.campaign.memberships, user=viewer.user))
        messages.success(request, f"You have left {viewer.campaign}.")
        return go_to(request, reverse("campaigns:list"))
    intro = "Your sheets stay with the campaign. To come back you need an invitation."
    return form_page(request, None, f"Leave {viewer.campaign}?", "Leave", intro=intro, danger=True)


def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(secret=secret).first()
    if invitation is None:
        message = (
            "It has expired or been revoked, or the link is cut short. Ask your GM for a new one."
        )
        return failure(request, 404, "This invitation is closed", message)
    if request.user.is_authenticated:
        return _join_signed_in(request, request.user, invitation)
    form = SignUpForm(posted(request))
    if form.is_valid():
        # Hashing the password is slow, so it happens before the campaign is locked.
        user = form.save(commit=False)
        try:
            with transaction.atomic():
                user.save()
                operations.join(user, invitation)
        except IntegrityError:
            form.add_error("username", NAME_JUST_TAKEN)
        else:
            log_in(request, user)
            return redirect(invitation.campaign)
    return render(request, "campaigns/join.html", {"invitation": invitation, "form": form})


def _join_signed_in(request: HttpRequest, user: User, invitation: Invitation) -> HttpResponse:
    viewer = find_viewer(user, invitation.campaign_id)
    if viewer and (viewer.is_gm or invitation.role != MemberRole.GM):
        messages.info(request, "You are already in this campaign.")
    elif request.method == "POST":
        operations.join(user, invitation)
    else:
        return render(request, "campaigns/join.html", {"invitation": invitation})
    return redirect(invitation.campaign)


def _members_page(viewer: Viewer) -> str:
    return reverse("campaigns:members", args=[viewer.campaign.pk])
