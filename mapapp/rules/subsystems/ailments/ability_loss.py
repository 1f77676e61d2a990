"""The ailments that take ability points, and what a creature is left with."""

from collections.abc import Iterable
from typing import ClassVar

from mapapp.model.creatures.ailments import NO_POINTS, SOUND, Cause, Points
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet, parse_strength
from mapapp.model.records import replace
from mapapp.rules.creatures import harm
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.schema.tables import Table

ABILITIES = ("str", "dex", "con")


class AbilityLoss(Subsystem):
    cause: ClassVar[Cause]

    def withheld(self, creature: Creature) -> Iterable[Points]:
        """Lists the points that the ailment still withholds, apart from those that are coming back."""
        return ()

    def lost(self, creature: Creature) -> Points:
        if creature.ailments is SOUND:
            return NO_POINTS
        mending = (one.lost for one in creature.ailments.mending if one.cause == self.cause)
        return summed([*self.withheld(creature), *mending])

    def sheet(self, creature: Creature, sheet: Sheet) -> Sheet:
        return lessened(sheet, self.lost(creature))

    def most_hp(self, ruleset: Ruleset, creature: Creature, usual: int) -> int:
        """A character loses the hit points that its lost Constitution gave it."""
        lost, health = self.lost(creature)[2], creature.sheet.constitution
        if not (lost and ruleset.of(creature).ranks):
            return usual
        had, has = (harm.health_bonus(ruleset, creature, max(1, score)) for score in (health, health - lost))
        return max(1, usual - (had - has) * harm.dice_levels(ruleset, creature))


def summed(losses: Iterable[Points]) -> Points:
    strength, dexterity, health = map(sum, zip(NO_POINTS, *losses, strict=True))
    return strength, dexterity, health


def points_in(table: Table, row: object, times: int = 1) -> Points:
    strength, dexterity, health = (max(0, table.whole(row, name)) * times for name in ABILITIES)
    return strength, dexterity, health


def lessened(sheet: Sheet, lost: Points) -> Sheet:
    """No score goes below 1. Exceptional Strength goes with the first point."""
    if lost == NO_POINTS:
        return sheet
    strength, dexterity, health = (max(1, score) for score in _less(sheet, lost))
    written = str(strength) if lost[0] else sheet.strength
    return replace(sheet, strength=written, dexterity=dexterity, constitution=health)


def scores(ruleset: Ruleset, creature: Creature) -> Points:
    """Gives Strength, Dexterity and Constitution after all ailments. A score may be 0 or less."""
    losses = (one.lost(creature) for one in ruleset.subsystems if isinstance(one, AbilityLoss))
    return _less(creature.sheet, summed(losses))


def _less(sheet: Sheet, lost: Points) -> Points:
    strength = int(parse_strength(sheet.strength))
    return strength - lost[0], sheet.dexterity - lost[1], sheet.constitution - lost[2]
