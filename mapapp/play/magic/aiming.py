"""Where a spell or a power is aimed, the area that it covers there, and whom it catches."""

import math
from collections import Counter

from mapapp.geometry.queries import areas
from mapapp.model.area import Area, Caught
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.model.space import SPACE_FT, Point, ahead, bearing
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm


class Aim(Record):
    caster: int
    spell: Effect
    at: Point
    target: int | None = None  # for a spell that has no area, or whose zone follows a creature
    also: tuple[int, ...] = ()  # each takes one of its missiles, and the target has the rest
    to: Point | None = None  # the far end of a wall or a line, or the point towards which a square is turned
    level: int | None = None  # an item's, in place of the caster's

    def level_in(self, referee: Referee, encounter: Encounter) -> int:
        return self.level or referee.ruleset.casting_level(encounter[self.caster], self.spell.name)

    def area(self, referee: Referee, encounter: Encounter) -> Area | None:
        """A blast bursts at the first wall."""
        if (area := self.aimed(referee, encounter)) is None:
            return None
        return replace(area, origin=referee.burst(encounter, encounter[self.caster].at, area.origin)[1])

    def aimed(self, referee: Referee, encounter: Encounter) -> Area | None:
        """The spell's area on open ground. A cone or a line starts no nearer than the caster's edge."""
        caster, spell, level = encounter[self.caster], self.spell, self.level_in(referee, encounter)
        if spell.shape is None:
            return None
        heading = bearing(caster.at, self.at)
        edge = SPACE_FT[encounter.carrier(caster).sheet.size] / 2
        away = spell.shape not in ("cone", "line") or (spell.remote and math.dist(caster.at, self.at) > edge)
        aimed = (caster.at if spell.personal else self.at) if away else ahead(caster.at, heading, edge)
        size, width = spell.size + spell.size_per_level * level, spell.width + spell.width_per_level * level
        heading = heading if spell.shape in ("cone", "line") else 0.0
        if self.to is not None and self.to != self.at and spell.shape in ("line", "square"):
            aimed, heading = self.at, bearing(self.at, self.to)
            size = min(size, math.dist(self.at, self.to)) if spell.shape == "line" else size
        return Area(spell.shape, aimed, size, heading, max(1.0, width))

    def missiles(self, referee: Referee, encounter: Encounter) -> int:
        return harm.missiles(self.spell, self.level_in(referee, encounter))

    def shares(self, referee: Referee, encounter: Encounter) -> Counter[int]:
        """How many of the spell's missiles go to each creature."""
        rest = [] if self.target is None else [self.target]
        return Counter([*self.also, *rest * (self.missiles(referee, encounter) - len(self.also))])

    def caught(self, referee: Referee, encounter: Encounter) -> list[Caught]:
        caster, area = encounter[self.caster], self.area(referee, encounter)
        if area is None:
            return [Caught(key) for key in self.shares(referee, encounter)]
        inside = [(one, encounter[one.creature]) for one in areas.caught(referee.survey(encounter), area)]
        if self.spell.count:
            inside.sort(key=lambda pair: math.dist(pair[1].at, area.origin))
        own = encounter.carrier(caster).id if area.shape in ("cone", "line") else None
        return [
            one
            for one, creature in inside
            if creature.status != "dead" and encounter.carrier(creature).id != own
            if self.spell.affects in ("all", "foes" if creature.is_foe_of(caster) else "friends")
        ]
