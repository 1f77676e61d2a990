"""Time passing: what runs out, burns on, regenerates or bleeds when a round ends."""

import math
from dataclasses import dataclass
from typing import ClassVar, Literal

from mapapp.model.ailments import FRESH
from mapapp.model.area import Caught
from mapapp.model.creature import Creature, Timer
from mapapp.model.errors import InputError
from mapapp.model.footwork import Footwork
from mapapp.model.guard import Guard
from mapapp.model.records import replace
from mapapp.play import onset, wounds
from mapapp.play.durations import duration
from mapapp.play.effects import unleash
from mapapp.play.questions import Roll
from mapapp.play.turn import Step, Turn
from mapapp.rules import harm, initiative, ten_segments
from mapapp.rules.movement import CHARGE

SPANS = {"rounds": 1, "turns": 10, "hours": 60, "days": 1440}


@dataclass(frozen=True)
class Kindle:
    creatures: tuple[int, ...]
    lamp: str | None  # None puts it out
    label: ClassVar[str] = "light"

    def apply(self, turn: Turn) -> None:
        for creature in (turn.encounter[key] for key in self.creatures):
            timers = tuple(timer for timer in creature.timers if timer.kind != "light")
            if self.lamp is None:
                turn.change(replace(creature, light=0.0, timers=timers))
                turn.say(f"{creature.name}'s light is put out.")
            else:
                lamp = turn.ruleset.book.lights[self.lamp]
                burning = Timer("light", self.lamp, wounds.lasting(turn.encounter, lamp.rounds))
                turn.change(replace(creature, light=lamp.radius, timers=(*timers, burning)))
                turn.say(f"{creature.name} lights a {self.lamp}, good for {duration(lamp.rounds)}.")


@dataclass(frozen=True)
class Wait:
    rounds: int
    label: ClassVar[str] = "passing of time"

    def apply(self, turn: Turn) -> None:
        if turn.encounter.order is not None:
            raise InputError("time passes between rounds, not during one")
        turn.say(f"Time passes: {duration(self.rounds)}.")
        turn.then(PassTime.of(self.rounds))


@dataclass(frozen=True)
class PassTime(Step):
    """It goes from one thing that falls due to the next, so that each roll is made at its moment."""

    days: int  # apart from the rounds, since a saved game holds no number above a million
    rounds: int
    tended: bool = False  # the dying do not bleed
    step: Literal["pass-time"] = "pass-time"

    @classmethod
    def of(cls, rounds: int, tended: bool = False) -> "PassTime":
        return cls(*divmod(rounds, SPANS["days"]), tended)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        left, everyone = self.days * SPANS["days"] + self.rounds, turn.encounter.creatures
        due = (hook.due_in(turn, one) for hook in turn.hooks for one in everyone if one.status != "dead")
        onsets = (dose.rounds for one in everyone for dose in onset.doses(one))
        span = max(1, min([left, *onsets, *(rounds for rounds in due if rounds is not None)]))
        if span < left:
            turn.then(PassTime.of(left - span, self.tended))
        for one in everyone:
            if one.status == "dying" and not self.tended:
                points = min(span, max(1, one.hp - harm.dead_at(turn.ruleset, one)))
                wounds.wound(turn, one.id, points, "bleeding")
        pass_time(turn, span)


def rested(creature: Creature) -> Creature:
    """Without what it did in the round just past."""
    creature = replace(creature, climbed=0.0, wheeled=0.0, spent_on="")
    return replace(creature, path=(), strikes=(), spell_spent="", last_gasp=False, matched=False)


def done(turn: Turn, creature: Creature) -> Creature:
    """After its action, or its round. A declaration stands, unless it cannot be made twice."""
    once = creature.action in (CHARGE, "turn") or turn.ruleset.declared(creature).once
    return replace(
        rested(creature),
        action="attack" if once else creature.action,
        last_struck=turn.encounter.round if creature.strikes else creature.last_struck,
    )


def refreshed(turn: Turn, creature: Creature) -> Creature:
    """For a new round. Where segments run on, a spell that was spoiled stays so until its moment."""
    lost = creature.spell_spent == "lost" and initiative.is_running(turn.ruleset, turn.encounter)
    return replace(
        rested(creature), spell_spent="lost" if lost else "", beaten_earlier=harm.is_bygone(creature)
    )


