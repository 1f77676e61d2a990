"""The penalties of a long melee, and of casting the last spell of the day."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.ailments.shock import SHOCK

COLLAPSE, SPENT = "collapse", "spell-weary"
_EFFORTLESS = ("breath", "innate", "item", "potion", "ring", "rod", "scroll", "staff", "wand")


class MeleeExhaustion(Subsystem):
    tables = SHOCK
    effects = (COLLAPSE,)
    creature_kinds: ClassVar = {"melee_exhaustion": float}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        return {"melee_exhaustion": creature.this_fight.exertion.penalty}

    def check_score(self, ruleset: Ruleset, creature: Creature, usual: int) -> int:
        return usual - creature.this_fight.exertion.penalty


class SpellExhaustion(Subsystem):
    tables: ClassVar = {**SHOCK, "spell_exhaustion": ("number",)}
    rows: ClassVar = {"spell_exhaustion": ("penalty", "hours to recover")}
    conditions = (SPENT,)
    effects = (COLLAPSE,)
    sheet_keys = ("spells_a_day",)
    creature_kinds: ClassVar = {"spell_exhaustion": float}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        return {"spell_exhaustion": _weariness(ruleset, creature)}

    def check_score(self, ruleset: Ruleset, creature: Creature, usual: int) -> int:
        return usual - _weariness(ruleset, creature)

    def bars_spells(self, ruleset: Ruleset, creature: Creature) -> str | None:
        spent = 0 < creature.sheet.spells_a_day <= creature.ailments.spells_cast
        return "has no spell left today" if spent and not is_effortless(ruleset, creature) else None


def is_effortless(ruleset: Ruleset, caster: Creature) -> bool:
    """Whether the declared magic comes from an item or an inborn power."""
    return caster.this_fight.action in _EFFORTLESS or ruleset.declared(caster).aims


def _weariness(ruleset: Ruleset, caster: Creature) -> int:
    weary = SPENT in caster.conditions
    return ruleset.book.tables["spell_exhaustion"].whole("penalty", "number") if weary else 0
