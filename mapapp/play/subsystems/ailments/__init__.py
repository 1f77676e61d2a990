"""Death's door, coma, disease, poison and exhaustion."""

from collections.abc import Mapping

from mapapp.play.engine.hooks import Hooks
from mapapp.play.subsystems.ailments import (
    coma,
    detection,
    door,
    drain,
    melee_exhaustion,
    paralysis,
    poison,
    rot,
    spell_exhaustion,
)

HOOKS: Mapping[str, Hooks] = {
    "constitution_door": door.DeathsDoor(),
    "gradual_poison": poison.GradualPoison(),
    "rotting_disease": rot.Rotting(),
    "coma": coma.Comas(),
    "random_drain": drain.RandomDrain(),
    "partial_paralysis": paralysis.PartialParalysis(),
    "melee_exhaustion": melee_exhaustion.MeleeExhaustion(),
    "spell_exhaustion": spell_exhaustion.SpellExhaustion(),
    "detect_invisible": detection.Detection(),
}
