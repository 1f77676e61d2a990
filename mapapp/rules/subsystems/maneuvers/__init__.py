"""Criticals by margin, reach, knockdowns and attacks of opportunity."""

from collections.abc import Mapping

from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.maneuvers import (
    criticals,
    fumbles,
    hides,
    knockdowns,
    opportunity,
    reach,
    sizes,
    stances,
)

SUBSYSTEMS: Mapping[str, Subsystem] = {
    "scaled_weapons": sizes.ScaledWeapons(),
    "margin_criticals": criticals.MarginCriticals(),
    "gap_fumbles": fumbles.GapFumbles(),
    "opportunity": opportunity.Opportunities(),
    "magic_as_attack": Subsystem(),
    "weapon_reach": reach.WeaponReach(),
    "weapon_knockdowns": knockdowns.WeaponKnockdowns(),
    "assault": stances.Assault(),
    "unarmed_defenders": stances.UnarmedDefenders(),
    "weighted_charges": stances.WeightedCharges(),
    "hide_absorbs": hides.Hides(),
}
