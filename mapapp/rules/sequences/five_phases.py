"""A round of five phases, from very fast to very slow. The dice only settle the order within each."""

from mapapp.model.order import Slot
from mapapp.rules.sequences.actors import Actor, Rolled, die_and_modifiers, ids, nth_attack

STRATEGY = "five-phases"
NAMES = ("very fast", "fast", "average", "slow", "very slow")
LAST = len(NAMES)  # phases are numbered from 1, and a higher number is the round's end
TABLES = {"phase_by_size": ("phase",), "phase_by_speed": ("later",), "phase_by_casting_time": ("phase",)}


def slots(rolled: Rolled) -> list[Slot]:
    """Each further attack comes a phase after the one before, and behind that phase's first attacks."""
    bands: dict[tuple[int, int, int], list[Actor]] = {}
    for actor in (one for one in rolled.actors if not _at_the_end(one)):
        for wave in range(actor.waves):
            bands.setdefault((min(LAST, actor.stage + wave), wave, rolled.total(actor)), []).append(actor)
    found = [
        Slot(ids(bands[rank]), rank[2], rank[1], _title(*rank[:2]), rank=rank, further=rank[1] > 0)
        for rank in sorted(bands)
    ]
    if late := ids(one for one in rolled.actors if _at_the_end(one) and one.waves):
        found.append(Slot(late, title="spell at the round's end", allows=("spell",), rank=(LAST + 1,)))
    return found


def told(actor: Actor, rolled: Rolled) -> str:
    if _at_the_end(actor):
        return "casting all round"
    return f"{NAMES[actor.stage - 1]} ({actor.stage_why}), {die_and_modifiers(actor, rolled)}"


def _at_the_end(actor: Actor) -> bool:
    return actor.last or actor.stage > LAST


def _title(phase: int, wave: int) -> str:
    return f"{NAMES[phase - 1]}, {nth_attack(wave)}" if wave else NAMES[phase - 1]
