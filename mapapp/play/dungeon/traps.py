"""Searching for traps, disarming them, and the DM's own hand on them."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar, Literal

import shapely

from mapapp.geometry.base import routes
from mapapp.geometry.base.ground import region
from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import Dice
from mapapp.model.dungeon.traps import Trap
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import capitalized
from mapapp.model.records import Record, replace
from mapapp.model.space import HAIR, Point, ahead, bearing
from mapapp.play.creatures.chores import begin_chore
from mapapp.play.effects.clock import PassTime
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Noticed
from mapapp.play.engine.questions import D100, Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.play.movement.springing import armed_trap, middle_of, set_trap, spring, stands_on
from mapapp.rules.dungeon.traps import figure, odds_to_find, skill

REACH_FT = 10.0  # of a search, and of a thief's hands and tools
Handling = Literal["reveal", "hide", "spring", "reset", "disarm"]
_INSIDE_FT = 0.1


def traps_by_name(encounter: Encounter) -> Mapping[str, int]:
    """Each trap's place in the list. Those that share a name are numbered."""
    names = [trap.name or "trap" for trap in encounter.here.traps]
    alike, found = Counter(name.casefold() for name in names), dict[str, int]()
    for number, name in enumerate(names):
        numbered = (f"{name} {n}" for n in range(1, 2 * len(names) + 1))
        free = (one for one in numbered if one not in found and one.casefold() not in alike)
        found[name if alike[name.casefold()] == 1 else next(free)] = number
    return found


def traps_near(referee: Referee, encounter: Encounter, at: Point, feet: float = REACH_FT) -> list[int]:
    """The traps within some feet of a point that no wall or shut door parts from it, the nearest first."""
    obstacles, spot, found = referee.board(encounter.scene).obstacles, shapely.Point(at), []
    for number, trap in enumerate(encounter.here.traps):
        ground = region(trap.polygon)
        if (apart := ground.distance(spot)) <= feet + HAIR:
            x, y = shapely.shortest_line(ground, spot).coords[0]
            # A trap that begins at the far side of a wall has its edge on that wall.
            ends = ahead((x, y), bearing((x, y), middle_of(trap)), _INSIDE_FT), middle_of(trap)
            if not apart or any(not routes.is_walled_off(obstacles, at, end) for end in ends):
                found.append((apart, number))
    return [number for _, number in sorted(found)]


def search_for_traps(context: Context, searcher: int, at: Point) -> None:
    """Rolls in secret for each hidden trap near a point. The caller spends the time."""
    traps, near = context.encounter.here.traps, traps_near(context.referee, context.encounter, at)
    context.then(*(RollToFind(searcher, number) for number in near if not traps[number].known))


