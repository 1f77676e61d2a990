"""A poison that waits: the time to its onset, and what slows or stops it."""

from mapapp.model.creatures.creature import Creature, Timer
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.limits import LONGEST_ROUNDS
from mapapp.model.magic.amounts import dice_at
from mapapp.model.records import replace
from mapapp.play.creatures import wounds
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures.harm import POISONED


def doses(creature: Creature) -> list[Timer]:
    return [timer for timer in creature.timers if timer.kind == "onset"]


class RollOnset(Step, tag="roll-onset"):
    effect: Effect
    victim: int
    saved: bool = False
    involves = ("victim",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        prompt = f"How long until {self.effect.name} takes hold of {encounter[self.victim].name}?"
        return rolling(prompt, dice_at(self.effect.onset or "1", 1))

    def resolve(self, context: Context, roll: Roll) -> None:
        victim, name = context.encounter[self.victim], self.effect.name
        dice = dice_at(self.effect.onset or "1", 1)
        rounds = min(max(1, (roll.shown + dice.plus) * self.effect.onset_unit), LONGEST_ROUNDS)
        dose = Timer("onset", name, wounds.lasting(context.encounter, rounds), self.saved)
        context.change(replace(victim, timers=(*victim.timers, dose)))
        details = [source(dice, roll)] if dice.count else []
        weakened = ", weakened," if self.saved else ""
        context.say(f"{victim.name} will feel {name}{weakened} in {duration(rounds)}.", *details)


def treat(context: Context, key: int, remedy: Effect, level: int) -> None:
    delay = min(remedy.slows_per_level * level, LONGEST_ROUNDS)
    slowed = [hook.slows_poison(context, key, delay) for hook in context.hooks if delay]
    patient = context.encounter[key]
    if delay and not any(slowed) and not doses(patient):
        context.warn(f"The poison in {patient.name} has no onset for {remedy.name} to put off.")
    for dose in doses(patient):
        patient = context.encounter[key]
        timers = list(patient.timers)
        timers.remove(dose)
        if POISONED in remedy.cures:
            context.say(f"{patient.name} is rid of {dose.name}.")
        elif remedy.slows_per_level:
            rounds = min(dose.rounds + delay, LONGEST_ROUNDS)
            timers.append(replace(dose, rounds=rounds))
            context.say(f"{patient.name} will not feel {dose.name} for {duration(rounds)}.")
        else:
            return
        context.change(replace(patient, timers=tuple(timers)))
