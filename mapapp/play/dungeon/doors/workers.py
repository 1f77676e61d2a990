"""Who is at hand for a task at a door or a spot, and the time that it takes."""

import math
from collections.abc import Callable, Sequence

from mapapp.geometry.base import routes
from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.records import Record
from mapapp.model.scene import Wall
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point, ahead, bearing, feet
from mapapp.play.creatures.chores import begin_chore
from mapapp.play.creatures.wayfinding import walker_of
from mapapp.play.effects.clock import PassTime
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.doors import feet_from
from mapapp.play.engine.questions import Question, Roll, rolling
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures.readiness import hindrance
from mapapp.rules.dungeon.feats import Chance

_STEP_FT = 1.0
_LEANS_OVER_FT = 4.0


class Worker(Record):
    """The creature that would do a task."""

    creature: Creature
    chance: Chance | None = None
    reason: str | None = None  # why it may not


def doorstep(door: Wall, side: Point, behind: bool = False) -> Point:
    """The point just off a door's middle, on the side of another point or else behind the door."""
    start, end = door.points[0], door.points[-1]
    middle = door.middle if len(door.points) == 2 else door.points[len(door.points) // 2]
    steps = (ahead(middle, bearing(start, end) + turn, _STEP_FT) for turn in (90, -90))
    return sorted(steps, key=lambda at: math.dist(at, side))[behind]


def short_of(spot: Point, side: Point) -> Point:
    """A spot that was pointed at on a wall is meant on this side of it."""
    return ahead(spot, bearing(spot, side), min(2 * _STEP_FT, math.dist(spot, side)))


def is_clear(referee: Referee, encounter: Encounter, start: Point, end: Point) -> bool:
    return not routes.blockers(referee.board_in(encounter).obstacles, start, end, _LEANS_OVER_FT)


def out_of_reach(
    referee: Referee, encounter: Encounter, creature: Creature, place: Wall | Point
) -> str | None:
    """Why a creature is not at hand. In a round it must stand beside the place, and otherwise only near."""
    if isinstance(place, Wall):
        far, step = feet_from(place, creature.at), doorstep(place, creature.at)
    else:
        far, step = math.dist(place, creature.at), short_of(place, creature.at)
    most = CELL_FT if encounter.order else referee.ruleset.book.doors.at_hand_ft
    if far > most + SPACE_FT[creature.sheet.size] / 2 + HAIR:
        return f"{creature.name} is {feet(round(far))} away"
    near = is_clear(referee, encounter, creature.at, step)
    if near or (not encounter.order and _can_step_up(referee, encounter, creature, step, most)):
        return None
    return f"{creature.name} is behind a wall"


def _can_step_up(
    referee: Referee, encounter: Encounter, creature: Creature, to: Point, most_ft: float
) -> bool:
    """Whether a short walk brings it there, as from the rear of a column that has turned a corner."""
    way = (creature.at, *walker_of(referee, encounter, creature.id).towards(to).way)
    arrives = math.dist(way[-1], to) <= CELL_FT and is_clear(referee, encounter, way[-1], to)
    return arrives and sum(math.dist(*leg) for leg in routes.legs(way)) <= most_ft + HAIR


def ablest(
    referee: Referee,
    encounter: Encounter,
    by: Sequence[int],
    place: Wall | Point,
    judged: Callable[[Creature], Worker],
) -> Worker:
    """Of those named, or else of the party, the one with the best chance who may try. Ties go to the nearest.

    If none may, it is the one who comes closest to it, with the reason.
    """
    creatures = encounter.each(by) or [
        one for one in encounter.creatures if one.side == PARTY and not one.down
    ]
    if not creatures:
        raise InputError("nobody of the party is here to do it")
    at = place.middle if isinstance(place, Wall) else place
    ranked = []
    for one in creatures:
        worker, away = judged(one), out_of_reach(referee, encounter, one, place)
        reason = hindrance(referee.ruleset, encounter, one, "chore") or worker.reason or away
        share = worker.chance.share if worker.chance else 1.0
        rank = bool(reason), not share, bool(away), -share, math.dist(one.at, at)
        ranked.append((rank, Worker(one, worker.chance, reason)))
    return min(ranked, key=lambda pair: pair[0])[1]


def begins(context: Context, worker: Worker, deed: str) -> bool:
    """False if the task is refused. In a round of a fight it is the creature's action."""
    creature = worker.creature
    hindered = hindrance(context.ruleset, context.encounter, creature, "chore")  # begin_chore tells of this
    if not hindered and context.refuses(creature.name, deed, worker.reason):
        return False
    return begin_chore(context, creature.id, deed)


def time_for(encounter: Encounter, minutes: str, task: str) -> list[Step]:
    """The time that a task takes, which in a round of a fight is the round's."""
    return [] if encounter.order else [TakeTime(minutes, task)]


class TakeTime(Step, tag="take-time"):
    minutes: str
    task: str

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if self.minutes.isdecimal():
            return None
        return rolling(f"How many minutes does {self.task} take?", parse_dice(self.minutes))

    def resolve(self, context: Context, roll: Roll) -> None:
        minutes = (
            int(self.minutes) if self.minutes.isdecimal() else roll.shown + parse_dice(self.minutes).plus
        )
        if minutes > 1:
            context.say(f"{self.task.capitalize()} takes {minutes} minutes.")
        if minutes > 0:
            context.then(PassTime.of(minutes))
