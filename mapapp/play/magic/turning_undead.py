"""Turning undead: one roll for all that the priest can see, then the number affected."""

import math
from itertools import accumulate
from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_fight, replace_in_round
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.names import listed
from mapapp.model.records import replace
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, feet
from mapapp.play.creatures import wounds
from mapapp.play.creatures.allowances import out_of_turn
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Rolled
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import YES, Question, Roll, rolling, source, yes_or_no
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.combat import turning_undead
from mapapp.rules.combat.turning_undead import Chance
from mapapp.rules.creatures.readiness import hindrance
from mapapp.rules.ruleset.ruleset import Ruleset


def chances(referee: Referee, encounter: Encounter, priest: Creature) -> list[tuple[Creature, Chance]]:
    """The foes in sight that turning touches, those of the fewest Hit Dice first."""
    survey, ruleset = referee.survey(encounter), referee.ruleset
    standing = (one for one in encounter.creatures if one.is_foe_of(priest) and not (one.down or one.hidden))
    foes = (one for one in standing if "turned" not in one.conditions)
    found = [(foe, chance) for foe in foes if (chance := turning_undead.chance(ruleset, priest, foe))]
    views = survey.situations(survey.figures[priest.id], [survey.figures[foe.id] for foe, _ in found])
    rows = list(ruleset.book.tables["turning"].rows)

    def rank(pair: tuple[Creature, Chance]) -> tuple[tuple[float, int], int, float]:
        foe, chance = pair
        return ruleset.of(foe).hit_dice, rows.index(chance.row), views[foe.id].missile_ft

    return sorted((pair for pair in found if views[pair[0].id].cover < 1), key=rank)


class TurnUndead(Step, tag="turn-undead"):
    priest: int
    given: Roll | None = None
    count: Roll | None = None
    label: ClassVar[str] = "turning"
    involves = ("priest",)

    def apply(self, context: Context) -> None:
        priest = context.encounter[self.priest]
        turning_undead.turning_level(context.ruleset, priest)
        hindered = hindrance(context.ruleset, context.encounter, priest, "turning")
        if context.refuses(priest.name, "turn undead", hindered):
            return
        if not chances(context.referee, context.encounter, priest):
            context.warn(f"{priest.name} sees nothing to turn.")
        elif priest.this_fight.has_turned and not context.insisting:
            context.then(TurnAgain(self))
        else:
            self.begin(context)

    def begin(self, context: Context) -> None:
        priest = context.encounter[self.priest]
        faults = [
            out_of_turn(context.encounter, priest, "spell"),
            "a second time in this fight" if priest.this_fight.has_turned else None,
        ]
        if any(faults):
            context.warn(f"{priest.name} turns undead {listed(filter(None, faults))}; the DM allows it.")
        context.change(replace_in_round(replace_in_fight(priest, has_turned=True), spent_on="turning"))
        for hook in context.hooks:
            hook.turning_begun(context, priest.id)
        context.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        """No die is needed where the table has no number for any of them."""
        priest = encounter[self.priest]
        rows = {chance.row: chance for _, chance in chances(referee, encounter, priest)}
        if not any(chance.needs for chance in rows.values()):
            return None
        odds = "; ".join(f"{row} {chance}" for row, chance in rows.items())
        dice = parse_dice(referee.ruleset.book.turning.die)
        return Question(f"{priest.name} turns: {odds}", dice, who=priest.id)

    def resolve(self, context: Context, roll: Roll) -> None:
        priest = context.encounter[self.priest]
        found = chances(context.referee, context.encounter, priest)
        beaten = tuple(foe.id for foe, one in found if one.needs is not None and roll.shown >= one.needs)
        rows = {chance.row: chance for _, chance in found}
        if roll.shown:
            context.cues.append(Rolled(priest.id, "turning", roll.shown))
        verb = "tries to command" if priest.sheet.evil else "turns"
        outcome = "" if beaten else " Nothing gives way."
        die = f", rolling {roll.shown}" if roll.shown else ""
        details = (f"{row}: {chance}" for row, chance in rows.items())
        context.say(f"{priest.name} {verb} undead{die}.{outcome}", *details)
        if beaten:
            context.then(CountTurned(self.priest, beaten, False, self.count))


