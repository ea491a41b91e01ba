"""The markup of tick boxes, lists and inputs, written without templates.

Django and crispy take six templates for a field and two for each of its options, and the action
form is drawn at every turn. Any other widget, and any field with an error, is left to them.
"""

from collections.abc import Mapping
from html import escape
from typing import Any

from django import forms
from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest
from django.utils.formats import localize
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

FOLDER = "django/forms/widgets"
INPUTS = {f"{FOLDER}/{name}.html" for name in ("checkbox", "hidden", "number", "text")}
CLASSES: dict[type, str] = {
    forms.CheckboxInput: "form-check-input",
    forms.Select: "form-select",
    forms.NumberInput: "form-control",
    forms.TextInput: "form-control",
}


def plain_field(field: forms.BoundField) -> SafeString | None:
    """A field with its label and help, as the template pack lays it out."""
    widget, html_id = field.field.widget, escape(field.auto_id)
    css = CLASSES.get(type(widget))
    if not (css and field.label and html_id) or field.name in field.form.errors:
        return None
    widget.attrs["class"] = f"{widget.attrs.get('class', '')} {css}".strip()
    label = conditional_escape(field.label)
    # As in Django and crispy, help is markup.
    hint = field.help_text and (
        f'<div id="{html_id}_helptext" class="form-text">{field.help_text}</div>'
    )
    if isinstance(widget, forms.CheckboxInput):
        return SafeString(
            f'<div class="mb-3"><div id="div_{html_id}" class="form-check">{field} '
            f'<label for="{html_id}" class="form-check-label">{label}</label>{hint}</div></div>'
        )
    return SafeString(
        f'<div id="div_{html_id}" class="mb-3">'
        f'<label for="{html_id}" class="form-label">{label}</label> {field}{hint}</div>'
    )


class FormRenderer(DjangoTemplates):
    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if template_name in INPUTS:
            return _input(context["widget"])
        if template_name == f"{FOLDER}/select.html":
            return _select(context["widget"])
        return super().render(template_name, context, request)


def _attributes(attributes: Mapping[str, object]) -> str:
    return "".join(
        f" {escape(name)}" if value is True else f' {escape(name)}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not False
    )


def _input(widget: Mapping[str, Any]) -> str:
    value = {} if widget["value"] is None else {"value": widget["value"]}
    named = {"type": widget["type"], "name": widget["name"]}
    return f"<input{_attributes(named | value | widget['attrs'])}>"


def _select(widget: Mapping[str, Any]) -> str:
    groups = []
    for title, options, _ in widget["optgroups"]:
        drawn = "".join(map(_option, options))
        groups.append(
            f"<optgroup{_attributes({'label': title})}>{drawn}</optgroup>" if title else drawn
        )
    attributes = _attributes({"name": widget["name"]} | widget["attrs"])
    return f"<select{attributes}>{''.join(groups)}</select>"


def _option(option: Mapping[str, Any]) -> str:
    attributes = _attributes({"value": str(option["value"])} | option["attrs"])
    return f"<option{attributes}>{conditional_escape(localize(option['label']))}</option>"
