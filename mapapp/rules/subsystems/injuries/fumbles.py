"""The chart of mishaps, which is rolled on after every natural 1."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.injury import Ruin
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Exchange, Subsystem
from mapapp.rules.subsystems.lookups import table

MISHAPS = (
    "recover", "stumble", "fall", "drop", "break",
    "hit self", "hit friend", "critical on self", "critical on friend",
)  # fmt: skip
_COLUMNS = ("armed", "unarmed")


class Fumbles(Subsystem):
    tables: ClassVar = {"fumble_results": _COLUMNS}
    words: ClassVar = {"fumble_results": dict.fromkeys(_COLUMNS, MISHAPS)}
    conditions = ("disarmed", "off-balance")
    attack_kinds: ClassVar = {"weapon_broken": bool}

    def attack_facts(self, ruleset: Ruleset, exchange: Exchange) -> Mapping[str, Any]:
        ruined = exchange.attacker.injuries.ruined
        return {"weapon_broken": Ruin("weapon", exchange.arm.name) in ruined} if ruined else {}


def mishap(ruleset: Ruleset, die: int, armed: bool) -> str:
    return str(table(ruleset, "fumble_results").entry(die, "armed" if armed else "unarmed"))
