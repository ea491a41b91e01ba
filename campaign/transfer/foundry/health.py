"""An actor's wounds, health levels and soak."""

from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.sheet import SheetBuilder
from campaign.transfer.foundry.nodes import Node
from rules.schema import Json
from rules.system import MOST_WOUNDS

DAMAGE_KINDS = ("bashing", "lethal", "aggravated")
PENALTIES = {
    "bruised": 0,
    "hurt": -1,
    "injured": -1,
    "wounded": -2,
    "mauled": -2,
    "crippled": -5,
    "incapacitated": -99,
}


def read_wounds(sheet: SheetBuilder, damage: Node) -> Json:
    ours = [kind.value for kind in sheet.system.health.kinds]
    damage.skip("woundlevel", "woundpenalty")
    wounds: Json = {}
    for kind in DAMAGE_KINDS:
        limit = MOST_WOUNDS // len(DAMAGE_KINDS)
        if points := sheet.clamped(f"{kind.title()} damage", damage[kind].number(), limit):
            key = kind if kind in ours else ours[0]
            wounds[key] = wounds.get(key, 0) + points
    if "lethal" not in ours:
        sheet.report.changed.append(f"Bashing and lethal damage are both {ours[0]} here.")
    return wounds


def read_health_levels(sheet: SheetBuilder, data: Node) -> None:
    """The total that the file stores counts temporary bonuses, so the levels are counted first."""
    health, counts = data["health"], []
    for key, usual in PENALTIES.items():
        if "value" in (level := health[key]):
            counts.append(level["value"].number())
        if "penalty" in level and (penalty := level["penalty"].number()) != usual:
            sheet.report.lost.append(f"A penalty of {penalty} when {key.title()}.")
    stored = data["traits"]["health"]["totalhealthlevels"]
    total = sum(counts) if len(counts) == len(PENALTIES) else stored["max"].number()
    stored.skip()
    health.skip("totalhealthlevels")
    if total and total != len(PENALTIES):
        sheet.add_bonus("Health levels", "health", total - len(PENALTIES))
        sheet.report.changed.append(f"A power gives the {total} health levels.")


def read_soak_bonus(sheet: SheetBuilder, soak: Node) -> None:
    bonuses = {kind: soak[kind]["bonus"].number() for kind in DAMAGE_KINDS}
    if bonus := one_soak(sheet.report, "Soak bonus", bonuses):
        sheet.add_bonus("Soak bonus", "soak", bonus)
        sheet.report.changed.append(f"A power gives the soak bonus of {bonus:+}.")
    if any(soak["chimerical"][kind]["bonus"] for kind in DAMAGE_KINDS):
        sheet.report.lost.append("The bonus to chimerical soak.")


def one_soak(report: ImportReport, name: str, soaks: dict[str, int]) -> int:
    if len(set(soaks.values())) > 1:
        each = ", ".join(f"{dice} {kind}" for kind, dice in soaks.items())
        report.lost.append(f"{name}: separate soaks ({each}). The lethal one serves for all.")
    return soaks["lethal"]