class TurnAgain(Step, tag="turn-again"):
    """Asks the DM to allow a second attempt. It does so before any die, which the table would see."""

    turning: TurnUndead
    involves = ("turning.priest",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        prompt = f"{encounter[self.turning.priest].name} has had this fight's one attempt at turning"
        return yes_or_no(prompt, "Allow another", "Do not", False)

    def resolve(self, context: Context, roll: Roll) -> None:
        if roll.shown == YES.shown:
            self.turning.begin(context)
        else:
            name = context.encounter[self.turning.priest].name
            context.warn(f"{name} cannot turn undead: a priest has one attempt in a fight.")


class CountTurned(Step, tag="count-turned"):
    priest: int
    beaten: tuple[int, ...]
    extra: bool = False  # the further roll for kinds that the priest far outmatches
    given: Roll | None = None
    involves = ("priest", "beaten")

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        rules = referee.ruleset.book.turning
        prompt = "How many more are affected?" if self.extra else "How many are affected?"
        return rolling(prompt, parse_dice(rules.extra if self.extra else rules.count), self.priest)

    def resolve(self, context: Context, roll: Roll) -> None:
        ruleset, priest, rules = context.ruleset, context.encounter[self.priest], context.ruleset.book.turning
        dice = parse_dice(rules.extra if self.extra else rules.count)
        count = max(0, roll.shown + dice.plus)
        if priest.sheet.evil:
            count = min(count, rules.most_commanded)
        more_of, measure = "more " if self.extra else "", "Hit Dice " if rules.counts_hit_dice else ""
        context.say(f"Up to {count} {more_of}{measure}are affected.", source(dice, roll))
        beaten = context.encounter.each(self.beaten)
        found = [(foe, turning_undead.chance(ruleset, priest, foe)) for foe in beaten]
        if rules.counts_hit_dice:  # one of them is affected in any case
            totals = accumulate(max(1, ruleset.of(foe).hit_dice[0]) for foe, _ in found)
            count = max(1, sum(total <= count for total in totals))
        for_a_time = []
        for foe, chance in found[:count]:
            if priest.sheet.evil and foe.sheet.undead is not None:
                context.change(replace(foe, side=priest.side))
                wounds.impose(context, foe.id, ["commanded"], None)
                verb = "becomes the servant of" if chance and chance.destroys else "obeys"
                context.say(f"{foe.name} {verb} {priest.name}.")
            elif chance and chance.destroys and not self.extra:
                wounds.slay(context, foe.id, "is destroyed")
            elif rules.rounds:
                for_a_time.append(foe.id)
            else:
                context.say(f"{foe.name} is turned.", *_conduct(context.ruleset, priest, foe))
                wounds.impose(context, foe.id, ["turned"], None)
                context.change(replace(context.encounter[foe.id], turned_by=priest.id))
        if for_a_time:
            context.then(TimeTurning(self.priest, tuple(for_a_time)))
        more = tuple(foe.id for foe, chance in found[count:] if chance and chance.extra)
        if more and not self.extra and not priest.sheet.evil:
            context.then(CountTurned(self.priest, more, True))


def _conduct(ruleset: Ruleset, priest: Creature, foe: Creature) -> list[str]:
    if not turning_undead.tells_bound_apart(ruleset):
        return []
    if turning_undead.is_bound(ruleset, foe):
        return [f"it is bound, so it falls back and lets {priest.name} and friends pass"]
    return [
        f"it is free-willed, so it flees out of sight, or circles {feet(ruleset.book.turning.ring_ft)} off"
    ]


class TimeTurning(Step, tag="time-turning"):
    """Rolls how long the turned keep away, under rules by which that does not depend on the priest."""

    priest: int
    turned: tuple[int, ...]
    involves = ("turned",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        dice = parse_dice(referee.ruleset.book.turning.rounds or "1")
        return rolling("For how many rounds?", dice, self.priest)

    def resolve(self, context: Context, roll: Roll) -> None:
        dice = parse_dice(context.ruleset.book.turning.rounds or "1")
        rounds, names = max(1, roll.shown + dice.plus), roll_call(context.encounter.each(self.turned))
        context.say(f"Turned for {duration(rounds)}: {names}.", source(dice, roll))
        for key in self.turned:
            wounds.impose(context, key, ["turned"], rounds)


def within_ring(referee: Referee, priest: Creature, undead: Creature) -> bool:
    gap = math.dist(priest.at, undead.at) - (SPACE_FT[undead.sheet.size] - CELL_FT) / 2
    return gap < referee.ruleset.book.turning.ring_ft - HAIR


def keep_the_ring(context: Context, before: Encounter, moved: set[int]) -> None:
    """A priest who closes on the free-willed breaks their turning. The bound let the priest pass."""
    for undead in [one for one in context.encounter.creatures if one.turned_by is not None and not one.down]:
        priest = context.encounter.find(undead.turned_by)
        if priest is None or turning_undead.is_bound(context.ruleset, undead):
            continue
        gap_before = math.dist(before[priest.id].at, before[undead.id].at)
        closer = math.dist(priest.at, undead.at) < gap_before - HAIR
        if closer and within_ring(context.referee, priest, undead) and undead.id not in moved:
            context.change(wounds.without(undead, ["turned"]))
            context.warn(f"{priest.name} presses too close, and the turning of {undead.name} is broken.")
