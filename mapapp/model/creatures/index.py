"""An index of a scene's creatures, so that no question about one of them has to go through them all."""

from collections.abc import Iterable, Mapping

from mapapp.model.creatures.creature import Creature
from mapapp.model.records import Record

CHARGING = "charge"


class Index(Record, eq=False):
    by_id: Mapping[int, Creature]
    mounted: tuple[int, ...] = ()  # the riders, in the scene's order
    charging: frozenset[int] = frozenset()  # those who have declared a charge themselves

    @classmethod
    def of(cls, creatures: Iterable[Creature]) -> "Index":
        by_id = {creature.id: creature for creature in creatures}
        return cls(
            by_id,
            tuple([key for key, one in by_id.items() if one.mount is not None]),
            frozenset([key for key, one in by_id.items() if one.this_fight.action == CHARGING]),
        )

    def having(self, changed: Mapping[int, Creature]) -> "Index":
        by_id = {**self.by_id, **changed}
        for key, now in changed.items():
            was = self.by_id.get(key)
            charges = now.this_fight.action == CHARGING
            if was is None or was.mount != now.mount or charges != (key in self.charging):
                return Index.of(by_id.values())
        return Index(by_id, self.mounted, self.charging)