class RollToFind(Step, tag="roll-to-find-trap"):
    searcher: int
    trap: int
    involves = ("searcher",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if (trap := armed_trap(encounter, self.trap)) is None or trap.known:
            return None
        one = encounter[self.searcher]
        odds = odds_to_find(referee.ruleset, one)
        return Question(
            f"In secret: {one.name} finds {trap.noun} on {odds.needs} or less", Dice(1, odds.sides)
        )

    def resolve(self, context: Context, roll: Roll) -> None:
        if (trap := armed_trap(context.encounter, self.trap)) is None or trap.known:
            return
        one = context.encounter[self.searcher]
        odds = odds_to_find(context.ruleset, one)
        dice = source(f"{odds} by {odds.why}, in secret", roll)
        if roll.shown > odds.needs:
            context.say(f"{one.name} does not find {trap.noun}.", dice)
            return
        set_trap(context, self.trap, replace(trap, state="found"))
        context.warn(f"{one.name} finds {trap.noun}. {trap.note}".strip(), dice)
        context.cues.append(Noticed(one.id, "finds"))


def why_not_disarm(referee: Referee, encounter: Encounter, thief: Creature, number: int) -> str | None:
    trap, chance = encounter.here.traps[number], skill(referee.ruleset, thief)
    if not trap.known:
        return "it has not been found"
    if not chance:
        return f"{thief.name} has no skill with traps"
    if number not in traps_near(referee, encounter, thief.at):
        return f"it is not within {REACH_FT:g} ft"
    if any(name == thief.name and had >= chance for name, had in trap.baffled):
        return f"it has baffled {thief.name} already at this level"
    return None


def trap_to_disarm(referee: Referee, encounter: Encounter, thief: Creature) -> int | None:
    """The nearest found trap that is within reach."""
    near = traps_near(referee, encounter, thief.at) if encounter.here.traps else ()
    return next((number for number in near if encounter.here.traps[number].state == "found"), None)


class Disarm(Record):
    thief: int
    trap: int
    roll: Roll | None = None
    label: ClassVar[str] = "disarming"

    def apply(self, context: Context) -> None:
        encounter = context.encounter
        thief, trap = encounter[self.thief], encounter.here.traps[self.trap]
        if not trap.armed:
            raise InputError(f"{trap.noun} is {trap.state} already")
        deed, reason = f"disarm {trap.noun}", why_not_disarm(context.referee, encounter, thief, self.trap)
        if context.refuses(thief.name, deed, reason) or not begin_chore(context, thief.id, deed):
            return
        if encounter.order is None and (minutes := figure(context.ruleset, "minutes")):
            context.then(PassTime.of(minutes))
        context.then(RollToDisarm(thief.id, self.trap, self.roll))


class RollToDisarm(Step, tag="roll-to-disarm-trap"):
    thief: int
    trap: int
    given: Roll | None = None
    involves = ("thief",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        one, trap = encounter[self.thief], armed_trap(encounter, self.trap)
        if trap is None:
            return None
        prompt = f"{one.name} disarms {trap.noun}: {skill(referee.ruleset, one)} or less"
        return Question(prompt, D100, who=one.id)

    def resolve(self, context: Context, roll: Roll) -> None:
        one, trap = context.encounter[self.thief], armed_trap(context.encounter, self.trap)
        if trap is None:
            return
        needs, mishap = skill(context.ruleset, one), figure(context.ruleset, "mishap")
        made = roll.shown <= needs
        outcome = f"{'disarms' if made else 'fails to disarm'} {trap.noun}: {roll.shown} against {needs}%"
        context.say(f"{one.name} {outcome}.", source("d100", roll))
        if trap.known or made:
            context.cues.append(Noticed(one.id, "disarms" if made else "fails to disarm"))
        if made:
            set_trap(context, self.trap, replace(trap, state="disarmed"))
            return
        set_trap(context, self.trap, replace(trap, baffled=(*trap.baffled, (one.name, needs))))
        if 0 < mishap <= roll.shown:
            spring(context, self.trap, [one], Roll(0))


class HandleTrap(Record):
    """The DM's word on a trap. One that is sprung by hand falls on whoever stands on it, monsters too."""

    trap: int
    how: Handling

    @property
    def label(self) -> str:
        return f"{self.how} trap"

    def apply(self, context: Context) -> None:
        encounter, trap = context.encounter, context.encounter.here.traps[self.trap]
        if self.how == "spring":
            upon = (one for one in encounter.creatures if stands_on(trap, encounter.carrier(one)))
            spring(context, self.trap, [one for one in upon if one.status != "dead"])
        elif (changed := self._changed(trap)) == trap:
            context.say(f"{capitalized(trap.noun)} is {trap.state} already, and stays as it is.")
        else:
            set_trap(context, self.trap, changed)
            context.say(f"The DM {self.how}s {trap.noun}.")

    def _changed(self, trap: Trap) -> Trap:
        if self.how == "reveal":
            return trap if trap.known else replace(trap, state="found")
        if self.how == "reset":
            return trap if trap.armed else replace(trap, state="found")
        return replace(trap, state="hidden" if self.how == "hide" else "disarmed")
