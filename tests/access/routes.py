"""Who may use each URL. A URL that is missing here fails the walk."""

from django.urls import URLResolver, get_resolver, reverse

from campaign.odds.lab.what_ifs import WHAT_IFS

ADMIN = frozenset({"admin"})
GM = frozenset({"gm"})
OWNER = GM | {"owner"}
MEMBERS = OWNER | {"other"}
SIGNED_IN = MEMBERS | ADMIN | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}
NOBODY = frozenset()

USUAL_ARGUMENTS = {
    "act_id": "{w.rolled.pk}",
    "campaign_id": "{w.campaign.pk}",
    "character_id": "{w.hero.pk}",
    "combatant_id": "{w.combatant.pk}",
    "encounter_id": "{w.fight.pk}",
    "entry_id": "{w.hidden_note.pk}",
    "extension": "csv",
    "holding_id": "{w.weapon.pk}",
    "image_id": "{w.hero.portrait_id}",
    "import_id": "{w.previewed.pk}",
    "invitation_id": "{w.invitation.pk}",
    "item_id": "{w.item.pk}",
    "key": "own",
    "kind": "power",
    "kind_key": "{w.starter.kind}",
    "library_id": "{w.saved_npc.pk}",
    "map_id": "{w.kept.pk}",
    "membership_id": "{w.seat.pk}",
    "note_id": "{w.handout.pk}",
    "number": "0",
    "run_id": "{w.run.pk}",
    "scene_id": "{w.fight.pk}",
    "secret": "{w.invitation.secret}",
    "token": "{w.reset_token}",
    "uidb64": "{w.uid}",
}


