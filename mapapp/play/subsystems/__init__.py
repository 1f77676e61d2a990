"""The procedures of the optional subsystems, under the names that rules/subsystems gives them."""

from collections.abc import Mapping

from mapapp.play import concentration
from mapapp.play.hooks import Hooks
from mapapp.play.subsystems import ailments, defense, injuries, maneuvers

HOOKS: Mapping[str, Hooks] = {
    "concentration": concentration.Concentration(),
    **maneuvers.HOOKS,
    **defense.HOOKS,
    **injuries.HOOKS,
    **ailments.HOOKS,
}
