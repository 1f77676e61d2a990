"""The round: surprise, initiative, and going on to whoever is next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from mapapp.model.creature import Creature
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import listed
from mapapp.model.order import Order, Slot
from mapapp.model.space import HAIR
from mapapp.play import clock, morale, wounds
from mapapp.play.allowances import waves, waves_left
from mapapp.play.cues import Rolled
from mapapp.play.questions import Question, Roll, shown_on
from mapapp.play.referee import Referee
from mapapp.play.telling import roll_call
from mapapp.play.turn import Step, Turn
from mapapp.rules import initiative
from mapapp.rules.modifiers import signed
from mapapp.rules.movement import CHARGE
from mapapp.rules.sequences import STRATEGIES, Actor, Strategy

Shown = tuple[tuple[str, int], ...]  # each roller, and what its die shows


@dataclass(frozen=True)
class Initiative:
    """Start a round, ending the one under way."""

    # Dice rolled at the table, by side or by creature's id.
    given: tuple[tuple[str | int, int], ...] = ()
    label: ClassVar[str] = "initiative"

    def apply(self, turn: Turn) -> None:
        turn.then(RollInitiative((), self._dice(turn)))
        if turn.encounter.order is not None:
            clock.end_round(turn)

    def _dice(self, turn: Turn) -> Shown:
        """Where sides roll, a creature's die is its side's. Where all roll, a side's is each member's."""
        strategy, dice = _strategy(turn.referee, turn.encounter), {}
        rolled = parse_dice(turn.ruleset.book.round.die)
        for who, die in sorted(self.given, key=lambda pair: isinstance(pair[0], int)):
            for creature in turn.encounter.creatures:
                if who in (creature.id, creature.side):
                    dice[strategy.roller(Actor(creature.id, creature.side, ()))] = shown_on(rolled, die).shown
        return tuple(dice.items())


@dataclass(frozen=True)
class Next:
    """The one key: roll initiative, go on to the next to act, or end the round."""

    label: ClassVar[str] = "next turn"

    def apply(self, turn: Turn) -> None:
        if turn.encounter.order is None:
            Initiative().apply(turn)
            return
        turn.change(*(replace(one, last_gasp=False) for one in turn.encounter.creatures if one.last_gasp))
        turn.encounter = replace(turn.encounter, mark=None)
        turn.then(Advance(leaving=_moment(turn.encounter)))
        for check in morale.checks_due(turn.ruleset, turn.encounter):
            check.apply(turn)


@dataclass(frozen=True)
class Advance(Step):
    by: int = 1
    # The round and slot that it was asked from. A second Next may overtake it while a roll waits.
    leaving: tuple[int, int] | None = None
    step: Literal["advance"] = "advance"

    def resolve(self, turn: Turn, roll: Roll) -> None:
        order = turn.encounter.order
        if order is None or self.leaving not in (None, _moment(turn.encounter)):
            return
        order = _inserted(order, _attacks_gained(turn.referee, turn.encounter, order))
        for now in range(order.now + self.by, len(order.slots)):
            if ready := acting(turn.referee, turn.encounter, order.slots[now]):
                turn.encounter = replace(turn.encounter, order=replace(order, now=now))
                slot = order.slots[now]
                together = ", simultaneously" if len({one.side for one in ready}) > 1 else ""
                when = ", ".join(filter(None, ["" if slot.at is None else f"On {slot.at}", slot.title]))
                turn.say(f"{when[:1].upper()}{when[1:]}{together}: {roll_call(ready)}.")
                return
        turn.say("The surprise round ends." if order.surprise else f"Round {turn.encounter.round} ends.")
        clock.end_round(turn)


@dataclass(frozen=True)
class RollInitiative(Step):
    """Asks for each die in turn. With `joining`, only those newcomers are put into the round under way."""

    joining: tuple[int, ...] = ()
    dice: Shown = ()
    step: Literal["roll-initiative"] = "roll-initiative"

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if self._overtaken(encounter) or (waiting := self._unrolled(referee, encounter)) is None:
            return None
        roller, creature = waiting
        name = f"the {creature.side}" if roller.startswith("side") else creature.name
        return Question(f"Initiative for {name}", parse_dice(referee.ruleset.book.round.die), who=creature.id)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        if self._overtaken(turn.encounter):
            return
        if waiting := self._unrolled(turn.referee, turn.encounter):
            if waiting[0].startswith("side"):
                turn.cues.append(Rolled(waiting[1].id, "initiative", roll.shown))
            turn.then(replace(self, dice=(*self.dice, (waiting[0], roll.shown))))
        elif self.joining:
            self._join(turn)
        else:
            self._begin(turn)

    def _overtaken(self, encounter: Encounter) -> bool:
        """While the die waited, a round has begun without it, or the one to be joined has ended."""
        return encounter.order is None if self.joining else encounter.order is not None

    def _members(self, referee: Referee, encounter: Encounter) -> list[Creature]:
        members = (one for one in encounter.creatures if initiative.takes_part(referee.ruleset, one))
        placed = _placed(encounter)
        return [
            one for one in members if one.id not in placed and (one.id in self.joining or not self.joining)
        ]

    def _unrolled(self, referee: Referee, encounter: Encounter) -> tuple[str, Creature] | None:
        strategy, rolled = _strategy(referee, encounter), dict(self.dice)
        rollers = (
            (strategy.roller(Actor(one.id, one.side, ())), one) for one in self._members(referee, encounter)
        )
        return next((pair for pair in rollers if pair[0] not in rolled), None)

    def _begin(self, turn: Turn) -> None:
        # Tokens that were moved into place spend nothing, but a charge that is written down keeps its run-up.
        opening = turn.encounter.round == 0
        turn.change(
            *(clock.rested(c) for c in turn.encounter.creatures if not (opening and c.action == CHARGE))
        )
        turn.encounter = replace(turn.encounter, round=turn.encounter.round + 1)
        slots, details = self._slots(turn, self._members(turn.referee, turn.encounter))
        turn.encounter = replace(turn.encounter, order=Order(tuple(slots), 0, self.dice))
        label = initiative.sequence(turn.ruleset, turn.encounter).label.lower()
        turn.say(f"Round {turn.encounter.round}, {label}.", *details)
        turn.then(Advance(0))

    def _join(self, turn: Turn) -> None:
        order, members = turn.encounter.order, self._members(turn.referee, turn.encounter)
        if order is None or not members:
            return
        new, details = self._slots(turn, members)
        dice = tuple(dict((*order.dice, *self.dice)).items())
        turn.encounter = replace(turn.encounter, order=replace(_inserted(order, new), dice=dice))
        turn.say(f"{roll_call(members)} will act in this round.", *details)

    def _slots(self, turn: Turn, members: list[Creature]) -> tuple[list[Slot], list[str]]:
        encounter, strategy, dice = turn.encounter, _strategy(turn.referee, turn.encounter), dict(self.dice)
        # Those already in the order have a say in which modifiers a newcomer's side shares.
        placed = _placed(encounter)
        everyone = [*members, *(one for one in encounter.creatures if one.id in placed)]
        counted = strategy.counted(list(_actors(turn.referee, encounter, everyone)))
        actors = [one for one in counted if one.id not in placed]
        totals = {one.id: dice[strategy.roller(one)] + sum(m.value for m in one.modifiers) for one in actors}
        sums: dict[str, list[Creature]] = {}
        for one in actors:
            parts = [
                f"rolled {dice[strategy.roller(one)]}",
                *(f"{signed(m.value)} {m.label.lower()}" for m in one.modifiers),
            ]
            line = "casting all round" if one.last else f"{totals[one.id]} ({', '.join(parts)})"
            sums.setdefault(line, []).append(encounter[one.id])
        return strategy.slots(actors, totals), [f"{roll_call(who)}: {line}" for line, who in sums.items()]


@dataclass(frozen=True)
class Surprise(Step):
    """Each side rolls, unless it lies hidden. Those who are not surprised have a round to themselves."""

    dice: Shown = ()  # by side
    step: Literal["surprise"] = "surprise"
    label: ClassVar[str] = "surprise"

    def apply(self, turn: Turn) -> None:
        if turn.encounter.order is not None:
            raise InputError("surprise is rolled before a round, not during one")
        for _, die in self.dice:
            shown_on(parse_dice(turn.ruleset.book.round.surprise_die), die)
        turn.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if (member := self._unrolled(encounter)) is None:
            return None
        rules = referee.ruleset.book.round
        prompt = f"Surprise: the {member.side} are surprised on {rules.surprised_on} or less"
        return Question(prompt, parse_dice(rules.surprise_die), who=member.id)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        if turn.encounter.order is not None:
            return  # a round began while the die waited
        if member := self._unrolled(turn.encounter):
            turn.then(Surprise((*self.dice, (member.side, roll.shown))))
            return
        caught = [side for side, die in self.dice if die <= turn.ruleset.book.round.surprised_on]
        details = [f"the {side} rolled {die}" for side, die in self.dice]
        sides = dict.fromkeys(one.side for one in turn.encounter.creatures if not one.down)
        if not caught or all(side in caught for side in sides):
            turn.say(
                "All are surprised, and recover together." if caught else "Nobody is surprised.", *details
            )
            return
        turn.say(f"The {listed(caught)} are surprised.", *details)
        for creature in turn.encounter.creatures:
            turn.change(clock.rested(creature))
            if creature.side in caught and not creature.hidden and not creature.down:
                wounds.impose(turn, creature.id, ["surprised"], None)
        alert = [one for one in turn.encounter.creatures if initiative.takes_part(turn.ruleset, one)]
        bands = (tuple(one.id for one in alert if one.side == side) for side in sides)
        # An ambush keeps an empty slot open, which its members enter as they are revealed.
        slots = tuple(Slot(band, title="with surprise") for band in list(filter(None, bands)) or [()])
        turn.encounter = replace(turn.encounter, order=Order(slots, surprise=True))
        if alert:
            turn.then(Advance(0))
        else:
            turn.say("Those in hiding act in this round as they are revealed.")

    def _unrolled(self, encounter: Encounter) -> Creature | None:
        present = (one for one in encounter.creatures if not (one.down or one.hidden or encounter.order))
        return next((one for one in present if one.side not in dict(self.dice)), None)


def reinforce(turn: Turn, creatures: Iterable[int]) -> None:
    """Put creatures who have just arrived, or been revealed, into the round under way."""
    order, placed = turn.encounter.order, _placed(turn.encounter)
    joining = tuple(creature for creature in creatures if creature not in placed)
    if order is None or not joining:
        return
    if not order.surprise:
        turn.then(RollInitiative(joining, order.dice))
        return
    caught = {one.side for one in turn.encounter.creatures if "surprised" in one.conditions}
    newcomers = (turn.encounter[key] for key in joining)
    if alert := [c for c in newcomers if c.side not in caught and initiative.takes_part(turn.ruleset, c)]:
        slot = replace(order.slot, creatures=(*order.slot.creatures, *(one.id for one in alert)))
        slots = (*order.slots[: order.now], slot, *order.slots[order.now + 1 :])
        turn.encounter = replace(turn.encounter, order=replace(order, slots=slots))
        turn.say(f"{roll_call(alert)} will act with surprise.")


def acting(referee: Referee, encounter: Encounter, slot: Slot) -> list[Creature]:
    """Those of a slot who still have something to do in it."""
    members = (one for one in encounter.creatures if one.id in slot.creatures)
    able = [one for one in members if initiative.can_act(referee.ruleset, one)]
    if "move" in slot.allows:
        return able
    if "attack" in slot.allows:
        return [
            one
            for one in able
            if referee.ruleset.declared(one).attacks and any(waves_left(referee, encounter, one))
        ]
    return [one for one in able if not one.spell_spent]


def _inserted(order: Order, slots: Iterable[Slot]) -> Order:
    """A slot whose moment has passed goes to the end of the wave under way."""
    done, waiting = list(order.slots[: order.now + 1]), list(order.slots[order.now + 1 :])
    for slot in slots:
        if _rank(slot) < _rank(order.slot):
            slot = replace(slot, at=None, wave=max(slot.wave, order.slot.wave), title="arriving")
        queue = done if _rank(slot) == _rank(order.slot) else waiting
        same = next((n for n in reversed(range(len(queue))) if _rank(queue[n]) == _rank(slot)), None)
        if same is None:
            waiting = sorted([*waiting, slot], key=_rank)
        else:
            together = dict.fromkeys((*queue[same].creatures, *slot.creatures))
            queue[same] = replace(queue[same], creatures=tuple(together))
    return replace(order, slots=(*done, *waiting))


def _attacks_gained(referee: Referee, encounter: Encounter, order: Order) -> Iterable[Slot]:
    """For those now acting who have changed to a faster weapon. Haste, though, waits for the next round."""
    for creature in (encounter[key] for key in order.slot.creatures if not order.surprise):
        if creature.strikes:
            last = max(slot.wave for slot in order.slots if creature.id in slot.creatures)
            for wave in range(last + 1, len(waves(referee, encounter, replace(creature, conditions=())))):
                yield Slot((creature.id,), order.slot.at, wave, "further attack", ("attack",))


def _moment(encounter: Encounter) -> tuple[int, int]:
    return encounter.round, encounter.order.now if encounter.order else 0


def _placed(encounter: Encounter) -> set[int]:
    slots = encounter.order.slots if encounter.order else ()
    return {creature for slot in slots for creature in slot.creatures}


def _strategy(referee: Referee, encounter: Encounter) -> Strategy:
    return STRATEGIES[initiative.sequence(referee.ruleset, encounter).strategy]


def _actors(referee: Referee, encounter: Encounter, members: list[Creature]) -> Iterable[Actor]:
    survey = referee.survey(encounter)
    present = [one for one in encounter.creatures if not one.hidden and not referee.ruleset.unable(one)]
    feet: Mapping[int, float] = {
        key: survey.board.body(figure).feet for key, figure in survey.figures.items()
    }
    for member in members:
        highest = max((feet[foe.id] for foe in present if foe.is_foe_of(member)), default=feet[member.id])
        above = feet[member.id] - highest >= survey.measures.high_ground_ft - HAIR
        yield initiative.actor(
            referee.ruleset, encounter, member, above, bool(referee.pressing(encounter, member.id))
        )


def _rank(slot: Slot) -> tuple[bool, int, bool, int]:
    """Round-long spells come last. Before them it goes wave by wave, each ending with its late arrivals."""
    return slot.allows == ("spell",), slot.wave, slot.at is None, slot.at or 0
