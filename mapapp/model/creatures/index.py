"""An index of a scene's creatures, so that no question about one of them has to go through them all."""

from collections.abc import Iterable, Mapping

from mapapp.model.creatures.creature import Creature
from mapapp.model.records import Record, replace

CHARGING, BRACED = "charge", "set"


class Index(Record, eq=False):
    by_id: Mapping[int, Creature]
    mounted: tuple[int, ...] = ()  # the riders, in the scene's order
    charging: frozenset[int] = frozenset()  # those who have declared a charge themselves
    braced: tuple[int, ...] = ()  # those who are set against one, in the scene's order
    turned: tuple[int, ...] = ()  # the undead whom a priest has turned, in the scene's order

    @classmethod
    def of(cls, creatures: Iterable[Creature]) -> "Index":
        by_id = {creature.id: creature for creature in creatures}
        return cls(
            by_id,
            tuple([key for key, one in by_id.items() if one.mount is not None]),
            frozenset([key for key, one in by_id.items() if one.this_fight.action == CHARGING]),
            tuple([key for key, one in by_id.items() if one.this_fight.action == BRACED]),
            tuple([key for key, one in by_id.items() if one.turned_by is not None]),
        )

    def having(self, changed: Mapping[int, Creature]) -> "Index":
        by_id = {**self.by_id, **changed}
        for key, now in changed.items():
            if (was := self.by_id.get(key)) is None or _filed_by(was) != _filed_by(now):
                return Index.of(by_id.values())
        return replace(self, by_id=by_id)


def _filed_by(creature: Creature) -> tuple[bool, ...]:
    action = creature.this_fight.action
    return creature.mount is None, action == CHARGING, action == BRACED, creature.turned_by is None
