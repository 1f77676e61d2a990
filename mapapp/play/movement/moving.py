"""Moving, and what a move provokes."""

import math
from collections.abc import Sequence
from typing import ClassVar

from mapapp.geometry.base import grid, routes
from mapapp.model.creatures.creature import PARTY, Creature, replace_in_round
from mapapp.model.encounter import Encounter
from mapapp.model.names import listed
from mapapp.model.records import Record, replace
from mapapp.model.scene import WALL_NAMES
from mapapp.model.situation import Route
from mapapp.model.space import HAIR, Point, bearing, feet
from mapapp.play.creatures import wounds
from mapapp.play.creatures.allowances import out_of_turn, progress
from mapapp.play.creatures.facing import turn_to_meet
from mapapp.play.creatures.wayfinding import column_of, legs_of
from mapapp.play.effects.effects import OfferFall
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Walked
from mapapp.play.engine.questions import Roll
from mapapp.play.engine.referee import Referee
from mapapp.play.magic.turning_undead import keep_the_ring
from mapapp.play.movement import free_attacks, provoking, pursuit
from mapapp.play.sight.spotting import spotted
from mapapp.rules.creatures import movement
from mapapp.rules.ruleset.ruleset import Ruleset


class Move(Record):
    """The first creature goes through the points, and the others follow its trail.

    Walls and shut doors stop them, even one that is shut while the move waits for a free attack.
    """

    creatures: tuple[int, ...]
    points: tuple[Point, ...]
    facing: float | None = None  # in place of the way that it travels
    placing: bool = False  # the DM is setting up: nothing is spent and nobody turns
    through_walls: bool = False  # the DM insists
    stopped_by: str | None = None  # what kept the points from reaching the place that was aimed at
    label: ClassVar[str] = "move"

    def apply(self, context: Context) -> None:
        """Free attacks come at the instant of flight, before any ground is covered."""
        provoked = [] if context.previewing else self.free_attacks(context.referee, context.encounter)
        if provoked:
            context.then(*free_attacks.offers(context.ruleset, provoked), GoOn(self))
        else:
            self.go(context)

    def free_attacks(self, referee: Referee, encounter: Encounter) -> list[provoking.Opening]:
        ways = {} if self.placing else self.ways(referee, encounter)
        found = (provoking.openings(referee, encounter, encounter[key], way) for key, way in ways.items())
        return [opening for openings in found for opening in openings]

    def go(self, context: Context, skip: frozenset[int] = frozenset()) -> None:
        before = context.encounter
        ways = {key: way for key, way in self.ways(context.referee, before).items() if key not in skip}
        context.change(*(self._arrived(context, before[key], way) for key, way in ways.items()))
        if not context.previewing:
            self._tell(context, before, ways)
            _break_holds(context)
        if self.placing:
            return
        if not context.previewing:
            if ways:
                context.cues.append(Walked(tuple((key, tuple(way)) for key, way in ways.items())))
            pursuit.after_running(context, before, ways)
            _crowd_casters(context, before)
            for hook in context.hooks:
                hook.moved(context, before, ways)
        keep_the_ring(context, before, set(ways))
        if context.ruleset.settings(before.options).get("turn_to_meet"):
            turn_to_meet(context, set(ways))

    def ways(self, referee: Referee, encounter: Encounter) -> dict[int, list[Point]]:
        """The path of each creature or mount that moves, from where it stands, by its id."""
        carriers = {(carrier := encounter.carrier(encounter[mover])).id: carrier for mover in self.creatures}
        leader, *followers = carriers.values()
        legs = legs_of(referee, encounter, leader)
        points = [end for _, end in routes.legs([leader.at, *self.points])]
        lifted = self.placing or self.through_walls
        if not lifted:
            points = list(legs.cut_short(legs.start, points).way)
        if not points:
            return {}
        # One who is sent to the very line of a wall or door stays on the side that it came from.
        points[-1] = legs.board.footing.off_the_line(points[-1], [*points[-2::-1], legs.start])
        ways = {leader.id: tuple(points)}
        if followers:
            column = column_of(referee, encounter, leader, tuple(one.id for one in followers))
            if self.placing or legs.blocker(legs.start, *points):
                ways |= {key: (place,) for key, place in column.set_down(points[-1]).items()}
            else:
                ways |= column.following((legs.start, *points))
        paths = ((key, [one.at, *ways.get(key, ())]) for key, one in carriers.items())
        return {key: path for key, path in paths if routes.legs(path)}

    def _tell(self, context: Context, before: Encounter, ways: dict[int, list[Point]]) -> None:
        for key, way in ways.items():
            if self.placing:
                x, y = way[-1]
                context.say(f"{_piece_name(before, before[key])} is placed at {x:.4g}, {y:.4g}.")
            else:
                _report(context, before, key, way)
        if self.stopped_by:
            leader = before.carrier(before[self.creatures[0]])
            context.say(f"{_piece_name(before, leader)} is stopped by a {self.stopped_by}.")

    def _arrived(self, context: Context, carrier: Creature, way: Sequence[Point]) -> Creature:
        facing = carrier.facing if self.facing is None else self.facing
        if carrier.seems_to_face is not None:
            facing = carrier.seems_to_face if self.facing is None else facing
            carrier = replace(carrier, seems_to_face=None)
        if self.placing:
            return replace_in_round(replace(carrier, at=way[-1], facing=facing), path=())
        declared = context.ruleset.book.actions.get(movement.piece_action(context.encounter, carrier) or "")
        if self.facing is None and not carrier.down and not (declared and declared.keeps_facing):
            facing = bearing(way[-2], way[-1])
        path = (*_still_counted(context, carrier), *way[:-1])
        return replace_in_round(replace(carrier, at=way[-1], facing=facing), path=path)


