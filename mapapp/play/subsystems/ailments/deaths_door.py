"""Telling the DM the hit points at which a dying creature dies, which go by its Constitution."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm
from mapapp.rules.schema.modifiers import signed


class DeathsDoor(Hooks):
    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        if creature.status == "dying":
            yield f"dies at {signed(harm.dead_at(referee.ruleset, creature))}"
