"""Death's door, coma, disease, poison and exhaustion."""

from collections.abc import Mapping

from mapapp.play.engine.hooks import Hooks
from mapapp.play.subsystems.ailments import (
    coma,
    deaths_door,
    detection,
    drain,
    exhaustion,
    paralysis,
    poison,
    rot,
)

HOOKS: Mapping[str, Hooks] = {
    "constitution_door": deaths_door.DeathsDoor(),
    "gradual_poison": poison.GradualPoison(),
    "rotting_disease": rot.Rotting(),
    "coma": coma.Comas(),
    "random_drain": drain.RandomDrain(),
    "partial_paralysis": paralysis.PartialParalysis(),
    "melee_exhaustion": exhaustion.MeleeExhaustion(),
    "spell_exhaustion": exhaustion.SpellExhaustion(),
    "detect_invisible": detection.Detection(),
}
