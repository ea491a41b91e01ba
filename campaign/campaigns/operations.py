"""Everything that changes a campaign's name, settings or members."""

from django.db import transaction

from campaign.accounts.models import User
from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Campaign, Membership, Role


@transaction.atomic
def create_campaign(user: User, name: str, system_key: str) -> Viewer:
    """Start a campaign with `user` as its GM."""
    campaign = Campaign.objects.create(name=name, system_key=system_key)
    Membership.objects.create(campaign=campaign, user=user, role=Role.GM)
    return Viewer(user, campaign, is_gm=True)
