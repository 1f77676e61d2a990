"""Going on with the same game under another ruleset."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from mapapp.model.encounter import Encounter, Place
from mapapp.model.errors import InputError
from mapapp.play import clock, wounds
from mapapp.play.turn import Turn
from mapapp.rules.ruleset import Ruleset

# From the old ruleset, the new one and an encounter: the encounter as fitted, and a line for each change.
Fit = Callable[[Ruleset, Ruleset, Encounter], tuple[Encounter, Sequence[str]]]


@dataclass(frozen=True)
class SwitchRuleset:
    """Its one entry in the log has a detail for each thing that was fitted."""

    ruleset: Ruleset
    fit: Fit
    label: ClassVar[str] = "change of ruleset"

    def apply(self, turn: Turn) -> None:
        before = turn.encounter
        if self.ruleset.source == turn.ruleset.source:
            return
        if turn.agenda:
            raise InputError("a roll is waiting; make it or drop it before changing the ruleset")
        paused = before.with_places(*map(_between_rounds, before.places))
        turn.encounter, notes = self.fit(turn.ruleset, self.ruleset, replace(paused, mark=None))
        turn.referee = turn.referee.over(turn.encounter, self.ruleset)
        ended = ["The round under way ends here."] * any(place.order for place in before.places)
        turn.say(f"The rules are now {self.ruleset.book.name}.", *ended, *notes)


def _between_rounds(place: Place) -> Place:
    """No time passes, so nobody bleeds or regenerates, and the declarations stand."""
    if place.order is None:
        return place
    rested = (clock.rested(wounds.without(one, ["surprised"])) for one in place.creatures)
    return replace(place, order=None, creatures=tuple(rested))


@dataclass(frozen=True)
class Amend:
    """A change to the rules that every creature can stand as it is, so that the round goes on."""

    ruleset: Ruleset
    what: str
    label: ClassVar[str] = "house rule"

    def apply(self, turn: Turn) -> None:
        if self.ruleset.source != turn.ruleset.source:
            turn.referee = turn.referee.over(turn.encounter, self.ruleset)
            turn.say(f"House rule: {self.what}.")
