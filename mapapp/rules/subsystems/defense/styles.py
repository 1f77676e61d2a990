"""Fighting styles: a better use of the shield, and defenses that cost no attack."""

from collections.abc import Mapping
from typing import Any, ClassVar, get_args

from mapapp.model.creature import Creature
from mapapp.model.guard import Defense
from mapapp.rules.movement import CHARGE
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.subsystem import Subsystem
from mapapp.rules.when import Kind

NAME = "fighting_styles"
_HELD = ("shield", "one weapon", "two weapons", "bare hands", "missile weapon", "anything")


class FightingStyles(Subsystem):
    tables: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "fighting_styles": ("with", "shield", *get_args(Defense))
    }
    rows: ClassVar = {"fighting_styles": ()}
    words: ClassVar = {"fighting_styles": {"with": _HELD}}
    sheet_keys = ("styles",)
    creature_kinds: ClassVar[Mapping[str, Kind]] = {"shield_skill": float}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        return {"shield_skill": sum(_figures(ruleset, creature, "shield"))} if creature.sheet.styles else {}


def free_defenses(ruleset: Ruleset, creature: Creature) -> list[Defense]:
    """Of each kind, as many as its best style gives. A charger's shield gives none."""
    if not creature.sheet.styles or NAME not in ruleset.running:
        return []
    kinds = (kind for kind in get_args(Defense) if not (kind == "block" and creature.action == CHARGE))
    return [kind for kind in kinds for _ in range(max(_figures(ruleset, creature, kind), default=0))]


def _figures(ruleset: Ruleset, creature: Creature, column: str) -> list[int]:
    """From those of its styles that suit what it holds."""
    table, held = ruleset.book.tables["fighting_styles"], _held(ruleset, creature)
    suited = (name for name in ruleset.of(creature).styles if table.entry(name, "with") in (held, "anything"))
    return [table.whole(name, column) for name in suited]


def _held(ruleset: Ruleset, creature: Creature) -> str:
    arm = ruleset.arm(creature)
    if not arm.weapon.melee:
        return "missile weapon"
    if ruleset.of(creature).facts["shield_bonus"]:
        return "shield"
    return "bare hands" if "fist" in arm.tags else "two weapons" if arm.hand else "one weapon"
