import json

import pytest
from django.urls import reverse

from campaign.campaigns.access import Viewer
from campaign.images.models import image_url
from campaign.images.operations import MAX_UNUSED
from campaign.journal.operations import undo
from campaign.notes import operations, reading
from campaign.notes.markup import image_markup
from campaign.notes.merging import END, THEIRS, YOURS
from campaign.notes.models import MAX_TEXT_LENGTH, Note
from campaign.notes.operations import NoteDraft
from campaign.transfer.campaign_export import export_campaign
from campaign.transfer.campaign_import import import_campaign
from tests.conftest import HTMX
from tests.images.pictures import stored_image, upload
from tests.notes.pages import illustrated

PLAN = NoteDraft("Plan", "Docks\nChurch\nManor")


def url(campaign, name, *args):
    return reverse(f"notes:{name}", args=[campaign.pk, *args])


def values_of(response):
    """What the editor would send, with the line ends that browsers give it."""
    fields = response.context["form"]
    return {each.name: str(each.value()).replace("\n", "\r\n") for each in fields}


@pytest.fixture
def note(gm_viewer):
    return operations.create(gm_viewer, PLAN)


@pytest.fixture
def save_after(gm_client, gm_viewer, note):
    """Open the editor, let another GM save these changes, and then save one's own."""

    def save_after(theirs, **yours):
        address = url(note.campaign, "edit", note.pk)
        opened = values_of(gm_client.get(address))
        operations.edit(gm_viewer, note.pk, PLAN, PLAN._replace(**theirs))
        return gm_client.post(address, opened | yours)

    return save_after


def stored():
    return NoteDraft.of(Note.objects.get())


def test_a_note_and_its_image_are_secret_until_shown(campaign, gm_client, player_client):
    added = gm_client.post(url(campaign, "add_image"), {"image": upload()}, headers=HTMX)
    markup = json.loads(added["HX-Trigger"])["image-added"]["markup"]
    for _ in range(2):
        sent = {"title": "Letter", "text": f"Dear *Sir*\r\n{markup}", "token": "tap"}
        page = gm_client.post(url(campaign, "create"), sent).url
    note, image = Note.objects.get(), image_url(campaign.pk, campaign.images.get().pk)
    assert f'Dear <em>Sir</em><br />\n<img src="{image}"' in gm_client.get(page).text

    def seen():
        listed = "Letter" in player_client.get(url(campaign, "list")).text
        return listed, player_client.get(page).status_code, player_client.get(image).status_code

    assert seen() == (False, 404, 404)
    gm_client.post(url(campaign, "set_shown", note.pk), {"on": "1"})
    assert seen() == (True, 200, 200)
    gm_client.post(url(campaign, "edit", note.pk), {"title": "Letter", "shown": "on"})
    assert seen() == (True, 200, 404)
    gm_client.post(url(campaign, "set_shown", note.pk))
    assert seen() == (False, 404, 404)


@pytest.mark.parametrize(("page", "field"), [("notes:list", "q"), ("journal:log", "search")])
def test_a_search_finds_only_what_one_may_read(gm_viewer, gm_client, player_client, page, field):
    text = f"Preamble\n\n{'Then rain. ' * 30}**Élodie** has the key."
    operations.create(gm_viewer, NoteDraft("Rumours", text, shown=True))
    operations.create(gm_viewer, NoteDraft("The truth", "Elodie lost the key."))
    operations.create(gm_viewer, NoteDraft("Shopping", "A key.", shown=True))
    address = reverse(page, args=[gm_viewer.campaign.pk], query={field: "KEY elodie"})
    for_gm, for_player = gm_client.get(address).text, player_client.get(address).text
    assert "The truth" in for_gm
    assert "Then rain. Élodie has the key." in for_player
    assert not any(each in for_player for each in ("The truth", "lost the", "Shopping", "Preamble"))


def test_two_gms_edits_of_different_lines_are_both_saved(save_after):
    save_after(
        {"text": "Old docks\nChurch\nManor", "title": "Act I"}, text="Docks\r\nChurch\r\nInn"
    )
    assert stored() == NoteDraft("Act I", "Old docks\nChurch\nInn")


