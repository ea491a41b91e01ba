"""A sheet's unfinished extended actions, which the sheet's own app cannot see."""

from django import template

from campaign.actions.progress import progress_on_sheet

register = template.Library()
register.simple_tag(progress_on_sheet)
