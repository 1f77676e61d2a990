"""Who has seized, swallowed or fastened on whom."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature, Timer
from mapapp.rules.ruleset.ruleset import Ruleset


def holds_on(ruleset: Ruleset, victim: Creature) -> Iterator[tuple[Timer, int, str]]:
    """Yields each hold that the creature is in, with the id of its captor and its manner."""
    for timer in victim.timers:
        manner = ruleset.book.conditions[timer.name].hold if timer.kind == "condition" else None
        if manner and timer.source and timer.source.by is not None:
            yield timer, timer.source.by, manner


def swallower_of(ruleset: Ruleset, victim: Creature) -> int | None:
    return next((by for _, by, manner in holds_on(ruleset, victim) if manner == "inside"), None)


def is_held_by(ruleset: Ruleset, victim: Creature, captor: int) -> bool:
    return any(by == captor for _, by, _ in holds_on(ruleset, victim))


def in_one_hold(ruleset: Ruleset, one: Creature, other: Creature) -> bool:
    return is_held_by(ruleset, one, other.id) or is_held_by(ruleset, other, one.id)
