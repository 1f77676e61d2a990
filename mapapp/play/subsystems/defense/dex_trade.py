"""Showing the Dexterity that a creature has traded for attack."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.defense.guarding import GuardKeeping
from mapapp.rules.subsystems.defense import dex_trade


class DexTrade(GuardKeeping):
    own = ("dex_traded",)

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        if points := dex_trade.traded(referee.ruleset, creature):
            yield f"{points} DEX to attack"
