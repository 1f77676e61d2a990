"""Death's door, coma, disease, poison and exhaustion."""

from collections.abc import Mapping

from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.ailments import detection, exhaustion, kills, mortality, paralysis, sapping

SUBSYSTEMS: Mapping[str, Subsystem] = {
    "constitution_door": mortality.DeathsDoor(),
    "system_shock": mortality.Shock(),
    "coma": mortality.Comas(),
    "rotting_disease": sapping.Rotting(),
    "random_drain": sapping.RandomDrain(),
    "gradual_poison": sapping.GradualPoison(),
    "partial_paralysis": paralysis.PartialParalysis(),
    "melee_exhaustion": exhaustion.MeleeExhaustion(),
    "spell_exhaustion": exhaustion.SpellExhaustion(),
    "instant_kills": kills.InstantKills(),
    "detect_invisible": detection.Detection(),
}
