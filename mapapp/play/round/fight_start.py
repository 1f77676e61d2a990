"""How the window begins a fight. A script says for itself who fights, and from where."""

from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record
from mapapp.play.engine.context import Command, Context
from mapapp.play.round import bystanders
from mapapp.play.round.rounds import Next
from mapapp.play.round.surprise import Surprise
from mapapp.rules.creatures.movement import CHARGE


def opening(command: Command, encounter: Encounter) -> Command:
    """Wraps a command that begins a fight, so that it leaves bystanders out. Others pass unchanged."""
    begins = isinstance(command, Next | Surprise) and not (encounter.round or encounter.order)
    return _Opening(command) if begins else command


class _Opening(Record):
    command: Command

    @property
    def label(self) -> str:
        return self.command.label

    def apply(self, context: Context) -> None:
        bystanders.leave_out(context)
        # The first round keeps a charger's path as its run-up, but this one was only walking about.
        chargers = (one for one in context.encounter.creatures if one.this_fight.action == CHARGE)
        strollers = [one for one in chargers if not _has_arrived(context, one)]
        context.change(*(replace_in_round(one, path=()) for one in strollers))
        self.command.apply(context)


def _has_arrived(context: Context, charger: Creature) -> bool:
    """A mount's run is its rider's, who may have the longer reach."""
    piece = (charger, *context.encounter.riders(charger))
    return any(context.referee.at_hand(context.encounter, one) for one in piece)
