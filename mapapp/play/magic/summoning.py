"""Spells that put a creature somewhere: calling monsters up, and a caster's own leap."""

from itertools import count

from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.limits import MOST_CREATURES, check_count
from mapapp.model.magic.amounts import dice_at
from mapapp.model.magic.source import Source
from mapapp.model.names import agreeing, capitalized
from mapapp.model.records import replace
from mapapp.model.space import Point, bearing
from mapapp.play.creatures import wounds
from mapapp.play.creatures.placing import free_places
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import Question, Roll, rolling
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.creatures import harm

SUMMONED = "summoned"


class _Summoning(Step):
    effect: Effect
    source: Source
    at: Point
    involves = ("source.by",)


class RollSummoned(_Summoning, tag="roll-summoned"):
    given: Roll | None = None

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        dice = dice_at(self.effect.number, self.source.level)
        return rolling(f"How many answer the {self.effect.name}?", dice, self.source.by)

    def resolve(self, context: Context, roll: Roll) -> None:
        number = max(1, roll.shown + dice_at(self.effect.number, self.source.level).plus)
        context.then(Summon(self.effect, self.source, self.at, number))


class Summon(_Summoning, tag="summon"):
    """The summoned act from the next round. Those of a spell with no end stay for good."""

    number: int

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        return rolling("How long do they stay?", dice_at(self.effect.rounds or "0", self.source.level))

    def resolve(self, context: Context, roll: Roll) -> None:
        check_count("creatures", len(context.encounter.creatures) + self.number, MOST_CREATURES)
        rounds = harm.rounds_of(self.effect, self.source.level, roll.shown)
        passing = bool(rounds or self.source.tie)
        model, first = self._model(context, passing), context.encounter.next_id
        taken = {one.name.casefold() for one in context.encounter.creatures}
        names = (name for n in count(1) if (name := f"{model.name} {n}").casefold() not in taken)
        places = free_places(context.referee, context.encounter, self.at, [model] * self.number)
        come = [
            replace(model, id=first + n, name=next(names), at=at) for n, at in enumerate(filter(None, places))
        ]
        if len(come) < self.number:
            context.warn(f"There is room for only {len(come)} of {self.number}.")
        context.change(*come)
        for one in come if passing else ():
            wounds.impose(context, one.id, [SUMMONED], rounds, made_by=self.source)
        if come:
            length = f" for {duration(rounds)}" if rounds else ""
            context.say(f"{roll_call(come)} {agreeing(len(come), 'appears', 'appear')}{length}.")

    def _model(self, context: Context, passing: bool) -> Creature:
        kind, caster = self.effect.summons or "", context.encounter.find(self.source.by)
        side, source = (caster.side, caster.at) if caster else ("monsters", self.at)  # a trap has no caster
        sheet = context.ruleset.book.summoned[kind]
        hp, facing = context.ruleset.profile(sheet).usual_hp, bearing(source, self.at)
        return Creature(0, capitalized(kind), side, self.at, sheet, hp, hp, facing, summoned=passing)


def teleport(context: Context, caster: int, to: Point) -> None:
    """A mount goes with its rider. The leap is no move, so it draws no blow and uses up no feet."""
    carrier = context.encounter.carrier(context.encounter[caster])
    (place,) = free_places(context.referee, context.encounter, to, [carrier])
    if place is None:
        context.warn(f"There is no room there, and {carrier.name} stays.")
        return
    context.change(replace_in_round(replace(carrier, at=place), path=()))
    context.say(f"{carrier.name} is now at {place[0]:g},{place[1]:g}.")
