"""The procedures of the optional subsystems, under the names that rules/subsystems gives them."""

from collections.abc import Mapping

from mapapp.play.engine.hooks import Hooks
from mapapp.play.magic import concentration
from mapapp.play.subsystems import ailments, defense, injuries, maneuvers
from mapapp.rules.ruleset.ruleset import Ruleset

HOOKS: Mapping[str, Hooks] = {
    "concentration": concentration.Concentration(),
    **maneuvers.HOOKS,
    **defense.HOOKS,
    **injuries.HOOKS,
    **ailments.HOOKS,
}


def hooks_of(ruleset: Ruleset) -> list[Hooks]:
    """Lists the hooks of the subsystems that are on."""
    return [hooks for name, hooks in HOOKS.items() if name in ruleset.running]
