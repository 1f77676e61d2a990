"""Fumbles, whose range grows with the gap in skill between the attacker and its foe."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.defense import mastery


class GapFumbles(Subsystem):
    tables: ClassVar = {"fumble_range": ("up to",)}


def fumble_range(ruleset: Ruleset, attacker: Creature, foe: Creature) -> tuple[int, str]:
    """Gives the highest roll that fumbles, which may be 0, and the two skills that decide it."""
    own, other = (ruleset.of(one).thac0 - _mastery(ruleset, one) for one in (attacker, foe))
    skills = " against ".join(map(ruleset.notation.attack, (own, other)))
    return ruleset.book.tables["fumble_range"].whole(own - other, "up to"), skills


def _mastery(ruleset: Ruleset, creature: Creature) -> int:
    arm = ruleset.arm(creature)
    if arm.mastered and mastery.NAME in ruleset.running:
        return ruleset.book.tables["weapon_mastery"].whole(ruleset.of(creature).level, "hit")
    return 0
