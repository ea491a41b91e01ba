"""Files as people save them, and files made to be costly, which the `files` benchmark times."""

import gzip
import json
from io import BytesIO

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from campaign.campaigns.models import Campaign
from campaign.characters.creation import create_character
from campaign.transfer import campaign_file, json_stream, views
from campaign.transfer.campaign_export import export_campaign
from campaign.transfer.campaign_file import open_campaign_file
from campaign.transfer.campaign_import import import_campaign
from campaign.transfer.character_file import export_character
from campaign.transfer.documents import read_small_file
from campaign.transfer.json_stream import StreamedList, StreamedObject
from campaign.ui.errors import Refused
from tests.reuse import sample_of
from tests.transfer.conftest import upload
from tests.transfer.costly_files import COSTLY, Repeating

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**12), 10**12) | st.floats(-1e9, 1e9) | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=30,
)


@given(
    st.dictionaries(st.sampled_from("abcd"), JSON),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.sampled_from([None, 1]),
    st.booleans(),
    st.integers(1, 40),
)
def test_a_stream_reads_what_the_standard_parser_reads(
    monkeypatch, document, encoding, indent, escaped, chunk
):
    monkeypatch.setattr(json_stream, "CHUNK_BYTES", chunk)
    text = json.dumps(document, indent=indent, ensure_ascii=escaped)
    streamed = StreamedObject(BytesIO(text.encode(encoding)), "abcd")
    for _ in range(2):
        read = {k: list(v) if isinstance(v, StreamedList) else v for k, v in streamed.items()}
        assert read == json.loads(text)


@pytest.mark.parametrize("fault", ["tru", '{"x" 1}', "1 2", '"open', "[1,]", ""])
def test_a_syntax_error_is_placed_where_the_standard_parser_places_it(monkeypatch, fault):
    monkeypatch.setattr(json_stream, "CHUNK_BYTES", 16)
    text = '{"a": [' + '{"id": 1},\n' * 30 + " " * 100 + fault + "]}"
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(Refused, match=r"not JSON \(line 31, column") as refusal:
        list(StreamedObject(BytesIO(text.encode()), "a"))
    # Newer Pythons blame a trailing comma itself.
    if "trailing comma" not in expected.value.msg:
        assert f"line {expected.value.lineno}, column {expected.value.colno})" in str(refusal.value)


def test_a_campaign_reads_the_same_sorted_and_indented_by_another_program(played, monkeypatch):
    monkeypatch.setattr(json_stream, "BATCH_ROWS", 2)
    played.campaign.characters.update(player=played.user)
    played.campaign.entries.filter(changes__field="player").delete()
    document = export_campaign(played.campaign)
    text = json.dumps(document, indent=4, sort_keys=True).replace("\n", "\r\n")
    moved = import_campaign(played.user, open_campaign_file(BytesIO(text.encode("utf-16"))))
    assert export_campaign(moved.campaign) == document


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "cp1252"), ("Zoë", "utf-16"), ("Itâ€™s", "utf-8")]
)
def test_a_characters_name_is_read_as_it_was_saved(name, encoding):
    text = json.dumps({"name": name}, ensure_ascii=False)
    assert read_small_file(text.encode(encoding)) == {"name": name}


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_file_is_refused_before_much_of_it_is_read(gm, name):
    *parts, cause = COSTLY[name]
    file = Repeating(*parts, size=150_000_000)
    with pytest.raises(Refused, match=cause):
        import_campaign(gm, open_campaign_file(file))
    assert file.furthest < (15_000_000 if "text" in name else 3_000_000)


def test_too_many_sheets_are_refused(gm, monkeypatch):
    document = export_campaign(sample_of(gm, "nwod").viewer.campaign)
    monkeypatch.setattr(campaign_file, "MAX_ROWS", 5)
    with pytest.raises(Refused, match="more than 5 rows"):
        import_campaign(gm, document)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"gear":[' + b"[]," * 1_000_000 + b"0]}", "far more values"),
        (b'{"type":"PC","items":[' + b"0," * 2_000_000 + b"0]}", "far more values"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b'{"a":' + b"9" * 100_000 + b"}", "far too long"),
        (gzip.compress(b" " * 1000), "is compressed"),
        (b" " * 6_000_000, "larger than 5 MB"),
        (b"[1]", "no character and no campaign"),
        (b"Name,Damage", "is not JSON"),
    ],
    ids=range(8),
)
def test_a_costly_or_wrong_character_file_is_refused(campaign, gm_client, content, cause):
    url = reverse("transfer:import_character", args=[campaign.pk])
    assert cause in gm_client.post(url, upload(content)).text


def test_the_wrong_sort_of_file_is_named(gm_viewer, gm_client):
    character = export_character(gm_viewer, create_character(gm_viewer.campaign, "Ada"))
    url = reverse("transfer:import_campaign")
    assert "It holds one character" in gm_client.post(url, upload(character)).text
    assert "not a Throwdown campaign file" in gm_client.post(url, upload({"name": "Ada"})).text
    assert Campaign.objects.count() == 1


def test_an_export_too_large_to_import_says_so(campaign, gm_client, monkeypatch):
    monkeypatch.setattr(views, "MAX_CAMPAIGN_BYTES", 100)
    assert gm_client.get(reverse("transfer:export_campaign", args=[campaign.pk])).json()
    assert "larger than Throwdown imports" in gm_client.get(campaign.get_absolute_url()).text
