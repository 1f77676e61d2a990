"""Who still has a part in a fight."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.play.creatures.wounds import rounds_left
from mapapp.rules.ruleset.ruleset import Ruleset

SOON_ROUNDS = 10  # what ends within so many is waited for
_BADLY_HURT = 3  # it has a third of its hit points, or less


def is_out(ruleset: Ruleset, creature: Creature) -> bool:
    """Whether one who is up is charmed, or is turned to stone or the like for the rest of the fight.

    A sleeper is not, since it can be slain or woken.
    """
    for name in creature.conditions:
        state = ruleset.book.conditions[name]
        if state.befriends:
            return True
        if not (state.can_fight or state.aware or state.helpless):
            left = rounds_left(creature, name)
            if left is None or left > SOON_ROUNDS:
                return True
    return False


def is_pinned_down(ruleset: Ruleset, creature: Creature) -> bool:
    """Whether a condition keeps the creature where it is."""
    return any(not state.pace for state in ruleset.states(creature)) or bool(ruleset.rooted(creature))


def is_badly_hurt(creature: Creature) -> bool:
    return creature.hp * _BADLY_HURT <= creature.max_hp


def foes_of(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> list[Creature]:
    side = creature.side
    return [
        one
        for one in encounter.creatures
        if one.side != side and one.status == "ok" and not one.absent
        if not (one.conditions and is_out(ruleset, one))
    ]


def contending(ruleset: Ruleset, encounter: Encounter) -> set[str]:
    """The sides that have anyone left to fight."""
    return {
        one.side
        for one in encounter.creatures
        if one.status == "ok" and not (one.conditions and is_out(ruleset, one))
    }
