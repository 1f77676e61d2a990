"""Warnings for a flier that turns too sharply, flies too slowly or is too hurt to stay up."""

from collections.abc import Iterator, Mapping, Sequence

from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.encounter import Encounter
from mapapp.model.names import counted
from mapapp.model.space import HAIR, Point, angle_between, feet
from mapapp.play.creatures.allowances import progress
from mapapp.play.engine.context import Context
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.creatures import movement
from mapapp.rules.subsystems.injuries.aerial import class_limit, maneuver, must_land, pass_wait

_FULL_CIRCLE = 360


class Aerial(Hooks):
    def moved(self, context: Context, before: Encounter, ways: Mapping[int, Sequence[Point]]) -> None:
        for flier in (context.encounter[key] for key in ways):
            if maneuver(flier) and before.order:
                wheeled = flier.this_round.wheeled + angle_between(before[flier.id].facing, flier.facing)
                context.change(replace_in_round(flier, wheeled=wheeled))
                if (most := class_limit(context.ruleset, flier, "turn")) < min(round(wheeled), _FULL_CIRCLE):
                    context.warn(
                        f"{flier.name} turns {wheeled:.0f}° in this round, and class {maneuver(flier)} "
                        f"turns {most}°; the DM allows it."
                    )

    def wounded(self, context: Context, before: Creature, points: int) -> None:
        ruleset, flier = context.ruleset, context.encounter[before.id]
        if flier.status == "ok" and must_land(ruleset, flier) and not must_land(ruleset, before):
            context.warn(f"{flier.name} is too hurt to stay in the air, and must glide down.")

    def round_ending(self, context: Context) -> None:
        order = context.encounter.order
        acted = {key for slot in order.slots for key in slot.creatures} if order else set()
        fliers = (one for one in context.encounter.creatures if one.id in acted and maneuver(one))
        if slow := [one for one in fliers if not one.down and _stalls(context, one)]:
            context.warn(f"Too slow to stay in the air: {roll_call(slow)}. The DM allows it.")

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        ruleset = referee.ruleset
        if own := maneuver(creature):
            most = class_limit(ruleset, creature, "turn")
            yield f"class {own}"
            if most < _FULL_CIRCLE:
                yield f"turned {creature.this_round.wheeled:.0f}° of {most}°"
        if (climbed := creature.this_round.climbed) and (own or creature.sheet.fly):
            yield f"{'climbed' if climbed > 0 else 'dived'} {feet(abs(climbed))}"
        if wait := pass_wait(ruleset, creature, encounter.carrier(creature), encounter.round):
            yield f"next pass in {counted(wait, 'round')}"
        if must_land(ruleset, creature):
            yield "must land"


def _stalls(context: Context, flier: Creature) -> bool:
    """A flier must go forward by a share of its level speed, however it climbs or dives."""
    level = movement.allowance(context.ruleset, replace_in_round(flier, climbed=0.0), None)
    least = level * class_limit(context.ruleset, flier, "least") / 100
    return progress(context.referee, context.encounter, flier).used_ft < least - HAIR
