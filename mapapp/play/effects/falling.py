"""Falls: off a ledge, by the DM's word, or because a flier can no longer move."""

from typing import ClassVar

from mapapp.model.area import Caught
from mapapp.model.encounter import Encounter
from mapapp.model.names import agreeing, listed
from mapapp.model.records import Record, replace
from mapapp.play.effects.effects import unleash
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import YES, Question, Roll, yes_or_no
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm


class OfferFall(Step, tag="offer-fall"):
    victim: int
    height_ft: float
    likely: bool = False
    involves = ("victim",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if harm.falling(referee.ruleset, self.height_ft) is None:
            return None
        prompt = f"Does {encounter[self.victim].name} fall {self.height_ft:g} ft?"
        return yes_or_no(prompt, "Falls", "No", self.likely)

    def resolve(self, context: Context, roll: Roll) -> None:
        if roll.shown == YES.shown:
            Fall((self.victim,), self.height_ft).apply(context)
        elif roll.shown:
            context.say(f"{context.encounter[self.victim].name} does not fall.")


class Fall(Record):
    creatures: tuple[int, ...]
    height_ft: float
    roll: Roll | None = None
    label: ClassVar[str] = "fall"

    def apply(self, context: Context) -> None:
        """Riders fall with their mounts."""
        chosen, everyone = self.creatures, context.encounter.creatures
        fallers = [one for one in everyone if one.id in chosen or one.mount in chosen]
        context.change(*(replace(one, altitude=max(0.0, one.altitude - self.height_ft)) for one in fallers))
        verb = agreeing(len(fallers), "falls", "fall")
        context.say(f"{listed(one.name for one in fallers)} {verb} {self.height_ft:g} ft.")
        if effect := harm.falling(context.ruleset, self.height_ft):
            unleash(context, effect, (Caught(one.id) for one in fallers), roll=self.roll)


def offer_falls(context: Context, before: Encounter) -> None:
    """Asks the DM whether each flier that a command has stopped from moving falls, whatever stopped it."""
    rooted = context.ruleset.rooted
    asked = {step.victim for step in context.agenda if isinstance(step, OfferFall)}
    fliers = (one for one in context.encounter.creatures if one.altitude and one.mount is None)
    context.then(
        *(
            OfferFall(one.id, one.altitude, True)
            for one in fliers
            if one.id not in asked and rooted(one) and (was := before.find(one.id)) and not rooted(was)
        )
    )
