"""How many attacks a phase has room for."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.rules import five_phases, speeds
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.subsystem import Subsystem


class Opportunities(Subsystem):
    tables: ClassVar[Mapping[str, tuple[str, ...]]] = {**five_phases.TABLES, "attacks_in_a_phase": ("most",)}


def has_room(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> bool:
    """For one more attack in this phase. A limit of 3/2 is one in an odd phase and two in an even one."""
    if "opportunity" not in ruleset.running or encounter.order is None:
        return True
    most = ruleset.book.tables["attacks_in_a_phase"].cell(speeds.attack_phase(ruleset, creature), "most") or 0
    each, beat = most * max(1.0, ruleset.tempo(creature)), _beat(encounter)
    return _made(creature, beat) < math.floor(beat * each) - math.floor((beat - 1) * each)


def counted(encounter: Encounter, creature: Creature) -> Creature:
    """With one more attack in this phase."""
    beat = _beat(encounter)
    return replace(creature, footwork=replace(creature.footwork, beat=beat, blows=_made(creature, beat) + 1))


def _made(creature: Creature, beat: int) -> int:
    return creature.footwork.blows if creature.footwork.beat == beat else 0


def _beat(encounter: Encounter) -> int:
    """Under any other initiative, the round is the phase."""
    phase = speeds.present_phase(encounter)
    return encounter.round if phase is None else (encounter.round - 1) * five_phases.LAST + phase
