"""A round of ten segments. The die picks one, and a spell runs on from there for its casting time."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.order import Order, Slot
from mapapp.model.records import replace
from mapapp.rules.schema.book import RoundRules
from mapapp.rules.sequences.actors import Actor, Rolled, Strategy, roll_and_terms
from mapapp.rules.sequences.segments import SEGMENTS

# A rank is the segment, the wave of attacks, and then the creature's own position. Spells follow every wave.
_SPELLS = 1000


def overrun(order: Order | None, caster: int) -> int:
    """Counts the segments by which the caster's spell outlasts this round."""
    spells = (
        slot for slot in (order.slots if order else ()) if not slot.allows and slot.rank[1:] == (_SPELLS,)
    )
    return next((slot.rank[0] - SEGMENTS for slot in spells if caster in slot.creatures), 0)


def casting_until(order: Order | None, caster: Creature) -> str | None:
    """Says when the caster's spell will be finished, if that is in a later round."""
    left = overrun(order, caster.id) if order else caster.this_fight.casting and caster.this_fight.spell_due
    return _moment(SEGMENTS + left) if left > 0 else None


def _moment(due: int) -> str:
    rounds, segment = divmod(due - 1, SEGMENTS)
    later = ("", " of the next round", f", {rounds} rounds from now")[min(rounds, 2)]
    return f"segment {segment + 1}{later}"


def _roller(actor: Actor, rules: RoundRules) -> str:
    return f"creature {actor.id}" if actor.side == PARTY else f"side {actor.side}"


def _slots(rolled: Rolled) -> list[Slot]:
    by_rank: dict[tuple[int, ...], Slot] = {}
    for actor in rolled.actors:
        for slot in _turns(actor, rolled) if actor.spell_segments is None else [_spell(actor, rolled)]:
            same = by_rank.get(slot.rank, slot)
            by_rank[slot.rank] = replace(same, creatures=(*same.creatures, actor.id))
    return [by_rank[rank] for rank in sorted(by_rank)]


def _turns(actor: Actor, rolled: Rolled) -> Iterator[Slot]:
    """A creature keeps its position, or a change of weapon could win a second turn or lose the first."""
    given = (slot.rank[2:] for slot in _given(actor, rolled) if slot.rank[1] == 0)
    position = next(given, (_segment(actor, rolled), int(not actor.natural), _speed(actor)))
    yield Slot((), position[0], rank=(position[0], 0, *position))
    for wave in range(1, actor.waves):
        yield Slot((), SEGMENTS, wave, "further attack", ("attack",), (SEGMENTS, wave, *position))


def _spell(actor: Actor, rolled: Rolled) -> Slot:
    """A spell that outlasts the round has a slot past the round's end, in which nothing can be done."""
    given = (slot.rank[0] for slot in _given(actor, rolled) if slot.rank[1] == _SPELLS)
    due = next(given, _due(actor, rolled))
    rounds, segment = divmod(due - 1, SEGMENTS)
    title = ("spell", "next round", f"in {rounds} rounds")[min(rounds, 2)]
    return Slot((), segment + 1, title=title, allows=() if rounds else ("spell",), rank=(due, _SPELLS))


def _given(actor: Actor, rolled: Rolled) -> Iterator[Slot]:
    return (slot for slot in rolled.standing if actor.id in slot.creatures and slot.at and slot.rank[1:])


def _segment(actor: Actor, rolled: Rolled) -> int:
    return min(SEGMENTS, max(1, rolled.total(actor)))


def _speed(actor: Actor) -> int:
    return sum(modifier.value for modifier in actor.ties)


def _due(actor: Actor, rolled: Rolled) -> int:
    return actor.spell_due if actor.spell_due > 0 else _segment(actor, rolled) + (actor.spell_segments or 0)


def _told(actor: Actor, rolled: Rolled) -> str:
    start = f"segment {_segment(actor, rolled)} ({roll_and_terms(actor, rolled)})"
    if actor.spell_segments is None:
        ties = ["natural attack"] if actor.natural else []
        ties += [f"{modifier.label.lower()} {modifier.value}" for modifier in actor.ties]
        return f"{start}; in a tie, {', '.join(ties)}" if ties else start
    begun = "still casting" if actor.spell_due > 0 else f"casting from {start}"
    return f"{begun}, until {_moment(_due(actor, rolled))}"


STRATEGY = Strategy(_roller, _slots, told=_told, fluid=True, segmented=True)
