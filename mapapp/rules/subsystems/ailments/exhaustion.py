"""The penalties of a long melee, and of casting the last spell of the day."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.ailments.shock import SHOCK

COLLAPSE, SPENT = "collapse", "spell-weary"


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


def _weariness(ruleset: Ruleset, caster: Creature) -> int:
    weary = SPENT in caster.conditions
    return ruleset.book.tables["spell_exhaustion"].whole("penalty", "number") if weary else 0