def test_two_edits_of_one_line_come_back_together(save_after, gm_client, note):
    reply = save_after({"text": "Docks\nChapel\nManor"}, text="Docks\nAbbey\nManor")
    assert "both versions" in reply.text
    assert 'name="shown">' in reply.text
    assert stored().text == "Docks\nChapel\nManor"
    gm_client.post(url(note.campaign, "edit", note.pk), values_of(reply))
    assert stored() == NoteDraft("Plan", f"Docks\n{THEIRS}\nChapel\n{YOURS}\nAbbey\n{END}\nManor")


@pytest.mark.parametrize(
    ("theirs", "yours", "warning"),
    [
        ({"title": "Act I"}, {"title": "Prologue"}, "changed its title to “Act I”"),
        ({"shown": True}, {"text": "The butler did it"}, "would read what you wrote"),
        ({"text": "The butler did it"}, {"shown": "on"}, "also read what they wrote"),
    ],
)
def test_a_gm_is_told_before_a_title_is_replaced_or_a_secret_shown(
    save_after, theirs, yours, warning
):
    assert warning in save_after(theirs, **yours).text
    assert stored() == PLAN._replace(**theirs)


def test_writing_in_a_note_that_was_deleted_is_offered_as_a_new_one(gm_client, campaign, note):
    gm_client.post(url(campaign, "delete", note.pk))
    reply = gm_client.post(url(campaign, "edit", note.pk), {"title": "Plan", "text": "An hour's"})
    assert f'action="{url(campaign, "create")}"' in reply.text
    assert values_of(reply)["text"] == "An hour's"
    assert not Note.objects.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("x" * (MAX_TEXT_LENGTH + 1), "50,000 characters", id="long"),
        pytest.param("![" * 2001, "2,000 square brackets", id="brackets"),
        pytest.param("|a" * 101 + "\n" + "|-" * 101 + "\na" * 98, "10,000 table cells", id="cells"),
        ("![](image:0123456789ab)", "has no image:0123456789ab"),
    ],
)
def test_a_refused_note_keeps_what_was_typed(gm_client, campaign, text, cause):
    reply = gm_client.post(url(campaign, "create"), {"title": "Plan", "text": text})
    assert cause in reply.text
    assert values_of(reply)["text"] == text.replace("\n", "\r\n")
    assert not Note.objects.exists()


def test_an_upload_that_would_push_out_an_unsaved_one_is_refused(gm_client, campaign):
    text = " ".join(image_markup(stored_image(campaign).digest) for _ in range(MAX_UNUSED))
    sent = {"image": upload(), "text": text}
    assert "Save the note" in gm_client.post(url(campaign, "add_image"), sent, headers=HTMX).text


def test_notes_and_their_images_move_with_the_campaign(gm_viewer, player):
    illustrated(gm_viewer, "Letter", shown=True)
    illustrated(gm_viewer, "Plot")
    moved = import_campaign(gm_viewer.user, export_campaign(gm_viewer.campaign)).campaign
    assert moved.notes.count() == 2
    (letter,) = reading.find(Viewer(player, moved, is_gm=False))
    assert image_url(moved.pk, moved.images.earliest("pk").pk) in reading.body_of(letter)


def test_showing_a_note_tells_the_players_and_can_be_undone(note, gm_viewer, player_client):
    campaign = note.campaign
    assert not campaign.entries.exists()
    for _ in range(2):
        operations.set_shown(gm_viewer, note, shown=True)
    log = player_client.get(reverse("journal:log", args=[campaign.pk])).text
    assert f'<a href="{url(campaign, "list")}?q=Plan">Showed the note “Plan”</a>' in log
    undo(gm_viewer, campaign.entries.get())
    assert not Note.objects.get().shown


def test_the_line_about_a_deleted_note_moves_with_the_campaign(gm_viewer):
    operations.delete(gm_viewer, operations.create(gm_viewer, NoteDraft("Letter", shown=True)))
    moved = import_campaign(gm_viewer.user, export_campaign(gm_viewer.campaign)).campaign
    assert moved.entries.get(kind="handout").public_text == "Showed the note “Letter”"