def out_of_the_fight(creature: Creature) -> Creature:
    """Without what lasts for one fight."""
    return replace(
        rested(creature),
        aside=False,
        action=None,
        spell=None,
        casting=0,
        spell_due=0,
        last_struck=None,
        fought=(),
        footwork=Footwork(),
        rival=None,
        exertion=FRESH,
        detected_by=(),
        searched=None,
        stood=0,
        guard=Guard(),
        quickness=None,
        acted_at=None,
    )


def end_round(turn: Turn) -> None:
    for hook in turn.hooks:
        hook.round_ending(turn)
    encounter = turn.encounter
    running, now = initiative.is_running(turn.ruleset, encounter), encounter.order and encounter.order.slot
    turn.encounter = replace(encounter, order=None, mark=None)
    for creature in encounter.creatures:
        due = ten_segments.overrun(encounter.order, creature.id)
        going_on = _still_casting(turn, creature, due)
        waiting = running and not (now and creature.id in now.creatures)
        after = refreshed(turn, creature) if waiting else done(turn, creature)
        # To meet again after parting is a first round once more.
        near = {foe.id for foe in turn.referee.pressing(encounter, creature.id)} if creature.fought else set()
        turn.change(
            replace(
                wounds.without(after, ["surprised"]),
                casting=creature.casting + 1 if going_on else 0,
                spell_due=due if going_on else 0,
                fought=tuple(foe for foe in creature.fought if foe in near),
                hold=creature.hold and replace(creature.hold, rounds=max(1, creature.hold.rounds)),
            )
        )
    for creature in turn.encounter.creatures:
        if creature.status == "dying":
            wounds.wound(turn, creature.id, 1, "bleeding")
    pass_time(turn, 1, fighting=True)


def _still_casting(turn: Turn, creature: Creature, due: int) -> bool:
    """A spell of whole rounds, or one `due` in a later round, is carried over if its caster worked at it."""
    if creature.spell_spent:
        return False
    ruleset = turn.ruleset
    spell = ruleset.declared_spell(turn.encounter, creature)
    unfinished = bool(spell and (spell.time_rounds or due))
    return unfinished and ruleset.is_aware(creature) and not ruleset.unable(creature)


def _shake_off(turn: Turn, creature: Creature, rounds: int) -> None:
    """Temporary damage, where it passes with time and not with the fight."""
    rules = turn.ruleset.book.harm
    spans, over = divmod(creature.mending + rounds, rules.temporary_rounds)
    each = max(1, turn.ruleset.of(creature).level) if rules.temporary_per_level else 1
    points = min(spans * each, math.ceil(creature.temporary_damage))
    left = max(0.0, creature.temporary_damage - points)
    turn.change(replace(creature, temporary_damage=left, mending=over if left else 0))
    if points:
        wounds.restore(turn, creature.id, points, verb="shakes off")


def pass_time(turn: Turn, rounds: int, fighting: bool = False) -> None:
    for creature in turn.encounter.creatures:
        if (
            creature.temporary_damage
            and creature.status != "dead"
            and turn.ruleset.book.harm.temporary_rounds
        ):
            _shake_off(turn, creature, rounds)
    for creature in turn.encounter.creatures:
        mendable = creature.max_hp - creature.lasting_damage - creature.hp
        points = min(creature.sheet.regeneration * rounds, mendable)
        if points > 0 and creature.status != "dead":
            wounds.restore(turn, creature.id, points, verb="regenerates")
    for creature in [creature for creature in turn.encounter.creatures if creature.timers]:
        over = [timer for timer in creature.timers if timer.rounds <= rounds]
        left = tuple(
            replace(timer, rounds=timer.rounds - rounds) for timer in creature.timers if timer.rounds > rounds
        )
        creature = wounds.without(
            replace(creature, timers=left), (t.name for t in over if t.kind == "condition")
        )
        turn.change(
            replace(creature, light=0.0) if any(timer.kind == "light" for timer in over) else creature
        )
        for timer in over:
            if timer.kind == "effect":
                turn.say(f"{creature.name} still suffers {timer.name}.")
                unleash(turn, turn.ruleset.effect(turn.encounter, timer.name), [Caught(creature.id)])
            elif timer.kind == "onset":
                if creature.status != "dead":
                    turn.warn(f"{creature.name} feels {timer.name}.")
                    poison = harm.at_work(turn.ruleset.effect(turn.encounter, timer.name), timer.saved)
                    unleash(turn, poison, [Caught(creature.id)])
            elif timer.kind == "light":
                turn.warn(f"{creature.name}'s {timer.name} burns out.")
            else:
                turn.say(f"{creature.name} is no longer {timer.name}.")
    for hook in turn.hooks:
        hook.time_passed(turn, rounds, fighting)
