"""Death's door, coma, disease, poison and exhaustion."""

from collections.abc import Mapping

from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.ailments import (
    coma,
    deaths_door,
    detection,
    drain,
    exhaustion,
    kills,
    paralysis,
    poison,
    rot,
    shock,
)

SUBSYSTEMS: Mapping[str, Subsystem] = {
    "constitution_door": deaths_door.DeathsDoor(),
    "system_shock": shock.Shock(),
    "coma": coma.Comas(),
    "rotting_disease": rot.Rotting(),
    "random_drain": drain.RandomDrain(),
    "gradual_poison": poison.GradualPoison(),
    "partial_paralysis": paralysis.PartialParalysis(),
    "melee_exhaustion": exhaustion.MeleeExhaustion(),
    "spell_exhaustion": exhaustion.SpellExhaustion(),
    "instant_kills": kills.InstantKills(),
    "detect_invisible": detection.Detection(),
}