def _patterns(resolver, namespace="", outer=frozenset()):
    for each in resolver.url_patterns:
        parameters = outer | set(each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from _patterns(each, inner, parameters)
        else:
            yield f"{namespace}{each.name}", parameters


PATTERNS = list(_patterns(get_resolver()))
"""The name and the parameters of every URL that the product has."""


class Route:
    """One address. In its arguments and its query, `w` is the world.

    A member who is not in `who` gets the status `refusal`, and everyone else 404.
    """

    def __init__(self, name, who=NOBODY, query="", refusal=404, **arguments):
        self.name, self.who, self.query, self.refusal = name, who, query, refusal
        self.arguments = arguments
        mounts = [found for each, found in PATTERNS if each == name and found >= set(arguments)]
        self.parameters = min(mounts, key=lambda found: ("system_key" in found, len(found)))

    def path(self, world, **instead):
        given = USUAL_ARGUMENTS | self.arguments | instead
        return reverse(self.name, kwargs={k: given[k].format(w=world) for k in self.parameters})

    def url(self, world, **instead):
        return f"{self.path(world, **instead)}?{self.query.format(w=world)}".rstrip("?")


def _all(app, who, names, **arguments):
    return [Route(f"{app}:{name}", who, **arguments) for name in names.split()]


SITE = {"system_key": "{w.system.key}"}
SCENE = "scene={w.fight.pk}"
THROW = "actor={w.hero.pk}&holding={w.weapon.pk}&action=throw&targets={w.foe.pk}"
AIM = 'actor={w.hero.pk}&targets={w.foe.pk}&rings=[["Short",3]]'
SWEEP = "attacker={w.hero.pk}&target={w.foe.pk}"

ROUTES = [
    Route("ops:health", ANYONE),
    Route("manual", ANYONE),
    Route("manual", ANYONE, page="playing"),
    # Set-up closes once there is an admin. A reset link and an invitation are their own keys.
    Route("accounts:set_up", NOBODY),
    *_all("accounts", ANYONE, "sign_in sign_out ask_for_reset reset_password"),
    *_all("accounts", SIGNED_IN, "account change_password"),
    Route("campaigns:join", ANYONE),
    *_all("campaigns", SIGNED_IN, "list create"),
    *_all("campaigns", MEMBERS, "home pulse leave"),
    Route("campaigns:live", MEMBERS, "part={w.fight_url}board/"),
    Route("campaigns:refresh", MEMBERS, "part={w.fight_url}board/"),
    *_all("campaigns", GM, "settings delete house_rules"),
    *_all("discord", GM, "settings status trouble test disconnect"),
    *_all("campaigns", GM, "members change_role remove_member invite revoke"),
    # The log
    *_all("journal", MEMBERS, "log export"),
    Route("journal:recent", MEMBERS, SCENE),
    Route("journal:add_note", MEMBERS, SCENE),
    *_all("journal", GM, "undo reveal"),
    # Images
    Route("images:show", MEMBERS),
    Route("images:show", MEMBERS, image_id="{w.foe.portrait_id}"),
    Route("images:show", GM, image_id="{w.lurker.portrait_id}"),
    Route("images:show", GM, image_id="{w.plotter.portrait_id}"),
    Route("images:show", MEMBERS, image_id="{w.fight.plan_id}"),
    Route("images:show", GM, image_id="{w.prepared.plan_id}"),
    Route("images:show", GM, image_id="{w.kept.plan_id}"),
    Route("images:show", MEMBERS, image_id="{w.handout_image.pk}"),
    Route("images:show", GM, image_id="{w.plot_image.pk}"),
    # Notes
    *_all("notes", MEMBERS, "list show"),
    Route("notes:show", GM, note_id="{w.plot.pk}"),
    *_all("notes", GM, "create edit add_image set_shown delete"),
    # Equipment
    Route("equipment:catalogue", MEMBERS),
    *_all("equipment", GM, "add edit reset remove upload preview export"),
    Route("equipment:revert", GM, import_id="{w.imported.pk}"),
    Route("equipment:upload", ADMIN, **SITE),
    Route("equipment:export", ADMIN, **SITE),
    Route("equipment:preview", ADMIN, import_id="{w.site_previewed.pk}", **SITE),
    Route("equipment:revert", ADMIN, import_id="{w.site_imported.pk}", **SITE),
    # Powers and conditions
    *_all("rulebooks", GM, "list add edit remove restore"),
    *_all("rulebooks", ADMIN, "list add edit remove restore", **SITE),
    # Sheets
    Route("characters:roster", MEMBERS, "show=all"),
    *_all("characters", MEMBERS, "party create"),
    *_all("characters", GM, "pass_time award_experience hand_over"),
    *_all("characters", OWNER, "sheet history manifest copy rate"),
    *_all("characters", OWNER, "tap_box health willpower count condition"),
    *_all("characters", OWNER, "browse_items search_items acquire"),
    *_all("characters", OWNER, "edit_holding equip give drop discard"),
    *_all("characters", OWNER, "portrait remove_portrait"),
    *_all("characters", OWNER, "profile finish add_beat spend decline"),
    *_all("characters", GM, "budgets approve"),
    Route("characters:buy_new", OWNER, group="merit"),
    Route("characters:pick_up", OWNER, holding_id="{w.dropped.pk}"),
    Route("characters:pick_up", GM, holding_id="{w.lying.pk}"),
    Route("characters:sheet", GM, character_id="{w.foe.pk}"),
    Route("characters:switch", OWNER, field="archived"),
    *(Route("characters:switch", GM, field=each) for each in ("locked", "revealed", "temporary")),
    Route("characters:traits", OWNER, section="{w.section}"),
    *(Route("characters:details", OWNER, part=each) for each in ("name", "notes", "experience")),
    Route("characters:details", GM, part="gm-notes"),
    *(Route("characters:add_entry", OWNER, field=each) for each in ("specialties", "own_traits")),
    *(Route("characters:edit_entry", OWNER, field=each) for each in ("merits", "counters")),
    Route("characters:remove_entry", OWNER, field="favourites"),
    # Actions
    Route("actions:new", MEMBERS, "act={w.rolled.pk}"),
    Route("actions:preview", MEMBERS, THROW),
    *_all("actions", MEMBERS, "panel prompts favourite latest show"),
    *_all("actions", OWNER, "standing repeat give_up power tap_pool"),
    Route("actions:show", GM, act_id="{w.hidden_roll.pk}"),
    Route("actions:show", GM, act_id="{w.hidden_waiting.pk}"),
    Route("actions:show", GM, act_id="{w.rehearsal.pk}"),
    Route("actions:show", MEMBERS, act_id="{w.unseen_attack.pk}"),
    Route("actions:answer", OWNER, refusal=409, act_id="{w.waiting.pk}"),
    Route("actions:cancel", OWNER, act_id="{w.waiting.pk}"),
    Route("actions:take_back", GM, act_id="{w.waiting.pk}"),
    Route("actions:correct_line", GM, entry_id="{w.rolled.entry_id}"),
    Route("actions:confirm", GM, act_id="{w.unconfirmed.pk}"),
    Route("actions:adjust", GM, act_id="{w.unconfirmed.pk}"),
    Route("actions:set_pool", GM, "pool=blood"),
    Route("actions:blast", GM, SCENE),
    Route("actions:harm", GM, SCENE + "&target={w.foe.pk}"),
    *_all("actions", GM, "ask_everyone correct"),
    Route("actions:panel", GM, scene_id="{w.prepared.pk}"),
    Route("actions:latest", GM, scene_id="{w.prepared.pk}"),
    # The table
    *_all("encounters", MEMBERS, "list running table board"),
    Route("encounters:map", MEMBERS, AIM),
    *_all("encounters", OWNER, "move pick_up upkeep delay step_in stand_up"),
    Route("encounters:television", MEMBERS),
    Route("encounters:draw", GM),
    Route("encounters:door", MEMBERS),
    Route("encounters:next", OWNER, refusal=409),
    *_all(
        "encounters", GM, "create configure surroundings pause resume end join thug override leave"
    ),
    *_all("encounters", GM, "begin type_round turn_up type_phase play suggest"),
    *_all("encounters", GM, "floor_plan upload_plan remove_plan"),
    *_all("encounters", GM, "maps keep_map use_map rename_map delete_map"),
    Route("encounters:discard", GM, encounter_id="{w.prepared.pk}"),
    Route("encounters:table", GM, encounter_id="{w.prepared.pk}"),
    Route("encounters:board", GM, encounter_id="{w.prepared.pk}"),
    Route("encounters:map", GM, encounter_id="{w.prepared.pk}"),
    # Odds
    Route("odds:calculator", ANYONE, "system={w.system.key}"),
    Route("odds:calculator_preview", ANYONE, "system={w.system.key}"),
    Route("odds:resolve", ANYONE),
    *_all("odds", GM, "lab pick_sides balance_party fight_encounter outlook until_down"),
    *_all("odds", GM, "run run_csv cancel_run resume_run delete_run run_again balance_run"),
    *(Route("odds:what_if", GM, change=each) for each in WHAT_IFS),
    Route("odds:sweep", GM, SWEEP),
    Route("odds:sweep_csv", GM, SWEEP),
    # The library
    *_all("library", GM, "list rename remove picture add_npc add_extras use_map"),
    *_all("library", GM, "save_npc save_map save_kept_map save_power"),
    Route("library:add_map", GM, library_id="{w.saved_map.pk}"),
    Route("library:add_power", GM, library_id="{w.saved_power.pk}"),
    # Files
    *_all("transfer", SIGNED_IN, "sample import_campaign"),
    Route("transfer:import_character", MEMBERS),
    Route("transfer:export_character", OWNER),
    Route("transfer:export_campaign", GM),
]
