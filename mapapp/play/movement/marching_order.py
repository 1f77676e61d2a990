"""Setting the marching order, and forming up in it."""

from typing import ClassVar

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import agreeing, listed
from mapapp.model.records import Record, replace
from mapapp.play.creatures.marching import Ranks, among, goes_alone, ranks_of, with_order
from mapapp.play.engine.context import Context
from mapapp.play.movement import forbidding
from mapapp.play.movement.moving import Move
from mapapp.rules.ruleset.ruleset import Ruleset


class SetMarchingOrder(Record):
    """Nobody moves until the party next walks, or forms up."""

    ranks: Ranks
    label: ClassVar[str] = "marching order"

    def apply(self, context: Context) -> None:
        if (after := with_order(context.encounter, self.ranks)) is not context.encounter:
            context.encounter = after
            ranks = (listed(one.name for one in after.each(rank)) for rank in ranks_of(after.creatures))
            context.say(f"Marching order: {'; '.join(ranks)}.")


class GoAlone(Record):
    """A scout or a sentry neither leads nor follows, and keeps its place in the order for its return."""

    creatures: tuple[int, ...]
    alone: bool = True
    label: ClassVar[str] = "marching order"

    def apply(self, context: Context) -> None:
        chosen = context.encounter.each(self.creatures)
        if strangers := [one.name for one in chosen if one.side != PARTY]:
            raise InputError(f"{strangers[0]} is not of the party")
        ordered = with_order(context.encounter, ())
        changed = [
            replace(one, marching=replace(one.marching, alone=self.alone))
            for one in ordered.each(self.creatures)
            if one.marching and one.marching.alone != self.alone
        ]
        if changed:
            context.encounter = ordered.having(*changed)
            verb = agreeing(len(changed), *(("leaves", "leave") if self.alone else ("rejoins", "rejoin")))
            context.say(f"{listed(one.name for one in changed)} {verb} the marching order.")


class FormUp(Record):
    """The leader stands still, and all the others walk to their places, those who went alone too."""

    label: ClassVar[str] = "forming up"

    def apply(self, context: Context) -> None:
        if context.encounter.order is not None:
            raise InputError("The party forms up between rounds, not during one.")
        if not _able(context.ruleset, context.encounter):
            raise InputError("Nobody of the party is here who can move.")
        context.encounter = with_order(context.encounter, ())
        party = (one.id for one in context.encounter.creatures if one.side == PARTY)
        GoAlone(tuple(party), alone=False).apply(context)
        encounter = context.encounter
        ranks = among(ranks_of(encounter.creatures), _able(context.ruleset, encounter))
        Move(_with_the_helpless(encounter, ranks), (), ranks=ranks, forming=True).apply(context)


def marchers(
    ruleset: Ruleset, encounter: Encounter, dragged: tuple[int, ...], exploring: bool
) -> Move | None:
    """The move, as yet to nowhere, if dragging these creatures takes the party along in its order."""
    able, everyone = _able(ruleset, encounter), ranks_of(encounter.creatures)
    following = [one.id for one in encounter.each(able) if not goes_alone(one)]
    held = {encounter.carrier(one).id for one in encounter.each(dragged)}
    column = [encounter.carrier(one).id for one in encounter.each(following)]
    if not column or any(one.side != PARTY for one in encounter.each(dragged)):
        return None
    if not (held.issuperset(column) or (exploring and held == {column[0]})):
        return None
    ranks = among(everyone, [*following, *(key for key in dragged if key in able)])
    creatures = tuple(dict.fromkeys((*_with_the_helpless(encounter, ranks), *dragged)))
    return Move(creatures, (), ranks=ranks) if len(creatures) > 1 else None


def leader_of(ruleset: Ruleset, encounter: Encounter) -> Creature | None:
    """The first in the order who can move, and does not go alone."""
    return next((one for one in encounter.each(_able(ruleset, encounter)) if not goes_alone(one)), None)


def _able(ruleset: Ruleset, encounter: Encounter) -> list[int]:
    party = encounter.each(key for rank in ranks_of(encounter.creatures) for key in rank)
    return [one.id for one in party if not forbidding.hindrance(ruleset, encounter, encounter.carrier(one))]


def _with_the_helpless(encounter: Encounter, ranks: Ranks) -> tuple[int, ...]:
    """The living who cannot move are named last, so that the log says that they stay behind."""
    party = encounter.each(key for rank in ranks_of(encounter.creatures) for key in rank)
    living = (one.id for one in party if one.status != "dead" and not goes_alone(one))
    return tuple(dict.fromkeys((*(key for rank in ranks for key in rank), *living)))
