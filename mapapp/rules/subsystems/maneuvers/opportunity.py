"""How many attacks a phase has room for."""

import math
from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.rules.round import speeds
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.sequences import five_phases


class Opportunities(Subsystem):
    tables: ClassVar = {**five_phases.TABLES, "attacks_in_a_phase": ("most",)}

    def allows_free_attack(self, ruleset: Ruleset, encounter: Encounter, creature: Creature) -> bool:
        """A phase limits the attacks in it. A limit of 3/2 is one in an odd phase and two in an even one."""
        if encounter.order is None:
            return True
        limits = ruleset.book.tables["attacks_in_a_phase"]
        most = limits.cell(speeds.attack_phase(ruleset, creature), "most") or 0
        each, beat = most * max(1.0, ruleset.tempo(creature)), _beat(encounter)
        return _made(creature, beat) < math.floor(beat * each) - math.floor((beat - 1) * each)


def with_attack_counted(encounter: Encounter, creature: Creature) -> Creature:
    """Gives the creature with one more attack counted in this phase."""
    beat = _beat(encounter)
    footwork = replace(creature.this_fight.footwork, beat=beat, blows=_made(creature, beat) + 1)
    return replace_in_fight(creature, footwork=footwork)


def _made(creature: Creature, beat: int) -> int:
    return creature.this_fight.footwork.blows if creature.this_fight.footwork.beat == beat else 0


def _beat(encounter: Encounter) -> int:
    """Numbers the phase from the fight's start. Without five phases, each round counts as one phase."""
    phase = speeds.present_phase(encounter)
    return encounter.round if phase is None else (encounter.round - 1) * five_phases.LAST + phase
