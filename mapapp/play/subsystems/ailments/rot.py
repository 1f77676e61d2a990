"""A rotting disease: days of symptoms, and then ability points until it is cured or kills."""

from collections.abc import Iterator

from mapapp.model.creatures.ailments import Points, Rot
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.play.combat.hits import AfterHit, HitHooks, Landed
from mapapp.play.creatures import wounds
from mapapp.play.effects.blows import Blow, EffectHooks
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.ailments.ability_loss import (
    DAY,
    LONGEST,
    AbilityLoss,
    in_words,
    left_with,
    set_ailments,
    start_recovery,
)
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.subsystems.ailments.ability_loss import ABILITIES, scores

_DISEASE, _ROTTING = "rotting disease", "rotting"


class Rotting(AbilityLoss, HitHooks, EffectHooks):
    cause = "rot"

    def hit_landing(self, context: Context, hit: Landed) -> None:
        ruling, carriers = hit.ruling, context.ruleset.book.tables["rot_carriers"]
        carrier = carriers.whole((ruling.attacker.sheet.undead or "").lower(), "carries")
        touches = ruling.arm.natural and ruling.wounds and not hit.spell and not ruling.harmless
        already = _DISEASE in ruling.arm.effects or _ROTTING in ruling.target.conditions
        if carrier and touches and not already:
            context.then(AfterHit(ruling.target.id, (_DISEASE,), 1))

    def takes_over(self, context: Context, blow: Blow) -> bool:
        _notice_cure(context, context.encounter[blow.victim])
        return False

    def due_in(self, context: Context, creature: Creature) -> int | None:
        rot = _rot_of(context.ruleset, creature)
        if rot is None:
            return 1 if creature.ailments.rot else None
        paces = zip(scores(context.ruleset, creature), rot.lost, _paces(context.ruleset), strict=True)
        days = min((score + lost) * pace for score, lost, pace in paces)
        rounds = (rot.grace_days + days) * DAY - rot.elapsed
        return max(rounds, DAY - rot.elapsed % DAY)

    def run(self, context: Context, patient: Creature, rounds: int) -> None:
        if (before := _rot_of(context.ruleset, patient)) is None:
            _notice_cure(context, patient)
            return
        elapsed = min(LONGEST, before.elapsed + rounds)
        days = max(0, elapsed // DAY - before.grace_days)
        strength, dexterity, health = (days // pace for pace in _paces(context.ruleset))
        rot = replace(before, elapsed=elapsed, lost=(strength, dexterity, health))
        set_ailments(context, patient.id, rot=rot)
        left = zip(scores(context.ruleset, context.encounter[patient.id]), rot.lost, strict=True)
        if elapsed == LONGEST or any(lost and score <= 0 for score, lost in left):
            # The rot ends with death, so a creature that is raised is free of it.
            set_ailments(context, patient.id, rot=None)
            context.change(wounds.without(context.encounter[patient.id], [_ROTTING]))
            wounds.slay(context, patient.id, f"dies of the rot, on day {elapsed // DAY}")
        elif rot.lost != before.lost:
            weakened = left_with(context, patient.id, rot.lost)
            context.warn(f"Day {elapsed // DAY} of the rot leaves {patient.name} with {weakened}.")
        elif (symptom := _symptom(context.ruleset, rot)) != _symptom(context.ruleset, before):
            context.say(f"Day {elapsed // DAY} of the rot: {patient.name} has {symptom}.")

    def afflictions(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        if (rot := _rot_of(referee.ruleset, creature)) and creature.status != "dead":
            yield in_words(rot.lost) or f"{rot.elapsed // DAY} of {rot.grace_days} days of symptoms"
        yield from super().standing(referee, encounter, creature)


def _rot_of(ruleset: Ruleset, patient: Creature) -> Rot | None:
    """The rotting condition is enough to start the disease, however the patient came by it."""
    if _ROTTING not in patient.conditions:
        return None
    return patient.ailments.rot or Rot(ruleset.sheet(patient).constitution)


def _notice_cure(context: Context, patient: Creature) -> None:
    if (rot := patient.ailments.rot) and _ROTTING not in patient.conditions:
        every = context.ruleset.book.tables["rot_course"].whole("a point comes back", "days") * DAY
        set_ailments(context, patient.id, rot=None)
        start_recovery(context, patient.id, "rot", rot.lost, max(rot.lost), every)


def _paces(ruleset: Ruleset) -> Points:
    """Gives the days that each ability takes to lose a point."""
    table = ruleset.book.tables["rot_course"]
    strength, dexterity, health = (max(1, table.whole(name, "days")) for name in ABILITIES)
    return strength, dexterity, health


def _symptom(ruleset: Ruleset, rot: Rot) -> object:
    days = rot.elapsed // DAY
    return days and ruleset.book.tables["rot_symptoms"].entry(100 * days / max(1, rot.grace_days), "symptom")
