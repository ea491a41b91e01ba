"""An estimate with its 95% interval."""

from django import template
from django.utils.html import format_html

from campaign.odds.lab import wording
from rules.simulation.estimates import Estimate

register = template.Library()
register.filter(wording.amount)
register.filter(wording.amount_interval)
register.filter(wording.chance)
register.filter(wording.chance_interval)
register.filter(wording.rough_chance)

KINDS = {
    "chance": (wording.chance, wording.chance_interval),
    "amount": (wording.amount, wording.amount_interval),
    "change": (wording.change, wording.change_interval),
}


@register.simple_tag
def estimate(found: Estimate, kind: str = "chance") -> str:
    value, interval = (say(found) for say in KINDS[kind])
    css = "estimate muted" if kind == "chance" and not found.value else "estimate"
    return format_html('<span class="{}"><b>{}</b> <small>{}</small></span>', css, value, interval)
