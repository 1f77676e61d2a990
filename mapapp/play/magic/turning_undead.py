"""Turning undead: one roll for all that the priest can see, then the number affected."""

import math
from itertools import accumulate
from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_fight, replace_in_round
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.names import listed
from mapapp.model.records import replace
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT
from mapapp.play.creatures import wounds
from mapapp.play.creatures.allowances import out_of_turn, second_action
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Rolled
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import YES, Question, Roll, rolling, source, yes_or_no
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.combat import turning_undead
from mapapp.rules.combat.turning_undead import Chance


def chances(referee: Referee, encounter: Encounter, priest: Creature) -> list[tuple[Creature, Chance]]:
    """The foes in sight that turning touches, those of the fewest Hit Dice first."""
    survey, ruleset = referee.survey(encounter), referee.ruleset
    foes = (
        c
        for c in encounter.creatures
        if c.is_foe_of(priest) and not (c.down or c.hidden or "turned" in c.conditions)
    )
    found = [(foe, chance) for foe in foes if (chance := turning_undead.chance(ruleset, priest, foe))]
    views = survey.situations(survey.figures[priest.id], [survey.figures[foe.id] for foe, _ in found])
    rows = list(ruleset.book.tables["turning"].rows)
    return sorted(
        (pair for pair in found if views[pair[0].id].cover < 1),
        key=lambda pair: (
            ruleset.of(pair[0]).hit_dice,
            rows.index(pair[1].row),
            views[pair[0].id].missile_ft,
        ),
    )


class TurnUndead(Step, tag="turn-undead"):
    priest: int
    given: Roll | None = None
    count: Roll | None = None
    label: ClassVar[str] = "turning"

    def apply(self, context: Context) -> None:
        priest = context.encounter[self.priest]
        turning_undead.turning_level(context.ruleset, priest)
        if not chances(context.referee, context.encounter, priest):
            context.warn(f"{priest.name} sees nothing to turn.")
        elif priest.this_fight.has_turned:
            context.then(TurnAgain(self))
        else:
            self.begin(context)

    def begin(self, context: Context) -> None:
        priest = context.encounter[self.priest]
        unable = context.ruleset.unable(priest)
        faults = [
            out_of_turn(context.encounter, priest, "spell"),
            priest.this_fight.has_turned and "a second time in this fight",
            second_action(context.ruleset, context.encounter, priest, "turning"),
            unable and f"while {unable}",
        ]
        if any(faults):
            context.warn(
                f"{priest.name} turns undead {listed(fault for fault in faults if fault)}; the DM allows it."
            )
        context.change(replace_in_round(replace_in_fight(priest, has_turned=True), spent_on="turning"))
        for hook in context.hooks:
            hook.turning_begun(context, priest.id)
        context.then(self)

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.priest,)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        """No die is needed where the table has no number for any of them."""
        priest = encounter[self.priest]
        rows = {chance.row: chance for _, chance in chances(referee, encounter, priest)}
        if not any(chance.needs for chance in rows.values()):
            return None
        odds = "; ".join(f"{row} {chance}" for row, chance in rows.items())
        return Question(
            f"{priest.name} turns: {odds}", parse_dice(referee.ruleset.book.turning.die), who=priest.id
        )

    def resolve(self, context: Context, roll: Roll) -> None:
        priest = context.encounter[self.priest]
        found = chances(context.referee, context.encounter, priest)
        beaten = tuple(
            foe.id for foe, chance in found if chance.needs is not None and roll.shown >= chance.needs
        )
        rows = {chance.row: chance for _, chance in found}
        if roll.shown:
            context.cues.append(Rolled(priest.id, "turning", roll.shown))
        verb = "tries to command" if priest.sheet.evil else "turns"
        outcome = "" if beaten else " Nothing gives way."
        die = f", rolling {roll.shown}" if roll.shown else ""
        context.say(
            f"{priest.name} {verb} undead{die}.{outcome}",
            *(f"{row}: {c}" for row, c in rows.items()),
        )
        if beaten:
            context.then(CountTurned(self.priest, beaten, False, self.count))


