"""Most of what the rules say of a creature is the same wherever it stands, and is worked out only once."""

from collections.abc import Callable
from typing import TypeVar

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.creatures.run import Run
from mapapp.model.records import by_identity, replace
from mapapp.model.remembering import while_in_use

REMEMBERED = 4096
_Answer = TypeVar("_Answer")


@by_identity
def unplaced(creature: Creature) -> Creature:
    """The creature without its place, its facing or its path. Those that are then equal are one object."""
    so_far, run = creature.this_round, creature.this_round.run
    if so_far.path:
        so_far = replace(so_far, path=(), run=Run(backing=run.backing, broke_off=run.broke_off))
    return _first_equal(replace(creature, at=(0.0, 0.0), facing=0.0, this_round=so_far))


def wherever(work_out: Callable[[Creature], _Answer]) -> Callable[[Creature], _Answer]:
    """Remembers an answer that depends neither on where a creature is, nor on when and whom it has fought.

    `work_out` is not shown those things, except whether it has fought anyone.
    """
    answer = while_in_use(REMEMBERED)(work_out)
    return by_identity(lambda creature: answer(_timeless(unplaced(creature))))


@while_in_use(REMEMBERED)
def _timeless(creature: Creature) -> Creature:
    fought = (0,) if creature.this_fight.fought else ()
    return _first_equal(replace_in_fight(creature, last_struck=None, shots=(), acted_at=None, fought=fought))


@while_in_use(REMEMBERED)
def _first_equal(creature: Creature) -> Creature:
    return creature
