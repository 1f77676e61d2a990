"""Called shots, confirmed criticals and what they leave behind, fumbles, and fighting in the air."""

from collections.abc import Mapping

from mapapp.play.engine.hooks import Hooks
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
    "aerial_combat": aerial.Aerial(),
    "called_shots": called_shots.CalledShots(),
    "confirmed_criticals": criticals.Criticals(),
    "specific_injuries": injuries.Injuries(),
    "bleeding_wounds": bleeding.Bleeding(),
    "armor_damage": armor.ArmorDamage(),
    "fumble_chart": fumbles.Fumbles(),
}