class GoOn(Step, tag="go-on"):
    """The rest of a move, for those whom the free attacks have left standing."""

    move: Move
    involves = ("move.creatures",)

    def resolve(self, context: Context, roll: Roll) -> None:
        carriers = (context.encounter.carrier(context.encounter[mover]) for mover in self.creatures)
        stopped = (one.id for one in carriers if one.status != "ok" or context.ruleset.rooted(one))
        self.move.go(context, frozenset(stopped))


def hindrances(ruleset: Ruleset, encounter: Encounter, route: Route) -> list[str]:
    """What a path runs into, each worded to follow "It goes"."""
    found = []
    if route.blocked_by:
        found.append(f"{'over' if route.blocked_by == WALL_NAMES['low'] else 'through'} a {route.blocked_by}")
    if blocking := [encounter[foe].name for foe in route.through if movement.blocks(ruleset, encounter[foe])]:
        found.append(f"through {listed(blocking)}")
    return found


def _still_counted(context: Context, carrier: Creature) -> tuple[Point, ...]:
    """A party explores for hours between fights. Once it is past a round's move, the count starts again."""
    path = carrier.this_round.path
    if context.encounter.order is not None or not path:
        return path
    walked = grid.path_length(context.encounter.scene, (*path, carrier.at))
    return () if walked > movement.allowance(context.ruleset, carrier, None) + HAIR else path


def _piece_name(encounter: Encounter, carrier: Creature) -> str:
    riders = encounter.riders(carrier)
    return f"{riders[0].name} on {carrier.name}" if riders else carrier.name


def is_counted(referee: Referee, before: Encounter, after: Encounter, mover: int) -> bool:
    """Whether it matters how far a creature goes. With no foe in sight, the party explores as it likes."""

    def sees_a_foe(encounter: Encounter) -> bool:
        survey, own = referee.survey(encounter), encounter[mover]
        foes = [one for one in encounter.creatures if one.is_foe_of(own) and not (one.down or one.hidden)]
        if own.side == PARTY:
            return not spotted(referee, encounter).keys().isdisjoint(one.id for one in foes)
        return any(survey.sees(survey.figures[mover], survey.figures[one.id]) for one in foes)

    return sees_a_foe(before) or (before.order is not None and sees_a_foe(after))


