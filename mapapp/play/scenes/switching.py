"""Going on with the same game under another ruleset."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from mapapp.model.encounter import Encounter, Place, replace_here
from mapapp.model.errors import InputError
from mapapp.model.records import Record, replace
from mapapp.play.creatures import wounds
from mapapp.play.effects import clock
from mapapp.play.engine.context import Context
from mapapp.rules.ruleset.ruleset import Ruleset

# From the old ruleset, the new one and an encounter: the encounter as fitted, and a line for each change.
Fit = Callable[[Ruleset, Ruleset, Encounter], tuple[Encounter, Sequence[str]]]


class SwitchRuleset(Record):
    """Fits the game to another ruleset. The log's one entry has a detail for each thing that was fitted."""

    ruleset: Ruleset
    fit: Fit
    label: ClassVar[str] = "change of ruleset"

    def apply(self, context: Context) -> None:
        before = context.encounter
        if self.ruleset.source == context.ruleset.source:
            return
        if context.agenda:
            raise InputError("a roll is waiting; make it or drop it before changing the ruleset")
        paused = before.with_places(*map(_between_rounds, before.places))
        context.encounter, notes = self.fit(context.ruleset, self.ruleset, replace_here(paused, mark=None))
        context.referee = context.referee.over(context.encounter, self.ruleset)
        ended = ["The round under way ends here."] if any(place.order for place in before.places) else []
        context.say(f"The rules are now {self.ruleset.book.name}.", *ended, *notes)


def _between_rounds(place: Place) -> Place:
    """The place with its round ended. No time passes, so nobody bleeds, and the declarations stand."""
    if place.order is None:
        return place
    rested = (clock.with_round_over(wounds.without(one, ["surprised"])) for one in place.creatures)
    return replace(place, order=None, creatures=tuple(rested))


class Amend(Record):
    """A change to the rules that every creature can stand as it is, so that the round goes on."""

    ruleset: Ruleset
    what: str
    label: ClassVar[str] = "house rule"

    def apply(self, context: Context) -> None:
        if self.ruleset.source != context.ruleset.source:
            context.referee = context.referee.over(context.encounter, self.ruleset)
            context.say(f"House rule: {self.what}.")
