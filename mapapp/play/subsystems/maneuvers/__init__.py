"""Criticals by margin, reach, knockdowns and attacks of opportunity."""

from collections.abc import Mapping

from mapapp.play.engine.hooks import Hooks
from mapapp.play.subsystems.maneuvers import criticals, fumbles, knockdowns, opportunity, powers, reach

# The steps that a later hook queues come first.
HOOKS: Mapping[str, Hooks] = {
    "weapon_knockdowns": knockdowns.Knockdowns(),
    "margin_criticals": criticals.Criticals(),
    "gap_fumbles": fumbles.Fumbles(),
    "opportunity": opportunity.Provocations(),
    "weapon_reach": reach.Reach(),
    "magic_as_attack": powers.Powers(),
}
