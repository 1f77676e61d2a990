"""Poison that waits for its onset, takes ability points round by round, and only then has its full effect."""

from collections.abc import Iterator

from mapapp.model.creatures.ailments import Poison, PoisonKind
from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import Dice
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.play.creatures import wounds
from mapapp.play.effects.blows import Blow, EffectHooks
from mapapp.play.engine.context import Context
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.ailments.ability_loss import (
    HOUR,
    LONGEST,
    AbilityLoss,
    in_words,
    left_with,
    set_ailments,
    start_recovery,
)
from mapapp.play.subsystems.steps import PatientStep
from mapapp.rules.creatures.harm import POISONED
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.subsystems.ailments.ability_loss import points_in, scores
from mapapp.rules.subsystems.lookups import dice_in

_FULL_EFFECT = {"deadly": "dead", "paralytic": "paralyzed", "debilitative": "disabled"}


class GradualPoison(AbilityLoss, EffectHooks):
    cause = "poison"

    def draws_out(self, ruleset: Ruleset, effect: Effect) -> bool:
        instant = ruleset.book.tables["poison_onset"].whole(effect.name, "instant")
        return _kind(ruleset, effect) is not None and not instant

    def takes_over(self, context: Context, blow: Blow) -> bool:
        _notice_cure(context, context.encounter[blow.victim])
        ruleset, victim, effect = context.ruleset, context.encounter[blow.victim], blow.effect
        kind, listed = _kind(ruleset, effect), ruleset.book.tables["poison_onset"]
        if kind is None or victim.status == "dead" or not self.draws_out(ruleset, effect):
            return False
        if any(one.kind == kind for one in victim.ailments.poisons):
            context.say(f"{victim.name} is poisoned already, and the first dose runs its course.")
            return True
        health, dice = ruleset.sheet(victim).constitution, blow.level if "natural" in effect.tags else 0
        usual = max(0, health - dice)
        own = listed.whole(effect.name, "onset")
        onset, course = min(own, LONGEST) if own > 0 else usual, max(1, usual)
        working = _left(ruleset, victim, Poison(effect.name, kind, 0, course))
        context.say(
            f"{victim.name} is poisoned: it takes hold {f'in {duration(onset)}' if onset else 'at once'}, "
            f"and leaves {victim.name} {_FULL_EFFECT[kind]} after {duration(working)} more.",
            f"Constitution {health}{f', less {dice} for the Hit Dice of the poisoner' if dice else ''}",
        )
        wounds.impose(context, victim.id, [POISONED], None)
        poison = Poison(effect.name, kind, wounds.lasting(context.encounter, onset), course)
        set_ailments(context, victim.id, poisons=(*victim.ailments.poisons, poison))
        return True

    def slows_poison(self, context: Context, patient: int, rounds: int) -> bool:
        _notice_cure(context, context.encounter[patient])
        victim = context.encounter[patient]
        slowed = [replace(one, stayed=min(one.stayed + rounds, LONGEST)) for one in victim.ailments.poisons]
        set_ailments(context, patient, poisons=tuple(slowed))
        for one in slowed:
            left = f"{_FULL_EFFECT[one.kind]} in {duration(max(1, _left(context.ruleset, victim, one)))}"
            context.say(f"The {one.name} in {victim.name} is stayed for {duration(one.stayed)}.", left)
        return bool(slowed)

    def due_in(self, context: Context, creature: Creature) -> int | None:
        if creature.ailments.poisons and POISONED not in creature.conditions:
            return 1
        return min((_left(context.ruleset, creature, one) for one in creature.ailments.poisons), default=None)

    def run(self, context: Context, patient: Creature, rounds: int) -> None:
        _notice_cure(context, patient)
        for before in context.encounter[patient.id].ailments.poisons:
            idle = min(before.stayed, rounds)
            now, elapsed = context.encounter[patient.id], before.elapsed + rounds - idle
            if now.status == "dead":
                return
            working = max(0, min(before.course, elapsed - before.onset))
            lost = points_in(context.ruleset.book.tables["poison_course"], before.kind, working)
            poison = replace(before, elapsed=elapsed, lost=lost, stayed=before.stayed - idle)
            poisons = tuple(poison if one == before else one for one in now.ailments.poisons)
            set_ailments(context, now.id, poisons=poisons)
            if _left(context.ruleset, context.encounter[now.id], poison) <= 0:
                _stop(context, now.id, poison, True)
                if poison.kind == "deadly":
                    wounds.slay(context, now.id, f"dies of {poison.name}")
            elif any(lost) and not any(before.lost):
                weakened = left_with(context, now.id, lost)
                context.warn(f"The {poison.name} is at work on {now.name}: {weakened}.")

    def time_passed(self, context: Context, rounds: int, fighting: bool) -> None:
        for body in context.encounter.creatures:
            if body.status == "dead" and body.ailments.poisons:  # it has died of something else
                set_ailments(context, body.id, poisons=())
                context.change(wounds.without(context.encounter[body.id], [POISONED]))
        super().time_passed(context, rounds, fighting)

    def afflictions(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        live = creature.status != "dead" and POISONED in creature.conditions
        for one in creature.ailments.poisons if live else ():
            now = in_words(one.lost) or f"onset in {duration(max(1, one.onset - one.elapsed) + one.stayed)}"
            if one.stayed and any(one.lost):
                now += f", stayed for {duration(one.stayed)}"
            left = max(1, _left(referee.ruleset, creature, one))
            yield f"{now}, {_FULL_EFFECT[one.kind]} in {duration(left)}"
        yield from super().standing(referee, encounter, creature)


def _kind(ruleset: Ruleset, effect: Effect) -> PoisonKind | None:
    if "poison" not in effect.type.split():
        return None
    if effect.kills:
        return "deadly"
    if "paralyzed" in effect.conditions:
        return "paralytic"
    return "debilitative" if any(ruleset.book.conditions[one].weakened for one in effect.conditions) else None


def _left(ruleset: Ruleset, victim: Creature, poison: Poison) -> int:
    """Counts the rounds to the poison's full effect, which comes early if an ability loses its last point."""
    rates = points_in(ruleset.book.tables["poison_course"], poison.kind)
    least = 0 if any(poison.lost) else 1
    losing = zip(scores(ruleset, victim), rates, strict=True)
    spans = (max(least, -(-score // rate)) for score, rate in losing if rate)
    waiting = max(0, poison.onset - poison.elapsed)
    return poison.stayed + min([poison.left, *(waiting + span for span in spans)])


def _stop(context: Context, key: int, poison: Poison, full: bool) -> None:
    set_ailments(
        context, key, poisons=tuple(one for one in context.encounter[key].ailments.poisons if one != poison)
    )
    if full or any(poison.lost):
        context.then(PoisonPasses(key, poison, full))


def _notice_cure(context: Context, patient: Creature) -> None:
    for poison in patient.ailments.poisons if POISONED not in patient.conditions else ():
        _stop(context, patient.id, poison, False)


def _poisoned_for(context: Context, key: int, rounds: int) -> None:
    """Sets an end to the condition, which has had none while the poison was at work."""
    patient = context.encounter[key]
    if wounds.rounds_left(patient, POISONED) is None:
        context.change(wounds.without(patient, [POISONED]))
    wounds.impose(context, key, [POISONED], rounds)


class PoisonPasses(PatientStep, tag="poison-passes"):
    """Rolls the hours in which the points come back. A full effect, or poison in a body, lasts as long."""

    poison: Poison
    full: bool

    def lapsed(self, patient: Creature) -> bool:
        return patient.status == "dead" and not (self.full and self.poison.kind == "deadly")

    def question(self, referee: Referee, patient: Creature) -> Question | None:
        who = None if patient.status == "dead" else patient.id
        prompt = f"Hours until the {self.poison.name} leaves {patient.name}"
        return rolling(prompt, self._dice(referee.ruleset), who)

    def settle(self, context: Context, patient: Creature, roll: Roll) -> None:
        dice, poison = self._dice(context.ruleset), self.poison
        hours = max(1, min(roll.shown + dice.plus, LONGEST // HOUR))
        time, rolled = duration(hours * HOUR), source(dice, roll)
        if patient.status == "dead":
            context.say(f"The poison stays in {patient.name}'s body for {time}.", rolled)
            _poisoned_for(context, patient.id, hours * HOUR)
            return
        start_recovery(context, patient.id, "poison", poison.lost, hours, HOUR)
        lost = in_words(poison.lost)
        if not self.full or poison.kind == "deadly":
            context.say(f"{patient.name} gets back what the poison took over {time}.", lost, rolled)
            return
        state = _FULL_EFFECT[poison.kind]
        news = f"{patient.name} is {state} by the {poison.name} for {time}."
        context.say(news, f"{lost}, back hour by hour", rolled)
        wounds.impose(context, patient.id, [state], hours * HOUR)
        # While another poison is at work, the creature stays poisoned until that poison ends.
        if not patient.ailments.poisons:
            _poisoned_for(context, patient.id, hours * HOUR)

    def _dice(self, ruleset: Ruleset) -> Dice:
        return dice_in(ruleset, "poison_course", self.poison.kind, "hours")
