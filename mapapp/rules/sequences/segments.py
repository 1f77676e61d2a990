"""Running segments: one die for the whole fight, and then each acts again after its own interval."""

from mapapp.model.order import Slot
from mapapp.rules.sequences.actors import Actor, Rolled, ids, terms

SEGMENTS = 10  # in a round


def interval(actor: Actor) -> int:
    return max(1, actor.bonus)


def running(rolled: Rolled) -> list[Slot]:
    """A creature that missed its segment, by a shorter interval or by being unable, takes the next one."""
    soonest, due = rolled.past[0] + 1 if rolled.past else 1, {}
    for actor in rolled.actors:
        if not actor.idle:
            due[actor] = range(max(soonest, _next(actor, rolled)), SEGMENTS + 1, interval(actor))
    bands = {segment: [one for one in due if segment in due[one]] for segment in range(1, SEGMENTS + 1)}
    return [
        Slot(ids(band), segment, max(0, *(actor.waves - 1 for actor in band)), rank=(segment,))
        for segment, band in bands.items()
        if band
    ]


def told(actor: Actor, rolled: Rolled) -> str:
    every = f"every {interval(actor)} segments ({', '.join(terms(actor)).removeprefix('+')})"
    if actor.acted is None:
        return f"rolled {rolled.dice[actor.id]}, then {every}"
    rounds, segment = divmod(max(1, _next(actor, rolled)) - 1, SEGMENTS)
    return f"{'a later round' if rounds else f'segment {segment + 1}'}, {every}"


def _next(actor: Actor, rolled: Rolled) -> int:
    return rolled.dice[actor.id] if actor.acted is None else actor.acted + interval(actor)
