"""The dice and their outcomes, told as far as the party saw them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import get_args

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.creatures.guard import Defense
from mapapp.model.encounter import Encounter
from mapapp.model.names import agreeing
from mapapp.model.view import News
from mapapp.play.engine.cues import Cue, Diced, Hurt, Noticed, Rolled, Sprang, Struck
from mapapp.play.engine.wording import roll_call

_LARGEST_ON_A_DIE = 99


def news(cues: Iterable[Cue], known: Mapping[int, Creature], monsters_dice: bool) -> tuple[News, ...]:
    """No line gives the number that was needed, which would tell a monster's Armor Class or its saves."""
    cues = list(cues)
    causes = (cue for cue in cues if isinstance(cue, Sprang | Noticed | Diced))
    ordered = (*causes, *_in_order(cues, known))
    return tuple(item for cue in ordered for item in _told(cue, known, monsters_dice))


def _in_order(cues: Iterable[Cue], known: Mapping[int, Creature]) -> Iterator[Cue]:
    """Monsters who strike or suffer together are told of in the table's order, and not in the DM's."""
    places = {key: place for place, key in enumerate(known)}
    events: list[tuple[bool, int, list[Cue]]] = []  # whether it is a blow, whose it is, and all that follows
    for cue in cues:
        if isinstance(cue, Struck):
            events.append((True, cue.attacker, [cue]))
        elif isinstance(cue, Hurt | Rolled):
            if events and (events[-1][0] or events[-1][1] == cue.creature):
                events[-1][2].append(cue)
            else:
                events.append((False, cue.creature, [cue]))
    ours = {key for key, one in known.items() if one.side == PARTY}
    for (blows, of_party), run in groupby(events, lambda event: (event[0], event[1] in ours)):
        as_played = blows and of_party
        for _, _, told in run if as_played else sorted(run, key=lambda event: places.get(event[1], -1)):
            yield from told


def falls(before: Encounter, known: Mapping[int, Creature]) -> tuple[News, ...]:
    """Tells which of the creatures in sight have gone down, but not whether they are dead."""
    fallen = [one for key, one in known.items() if one.down and (was := before.find(key)) and not was.down]
    bands = filter(None, ([one for one in fallen if (one.side == PARTY) == ours] for ours in (False, True)))
    return tuple(
        News(f"{roll_call(band)} {agreeing(len(band), 'falls', 'fall')}", None, band[0].side != PARTY)
        for band in bands
    )


def _told(cue: Cue, known: Mapping[int, Creature], monsters_dice: bool) -> Iterator[News]:
    if isinstance(cue, Diced):
        fits = 0 <= cue.total <= _LARGEST_ON_A_DIE
        yield News(f"on {cue.dice}", cue.total) if fits else News(f"{cue.total:,} on {cue.dice}")
    elif isinstance(cue, Sprang) and (victim := known.get(cue.victim or -1)):
        yield News(f"{victim.name} springs a trap", None, victim.side != PARTY)
    elif isinstance(cue, Noticed) and (finder := known.get(cue.creature)):
        yield News(f"{finder.name} {cue.deed} a trap", None, cue.deed != "fails to disarm")
    elif isinstance(cue, Struck):
        attacker, target = known.get(cue.attacker), known.get(cue.target)
        ours, verb = attacker is not None and attacker.side == PARTY, "hits" if cue.hit else "misses"
        if attacker and target:
            die, good = cue.die if ours or monsters_dice else None, cue.hit == (target.side != PARTY)
            yield News(f"{attacker.name} {verb} {target.name}", die, good, (attacker.at, target.at))
        elif attacker and ours:
            yield News(f"{attacker.name} attacks", cue.die)
        elif target and cue.hit:
            yield News(f"Something hits {target.name}", None, target.side != PARTY)
    elif isinstance(cue, Hurt) and (victim := known.get(cue.creature)):
        if cue.points > 0:
            yield News(f"{cue.points} damage to {victim.name}", None, victim.side != PARTY)
        elif cue.points and victim.side == PARTY:
            yield News(f"{victim.name} heals {-cue.points}", None, True)
    elif isinstance(cue, Rolled) and (roller := known.get(cue.creature)):
        ours = roller.side == PARTY
        die = cue.die if ours or monsters_dice else None
        if cue.what == "save":
            yield News(f"{roller.name} {'saves' if cue.made else 'fails to save'}", die, cue.made == ours)
        elif cue.what in get_args(Defense):
            outcome = "works" if cue.made else "fails"
            yield News(f"{roller.name}'s {cue.what} {outcome}", die, cue.made == ours)
        elif ours:
            text = "The party's initiative" if cue.what == "initiative" else f"{roller.name} turns undead"
            yield News(text, die)
