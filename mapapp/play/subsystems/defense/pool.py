"""Showing a creature's Defense Pool, and dropping the shares that it held against foes who have left."""

from collections.abc import Collection, Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.defense.guarding import GuardKeeping, replace_guard
from mapapp.rules.subsystems.defense import pool


class DefensePool(GuardKeeping):
    own = ("given_up", "shares")

    def removing(self, context: Context, creatures: Collection[int]) -> None:
        for one in context.encounter.creatures:
            if shares := one.this_fight.guard.shares:
                kept = tuple(share for share in shares if share[0] not in creatures)
                context.change(replace_guard(one, shares=() if one.id in creatures else kept))

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        points, limit = pool.pool(referee.ruleset, creature)
        if points and not creature.down:
            yield f"pool {points} (limit {limit})" if limit < points else f"pool {points}"
