"""Everything that changes a campaign's settings or members."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns.access import Viewer, writing
from campaign.campaigns.models import Campaign, Invitation, MemberRole, Membership
from campaign.ui.errors import Refused
from rules.schema import off_default

MAX_OPEN_INVITATIONS = 10


@transaction.atomic
def create_campaign(user: User, name: str, system_key: str) -> Viewer:
    """Start a campaign with `user` as its GM."""
    campaign = Campaign.objects.create(name=name, system_key=system_key)
    Membership.objects.create(campaign=campaign, user=user, role=MemberRole.GM)
    return Viewer(user, campaign, is_gm=True)


def configure(campaign: Campaign, **settings: Any) -> None:
    with writing(campaign):
        Campaign.objects.filter(pk=campaign.pk).update(**settings)


def change_house_rules(campaign: Campaign, edits: Mapping[str, Any]) -> None:
    """Set these house rules and leave the rest. Only those off their defaults are stored."""
    with writing(campaign):
        campaign.refresh_from_db(fields=["house_rules"])
        chosen = {**campaign.house_rules, **edits}
        house = campaign.system.house(chosen)
        campaign.house_rules = {switch.key: chosen[switch.key] for switch in off_default(house)}
        campaign.save(update_fields=["house_rules"])


def delete_campaign(campaign: Campaign) -> None:
    with writing(campaign):
        campaign.delete()


def invite(campaign: Campaign, role: str, days: int) -> Invitation:
    with writing(campaign):
        now = timezone.now()
        campaign.invitations.filter(expires__lte=now).delete()
        if campaign.invitations.count() >= MAX_OPEN_INVITATIONS:
            raise Refused(f"{MAX_OPEN_INVITATIONS} links are open already. Revoke one first.")
        return campaign.invitations.create(role=role, expires=now + timedelta(days=days))


def revoke(invitation: Invitation) -> None:
    with writing(invitation.campaign):
        invitation.delete()


def join(user: User, invitation: Invitation) -> None:
    """Become a member. A GM's link works once, and promotes a player who is a member already."""
    with writing(invitation.campaign):
        if not Invitation.objects.open().filter(pk=invitation.pk).exists():
            raise Refused("This invitation has just been revoked or used. Ask for a new link.")
        membership, _ = Membership.objects.get_or_create(campaign=invitation.campaign, user=user)
        if invitation.role == MemberRole.GM and not membership.is_gm:
            membership.role = MemberRole.GM
            membership.save(update_fields=["role"])
            invitation.delete()


def change_role(membership: Membership, role: str) -> None:
    with writing(membership.campaign):
        if role != MemberRole.GM:
            _require_another_gm(membership)
            # They have seen these links, and could promote themselves again.
            membership.campaign.invitations.filter(role=MemberRole.GM).delete()
        Membership.objects.filter(pk=membership.pk).update(role=role)


def leave(membership: Membership) -> None:
    with writing(membership.campaign):
        _require_another_gm(membership)
        membership.delete()


def remove(membership: Membership) -> None:
    """Remove a member, and revoke every open link by which they could come back."""
    with writing(membership.campaign):
        leave(membership)
        membership.campaign.invitations.all().delete()


def _require_another_gm(membership: Membership) -> None:
    gms = membership.campaign.memberships.filter(role=MemberRole.GM)
    if not gms.exclude(pk=membership.pk).exists():
        raise Refused("A campaign needs a GM. Make someone else a GM first, or delete it.")
