"""Called shots, confirmed criticals and what they leave behind, fumbles, and fighting in the air."""

from collections.abc import Mapping

from mapapp.play.hooks import Hooks
from mapapp.play.subsystems.injuries import (
    aerial,
    armor,
    bleeding,
    called_shots,
    criticals,
    fumbles,
    injuries,
)

HOOKS: Mapping[str, Hooks] = {
    "aerial-combat": aerial.Aerial(),
    "called-shots": called_shots.CalledShots(),
    "confirmed-criticals": criticals.Criticals(),
    "specific-injuries": injuries.Injuries(),
    "bleeding-wounds": bleeding.Bleeding(),
    "armor-damage": armor.ArmorDamage(),
    "fumble-chart": fumbles.Fumbles(),
}

InjuryStep = (
    armor.ItemSave
    | bleeding.LoseBlood
    | bleeding.Clot
    | bleeding.Stanch
    | criticals.ConfirmCritical
    | criticals.LocateCritical
    | criticals.RollSeverity
    | criticals.KeepFeet
    | fumbles.RollFumble
    | injuries.TimeToMend
    | injuries.LimbShock
    | injuries.LaidUp
)
