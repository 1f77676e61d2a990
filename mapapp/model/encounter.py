"""A scene with creatures on it, under a ruleset."""

from collections.abc import Mapping
from functools import cached_property
from operator import is_

from msgspec.structs import fields

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.fog import Fog
from mapapp.model.ledger import Ledger
from mapapp.model.names import pick
from mapapp.model.order import Order
from mapapp.model.records import Record, field, replace
from mapapp.model.scene import Scene
from mapapp.model.space import Point

OptionValue = bool | str
Circumstances = tuple[tuple[str, int], ...]  # each with what it adds


class Mark(Record):
    """Left on the map until the next turn: a blast's outline, or the way that a flask went."""

    label: str
    rings: tuple[tuple[Point, ...], ...] = ()
    trail: tuple[Point, ...] = ()


class Sighting(Record):
    """The party has seen a monster, and knows it from its like by a mark."""

    kind: str  # what the table calls it, without case
    mark: int
    creature: int | None  # None once it has left the map; its mark is still not given again


class Place(Record):
    """One scene of a campaign, with all that belongs to it. An Encounter has these fields too."""

    name: str
    scene: Scene
    creatures: tuple[Creature, ...] = ()
    round: int = 0
    order: Order | None = None
    morale_checked: Mapping[str, float] = field(default_factory=dict)
    cleared: tuple[tuple[str, int], ...] = ()
    fog: Fog | None = None
    ledger: Ledger = field(default_factory=Ledger)
    cleared_earlier: int = 0
    morale_judged: Mapping[str, Circumstances] = field(default_factory=dict)
    sightings: tuple[Sighting, ...] = ()


class Encounter(Record, dict=True):
    scene: Scene
    creatures: tuple[Creature, ...] = ()
    options: Mapping[str, OptionValue] = field(default_factory=dict)  # the ruleset has the defaults
    round: int = 0
    order: Order | None = None  # None between rounds, while actions are declared
    spells: tuple[Effect, ...] = ()  # the DM's own
    morale_checked: Mapping[str, float] = field(default_factory=dict)  # each side's losses at its last check
    mark: Mark | None = None
    cleared: tuple[
        tuple[str, int], ...
    ] = ()  # the side and experience of each beaten creature taken off the map
    fog: Fog | None = None  # None until anything is explored
    ledger: Ledger = field(default_factory=Ledger)
    name: str = ""  # of this scene
    elsewhere: tuple[Place, ...] = ()
    # Kept for a change back: the options under each earlier ruleset, and spells as written and as fitted.
    other_options: Mapping[str, Mapping[str, OptionValue]] = field(default_factory=dict)
    fitted_spells: tuple[tuple[Effect, Effect], ...] = ()
    cleared_earlier: int = 0  # so many of `cleared`, the first, were beaten in earlier fights
    morale_judged: Mapping[str, Circumstances] = field(default_factory=dict)  # by the DM, for this fight
    sightings: tuple[Sighting, ...] = ()  # in the order in which they happened
    preparing: bool = False  # the DM is halfway through something, and the party has not looked at it

    @property
    def here(self) -> Place:
        return Place(**{own.name: getattr(self, own.name) for own in fields(Place)})

    @property
    def places(self) -> tuple[Place, ...]:
        return self.here, *self.elsewhere

    def in_place(self, place: Place) -> "Encounter":
        """With that in the place of the open scene, which is not kept."""
        return replace(self, **{own.name: getattr(place, own.name) for own in fields(Place)})

    def with_places(self, here: Place, *elsewhere: Place) -> "Encounter":
        return replace(self.in_place(here), elsewhere=elsewhere)

    @cached_property
    def by_id(self) -> Mapping[int, Creature]:
        return {creature.id: creature for creature in self.creatures}

    @property
    def next_id(self) -> int:
        return max((creature.id for creature in self.creatures), default=0) + 1

    def find(self, creature_id: int | None) -> Creature | None:
        return None if creature_id is None else self.by_id.get(creature_id)

    def __getitem__(self, creature_id: int) -> Creature:
        return self.by_id[creature_id]

    def named(self, typed: str) -> Creature:
        by_name = {creature.name: creature for creature in self.creatures}
        return by_name[pick("creature", typed, by_name)]

    def carrier(self, creature: Creature) -> Creature:
        """Whose legs it moves on: its mount, or itself."""
        return creature if creature.mount is None else self[creature.mount]

    def simultaneous(self, creature: Creature) -> bool:
        """Whether it is acting at the same moment as a foe."""
        acting = self.order.slot.creatures if self.order else ()
        return creature.id in acting and any(c.id in acting and c.is_foe_of(creature) for c in self.creatures)

    def riders(self, mount: Creature) -> list[Creature]:
        return [creature for creature in self.creatures if creature.mount == mount.id]

    def having(self, *changed: Creature) -> "Encounter":
        """With these in place of the creatures of the same ids, and every rider back in its saddle."""
        by_id = {**self.by_id, **{creature.id: creature for creature in changed}}
        for rider in [creature for creature in by_id.values() if creature.mount is not None]:
            by_id[rider.id] = _seated(rider, by_id[rider.mount or 0])
        if len(by_id) == len(self.creatures) and all(map(is_, by_id.values(), self.creatures)):
            return self
        after = replace(self, creatures=tuple(by_id.values()))
        vars(after)["by_id"] = by_id
        return after


def _seated(rider: Creature, mount: Creature) -> Creature:
    seated = replace(rider, at=mount.at, facing=mount.facing, path=mount.path, altitude=mount.altitude)
    return rider if seated == rider else seated
