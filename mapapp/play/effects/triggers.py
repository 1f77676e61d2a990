"""Effects that are set off by what a creature bears."""

from collections.abc import Iterator, Sequence

from mapapp.model.area import Caught
from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.magic.lasting import Moment
from mapapp.play.effects.charts import RollChart
from mapapp.play.effects.dispelling import attempts_on
from mapapp.play.effects.effects import unleash
from mapapp.play.engine.context import Context
from mapapp.play.engine.questions import Roll
from mapapp.rules.creatures import harm
from mapapp.rules.creatures.timers import timers_of
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.bonuses import Borne


def bring_on(
    context: Context,
    effect: Effect,
    caught: Sequence[Caught],
    level: int,
    who: int | None,
    roll: Roll | None = None,
) -> None:
    """Runs an effect, with its chart and its dispelling."""
    for one in reversed(caught) if effect.chart or effect.dispels else ():
        victim = context.encounter[one.creature]
        if effect.chart and not harm.spared(context.ruleset, victim, effect):
            context.then(RollChart(effect.chart, (victim.id,)))
        if effect.dispels:
            context.then(*attempts_on(victim, level, who, roll))
    unleash(context, effect, caught, level, who, roll)


def waiting_for(ruleset: Ruleset, bearer: Creature, moment: Moment) -> Iterator[tuple[Borne, str]]:
    """Yields what the creature bears that has a trigger for this moment, each with its effect."""
    for borne in ruleset.bearing.of(bearer):
        yield from (
            (borne, one.effect) for one in ruleset.bearing.lasting(borne).triggers if one.on == moment
        )


def set_off(context: Context, bearer: Creature, moment: Moment, foe: int | None = None) -> None:
    """Runs the bearer's triggers for a moment. They fall on the foe if there is one, and else on it."""
    for borne, name in waiting_for(context.ruleset, bearer, moment):
        run(context, bearer, borne, name, foe)


def run(context: Context, bearer: Creature, borne: Borne, effect: str, foe: int | None = None) -> None:
    makers = (one.source.by for one in timers_of(bearer, borne.key) if one.source)
    maker = bearer if foe is not None else context.encounter.find(next(makers, None))
    level = max(1, context.ruleset.of(bearer).level) if borne.section == "traits" else borne.level
    victim = Caught(bearer.id if foe is None else foe)
    bring_on(context, context.effect(effect), [victim], level, maker.id if maker else None)