def _report(context: Context, before: Encounter, mover: int, way: Sequence[Point]) -> None:
    carrier, engaged = context.encounter[mover], context.referee.pressing(before, mover)
    encounter, survey, ruleset = context.encounter, context.referee.survey(context.encounter), context.ruleset
    name, figure = _piece_name(encounter, carrier), survey.figures[carrier.id]
    route, so_far = survey.route(figure, way), progress(context.referee, encounter, carrier)
    path = carrier.this_round.path
    earlier = grid.path_length(encounter.scene, path[: len(path) - len(way) + 2])
    ground = ", squeezing" if route.squeezed else " over difficult ground" if route.difficult_ft else ""
    step = so_far.route.length_ft - round(earlier, 6)
    too_far = so_far.used_ft > so_far.allowed_ft + HAIR
    exploring = too_far and not is_counted(context.referee, before, encounter, mover)
    count = "" if exploring else f" ({so_far.used_ft:.0f} of {feet(so_far.allowed_ft)} this round)"
    context.say(f"{name} moves {feet(step)}{ground}{count}.")
    faults = hindrances(ruleset, encounter, route)
    if too_far and not exploring:
        faults.append(f"{feet(math.ceil(so_far.used_ft - so_far.allowed_ft))} too far")
    elif encounter.order and carrier.this_round.strikes and so_far.used_ft > so_far.attack_ft + HAIR:
        faults.append(f"more than {feet(so_far.attack_ft)} after attacking")
    elif encounter.order and carrier.this_round.strikes and ruleset.book.movement.shooting == "instead":
        faults.append("after attacking")
    if not encounter.scene.holds(carrier.at):
        faults.append("off the map")
    if (rooted := ruleset.rooted(carrier)) and not carrier.this_round.last_gasp:
        faults.append(f"while {rooted}")
    elif "grappled" in carrier.conditions:
        faults.append("while in a hold")
    quarry = (foe for foe in context.referee.pressing(encounter, carrier.id) if foe not in engaged)
    blocker = next((foe for foe in engaged if foe.this_fight.action not in provoking.RETREATS), None)
    if blocker and any(foe.this_fight.action in provoking.RETREATS and foe.this_round.path for foe in quarry):
        faults.append(f"past {blocker.name}, who blocks the pursuit")
    if not (engaged and _backs_out_of_spell(ruleset, encounter, carrier)):
        faults += filter(None, [out_of_turn(encounter, carrier, "move")])
    if faults:
        context.warn(f"{name} goes {listed(faults)}; the DM allows it.")
    if route.drop_ft:
        context.then(OfferFall(carrier.id, route.drop_ft))


def _backs_out_of_spell(ruleset: Ruleset, encounter: Encounter, caster: Creature) -> bool:
    """A caster whom a foe has come up to may use its turn to get clear."""
    hindered = ruleset.book.magic.in_melee == "on-a-tie" and ruleset.declared(caster).casts
    return hindered and not caster.this_round.spell_spent and not out_of_turn(encounter, caster, "spell")


def _crowd_casters(context: Context, before: Encounter) -> None:
    """A spell that is kept up is at risk when its caster comes to be in melee."""
    pressing = context.referee.pressing
    for one in context.encounter.creatures:
        keeping = one.conditions and context.ruleset.ending_with(one, "disturbance")
        if keeping and pressing(context.encounter, one.id) and not pressing(before, one.id):
            wounds.disturb(context, one.id, only_kept=True)


def _break_holds(context: Context) -> None:
    for holder in [creature for creature in context.encounter.creatures if creature.this_fight.hold]:
        survey = context.referee.survey(context.encounter)
        victim = survey.figures.get(holder.this_fight.hold.victim if holder.this_fight.hold else -1)
        if victim is None or not survey.reaches(survey.figures[holder.id], victim, survey.measures.melee_ft):
            wounds.release(context, holder.id)
