"""Tags for the parts of a page: icons, tabs, buttons, charts and numbers."""

from datetime import datetime
from functools import cache
from secrets import token_urlsafe
from typing import Any
from urllib.parse import urlencode

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.ui import numbers
from campaign.ui.charts import Chart
from campaign.ui.renderer import plain_field

register = template.Library()
register.filter(plain_field)


@register.filter
def percent(chance: float | str | None, digits: int | None = None) -> str:
    return "" if chance is None or chance == "" else numbers.percent(float(chance), digits)


@register.filter
def signed(number: float | str | None) -> str:
    return "" if number is None or number == "" else numbers.signed(float(number))


@cache
def _sprite() -> str:
    return static("vendor/lucide-1.94.0/icons.svg")


@register.simple_tag(name="icon")
@cache
def draw_icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', _sprite(), name
    )


@register.simple_tag(takes_context=True)
def tab(context: template.Context, view: str, icon: str, label: str, css: str = "tab") -> str:
    """A link to a campaign page, marked while any page of its app is open."""
    url = reverse(view, args=[context["campaign"].pk])
    here = context["request"].resolver_match
    app = view.partition(":")[0]
    current = here.view_name == view or (here.namespace == app and app != "campaigns")
    return format_html(
        '<a class="{}" href="{}"{}>{}{}</a>',
        css,
        url,
        SafeString(' aria-current="page"' if current else ""),
        draw_icon(icon),
        label,
    )


def _hidden(fields: dict[str, Any]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


@register.simple_tag(takes_context=True)
def post_fields(context: template.Context) -> SafeString:
    """The CSRF token, and a submission token that makes the post happen once."""
    return _hidden({"csrfmiddlewaretoken": context["csrf_token"], "token": token_urlsafe(16)})


@register.simple_tag(takes_context=True)
def post_button(
    context: template.Context,
    url: str,
    label: str,
    *,
    css: str = "btn-outline-secondary",
    icon: str = "",
    confirm: str = "",
    **fields: object,
) -> SafeString:
    """A one-button form, for a view that answers with `done` or `go_to`."""
    return format_html(
        '<form method="post" action="{url}" hx-post="{url}" hx-swap="none"{confirm}>'
        '{tokens}{fields}<button class="btn {css}">{icon}{label}</button></form>',
        url=url,
        confirm=confirm and format_html(' hx-confirm="{}"', confirm),
        tokens=post_fields(context),
        fields=_hidden(fields),
        css=css,
        icon=icon and draw_icon(icon),
        label=label,
    )


@register.simple_tag
def form_button(
    url: str,
    label: str,
    *,
    css: str = "btn-outline-secondary",
    icon: str = "",
    confirm: str = "",
    name: str = "",
) -> SafeString:
    """A `post_button` for inside a form. It has no tokens, so it can be cached."""
    return format_html(
        '<button class="btn {css}" formaction="{url}" hx-post="{url}" hx-swap="none"'
        "{confirm}{name}>{icon}{label}</button>",
        url=url,
        confirm=confirm and format_html(' hx-confirm="{}"', confirm),
        name=name and format_html(' name="{}" value="on"', name),
        css=css,
        icon=icon and draw_icon(icon),
        label=label,
    )


@register.simple_tag
def dialog_link(view: str, *args: object, **query: object) -> SafeString:
    """The attributes of a link that opens a view in the dialog. Takes a URL name or a path."""
    url = view if view.startswith("/") else reverse(view, args=args)
    if query:
        url += f"?{urlencode(query)}"
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog" hx-swap="innerHTML"', url)


@register.simple_block_tag  # type: ignore[attr-defined, untyped-decorator, unused-ignore]
def empty_state(content: str, icon: str, title: str) -> SafeString:
    return format_html(
        '<div class="empty-state">{}<p class="display">{}</p><div>{}</div></div>',
        draw_icon(icon),
        title,
        content,
    )


@register.simple_tag
def moment(when: datetime) -> SafeString:
    """A time, which the browser rewrites in its own zone."""
    return format_html(
        '<time datetime="{}" data-local>{}</time>',
        when.isoformat(timespec="seconds"),
        when.strftime("%d %b %Y, %H:%M %Z"),
    )


@register.inclusion_tag("ui/chart.html")
def chart(chart: Chart) -> dict[str, Chart]:
    return {"chart": chart}
