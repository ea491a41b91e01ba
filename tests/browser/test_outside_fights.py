from playwright.sync_api import expect

from campaign.characters.creation import create_character
from tests.browser.conftest import assert_accessible


def test_a_contest_is_four_taps_from_a_sheet_for_a_player_and_for_a_gm(
    campaign, gm, player, open_page, dice
):
    mara = create_character(campaign, "Mara", {"stealth": 2}, player=player)
    # More than the attack form shows as buttons.
    guards = [create_character(campaign, f"Guard {n}", is_npc=True) for n in range(10, 30)]
    create_character(campaign, "Teo")
    for user, roller, opponent, go, resisted in (
        (player, mara, "Teo", "Roll", "Wits + Composure"),
        (gm, guards[0], "Guard 29", "Resolve + Composure", "Resolve + Composure"),
    ):
        page = open_page(user, roller.get_absolute_url(), phone=True)
        page.evaluate("() => { taps = 0; addEventListener('pointerdown', () => taps++, true) }")
        dialog = page.locator("#dialog")
        page.locator("#trait-dexterity .trait-name").tap()
        page.locator("#trait-stealth .trait-name").tap()
        dialog.get_by_role("radio", name=opponent, exact=True).tap()
        expect(dialog).to_contain_text(f"{opponent} resists with Wits + Composure.")
        if user == player:
            assert_accessible(page)
        dialog.get_by_role("button", name=go, exact=True).tap()
        result = dialog.locator(".result")
        expect(result).to_contain_text(f"{roller} rolls Dexterity + Stealth against {opponent}")
        expect(result).to_contain_text(f"{opponent} · {resisted}")
        assert page.evaluate("taps") == 4