class TurnAgain(Step, tag="turn-again"):
    """The DM is asked before any die is rolled, since the table would see the undead give way."""

    turning: TurnUndead

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.turning.creatures

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        prompt = f"{encounter[self.turning.priest].name} has had this fight's one attempt at turning"
        return yes_or_no(prompt, "Allow another", "Do not", True)

    def resolve(self, context: Context, roll: Roll) -> None:
        if roll.shown == YES.shown:
            self.turning.begin(context)


class CountTurned(Step, tag="count-turned"):
    priest: int
    beaten: tuple[int, ...]
    extra: bool = False  # the further roll for kinds that the priest far outmatches
    given: Roll | None = None

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.priest, *self.beaten

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        rules = referee.ruleset.book.turning
        return rolling(
            f"How many {'more ' * self.extra}are affected?",
            parse_dice(rules.extra if self.extra else rules.count),
            self.priest,
        )

    def resolve(self, context: Context, roll: Roll) -> None:
        ruleset, priest, rules = context.ruleset, context.encounter[self.priest], context.ruleset.book.turning
        dice = parse_dice(rules.extra if self.extra else rules.count)
        count = max(0, roll.shown + dice.plus)
        if priest.sheet.evil:
            count = min(count, rules.most_commanded)
        measure = "Hit Dice " * rules.counts_hit_dice
        context.say(f"Up to {count} {'more ' * self.extra}{measure}are affected.", source(dice, roll))
        found = [
            (context.encounter[key], turning_undead.chance(ruleset, priest, context.encounter[key]))
            for key in self.beaten
        ]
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
                context.say(f"{foe.name} is turned.")
                wounds.impose(context, foe.id, ["turned"], None)
                context.change(replace(context.encounter[foe.id], turned_by=priest.id))
        if for_a_time:
            context.then(TimeTurning(self.priest, tuple(for_a_time)))
        more = tuple(foe.id for foe, chance in found[count:] if chance and chance.extra)
        if more and not self.extra and not priest.sheet.evil:
            context.then(CountTurned(self.priest, more, True))


class TimeTurning(Step, tag="time-turning"):
    """Where the turned keep away for a time, whatever the priest does."""

    priest: int
    turned: tuple[int, ...]

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.turned

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        return rolling(
            "For how many rounds?", parse_dice(referee.ruleset.book.turning.rounds or "1"), self.priest
        )

    def resolve(self, context: Context, roll: Roll) -> None:
        dice = parse_dice(context.ruleset.book.turning.rounds or "1")
        rounds, names = (
            max(1, roll.shown + dice.plus),
            roll_call(context.encounter[key] for key in self.turned),
        )
        context.say(f"Turned for {duration(rounds)}: {names}.", source(dice, roll))
        for key in self.turned:
            wounds.impose(context, key, ["turned"], rounds)


def within_ring(referee: Referee, priest: Creature, undead: Creature) -> bool:
    gap = math.dist(priest.at, undead.at) - (SPACE_FT[undead.sheet.size] - CELL_FT) / 2
    return gap < referee.ruleset.book.turning.ring_ft - HAIR


def keep_the_ring(context: Context, before: Encounter, moved: set[int]) -> None:
    """A priest who closes on the turned breaks the turning. The turned themselves may not come so near."""
    for undead in [one for one in context.encounter.creatures if one.turned_by is not None and not one.down]:
        priest = context.encounter.find(undead.turned_by)
        if priest is None:
            continue
        closer = (
            math.dist(priest.at, undead.at) < math.dist(before[priest.id].at, before[undead.id].at) - HAIR
        )
        if closer and within_ring(context.referee, priest, undead):
            if undead.id in moved:
                context.warn(f"{undead.name} comes inside {priest.name}'s ring; the DM allows it.")
            else:
                context.change(wounds.without(undead, ["turned"]))
                context.warn(f"{priest.name} presses too close, and the turning of {undead.name} is broken.")
