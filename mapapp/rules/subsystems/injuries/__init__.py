"""Called shots, confirmed criticals and what they leave behind, fumbles, and fighting in the air."""

from collections.abc import Mapping

from mapapp.rules.subsystem import Subsystem
from mapapp.rules.subsystems.injuries import (
    aerial,
    armor,
    bleeding,
    called_shots,
    criticals,
    fumbles,
    injuries,
)

SUBSYSTEMS: Mapping[str, Subsystem] = {
    "aerial-combat": aerial.Aerial(),
    "called-shots": called_shots.CalledShots(),
    "confirmed-criticals": criticals.Criticals(),
    "specific-injuries": injuries.Injuries(),
    "bleeding-wounds": bleeding.Bleeding(),
    "armor-damage": armor.ArmorDamage(),
    "fumble-chart": fumbles.Fumbles(),
}
