"""Minor, major and severe bleeding."""

from typing import ClassVar

from mapapp.model.creatures.injury import FLOWS, Flow
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.ruleset.validation import NOTHING
from mapapp.rules.subsystems.lookups import table

_LEFT = (NOTHING, *FLOWS)
_MEDICS = ("healer", "untrained")


class Bleeding(Subsystem):
    tables: ClassVar = {
        "bleeding_rates": ("dice", "percent", "rounds", "save"),
        "bleeding_cures": FLOWS,
        "bleeding_binding": (*_MEDICS, "check"),
        "healing_proficiency": ("modifier",),
    }
    rows: ClassVar = {"bleeding_rates": FLOWS, "bleeding_binding": FLOWS, "healing_proficiency": ("wisdom",)}
    words: ClassVar = {
        "bleeding_cures": dict.fromkeys(FLOWS, _LEFT),
        "bleeding_binding": dict.fromkeys(_MEDICS, _LEFT),
    }
    dice: ClassVar = {"bleeding_rates": ("dice",)}
    sheet_keys = ("healer",)


def interval(ruleset: Ruleset, flow: Flow) -> int:
    """Counts the rounds from one loss of blood to the next."""
    return max(1, table(ruleset, "bleeding_rates").whole(flow, "rounds"))


def after_magic(ruleset: Ruleset, flow: Flow, potency: int) -> Flow | None:
    return _flow(table(ruleset, "bleeding_cures").entry(potency, flow))


def after_binding(ruleset: Ruleset, flow: Flow, healer: bool) -> Flow | None:
    return _flow(table(ruleset, "bleeding_binding").entry(flow, "healer" if healer else "untrained"))


def _flow(entry: object) -> Flow | None:
    return next((flow for flow in FLOWS if flow == entry), None)
