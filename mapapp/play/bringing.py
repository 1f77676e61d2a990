"""What a stored party brings into a game besides its members."""

from dataclasses import dataclass, replace

from mapapp.model.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.play import wounds
from mapapp.play.party import travelling
from mapapp.play.referee import Referee
from mapapp.play.roster import take_off
from mapapp.play.turn import Command, Turn


@dataclass(frozen=True)
class Baggage:
    # The DM's own effects that are at work on its members, each as written and as fitted to these rules.
    spells: tuple[tuple[Effect, Effect], ...] = ()
    riders: tuple[tuple[str, str], ...] = ()  # the names of each rider and its mount

    def plus(self, other: "Baggage") -> "Baggage":
        return Baggage(self.spells + other.spells, self.riders + other.riders)


@dataclass(frozen=True)
class Bring:
    """Places creatures by another command, and then unpacks their baggage."""

    placing: Command
    baggage: Baggage

    @property
    def label(self) -> str:
        return self.placing.label

    def apply(self, turn: Turn) -> None:
        before = turn.encounter
        for written, fitted in self.baggage.spells:
            if fitted.name not in turn.ruleset.effects(game := turn.encounter):
                changed = ((written, fitted),) if written != fitted else ()
                turn.encounter = replace(
                    game, spells=(*game.spells, fitted), fitted_spells=(*game.fitted_spells, *changed)
                )
        self.placing.apply(turn)
        # One who is fetched from another scene comes as it is now, and not as it was stored.
        known = {one.name for place in before.places for one in place.creatures}
        new = {one.name: one.id for one in turn.encounter.creatures if one.name not in known}
        for rider, mount in self.baggage.riders:
            if rider in new and mount in new and mount not in dict(self.baggage.riders):
                turn.change(replace(turn.encounter[new[rider]], mount=new[mount]))


def leaving_the_game(referee: Referee, encounter: Encounter, creature: Creature) -> Creature:
    """As it would arrive in another scene, but for what ends with the fight that it leaves behind."""
    (taken,) = take_off(Turn(referee, encounter), [creature.id])
    ending = ["surprised", *referee.ruleset.ending_with(taken, "fight")]
    return replace(travelling(wounds.without(taken, ending)), has_turned=False)
