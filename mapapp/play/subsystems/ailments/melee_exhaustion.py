"""Counting rounds of melee, and the rolls that are due when they reach a limit."""

from collections.abc import Iterator

from mapapp.model.creatures.ailments import FRESH, Exertion
from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.encounter import Encounter
from mapapp.play.creatures.abilities import check_score
from mapapp.play.engine.context import Context
from mapapp.play.engine.durations import duration
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.questions import D20, Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.ailments.patients import PatientStep
from mapapp.play.subsystems.ailments.shock import SystemShock
from mapapp.rules.subsystems.ailments.exhaustion import COLLAPSE

_WARNING_ROUNDS = 3


class MeleeExhaustion(Hooks):
    def round_ending(self, context: Context) -> None:
        due = []
        for one in context.encounter.creatures:
            limit = one.this_fight.exertion.limit
            engaged = one.this_fight.fought and (
                one.this_round.strikes or context.referee.pressing(context.encounter, one.id)
            )
            fighting = engaged and not one.sheet.undead and not context.ruleset.unable(one)
            exertion = (
                Exertion(one.this_fight.exertion.rounds + 1, limit)
                if fighting or limit is not None
                else FRESH
            )
            if exertion != one.this_fight.exertion and one.status != "dead":
                context.change(replace_in_fight(one, exertion=exertion))
                if limit is None and exertion.rounds >= context.ruleset.sheet(one).constitution:
                    due.append(CheckStamina(one.id))
                elif exertion.penalty == 1 and not one.down:
                    context.say(f"{one.name} begins to tire.")
        context.then(*due)

    def due_in(self, context: Context, creature: Creature) -> int | None:
        return None if creature.this_fight.exertion.limit is None else 1

    def time_passed(self, context: Context, rounds: int, fighting: bool) -> None:
        if not fighting:
            self.fight_ending(context)

    def fight_ending(self, context: Context) -> None:
        worked = [one for one in context.encounter.creatures if one.this_fight.exertion != FRESH]
        context.change(*(replace_in_fight(one, exertion=FRESH) for one in worked))
        spent = (one for one in worked if one.this_fight.exertion.limit is not None and one.status == "ok")
        context.then(*(SystemShock(one.id, "exhaustion", COLLAPSE, fatal=True) for one in spent))

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        exertion, health = creature.this_fight.exertion, referee.ruleset.sheet(creature).constitution
        if creature.down:
            return
        if exertion.penalty:
            yield f"exhausted −{exertion.penalty}"
        elif exertion.limit is not None:
            yield f"tires in {duration(exertion.limit - exertion.rounds)}"
        elif exertion.rounds and exertion.rounds >= health - _WARNING_ROUNDS:
            yield f"in melee for {exertion.rounds} of {health} rounds"


class CheckStamina(PatientStep, tag="check-stamina"):
    """The margin of a Constitution check is the rounds that are left before the penalties."""

    def lapsed(self, patient: Creature) -> bool:
        return (
            super().lapsed(patient)
            or patient.this_fight.exertion.limit is not None
            or not patient.this_fight.exertion.rounds
        )

    def question(self, referee: Referee, patient: Creature) -> Question:
        score = check_score(referee.ruleset, patient, "constitution")
        return Question(
            f"{patient.name} checks Constitution against exhaustion: {score} or less", D20, who=patient.id
        )

    def settle(self, context: Context, patient: Creature, roll: Roll) -> None:
        score, rounds = (
            check_score(context.ruleset, patient, "constitution"),
            patient.this_fight.exertion.rounds,
        )
        margin = max(0, score - roll.shown)
        context.change(replace_in_fight(patient, exertion=Exertion(rounds, rounds + margin)))
        outcome = f"can go on for {duration(margin)}" if margin else "begins to tire"
        context.say(
            f"After {duration(rounds)} of melee {patient.name} {outcome}: "
            f"{roll.shown} against Constitution {score}.",
            "then −1 to hit, damage, Armor Class and ability checks, and 1 more each round",
            source("d20", roll),
        )
