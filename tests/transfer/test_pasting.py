import html
import json

import pytest
from django.urls import reverse

from campaign.journal.operations import undo
from campaign.transfer.statblocks.reader import MAX_LENGTH
from tests.transfer.chronicles_exports import mta_vampire, roll20_vampire
from tests.transfer.conftest import upload
from tests.transfer.stat_blocks import DANA, FIRST_EDITION_CHAPTER


@pytest.fixture
def url(campaign):
    return reverse("transfer:import_character", args=[campaign.pk])


def documents(response):
    return [each.document for each in response.context["previews"]]


def test_a_gm_previews_a_paste_adds_it_once_unseen_and_undoes_it_at_once(gm_viewer, gm_client, url):
    campaign = gm_viewer.campaign
    preview = gm_client.post(url, {"text": FIRST_EDITION_CHAPTER + "<script>x</script>"})
    for said in ("Initiative: 8 as given, 6 here", "<li>HARBOUR FOLK</li>", "Clan: Mekhet"):
        assert said in preview.text
    assert "<script>x" not in preview.text
    assert 'href="#character-3">Night Crew' in preview.text
    assert not campaign.characters.exists()
    for _ in range(2):
        gm_client.post(url, {"document": documents(preview)[::2], "text": "x", "token": "one-tap"})
    roster = campaign.characters.roster()
    assert [(each.name, each.is_npc) for each in roster.all()] == [
        *(("Ivo Marsh", True), ("Night Crew", True))
    ]
    entry = campaign.entries.get(token="one-tap")
    assert (entry.text, entry.public_text) == ("Ivo Marsh, Night Crew: imported", "")
    undo(gm_viewer, entry)
    assert not roster.exists()


@pytest.mark.parametrize(
    "sent",
    [upload(DANA.encode("utf-16")), upload(mta_vampire()), upload(roll20_vampire())],
    ids=["text", "mta", "roll20"],
)
def test_a_player_imports_any_of_the_files_as_their_own(campaign, player, player_client, url, sent):
    preview = player_client.post(url, sent)
    player_client.post(url, {"document": preview.context["document"]})
    character = campaign.characters.roster().get(player=player, is_npc=False)
    assert character.traits["strength"] == 3
    assert character.holdings.exists()


def test_no_error_loses_the_pasted_text_or_adds_anyone(campaign, gm_client, url):
    (good,) = documents(gm_client.post(url, {"text": DANA + "\0"}))
    bad = json.dumps(json.loads(good) | {"gear": None})
    for sent, cause in (
        ({"text": "No <figures> here"}, "no stat block was found"),
        ({"text": "y" * (MAX_LENGTH + 1)}, "more than 200,000 characters"),
        ({"text": DANA, **upload(b"{}")}, "but not both"),
        ({"text": DANA, "adding": "on"}, "Tick at least one"),
        ({"text": DANA, "document": [good, bad]}, "no list of gear"),
    ):
        page = gm_client.post(url, sent).text
        assert cause in page
        assert html.escape(sent["text"].strip()) in page.partition("<textarea")[2]
    assert not campaign.characters.exists()


def test_notes_longer_than_anyone_may_type_can_still_be_edited(campaign, gm_client, url):
    preview = gm_client.post(url, {"text": f"{DANA}History: {'word ' * 5000}"})
    gm_client.post(url, {"document": documents(preview)})
    dana = campaign.characters.get()
    edit, notes = reverse("characters:details", args=[campaign.pk, dana.pk, "notes"]), dana.notes
    assert "at most" in gm_client.post(edit, {"notes": notes + "x" * 20_001}).text
    gm_client.post(edit, {"notes": f"{notes} The end."})
    assert campaign.characters.get().notes == f"{notes} The end."
