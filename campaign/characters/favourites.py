"""Rolls that a character keeps for one tap."""

from django.http import QueryDict

from campaign.campaigns.access import Viewer
from campaign.characters.entries import Favourite, read_all
from campaign.characters.models import Character
from campaign.characters.operations.editor import editing
from campaign.characters.operations.traits import add_entry, change_entry
from campaign.ui.errors import Refused
from rules.errors import InputError
from rules.schema import read

NOT_KEPT = ("actor", "token", "csrfmiddlewaretoken")


def save_favourite(
    viewer: Viewer, character: Character, name: str, query_string: str, token: str = ""
) -> None:
    """Keep the action form's query string under a name, replacing a favourite of that name."""
    query = QueryDict(query_string.removeprefix("?"), mutable=True)
    for key in NOT_KEPT:
        query.pop(key, None)
    try:
        favourite = read(Favourite, {"name": name, "query": query.urlencode()})
    except InputError as error:
        raise Refused(f"That roll cannot be saved: its {error.key} {error.problem}.") from None
    with editing(viewer, character.pk, token) as editor:
        saved = read_all(Favourite, editor.character.favourites)
        if key := {each.name: key for key, each in saved.items()}.get(favourite.name, ""):
            change_entry(editor, "favourites", key, favourite)
        else:
            add_entry(editor, "favourites", favourite)
