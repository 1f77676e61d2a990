"""Rounds in which the high roll wins, and most of which go phase by phase."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from mapapp.model.order import Deed, Slot, SlotKind
from mapapp.model.records import replace
from mapapp.rules.sequences.actors import Actor, Precedence, Rolled, die_and_modifiers, ids

Tier = tuple[tuple[int, ...], int, list[Actor]]  # its rank, its initiative, and who is in it
_ALL: tuple[Deed, ...] = ("move", "attack", "spell")


def _tiers(actors: Iterable[Actor], total: Callable[[Actor], int], haste_wins: bool = False) -> list[Tier]:
    def rank(actor: Actor) -> tuple[int, int]:
        return int(haste_wins and not actor.hasted), -total(actor)

    return [(key, -key[1], list(tied)) for key, tied in groupby(sorted(actors, key=rank), key=rank)]


def _phase(
    number: int,
    title: str,
    allows: tuple[Deed, ...],
    tiers: list[Tier],
    takes_part: Callable[[Actor], object] = lambda actor: True,
    wave: int | None = None,
    whole_tier: bool = False,
    kind: SlotKind = "",
) -> Iterator[Slot]:
    """Yields a phase's slots. With `whole_tier`, all who tie share the slot and so act simultaneously."""
    for rank, at, tied in tiers:
        if own := [actor for actor in tied if takes_part(actor)]:
            members = tied if whole_tier and len({actor.side for actor in tied}) > 1 else own
            last = max(actor.waves for actor in own) - 1 if wave is None else wave
            yield Slot(ids(members), at, max(0, last), title, allows, (number, *rank), kind=kind)


def _second_shots(number: int, tiers: list[Tier], rolled: Rolled) -> Iterator[Slot]:
    if rolled.rules.second_shot_late:
        yield from _phase(
            number, "second shots", ("missile",), tiers, lambda one: one.shoots and one.waves > 1
        )


def _first_shots(rolled: Rolled) -> int | None:
    return 0 if rolled.rules.second_shot_late else None


def four_phases(rolled: Rolled) -> list[Slot]:
    """The phases are movement, missiles, spells and melee. A creature may shoot first and then move."""
    tiers = _tiers(rolled.actors, rolled.total, haste_wins=True)
    slots = [
        *_phase(0, "shots before moving", ("missile",), tiers, lambda one: one.phase == "shoot-first"),
        *_phase(1, "movement", ("move",), tiers, lambda one: one.phase != "shoot-first"),
    ]
    for tier in tiers:
        if any(one.hasted for one in tier[2]):
            slots += _phase(2, "missiles and hasted blows", ("attack",), [tier], wave=0)
        else:
            slots += _phase(2, "missiles", ("missile",), [tier], _fires, whole_tier=True)
    slots += _phase(3, "moves after shooting", ("move",), tiers, lambda one: one.phase == "shoot-first")
    slots += _phase(4, "spells", ("spell",), tiers, lambda one: one.phase == "spell", whole_tier=True)
    return [*slots, *_melee(5, rolled.actors, tiers)]


def _fires(actor: Actor) -> bool:
    return actor.shoots or actor.phase == "missile"


def _melee(number: int, actors: Iterable[Actor], tiers: list[Tier]) -> Iterator[Slot]:
    """First strikes, clashes and other blows are one phase, so that nobody's rank shifts within it."""
    early = [actor for actor in actors if actor.precedence != Precedence.BY_INITIATIVE]
    for behind in sorted({actor.behind for actor in early}):
        band = [actor for actor in early if actor.behind == behind]
        first = [actor for actor in band if actor.precedence == Precedence.FIRST]
        ranked = [((0, behind, 0, *rank), at, tied) for rank, at, tied in tiers]
        yield from _phase(number, "first strikes", ("melee",), ranked, first.__contains__)
        if clash := [actor for actor in band if actor.precedence == Precedence.TOGETHER]:
            wave = max(0, *(actor.waves - 1 for actor in clash))
            yield Slot(ids(clash), None, wave, "the charge meets", ("melee",), (number, 0, behind, 1))
    rest = [((2, *rank), at, tied) for rank, at, tied in tiers]
    yield from _phase(
        number, "melee", ("melee",), rest, lambda a: a.precedence == Precedence.BY_INITIATIVE, whole_tier=True
    )


