"""Addresses and wording. Nothing here sends anything."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.discord.addresses import Address, read_address
from campaign.discord.wording import escaped, parts_of
from campaign.journal.models import Entry

PATH = "/api/webhooks/123/ab-C_9"


@pytest.mark.parametrize(
    "host", ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"]
)
def test_discords_own_addresses_are_read(host):
    assert read_address(f"https://{host}{PATH}") == Address("123", "ab-C_9")
    in_a_thread = f"https://{host}/api/v10/webhooks/123/ab-C_9?thread_id=45"
    assert read_address(in_a_thread) == Address("123", "ab-C_9", "45")


@pytest.mark.parametrize(
    "text",
    [
        *(f"{scheme}discord.com{PATH}" for scheme in ("http://", "//", "", "ftp://")),
        *(
            f"https://{host}{PATH}"
            for host in (
                *("example.test", "discord.com.example.test", "notdiscord.com", "discordxcom"),
                *("discord.com@example.test", "me@discord.com", "discord.com:8443", "127.0.0.1"),
                *("cdn.discord.com", "d\u0456scord.com", "example.test/https://discord.com"),
            )
        ),
        *(
            f"https://discord.com{PATH}{end}"
            for end in ("/../../users", "/slack", "?x=1", "#x", "\n", "\r\nHost: x", " x", "%2f")
        ),
        *(
            f"https://discord.com{path}"
            for path in ("/api/webhooks/123", "/api/webhooks/\u0661/ab", "/channels/1/2")
        ),
    ],
)
def test_any_other_address_is_refused(text):
    assert read_address(text) is None


def test_an_address_does_not_print_its_token():
    assert "ab-C_9" not in repr(read_address(f"https://discord.com{PATH}"))


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Mara hits (3), for 2 lethal!", "Mara hits (3), for 2 lethal!"),
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("@everyone <@&1> <#2> :zap:", r"\@everyone \<\@&1\> \<\#2\> \:zap\:"),
        ("[here](https://example.test)", r"\[here\](https\:\/\/example.test)"),
        ("# a\n> b\n- c\n1. d\n-# e", "\\# a\n\\> b\n\\- c\n1\\. d\n\\-\\# e"),
        (r"\*", r"\\\*"),
    ],
)
def test_users_text_stays_text(typed, sent):
    assert escaped(typed) == sent


@given(st.text("a *\\1.🎲\n", min_size=1, max_size=9).filter(str.strip), st.integers(1, 1500))
def test_a_line_of_any_length_arrives_whole_in_messages_that_fit(word, times):
    parts = parts_of(Entry(kind="action", public_text=word * times))
    assert all(0 < len(part.encode("utf-16-le")) <= 4000 for part in parts)
    shown = "".join(re.sub(r"\\(.)", r"\1", part) for part in parts).replace(">", "")
    assert "".join(shown.split()) == "".join((word * times).split())


def test_the_dice_that_players_see_are_small_print():
    step = {"by": "M_ra", "label": "Attack", "words": "1 success"}
    steps = [step | {"pieces": [{"face": "8"}, {"face": "3"}]}, step | {"pieces": []}]
    entry = Entry(public_text="She hits.", public_detail={"steps": steps}, detail={"steps": None})
    assert parts_of(entry) == ["She hits.\n-# M\\_ra · Attack\\: 8 3 (1 success)"]


def test_so_are_wounds_and_running_totals():
    hurt = {"name": "Thug", "word": "Hurt", "conditions": ["Prone"]}
    detail = {"aftermath": [hurt], "notes": ["Dig\n*deep*: 1 of 9.", "Roll 1 of 2."]}
    assert parts_of(Entry(public_text="She digs.", public_detail=detail))[0].splitlines() == [
        "She digs.",
        r"-# Thug\: Hurt, Prone",
        r"-# Dig \*deep\*\: 1 of 9\. Roll 1 of 2\.",
    ]


def test_a_notes_second_line_cannot_pass_for_a_roll():
    note = Entry(kind="note", author_name="ann", public_text="Hm\r\n\r\nMara wins")
    assert parts_of(note) == ["**ann**: Hm\n> Mara wins"]


@pytest.mark.parametrize("detail", [[], {"steps": None}, {"steps": [3, {"pieces": "8"}]}])
def test_a_line_from_a_damaged_file_goes_without_its_dice(detail):
    assert parts_of(Entry(public_text="She hits", public_detail=detail)) == ["She hits"]
