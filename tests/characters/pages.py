from django.urls import reverse
from django.utils.html import strip_tags

from campaign.characters.sheets import load_one


def url(name, character, *args):
    return reverse(f"characters:{name}", args=[character.campaign_id, character.pk, *args])


def words(response):
    """What a page says, without its markup."""
    return " ".join(strip_tags(response.text).split())


def opened(client, address):
    """What a dialog's form would send if it were saved untouched."""
    form = client.get(address).context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, "")}


def sheet_of(character):
    character.refresh_from_db()
    return load_one(character.campaign, character)


def derived(character):
    sheet = sheet_of(character)
    return {each.key: each.value for each in sheet.system.derived(sheet.figure)}


def stacks(character):
    return [(gear.name, holding.quantity) for holding, gear in sheet_of(character).carried]
