"""The map under a finger, a mouse and the keyboard."""

import re

import pytest
from playwright.sync_api import expect

from campaign.actions.playing import perform
from campaign.characters.creation import create_character
from campaign.encounters import roster
from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival
from campaign.journal.operations import add_note
from rules.fight.commands import Move, SetMap, TakeAction
from rules.fight.ground import Grid
from rules.fight.layout import Door, Layout, Obstacle, Wall
from rules.fight.runs import ASK
from tests import steps
from tests.browser.conftest import assert_accessible, script_held_back, wait_for_posts
from tests.encounters.conftest import arm, fresh, who

ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".map").getScreenCTM());
    return { x: point.x, y: point.y };
}"""


@pytest.fixture
def fight(transactional_db, campaign, gm_viewer, player, dice):
    """Ana is up, at (4, 5). Brute 1 is at (9, 2), and Brute 2 behind a crate at (9, 7)."""
    ana = create_character(campaign, "Ana", {"dexterity": 4, "athletics": 2}, player=player)
    for weapon in ("Throwing knife", "Knife", "Light pistol", "Molotov cocktail"):
        arm(ana, weapon)
    brute = create_character(campaign, "Brute", is_npc=True)
    arrivals = [Arrival(ana), Arrival(brute, Side.FOES, copies=2)]
    encounter = roster.create_encounter(gm_viewer, "Docks", arrivals)
    perform(gm_viewer, encounter.pk, SetMap(Grid(14, 10, layout=Layout((), (), (Obstacle(8, 7),)))))
    for name, square in {"Ana": 4 + 5j, "Brute 1": 9 + 2j, "Brute 2": 9 + 7j}.items():
        perform(gm_viewer, encounter.pk, Move(who(encounter, name).character_id, square))
    dice.faces = [9, 5, 1]
    steps.begin(gm_viewer, encounter)
    return encounter


def at(page, x, y):
    return page.evaluate(ON_SCREEN, [x, y])


def square_size(page):
    return at(page, 1, 0)["x"] - at(page, 0, 0)["x"]


def swipe(page, *fingers):
    """Each finger goes from one point of the map to another, as they lie at the start."""
    starts, ends = ([at(page, *finger[end]) for finger in fingers] for end in (0, 1))
    session = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", starts), ("touchMove", ends), ("touchEnd", [])):
        touches = [point | {"id": index} for index, point in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def drag(page, tool, start, end):
    page.get_by_role("radio", name=tool).check()
    page.mouse.move(**at(page, *start))
    page.mouse.down()
    page.mouse.move(**at(page, *end))
    page.mouse.up()
    wait_for_posts(page)


def test_a_players_turn_on_a_phone(open_page, player, gm_viewer, fight):
    phone = open_page(player, fight.get_absolute_url(), phone=True)
    phone.set_viewport_size({"width": 375, "height": 667})
    expect(phone.locator(".odds")).to_have_count(2)
    parts = ("#order-strip", ".map", ".composer-moves", ".composer-targets", "[data-go]", ".tabs")
    boxes = [phone.locator(each).bounding_box() for each in parts]
    edges = [edge for box in boxes for edge in (box["y"], box["y"] + box["height"])]
    assert edges == sorted(edges)
    assert edges[-1] == 667

    phone.touchscreen.tap(**at(phone, 10.1, 7.5))  # A finger may just miss the token.
    expect(phone.get_by_role("radio", name="Brute 2")).to_be_checked()
    expect(phone.locator("#forecast")).to_contain_text("oncealment")
    expect(phone.get_by_label("Distance")).to_have_value("5")

    swipe(phone, [(4.5, 5.5), (6.5, 7.5)])
    expect(phone.get_by_label("Distance")).to_have_value("3")
    assert (who(fight, "Ana").x, who(fight, "Ana").y) == (6, 7)

    phone.touchscreen.tap(**at(phone, 6.5, 7.5))  # Picking a weapon ends this selection.
    phone.get_by_label("Molotov cocktail: Throw at a spot").check()
    expect(phone.locator("path.shade").first).to_be_attached()
    phone.touchscreen.tap(**at(phone, 9.5, 3.5))
    expect(phone.get_by_label("Column", exact=True)).to_have_value("10")
    expect(phone.locator(".caught").first).to_have_attribute("aria-label", re.compile("Brute 1"))

    before = square_size(phone)
    swipe(phone, [(6.5, 7.5), (5.5, 7.5)], [(8.5, 7.5), (9.5, 7.5)])
    assert square_size(phone) == pytest.approx(2 * before, rel=0.02)
    middle = at(phone, 7.5, 7.5)
    swipe(phone, [(7.5, 6.5), (8.5, 6.5)])
    assert at(phone, 6.5, 7.5) == pytest.approx(middle, abs=1)

    phone.touchscreen.tap(**at(phone, 6.5, 7.5))
    expect(phone.locator(".reach.reach-near")).to_be_attached()
    add_note(gm_viewer, "A scream", scene=fight.pk)
    expect(phone.locator("#log")).to_contain_text("A scream")
    assert at(phone, 6.5, 7.5) == pytest.approx(middle, abs=1)
    assert (who(fight, "Ana").x, who(fight, "Ana").y) == (6, 7)
    assert_accessible(phone)


def test_a_gm_draws_with_the_mouse_and_steers_with_the_keys(open_page, gm, fight):
    laptop = open_page(gm, fight.get_absolute_url())
    expect(laptop.locator(".odds")).to_have_count(2)
    laptop.get_by_label("Large map").click()
    widths = [laptop.locator(e).bounding_box()["width"] for e in (".map", "#acting", "#order")]
    assert widths[0] > sum(widths[1:])

    drag(laptop, "Wall", (7.1, 0.1), (6.9, 5.2))
    drag(laptop, "Door", (7, 3), (7, 4))
    drag(laptop, "Obstacle", (1.5, 1.5), (2.5, 1.6))
    drag(laptop, "Erase", (8.5, 7.5), (8.5, 7.5))
    laptop.get_by_role("radio", name="Play").check()
    expect(laptop.locator("#forecast")).to_contain_text("A wall is in the way")
    expect(laptop.locator(".door")).to_have_attribute("aria-expanded", "false")
    laptop.mouse.click(**at(laptop, 7, 3.5))
    expect(laptop.locator(".door")).to_have_attribute("aria-expanded", "true")
    walls, door = (Wall(7, 0, 7, 3), Wall(7, 4, 7, 5)), Door(7, 3, 7, 4, is_open=True)
    assert fresh(fight).layout == Layout(walls, (door,), (Obstacle(1, 1, 2, 1),))

    before = square_size(laptop)
    laptop.mouse.wheel(0, -120)
    laptop.wait_for_function("() => document.querySelector('.map').viewBox.baseVal.width < 13")
    laptop.locator(".map").press("0")
    assert square_size(laptop) == pytest.approx(before, rel=0.01)
    laptop.locator(f"#token-{who(fight, 'Brute 2').pk}").press("Enter")
    expect(laptop.get_by_role("radio", name="Brute 2")).to_be_checked()
    assert_accessible(laptop)


def test_the_odds_show_when_the_maps_script_arrives_after_the_form(open_page, gm, fight):
    laptop = open_page(gm, reuse=False)
    laptop.add_init_script("addEventListener('forecast', () => (window.announced = true))")
    with script_held_back(laptop, "encounters/map.js", fight.get_absolute_url()):
        laptop.wait_for_function("() => window.announced")
    expect(laptop.locator(".odds")).to_have_count(2)


def test_a_form_that_is_lost_on_its_way_is_asked_for_again(open_page, gm, fight):
    laptop = open_page(gm, fight.get_absolute_url())
    ana, brute = (str(who(fight, name).character_id) for name in ("Ana", "Brute 1"))
    expect(laptop.locator("#forecast")).to_have_attribute("data-actor", ana)
    laptop.route("**/act/scene/**", lambda route: route.abort("internetdisconnected"), times=1)
    laptop.get_by_title("Act as Brute 1").click()
    expect(laptop.locator("#forecast")).to_have_attribute("data-actor", brute)
    # A proxy answers in the server's place while that restarts.
    laptop.route("**/act/scene/**", lambda route: route.fulfill(status=502), times=1)
    laptop.get_by_title("Act as Ana").click()
    expect(laptop.locator("#forecast")).to_have_attribute("data-actor", ana)


def test_a_form_still_on_its_way_gives_way_to_the_next_one(open_page, gm, fight):
    laptop = open_page(gm, fight.get_absolute_url(), reuse=False)
    expect(laptop.locator("#forecast")).to_be_visible()
    first, second = (str(who(fight, name).character_id) for name in ("Brute 1", "Brute 2"))
    laptop.clock.install()
    laptop.route(f"**/act/scene/*/?actor={first}", lambda route: None)
    laptop.get_by_title("Act as Brute 1").click()
    laptop.get_by_title("Act as Brute 2").click()
    expect(laptop.locator("#forecast")).to_have_attribute("data-actor", second)
    asked = []
    laptop.on("request", lambda request: asked.append(request.url))
    laptop.clock.run_for(2000)  # Past the time at which a lost form is asked for again.
    expect(laptop.locator("#acting.htmx-request")).to_have_count(0)
    assert [url for url in asked if "/act/scene/" in url] == []


def test_a_question_for_a_player_does_not_cover_the_gms_roll(open_page, gm, gm_viewer, fight):
    steps.next_turn(gm_viewer, fight)
    brute, ana = (who(fight, name).character_id for name in ("Brute 1", "Ana"))
    punch = TakeAction(brute, "unarmed", (ana,), options={"response": ASK}, overrule=True)
    perform(gm_viewer, fight.pk, punch)
    phone = open_page(gm, fight.get_absolute_url(), phone=True)
    expect(phone.get_by_text("Answer for Ana")).to_be_visible()
    roll, question = (phone.locator(each).bounding_box() for each in (".composer-go", ".prompt"))
    assert roll["y"] + roll["height"] <= question["y"]
