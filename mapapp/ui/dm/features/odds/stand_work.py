"""The two kinds of shading that say where to stand."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from mapapp.play.analysis.where_to_stand.damage_map import DamageMap

Kind = Literal["deal", "take"]


def damage_map_of(kind: Kind) -> "type[DamageMap]":
    """The shading is imported on first use, to keep the start quick."""
    from mapapp.play.analysis.where_to_stand.damage_dealt import DamageDealt
    from mapapp.play.analysis.where_to_stand.damage_taken import DamageTaken

    return DamageDealt if kind == "deal" else DamageTaken