def paired(rolled: Rolled) -> list[Slot]:
    """Each fight is settled by itself, and then those who are in none act."""
    slots: list[Slot] = []
    fights = sorted({actor.melee for actor in rolled.actors}, key=lambda melee: (not melee, melee))
    for number, melee in enumerate(fights):
        members = [actor for actor in rolled.actors if actor.melee == melee]
        title = f"fight {number + 1}" if melee else "the unengaged"
        for late in (0, 1):
            band = [one for one in members if (one.precedence != Precedence.FIRST) == late]
            tiers = [
                ((behind, *rank), at, tied)
                for behind in sorted({one.behind for one in band})
                for rank, at, tied in _tiers(
                    (one for one in band if one.behind == behind), rolled.total, True
                )
            ]
            slots += _phase(2 * number + late, title, _ALL, tiers, kind="" if melee else "unpaired")
    return slots


def two_phases(rolled: Rolled) -> list[Slot]:
    tiers = _tiers(rolled.actors, rolled.total)
    return [
        *_phase(0, "move or shoot", ("move", "missile"), tiers, wave=_first_shots(rolled)),
        *_phase(1, "melee and spells", ("melee", "spell"), tiers),
        *_second_shots(2, tiers, rolled),
    ]


def holding(rolled: Rolled) -> list[Slot]:
    """Each side does everything in its turn. Only the winners may wait until the others have acted."""
    tiers = _tiers(rolled.actors, rolled.total)
    winners = tiers[0][2] if tiers and len({actor.side for actor in tiers[0][2]}) == 1 else []
    held = [actor for actor in winners if actor.phase == "held"]
    return [
        *_phase(0, "", _ALL, tiers, lambda one: one not in held, _first_shots(rolled)),
        *_phase(1, "held initiative", _ALL, tiers, held.__contains__, _first_shots(rolled), kind="held"),
        *_second_shots(2, tiers, rolled),
    ]


def by_dexterity(rolled: Rolled) -> list[Slot]:
    """Spells come first, then missiles, melee and the unengaged's moves. A spell takes the whole round."""
    quickest = _tiers(rolled.actors, lambda actor: actor.dexterity)
    tiers = _tiers(rolled.actors, rolled.total) if rolled.rules.phases_by_side else quickest
    moves = _phase_without_casters(4, "movement", "move", tiers)
    return [
        *_phase(0, "spells", ("spell",), tiers, lambda one: one.phase == "spell"),
        *_phase(1, "missiles", ("missile",), tiers, _fires, _first_shots(rolled)),
        *_phase_without_casters(2, "melee", "melee", quickest),
        *_second_shots(3, tiers, rolled),
        *(replace(slot, unengaged=True) for slot in moves),
    ]


def _phase_without_casters(number: int, title: str, deed: Deed, tiers: list[Tier]) -> Iterator[Slot]:
    """A caster whose spell is still a secret seems to the players to take part in the phase."""
    for rank, at, tied in tiers:
        own = [one for one in tied if one.phase != "spell"]
        seeming = [one for one in tied if one.phase == "spell" and one.hides_magic]
        if own or seeming:
            wave = max([0, *(one.waves - 1 for one in own)])
            yield Slot(ids(own), at, wave, title, (deed,), (number, *rank), seeming=ids(seeming))


def dexterity_told(actor: Actor, rolled: Rolled) -> str:
    side = f", and for the side {die_and_modifiers(actor, rolled)}" if actor.id in rolled.dice else ""
    return f"Dexterity {actor.dexterity}{side}"
