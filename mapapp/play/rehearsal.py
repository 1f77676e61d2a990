"""A whole fight, played by plain tactics with the commands and the rules of a real one."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev

from mapapp.model.encounter import Encounter
from mapapp.model.ledger import Ledger
from mapapp.play import tactics
from mapapp.play.allowances import acting
from mapapp.play.cues import Cue
from mapapp.play.questions import Roll
from mapapp.play.referee import Referee
from mapapp.play.roster import Declare, Remove
from mapapp.play.rounds import Next
from mapapp.play.subsystems import HOOKS
from mapapp.play.turn import Command, Entry, Turn

LEFT_OUT = (
    "Spells other than the one declared, healing, potions, wands and flasks.",
    "Surprise, doors, parleys and surrender. The party never runs unless it has morale.",
    "Parries, called shots, grappling and any other cleverness.",
    "Pursuit: one who runs is out of the fight after its move.",
)
MOST_ROUNDS = 100
_QUIET_ROUNDS = 3  # in which nobody moves or attacks
_Z = 1.96  # for 95%


@dataclass(frozen=True, slots=True)
class Frame:
    """The fight after one command."""

    encounter: Encounter
    entries: tuple[Entry, ...]
    cues: tuple[Cue, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: str | None  # None if nobody is left, or nobody can get at anybody
    rounds: int
    dead: tuple[str, ...]  # with the dying of the beaten, whom nobody binds


def staged(encounter: Encounter, with_hidden: bool = True) -> Encounter:
    """The open scene alone, light enough to be sent to another process."""
    kept = [one for one in encounter.creatures if with_hidden or not one.hidden]
    present = {one.id for one in kept}
    creatures = tuple(
        replace(
            one,
            hidden=False,
            portrait=None,
            original=None,
            hold=one.hold if one.hold and one.hold.victim in present else None,
        )
        for one in kept
    )
    scene = replace(encounter.scene, picture=None)
    return replace(
        encounter, scene=scene, creatures=creatures, fog=None, elsewhere=(), mark=None, ledger=Ledger()
    )


def sides(encounter: Encounter) -> list[str]:
    return list(dict.fromkeys(one.side for one in encounter.creatures if one.status == "ok"))


class Rehearsal:
    def __init__(self, referee: Referee, encounter: Encounter, seed: int, run: int) -> None:
        """Its dice depend on the seed and the run's number alone."""
        self._turn = Turn(referee, encounter, known_hooks=HOOKS)
        self._seed, self._rolls = (seed << 24) + run, 0
        self._start, self._last_round = encounter, encounter.round
        self._spoiled: set[int] = set()

    def outcome(self) -> Outcome:
        for _ in self.frames():
            pass
        after = self._turn.encounter
        left = sides(after)
        winner = left[0] if len(left) == 1 else None
        lost = (
            one
            for one in after.creatures
            if one.status == "dead" or (one.status == "dying" and one.side not in left)
        )
        rounds = after.round - self._start.round + (self._start.order is not None)
        return Outcome(winner, rounds, tuple(one.name for one in lost))

    def frames(self) -> Iterator[Frame]:
        turn = self._turn
        while not self._is_over():
            yield from self._act()
            if not self._is_over():
                yield self._do(Next())
                if turn.encounter.order is None:
                    yield from self._between_rounds()

    def _is_over(self) -> bool:
        now = self._turn.encounter
        if len(sides(now)) < 2:
            return not any(one.last_gasp for one in now.creatures)
        worn_out = (
            now.round - self._start.round >= MOST_ROUNDS or now.round - self._last_round >= _QUIET_ROUNDS
        )
        return worn_out and now.order is None

    def _act(self) -> Iterator[Frame]:
        turn = self._turn
        for key in (
            [one.id for one in acting(turn.referee, turn.encounter, turn.encounter.order.slot)]
            if turn.encounter.order
            else ()
        ):
            while (creature := turn.encounter.find(key)) and not self._is_over():
                plan = tactics.plan(turn.referee, turn.encounter, creature)
                if not plan.idle:
                    self._last_round = turn.encounter.round if plan.way or plan.target else self._last_round
                    yield self._do(tactics.CarryOut((plan,)))
                after = turn.encounter[key]
                moving = turn.encounter.order and turn.encounter.order.slot.admits("move")
                if tactics.is_running_away(after) and after.status == "ok" and moving:
                    riders = (one.id for one in turn.encounter.creatures if one.id == after.mount)
                    yield self._do(Remove((key, *riders)))
                elif plan.cast:
                    yield self._do(Declare((key,), "move"))
                # Only one whose turn holds several waves of attacks goes again.
                if len(after.strikes) == len(creature.strikes):
                    break

    def _between_rounds(self) -> Iterator[Frame]:
        """A spell that was spoiled is as gone as one that was cast."""
        spoiled = tuple(one.id for one in self._turn.encounter.creatures if one.id in self._spoiled)
        if spoiled:
            yield self._do(Declare(spoiled, "attack"))

    def _do(self, command: Command) -> Frame:
        turn = self._turn
        self._spoiled = {one.id for one in turn.encounter.creatures if one.spell_spent}
        turn.entries, turn.cues = [], []
        command.apply(turn)
        while turn.agenda:
            step, roll = turn.agenda.pop(0), Roll(0)
            if question := step.ask(turn.referee, turn.encounter):
                roll, self._rolls = question.rolled(self._seed, self._rolls), self._rolls + 1
            step.resolve(turn, roll)
        return Frame(turn.encounter, tuple(turn.entries), tuple(turn.cues))


@dataclass(frozen=True, slots=True)
class Estimate:
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Tally:
    runs: int
    wins: dict[str, Estimate]
    draws: Estimate
    rounds: Estimate
    lengths: dict[int, float]  # the share of runs that took so many rounds
    deaths: dict[str, Estimate]


def tally(encounter: Encounter, outcomes: Sequence[Outcome]) -> Tally:
    runs, lengths = len(outcomes), [one.rounds for one in outcomes]
    winners, dead = (
        Counter(one.winner for one in outcomes),
        Counter(name for one in outcomes for name in one.dead),
    )
    mean, spread = fmean(lengths or [0]), _Z * stdev(lengths) / math.sqrt(runs) if runs > 1 else 0.0
    return Tally(
        runs,
        {side: _share(winners[side], runs) for side in sides(encounter)},
        _share(winners[None], runs),
        Estimate(mean, max(0.0, mean - spread), mean + spread),
        {rounds: count / runs for rounds, count in sorted(Counter(lengths).items())},
        {one.name: _share(dead[one.name], runs) for one in encounter.creatures if one.status != "dead"},
    )


def _share(count: int, runs: int) -> Estimate:
    """Wilson's interval, which is sound near 0 and 1 too."""
    middle = (count + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * math.sqrt((count * (runs - count) / runs if runs else 0) + _Z**2 / 4) / (runs + _Z**2)
    return Estimate(count / runs if runs else 0.0, max(0.0, middle - half), min(1.0, middle + half))
