from campaign.characters.sheets import load
from campaign.library import npcs
from campaign.library.stock import stock_foes
from tests import steps


def test_each_stock_foe_joins_a_campaign_and_attacks_with_what_it_holds(
    every_system, gm_viewer, dice
):
    campaign, foes = gm_viewer.campaign, stock_foes(every_system).values()
    system = campaign.system
    assert len(foes) == 12
    for foe in foes:
        assert npcs.add_to_roster(gm_viewer, foe) == []
    sheets = load(campaign, campaign.characters.roster().filter(is_npc=True))
    assert len(sheets) == 12
    dummy = campaign.characters.create(name="Dummy")
    for sheet in sheets:
        held = [each for each in sheet.carried if each.holding.equipped]
        assert all(each.holding.item for each in held), f"{sheet.character} holds free text"
        weapon = next((each for each in held if each.gear.kind not in system.worn_kinds), None)
        offered = system.actions_with(weapon and weapon.gear, campaign.house)
        action = min((each for each in offered if each.attack), key=lambda a: a.key == "throw")
        holding = weapon and weapon.holding
        act = steps.attack(gm_viewer, None, sheet.character, dummy, holding, action.key)
        assert act.actor == sheet.character
        campaign.acts.all().delete()
        campaign.characters.filter(pk=dummy.pk).update(wounds={}, conditions=[])
    kinds = {sheet.character.traits.get("kind") for sheet in sheets}
    assert "kind" not in system.traits or ("vampire" in kinds and kinds & {"werewolf", "garou"})
