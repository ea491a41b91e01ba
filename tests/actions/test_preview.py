import re

import pytest

from tests.actions.conftest import fields, now
from tests.reuse import sample_of


def test_it_shows_ranges_named_modifiers_and_exact_odds(gm_client, preview, mara, knife, thug):
    page = preview(gm_client, mara, "throw", knife, thug, distance=10)
    assert re.findall(r"<b>(\d+)<small> yd", page) == ["7", "14", "28", "56"]
    for chip in ("Dexterity <b>+3", "Weapon <b>+1", "Medium range <b>−2", "Defense <b>−2"):
        assert chip in page
    assert "<b>51%</b>" in page  # Two dice: 1 - 0.7².


def test_a_forbidden_throw_says_why(gm_client, preview, mara, give, thug):
    page = preview(gm_client, mara, "throw", give(mara, "Spear"), thug)
    assert "Size 4 needs Strength 5" in page
    assert "Overrule" in page


def test_a_bad_option_is_named_and_kept(gm_client, preview, mara, knife, thug):
    page = preview(gm_client, mara, "throw", knife, thug, distance="-3")
    assert "Distance (yd): Must be a number from 0" in page
    assert 'value="-3"' in page


def test_options_are_drawn_again_only_for_a_new_selection(gm_client, preview, mara, knife, thug):
    drawn = re.search(r'name="drawn" value="(.+?)"', preview(gm_client, mara, "throw", knife, thug))
    same = preview(gm_client, mara, "throw", knife, thug, drawn=drawn[1], modifier=2)
    other = preview(gm_client, mara, "melee", knife, thug, drawn=drawn[1], modifier=2)
    assert 'name="modifier"' not in same
    assert 'name="modifier" value="2"' in other


def test_the_form_starts_from_the_last_choices_but_never_spends_willpower_unasked(
    gm_client, act, url, mara, give, teo, thug
):
    knives = give(mara, "Knife", quantity=2)
    act(gm_client, mara, "throw", knives, thug, distance=12, willpower="on")
    form = gm_client.get(url("new"), {"actor": mara.pk}).context["form"]
    assert form.selection.move.value == f"{knives.pk}:throw"
    assert form.selection.target.id == thug.pk
    assert (
        form.request.command.options["distance"],
        form.request.command.options["willpower"],
    ) == (12, False)


def test_a_first_form_does_not_offer_to_throw_a_sword_away(gm_client, url, mara, give, thug):
    sword = give(mara, "Sword")
    selection = gm_client.get(url("new"), {"actor": mara.pk}).context["selection"]
    assert selection.move.value == f"{sword.pk}:melee"


def test_every_move_of_every_sample_character_can_be_drawn_and_rolled(every_system, gm, gm_client):

    sample = sample_of(gm, every_system).viewer.campaign
    page = f"/campaigns/{sample.pk}/act/"
    actor = sample.characters.filter(is_npc=False).first()
    target = sample.characters.filter(is_npc=True).first()
    for move in gm_client.get(page, {"actor": actor.pk}).context["selection"].moves:
        tool, action = move.value.split(":")
        sent = fields(actor, action, tool, target, pool=3, overrule="yes")
        assert gm_client.get(page, sent).context["forecast"], move
        assert gm_client.post(page, sent).status_code == 302, move
        if waiting := sample.acts.open().first():
            gm_client.post(f"{page}{waiting.pk}/take-back/")
        else:
            gm_client.post(f"/campaigns/{sample.pk}/log/{sample.entries.latest('id').pk}/undo/")
        assert sample.entries.latest("id").kind == "undo", move


@pytest.mark.parametrize("system_key", ["chronicles"])
@pytest.mark.parametrize("catching", [False, True])
def test_catching_is_offered_only_under_its_house_rule(
    campaign, gm_client, preview, url, mara, knife, thug, catching
):
    campaign.house_rules = {"catching": catching}
    campaign.save()
    form = preview(gm_client, mara, "throw", knife, thug)
    standing = gm_client.get(url("standing", thug.pk)).text
    offered = ["Catch it" in form, "Extra dice to catch" in form, "Catch it" in standing]
    assert offered == [catching] * 3


@pytest.mark.parametrize("system_key", ["storyteller"])
def test_a_new_storyteller_character_has_willpower_to_spend(gm_client, act, mara, thug):
    act(gm_client, mara, "unarmed", None, thug, willpower="on")
    assert now(mara).willpower_spent == 1


@pytest.mark.parametrize("system_key", ["storyteller"])
def test_aiming_holds_for_one_shot_and_cover_for_the_next(
    campaign, gm_client, act, url, mara, give, thug
):
    gun = give(mara, "Light pistol")
    chosen = ["", "behind_wall", "aiming"]
    after = act(gm_client, mara, "shoot", gun, thug, complications=chosen, aim=2)
    fresh = gm_client.get(url("new"), {"actor": mara.pk})
    gm_client.post(url("repeat", campaign.acts.get().pk))
    first, again = (each.inputs["situation"] for each in campaign.acts.order_by("pk"))
    assert (first["complications"], first["aim"]) == (["aiming", "behind_wall"], 2)
    for options in (
        after.context["form"].request.command.options,
        fresh.context["form"].request.command.options,
        again,
    ):
        assert (options["complications"], options["aim"]) == (["behind_wall"], None)
    assert '<option value="behind_wall" selected>' in fresh.text


def test_a_target_who_falls_is_no_longer_the_default(
    gm_client, act, url, dice, mara, give, teo, thug
):
    thug.wounds = {"lethal": 6}
    thug.save()
    knives = give(mara, "Knife", quantity=2)
    dice(8, 2, 2, 2)
    after = act(gm_client, mara, "throw", knives, thug)
    for page in (after, gm_client.get(url("new"), {"actor": mara.pk})):
        assert page.context["selection"].target.id == teo.pk
        assert "<s>Thug" in page.text


def test_real_dice_stay_ticked_when_someone_else_acts(gm_client, url, mara, thug):
    sent = {"actor": thug.pk, "drawn_for": mara.pk, "real_dice": "on", "modifier": 3}
    order = gm_client.get(url("new"), sent).context["form"].request.command
    assert (order.real_dice, order.options["modifier"]) == (True, 0)


@pytest.mark.parametrize("system_key", ["storyteller"])
def test_what_was_set_for_a_shot_carries_over_only_where_it_fits(gm_client, url, mara, thug):
    shot = {"drawn": "shoot.0.0.a", "complications": ["", "scope", "immobilized"], "actions": ""}
    punch = gm_client.get(url("new"), fields(mara, "unarmed", None, thug, **shot)).context["form"]
    assert punch.request.command.options["complications"] == ["immobilized"]
    assert (
        'name="actions" value="2"'
        in gm_client.get(url("new"), fields(mara, "declare", **shot)).text
    )


@pytest.mark.parametrize("system_key", ["chronicles"])
def test_a_named_band_is_the_range_that_is_marked(gm_client, preview, mara, give, thug):
    page = preview(gm_client, mara, "shoot", give(mara, "Light pistol"), thug, band="medium")
    assert re.findall(r'aria-current="true"><b>(\d+)', page) == ["100"]


def test_nobody_is_taken_down_twice(gm_client, preview, mara, knife, thug):
    assert "Takes them down" in preview(gm_client, mara, "throw", knife, thug)
    thug.wounds = {"bashing": 7}
    thug.save()
    assert "Takes them down" not in preview(gm_client, mara, "throw", knife, thug)
