"""Confirmed critical hits: the second roll, where the blow lands, and what the charts make of it."""

from typing import ClassVar, Literal, get_args

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.injury import (
    BODIES,
    DEGREES,
    FLOWS,
    LOCATIONS,
    TRUNK,
    Body,
    Degree,
    Flow,
    Location,
)
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.dice import Dice
from mapapp.model.records import Record, replace
from mapapp.model.space import size_rank
from mapapp.rules.creatures import harm
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.ruleset.validation import NOTHING
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.equipment import Arm
from mapapp.rules.subsystems.lookups import dice_in, table

Height = Literal["low", "level", "high"]
Edge = Literal["bludgeon", "pierce", "slash"]
_EDGES: tuple[Edge, ...] = get_args(Edge)
_CHARTS = [f"critical_{edge}" for edge in _EDGES]
_TOWERING = 2  # sizes
_HIGHEST_NEED = 20


class Criticals(Subsystem):
    tables: ClassVar = {
        "critical_height": ("dice",),
        "critical_location": BODIES,
        "injury_severity": ("dice",),
        "critical_bodies": ("severity", "bare"),
        **dict.fromkeys(_CHARTS, ("wound", "bleeding", "knockdown", "drop", "armor")),
    }
    rows: ClassVar = {"critical_height": get_args(Height), "critical_bodies": BODIES}
    words: ClassVar = {
        "critical_location": dict.fromkeys(BODIES, LOCATIONS),
        **{chart: {"wound": (NOTHING, *DEGREES), "bleeding": (NOTHING, *FLOWS)} for chart in _CHARTS},
    }
    dice: ClassVar = {"critical_height": ("dice",), "injury_severity": ("dice",)}
    conditions = ("disarmed", "shieldless")
    sheet_keys = ("body",)


class Critical(Record):
    """A blow on its way through the charts."""

    attacker: int
    target: int
    edge: Edge
    larger_by: int  # sizes, of the weapon over the target
    height: Height = "level"
    location: Location | None = None
    left: bool = False


class Outcome(Record):
    degree: Degree | None
    flow: Flow | None
    knockdown: bool
    drop: bool
    tests_armor: bool


def body_of(sheet: Sheet) -> Body:
    if sheet.body:
        return sheet.body
    if sheet.char_class or sheet.weapons or sheet.armor:
        return "humanoid"
    if sheet.fly or size_rank(sheet.size) > size_rank("L") or sheet.legs not in (2, 4):
        return "monster"
    return "humanoid" if sheet.legs == 2 else "animal"


def blow(ruleset: Ruleset, attacker: Creature, arm: Arm, target: Creature) -> Critical | None:
    """A weapon that has no chart, or that the target does not feel, makes no critical blow."""
    edge = next((edge for type_ in arm.weapon.types for edge in _EDGES if edge == type_), None)
    if edge is None or target.sheet.unit > 1 or not harm.share_felt(ruleset, target, arm):
        return None
    size = size_rank(attacker.sheet.size) - 1 if arm.natural else size_rank(arm.weapon.size)
    if arm.weapon.use in ("bow", "crossbow"):
        size = size_rank("M")  # the arrow's, and not the bow's
    return Critical(attacker.id, target.id, edge, size - size_rank(target.sheet.size))


def threat(ruleset: Ruleset, ruling: Ruling, die: int) -> Critical | None:
    """Gives the critical hit that this hit threatens, which a second roll must confirm."""
    telling = (die >= ruling.rules.always_hits or ruling.way.part) and ruling.needs <= _HIGHEST_NEED
    wounds = ruling.wounds or ruling.arm.weapon.direct
    if not (telling and wounds and ruling.way.hit == "wound" and ruling.counted("maximum")):
        return None
    made = blow(ruleset, ruling.attacker, ruling.arm, ruling.target)
    return made and replace(made, height=_height(ruling), location=ruling.way.part)


def _height(ruling: Ruling) -> Height:
    if ruling.situation.high_ground or ruling.situation.low_ground:
        return "high" if ruling.situation.high_ground else "low"
    taller = size_rank(ruling.attacker.sheet.size) - size_rank(ruling.target.sheet.size)
    return "level" if abs(taller) < _TOWERING or ruling.kind != "melee" else "high" if taller > 0 else "low"


def bare_thac0(ruleset: Ruleset, attacker: Creature) -> int:
    """A character's THAC0 goes by level alone here, whatever the DM has put in its place."""
    sheet = ruleset.sheet(attacker)
    return ruleset.profile(replace(sheet, thac0=None) if sheet.char_class else sheet).thac0


def location_dice(ruleset: Ruleset, critical: Critical) -> Dice:
    return dice_in(ruleset, "critical_height", critical.height)


def location(ruleset: Ruleset, target: Creature, total: int) -> Location:
    entry = table(ruleset, "critical_location").entry(total, body_of(target.sheet))
    found = next(one for one in LOCATIONS if one == entry)
    return "arm" if found == "wing" and not target.sheet.fly else found


def severity_dice(ruleset: Ruleset, critical: Critical, target: Creature) -> Dice:
    dice = dice_in(ruleset, "injury_severity", critical.larger_by)
    return replace(dice, plus=dice.plus + shift(ruleset, target, "severity"))


def shift(ruleset: Ruleset, target: Creature, column: Literal["severity", "bare"]) -> int:
    return table(ruleset, "critical_bodies").whole(body_of(target.sheet), column)


def outcome(ruleset: Ruleset, critical: Critical, severity: int) -> Outcome:
    chart = table(ruleset, f"critical_{critical.edge}")
    degree = next((one for one in DEGREES if one == chart.entry(severity, "wound")), None)
    return Outcome(
        "crushed" if degree == "severed" and critical.location in TRUNK else degree,
        next((one for one in FLOWS if one == chart.entry(severity, "bleeding")), None),
        *(bool(chart.whole(severity, column)) for column in ("knockdown", "drop", "armor")),
    )
