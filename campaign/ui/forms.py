"""What every form shares."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Layout, LayoutObject
from django.core.exceptions import ValidationError
from django.forms import BaseForm, ChoiceField, Field, JSONField
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaign.ui.errors import Refused, Repeated, Stale
from campaign.ui.htmx import render_page
from campaign.ui.renderer import plain_field

FormT = TypeVar("FormT", bound=BaseForm)
MAX_BRACKETS = 200


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. Unlike `request.POST or None`, an empty post still binds."""
    return request.POST if request.method == "POST" else None


def bare_helper(*layout: object) -> FormHelper:
    """A crispy helper that draws only the fields: the template writes the form tag and tokens."""
    helper = FormHelper()
    helper.form_tag = False
    helper.disable_csrf = True
    helper.include_media = False
    helper.field_template = "ui/field.html"
    helper.layout = Layout(*layout) if layout else None
    return helper


class Fold(LayoutObject):  # type: ignore[misc]
    """A crispy layout object that folds its fields away, unless one of them has an error."""

    def __init__(self, summary: str, *fields: object, open: bool = False) -> None:
        self.fields = list(fields)
        self.summary = summary
        self.open = open

    def render(self, form: BaseForm, context: Context, **options: Any) -> str:
        has_error = any(pointer.name in form.errors for pointer in self.get_field_names())
        return format_html(
            '<details class="fold"{}><summary>{}</summary>{}</details>',
            " open" if self.open or has_error else "",
            self.summary,
            self.get_rendered_fields(form, context, **options),
        )


class FieldGrid(LayoutObject):  # type: ignore[misc]
    """A crispy layout object that puts fields side by side. Those in `wide` take a whole row."""

    def __init__(self, *fields: str | LayoutObject, wide: Container[str] = ()) -> None:
        self.fields = list(fields)
        self.wide = wide

    def render(self, form: BaseForm, context: Context, **options: Any) -> str:
        def cell(item: str | LayoutObject) -> str:
            if not isinstance(item, str):
                return str(item.render(form, context, **options))
            markup = plain_field(form[item]) or Layout(item).render(form, context, **options)
            return f'<div class="wide">{markup}</div>' if item in self.wide else markup

        return mark_safe(f'<div class="field-grid">{"".join(map(cell, self.fields))}</div>')


class JsonField(JSONField):
    """A small JSON value. Django's own fails on deep lists, long numbers and lone surrogates."""

    def to_python(self, value: Any) -> Any:
        with suppress(ValueError):
            if sum(map(str(value).count, "[{")) <= MAX_BRACKETS:
                parsed = super().to_python(value)
                json.dumps(parsed, ensure_ascii=False).encode()
                return parsed
        raise ValidationError(self.error_messages["invalid"], code="invalid")

    def bound_data(self, data: Any, initial: Any) -> Any:
        try:
            return self.to_python(data)
        except ValidationError:
            return initial


def valid(form: FormT) -> FormT:
    """The form, if it is valid. For one too small to show its own errors: they become a refusal."""
    if not form.is_valid():
        raise Refused(_first_error(form))
    return form


def form_page(
    request: HttpRequest,
    form: BaseForm | None,
    title: str,
    submit: str = "Save",
    *,
    intro: str = "",
    danger: bool = False,
) -> HttpResponse:
    """A form that posts back to this URL: a page of its own, or for htmx the dialog's content.

    With no form it asks for confirmation.
    """
    context: Mapping[str, Any] = {
        "form": form,
        "title": title,
        "submit": submit,
        "intro": intro,
        "danger": danger,
        "layout": "campaigns/base.html" if hasattr(request, "viewer") else "base.html",
    }
    return render_page(request, "ui/form_page.html", "dialog", context)


def _first_error(form: BaseForm) -> str:
    """One sentence on what is wrong, for a form too small to show its own errors."""
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]!s}" if name in form.fields else str(errors[0])


def set_choices(field: Field, choices: Iterable[tuple[object, str]]) -> None:
    """Fill in a choice field whose options are not known until the form is made."""
    assert isinstance(field, ChoiceField)
    field.choices = list(choices)


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal on the form, which keeps what was typed."""
    try:
        yield
    except (Repeated, Stale):
        raise
    except Refused as refusal:
        form.add_error(field, str(refusal))
