"""What zones do as time passes and creatures move."""

from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.magic.zones import Zone
from mapapp.model.records import replace
from mapapp.play.effects.sources import has_lapsed
from mapapp.play.engine.context import Context


def next_due(encounter: Encounter) -> int | None:
    """The rounds until a zone next does something, or None if none will."""
    return min((zone.rounds for zone in encounter.here.zones if zone.rounds is not None), default=None)


def pass_time(context: Context, rounds: int) -> None:
    for zone in context.encounter.here.zones:
        if zone.rounds is not None and zone.rounds <= rounds:
            end(context, zone, "is gone")
        elif zone.rounds is not None:
            change(context, replace(zone, rounds=zone.rounds - rounds))


def settle(context: Context, before: Encounter) -> None:
    """Called after every command."""
    for zone in context.encounter.here.zones:
        if has_lapsed(context.ruleset, context.encounter, zone.source):
            end(context, zone, "is no longer kept up")


def change(context: Context, zone: Zone) -> None:
    zones = tuple(zone if one.id == zone.id else one for one in context.encounter.here.zones)
    context.encounter = replace_here(context.encounter, zones=zones)


def end(context: Context, zone: Zone, how: str) -> None:
    zones = tuple(one for one in context.encounter.here.zones if one.id != zone.id)
    context.encounter = replace_here(context.encounter, zones=zones)
    context.say(f"The {zone.name} {how}.")
