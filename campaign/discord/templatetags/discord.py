from typing import Any

from django import template

from campaign.campaigns.models import Campaign
from campaign.discord.models import Webhook

register = template.Library()


@register.inclusion_tag("discord/notice.html")
def discord_notice(campaign: Campaign) -> dict[str, Any]:
    """A live part for any trouble. A campaign with no webhook has none to refresh."""
    return {"campaign": campaign, "has_webhook": Webhook.objects.filter(campaign=campaign).exists()}
