"""What each round takes out of a creature."""

from collections.abc import Iterator
from typing import ClassVar

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.creatures.guard import Fatigue
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import agreeing
from mapapp.model.records import Record, part_replacer, replace
from mapapp.play.combat.attacking import Attack, AttackHooks
from mapapp.play.creatures import wounds
from mapapp.play.creatures.allowances import progress
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.play.subsystems.defense.fatigue_recovery import CatchBreath, at_level, is_tired, update_conditions
from mapapp.rules.ruling import Ruling
from mapapp.rules.subsystems.defense import fatigue
from mapapp.rules.subsystems.defense.parries import defenses_left

_replace_fatigue = part_replacer(Creature, "fatigue", Fatigue)


class FatiguePoints(AttackHooks):
    def attack_begun(self, context: Context, attack: Attack, ruling: Ruling) -> None:
        if context.encounter.order and ruling.mode != "tap":
            attacker, target = context.encounter[attack.attacker], context.encounter[attack.target]
            # To meet a blow with a dodge, parry or block that was declared is to fight.
            declared = target.this_fight.guard.kept and not context.ruleset.unable(target)
            fought = target.fatigue.fought or bool(declared and defenses_left(context.ruleset, target))
            met = _replace_fatigue(target, harried=True, fought=fought)
            context.change(_replace_fatigue(attacker, fought=True), met)

    def round_ending(self, context: Context) -> None:
        encounter, ruleset = context.encounter, context.ruleset
        recoveries = []
        for one in filter(is_tired, _pay_for_round(context)):
            harried = not one.down and bool(
                one.fatigue.harried or context.referee.pressing(encounter, one.id)
            )
            recoveries.append(CatchBreath(one.id, resting=fatigue.rests(ruleset, one), harried=harried))
        context.then(*recoveries)

    def time_passed(self, context: Context, rounds: int, fighting: bool) -> None:
        for one in _living(context.encounter):
            update_conditions(context, one.id)
        if not fighting:
            tired = filter(is_tired, _living(context.encounter))
            context.then(*(CatchBreath(one.id, rounds) for one in tired))

    def fight_ending(self, context: Context) -> None:
        if context.encounter.order:
            _pay_for_round(context)
            for one in _living(context.encounter):
                update_conditions(context, one.id)
        if tired := [one for one in _living(context.encounter) if one.side == PARTY and is_tired(one)]:
            context.say(f"{roll_call(tired)} will stay tired until time is allowed to pass.")

    def switched_off(self, context: Context) -> None:
        rested = (wounds.without(one, fatigue.CONDITIONS) for one in context.encounter.creatures)
        context.change(*(replace(one, fatigue=Fatigue()) for one in rested))

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        ruleset = referee.ruleset
        if _tires(creature):
            left = str(fatigue.points(ruleset, creature)).replace("-", "−")
            yield f"{left} of {fatigue.most_points(ruleset, creature)} fatigue left"
            if fatigue.burden(ruleset, creature):
                yield f"{fatigue.encumbrance(ruleset, creature)} encumbrance"


def _tires(creature: Creature) -> bool:
    return creature.status != "dead" and creature.sheet.undead is None


def _living(encounter: Encounter) -> list[Creature]:
    return [one for one in encounter.creatures if _tires(one)]


def _pay_for_round(context: Context) -> list[Creature]:
    """Takes the round's cost from everyone, in one entry of the log. Gives those whom it cost nothing."""
    encounter, ruleset = context.encounter, context.ruleset
    hot = bool(ruleset.settings(encounter.options).get("hot_weather"))
    idle, changed, news = [], [], []
    sums: dict[str, list[Creature]] = {}
    for one in _living(encounter):
        walked = one.this_round.path and one.mount is None
        moved = progress(context.referee, encounter, one).used_ft if walked else 0.0
        if not (parts := fatigue.round_cost(ruleset, one, moved, hot)):
            idle.append(one)
            if one.fatigue.harried:
                changed.append(_replace_fatigue(one, harried=False))
            continue
        cost, most = sum(value for value, _ in parts), fatigue.most_points(ruleset, one)
        level, lost = fatigue.level(one), max(0, one.fatigue.lost + cost)
        while lost >= most and level < len(fatigue.LEVELS) - 1:
            level, lost = level + 1, lost - most
        changed.append(replace(at_level(one, level), fatigue=Fatigue(lost)))
        if level != fatigue.level(one):
            news.append((level, one))
        why = ", ".join(f"{value} {reason}" for value, reason in parts)
        sums.setdefault(f"{cost} lost ({why}), {most - lost} of {most} left", []).append(one)
    context.change(*changed)
    if sums:
        everyone = roll_call(one for band in sums.values() for one in band)
        details = (f"{roll_call(band)}: {line}" for line, band in sums.items())
        context.say(f"The round tires {everyone}.", *details)
    for level, name in enumerate(fatigue.LEVELS):
        if band := [one for reached, one in news if reached == level]:
            context.warn(f"{roll_call(band)} {agreeing(len(band), 'is', 'are')} {name}.")
    return idle


class SetFatigue(Record):
    creatures: tuple[int, ...]
    level: int
    points: int | None = None  # all of them, if left out
    label: ClassVar[str] = "fatigue"

    def apply(self, context: Context) -> None:
        context.ruleset.require(fatigue.NAME)
        for one in (context.encounter[key] for key in self.creatures):
            most = fatigue.most_points(context.ruleset, one)
            left = most if self.points is None else min(most, self.points)
            if left < 1 and self.level < len(fatigue.LEVELS) - 1:
                raise InputError(f"points: only the {fatigue.LEVELS[-1]} can have fewer than 1")
            context.change(replace(at_level(one, self.level), fatigue=Fatigue(most - left)))
            level = fatigue.LEVELS[self.level]
            context.say(f"The DM makes {one.name} {level}, with {left} of {most} points.")
            update_conditions(context, one.id)
