"""Death's door, coma, disease, poison and exhaustion."""

from collections.abc import Mapping

from mapapp.play.hooks import Hooks
from mapapp.play.subsystems.ailments import (
    coma,
    detection,
    door,
    drain,
    exhaustion,
    kills,
    paralysis,
    poison,
    rot,
    shock,
)

HOOKS: Mapping[str, Hooks] = {
    "constitution_door": door.DeathsDoor(),
    "gradual_poison": poison.GradualPoison(),
    "rotting_disease": rot.Rotting(),
    "coma": coma.Comas(),
    "random_drain": drain.RandomDrain(),
    "partial_paralysis": paralysis.PartialParalysis(),
    "melee_exhaustion": exhaustion.MeleeExhaustion(),
    "spell_exhaustion": exhaustion.SpellExhaustion(),
    "detect_invisible": detection.Detection(),
}

AilmentStep = (
    coma.RiskComa
    | coma.ComaDepth
    | coma.ComaLength
    | coma.Wake
    | coma.Disability
    | detection.Seek
    | drain.RollDrain
    | exhaustion.CheckStamina
    | kills.KillingStroke
    | paralysis.RollParalysis
    | poison.PoisonPasses
    | shock.SystemShock
)
