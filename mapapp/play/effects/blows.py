"""An effect that has reached one victim, and the dice for what it leaves there and for how long."""

from mapapp.model.creatures.creature import Timer
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.magic.amounts import dice_at
from mapapp.model.names import capitalized, counted, listed
from mapapp.model.records import Record, replace
from mapapp.play.creatures import wounds
from mapapp.play.effects.sources import source_of
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Afflicted
from mapapp.play.engine.durations import duration
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.questions import Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm
from mapapp.rules.ruleset.ruleset import Ruleset

_WARD_UNITS = {"images": "image", "blows": "blow", "points": "hit point"}


class Blow(Record):
    """An effect on its way to one victim."""

    effect: Effect
    victim: int
    level: int = 1
    cover: float = 0.0
    points: int = 0
    details: tuple[str, ...] = ()
    save: Roll | None = None
    who: int | None = None
    saves: int = 1  # it is avoided or halved only if all are made


class BlowStep(Step):
    blow: Blow
    involves = ("blow.victim",)


class EffectHooks(Hooks):
    """The moment at which a subsystem can take over an effect."""

    def takes_over(self, context: Context, blow: Blow) -> bool:
        """Called when an effect gets past the save. True replaces its conditions, drain and killing."""
        return False


class RollWhatIsLeft(BlowStep, tag="roll-what-is-left"):
    """An effect that heals all but a few hit points, or takes all but a few."""

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        dice = dice_at(self.blow.effect.leaves or "0", self.blow.level)
        return rolling(f"{capitalized(self.blow.effect.name)}: all but {dice}", dice, self.blow.who)

    def resolve(self, context: Context, roll: Roll) -> None:
        blow, victim = self.blow, context.encounter[self.blow.victim]
        left = roll.shown + dice_at(blow.effect.leaves or "0", blow.level).plus
        if blow.effect.heal:
            points = max(0, victim.max_hp - left - victim.hp)
            wounds.restore(context, victim.id, points, f"all but {left}", potency=victim.max_hp)
        else:
            wounds.wound(
                context, victim.id, max(0, victim.hp - left), f"all but {left}", by=blow.who, gradual=True
            )


def _ward_of(ruleset: Ruleset, effect: Effect) -> str | None:
    """What the strength of an effect's ward is counted in."""
    wards = (ruleset.book.conditions[name].ward for name in effect.conditions)
    return next((_WARD_UNITS[ward] for ward in wards if ward), None)


class RollUses(BlowStep, tag="roll-uses"):
    """The strength of a ward: its images, the blows that it stops, or the points that it takes."""

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        dice = dice_at(self.blow.effect.uses or "1", self.blow.level)
        effect = self.blow.effect
        what = f"How many {ward}s" if (ward := _ward_of(referee.ruleset, effect)) else "The strength"
        return rolling(f"{what} {'for' if ward else 'of'} the {effect.name}: {dice}", dice, self.blow.who)

    def resolve(self, context: Context, roll: Roll) -> None:
        dice = dice_at(self.blow.effect.uses or "1", self.blow.level)
        context.then(RollDuration(self.blow, max(1, roll.shown + dice.plus)))


class RollDuration(BlowStep, tag="roll-duration"):
    uses: int | None = None

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        effect = self.blow.effect
        state = listed(effect.conditions) if effect.conditions else f"under {effect.name}"
        prompt = f"How long is {encounter[self.blow.victim].name} {state}?"
        return rolling(prompt, dice_at(effect.rounds or "0", self.blow.level))

    def resolve(self, context: Context, roll: Roll) -> None:
        effect, victim, level = self.blow.effect, context.encounter[self.blow.victim], self.blow.level
        dice, rounds = dice_at(effect.rounds or "0", level), harm.rounds_of(effect, level, roll.shown)
        made_by = source_of(context.encounter, effect, level, self.blow.who)
        length = f" for {duration(rounds)}" if rounds else ""
        if self.uses:
            ward = _ward_of(context.ruleset, effect)
            length += f" ({counted(self.uses, ward)})" if ward else f" (strength {self.uses})"
        details = [source(dice, roll)] if dice.count else []
        if not effect.conditions:
            timer = Timer("spell", effect.name, wounds.lasting(context.encounter, rounds), source=made_by)
            context.change(replace(victim, timers=(*victim.timers, timer)))
            context.say(f"The {effect.name} lasts on {victim.name}{length}.", *details)
            return
        for name in (name for name in effect.conditions if rounds and name in victim.conditions):
            if (left := wounds.rounds_left(victim, name)) is None:
                details.append(f"already {name} until that is lifted")
            elif left > wounds.lasting(context.encounter, rounds):
                details.append(f"already {name} for {duration(left)}, which stands")
        context.say(f"{victim.name} is {listed(effect.conditions)}{length}.", *details)
        wounds.impose(
            context, victim.id, effect.conditions, rounds, "fragile" in effect.tags, made_by, self.uses
        )
        context.cues.append(Afflicted(victim.id, effect.conditions))
