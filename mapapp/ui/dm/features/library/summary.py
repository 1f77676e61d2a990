"""A library entry's figures in a few lines."""

import textwrap
import time
from collections import Counter
from collections.abc import Iterator, Sequence

from mapapp.formats.bestiaries.shelf import Book, Stored
from mapapp.formats.creatures.kit_text import kit_lines
from mapapp.formats.library.library_file import Party
from mapapp.formats.library.presets import Preset
from mapapp.model.creatures.creature import Creature
from mapapp.model.names import capitalized, counted, elided, listed
from mapapp.model.space import SIZES
from mapapp.rules.combat.derived import special_attack
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.sheet.profile import Profile

_LONGEST_LIST, _MOST_LINES = 70, 36


def aside(ruleset: Ruleset, preset: Preset) -> str:
    if preset.creature is None:
        return "cannot be read"
    profile = ruleset.of(preset.creature)
    return " · ".join(filter(None, [profile.title, f"AC {ruleset.notation.ac(profile.ac)}"]))


def summary(ruleset: Ruleset, preset: Preset) -> str:
    if (creature := preset.creature) is None:
        return f"It is kept as it is, but cannot be placed: {preset.notes[0]}"
    profile, sheet = ruleset.of(creature), creature.sheet
    wounded = f" of {creature.max_hp}" if creature.hp != creature.max_hp else ""
    numbers = [
        f"AC {ruleset.notation.ac(profile.ac)}",
        ruleset.notation.attack(profile.thac0),
        "hp rolled" if preset.rolls_hp else f"hp {creature.hp}{wounded}",
        f"move {sheet.move:g}" + (f", fly {sheet.fly:g}" if sheet.fly else ""),
    ]
    rest = [
        SIZES[sheet.size].capitalize(),
        preset.kind or creature.side,
        f"morale {sheet.morale}" if sheet.morale is not None else "",
        f"{sheet.xp:,} XP" if sheet.xp is not None else "",
    ]
    lines = (
        " · ".join(numbers).replace("-", "−"),
        " · ".join(filter(None, rest)),
        capitalized(", ".join(_troubles(creature))),
        arms_in_words(profile),
        "; ".join(_traits(ruleset, creature)),
        *_kit(creature),
    )
    return "\n".join(filter(None, lines))


def imported_summary(ruleset: Ruleset, preset: Preset) -> str:
    if preset.creature is None:
        return f"{' '.join(preset.notes)}\nClick Copy… to complete it."
    first, *rest = summary(ruleset, preset).split("\n", 3)
    doubts = [f"? {elided(preset.notes[0], _LONGEST_LIST)}"] if preset.notes else []
    return "\n".join([first, *rest[:2], *doubts, *rest[2:]])


def as_in_source(stored: Stored) -> str:
    """The entry's own words, in as many short lines as a laptop's screen can show."""
    lines = [
        part for line in stored.entry.text.strip().split("\n") for part in textwrap.wrap(line, 100) or [""]
    ]
    return "\n".join(lines[:_MOST_LINES]) + (" …" if len(lines) > _MOST_LINES else "")


def book_summary(book: Book) -> str:
    return (
        f"{counted(len(book.creatures), 'creature')} from {book.source}.\n"
        "Type a name or Hit Dice to find one. Removing them leaves your games and your copies alone."
    )


def party_summary(party: Party, members: Sequence[Preset]) -> str:
    def told(member: Preset) -> str:
        if (one := member.creature) is None:
            return f"{member.name} (cannot be read)"
        wounds = [f"{one.hp} of {one.max_hp} hp".replace("-", "−")] if one.hp != one.max_hp else []
        troubles = ", ".join([*wounds, *_troubles(one)])
        return f"{member.name} ({troubles})" if troubles else member.name

    stored = f"Stored {stored_on(party)}, {party.stored.rpartition(' ')[2]}" if party.stored else ""
    return "\n".join(
        filter(None, ["Click where they should stand.", stored, f"{listed(map(told, members))}."])
    )


def stored_on(party: Party) -> str:
    """The day on which a party was stored, such as "3 Mar 2026"."""
    try:
        return time.strftime("%d %b %Y", time.strptime(party.stored, "%Y-%m-%d %H:%M")).lstrip("0")
    except ValueError:
        return party.stored


def _troubles(creature: Creature) -> list[str]:
    ailments = creature.ailments
    found = [
        creature.status if creature.status != "ok" else "",
        *creature.conditions,
        *(timer.name for timer in creature.timers if timer.kind in ("effect", "onset")),
        *(poison.name for poison in ailments.poisons),
        "rot" if ailments.rot else "",
        *map(str, (*creature.injuries.sustained, *creature.injuries.bleeding)),
    ]
    return list(dict.fromkeys(filter(None, found)))


def arms_in_words(profile: Profile) -> str:
    """A creature's attacks, such as "2 × claw (1d3), bite (1d6)"."""
    routines: dict[int, Counter[str]] = {}
    for arm in profile.arms:
        rolled = arm.damage[0].count and arm.kind[0].isalpha()
        routines.setdefault(arm.routine, Counter())[
            f"{arm.name} ({arm.damage[0]})" if rolled else arm.name
        ] += 1
    words = " or ".join(
        ", ".join(f"{count} × {arm}" if count > 1 else arm for arm, count in arms.items())
        for arms in routines.values()
    )
    return f"{words}, {profile.attack_rate} a round" if profile.attack_rate else words


def _kit(creature: Creature) -> Iterator[str]:
    for shelf, lines in kit_lines(creature.kit).items():
        if lines:
            stocks = getattr(creature.kit, shelf) if shelf != "items" else ()
            spent = sum((one.most or 0) - (one.left or 0) for one in stocks)
            names = elided(", ".join(lines), _LONGEST_LIST)
            yield f"{shelf.capitalize()}: {names}" + (f" ({spent} spent)" if spent else "")


def _traits(ruleset: Ruleset, creature: Creature) -> Iterator[str]:
    sheet = creature.sheet
    yield from (one.name for one in creature.kit.powers)
    yield from sheet.on_hit
    yield from special_attack(ruleset, sheet)
    for wording, value in (
        ("hurt only by {}", sheet.hit_only_by),
        ("regenerates {}", sheet.regeneration),
        ("magic resistance {}%", sheet.magic_resistance),
        ("half from {}", ", ".join(sheet.resists)),
        ("immune to {}", ", ".join(sheet.immune)),
        ("{}", sheet.special),
    ):
        if value:
            yield wording.format(value)
