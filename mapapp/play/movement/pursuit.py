"""Monsters who give chase, and who may give it up when their quarry is out of sight."""

import math
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

import shapely

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.records import Record
from mapapp.model.space import Point, feet
from mapapp.play.effects.charts import RollChart
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import Roll
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.combat.lawful_arms import is_animal
from mapapp.rules.creatures import movement
from mapapp.rules.creatures.movement import PURSUE
from mapapp.rules.ruleset.ruleset import Ruleset

Bait = Literal["food", "treasure"]
BAITS: tuple[Bait, ...] = ("food", "treasure")
_BAIT_CHART = "bait"
_CHASE_CHART = "chase"  # for wandering monsters, in a game that has no pursuit of its own


def on_flight(context: Context, runners: Sequence[Creature]) -> None:
    """Each side that sees the runners go rolls for whether it gives chase. The players choose freely.

    Wandering monsters that have just been met hear the party go, though they may not see it.
    """
    own, encounter = context.ruleset.book.movement.flight_chart, context.encounter
    table = encounter.here.wandering
    met = table.met if table and any(one.side == PARTY for one in runners) else ()
    chart = own or (_CHASE_CHART if met and _CHASE_CHART in context.ruleset.book.tables else None)
    if not chart:
        return
    able = (one for one in encounter.creatures if not one.absent and not context.ruleset.unable(one))
    free = [one for one in able if one.side != PARTY and one.this_fight.action not in (PURSUE, "flee")]
    watching = [
        one for one in free if one.id in met or (own and _sees_any(context.referee, encounter, one, runners))
    ]
    for side in dict.fromkeys(one.side for one in watching):
        band = tuple(one.id for one in watching if one.side == side)
        context.then(RollChart(chart, band), WeighChase(band, tuple(one.id for one in runners), not own))


def after_running(context: Context, before: Encounter, ways: Mapping[int, Sequence[Point]]) -> None:
    rules, after = context.ruleset.book.movement, context.encounter
    ran = [key for key in ways if movement.piece_action(after, after[key]) == "flee"]
    if not ran or rules.out_of_sight_chart is None:
        return
    quarry = [one for one in after.creatures if one.this_fight.action == "flee" and not one.down]
    pursuers = (one for one in after.creatures if one.this_fight.action == PURSUE)
    chasing = (one for one in pursuers if not context.ruleset.unable(one))
    saw = (one for one in chasing if _sees_any(context.referee, before, one, quarry))
    lost = tuple(one.id for one in saw if not _sees_any(context.referee, after, one, quarry))
    if lost:
        doors = [shapely.LineString(wall.points) for wall in after.scene.walls if wall.kind == "secret-door"]
        secretly = any(door.intersects(shapely.LineString(ways[key])) for door in doors for key in ran)
        context.then(RollChart((secretly and rules.secret_door_chart) or rules.out_of_sight_chart, lost))


def _sees_any(referee: Referee, encounter: Encounter, watcher: Creature, others: Sequence[Creature]) -> bool:
    survey = referee.survey(encounter)
    foes = (one for one in others if one.is_foe_of(watcher) and not one.hidden)
    return any(survey.sees(survey.figures[watcher.id], survey.figures[foe.id]) for foe in foes)


def has_bait(ruleset: Ruleset) -> bool:
    return _BAIT_CHART in ruleset.book.tables


class ThrowBait(Record):
    """Food may stop the unintelligent among the pursuers, and treasure the rest. Each side rolls once."""

    bait: Bait
    roll: Roll | None = None
    label: ClassVar[str] = "bait"

    def apply(self, context: Context) -> None:
        if not has_bait(context.ruleset):
            raise InputError("these rules have no roll for bait")
        pursuers = (one for one in context.encounter.creatures if one.this_fight.action == PURSUE)
        chasing = [one for one in pursuers if one.side != PARTY and not context.ruleset.unable(one)]
        if not chasing:
            raise InputError("no monster is in pursuit")
        tempted = [one for one in chasing if is_animal(one) == (self.bait == "food")]
        context.say(f"{self.bait.capitalize()} is thrown down.")
        if rest := [one for one in chasing if one not in tempted]:
            context.say(f"It does not tempt {roll_call(rest)}.")
        sides = dict.fromkeys(one.side for one in tempted)
        bands = (tuple(one.id for one in tempted if one.side == side) for side in sides)
        context.then(*(RollChart(_BAIT_CHART, band, self.roll) for band in bands))


class WeighChase(Step, tag="weigh-chase"):
    """Says how long the quickest pursuer needs to catch the slowest who flees, over open ground."""

    pursuers: tuple[int, ...]
    quarry: tuple[int, ...]
    supposed: bool = False  # the game has no action for a pursuit, so it is weighed in case there is one
    involves = ("pursuers", "quarry")

    def resolve(self, context: Context, roll: Roll) -> None:
        encounter = context.encounter

        def speed(one: Creature) -> float:
            return movement.allowance(context.ruleset, encounter.carrier(one), one.this_fight.action)

        chasing = [
            one for one in encounter.each(self.pursuers) if self.supposed or one.this_fight.action == PURSUE
        ]
        quarry = encounter.each(self.quarry)
        if not (chasing and quarry):
            return
        last = min(quarry, key=speed)
        first = max(chasing, key=lambda one: (speed(one), -math.dist(one.at, last.at)))
        gap = max(0.0, math.dist(first.at, last.at) - context.ruleset.book.measures.melee_ft)
        rates = f"{feet(speed(first))} a round against {feet(speed(last))}, with {feet(gap)} to make up"
        if self.supposed:
            rates += ", if there is a chase"
        if speed(first) > speed(last):
            rounds = max(1, math.ceil(gap / (speed(first) - speed(last))))
            context.say(f"{first.name} would catch {last.name} in {duration(rounds)}.", rates)
        else:
            context.say(f"{roll_call(chasing)} cannot gain on {roll_call(quarry)}.", rates)
