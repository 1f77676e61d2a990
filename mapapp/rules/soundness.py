"""What a ruleset must hold beyond the types of its keys, checked once so that no fight meets a gap."""

import re
from collections.abc import Iterable

from mapapp.model.dice import MOST_DICE, parse_dice
from mapapp.model.effect import Effect
from mapapp.model.errors import InputError, located
from mapapp.model.names import pick, quoted
from mapapp.rules import profile
from mapapp.rules.book import Book
from mapapp.rules.facts import BANDS, EFFECT_TAGS
from mapapp.rules.sequences import STRATEGIES

_TABLES = {
    **profile.TABLES,
    "melee_share": ("share",),
    "constitution": ("hp", "warrior_hp", "resurrection"),
    "attack_rate": ("warrior", "specialist", "other missile"),
    "brawling": ("punch", "damage", "knockout", "wrestle", "grip"),
    "cover": ("cover",),
    "experience": ("xp",),
    "morale": ("modifier",),
    "scatter": ("dice",),
    "turning": ("hd",),
}
# The columns that hold words. Anywhere else a word would be read as 0.
_WORDY = {"brawling": ("punch", "wrestle", "grip"), "scatter": ("dice",)}
_TURNING_MARKS = ("-", "T", "D", "D*")
_EFFECT_LIMITS = (("drain", 0, 10), ("most", 1, MOST_DICE), ("unit", 1, 10_080), ("per_levels", 0, 100))
# The procedures put these on creatures, or look for them.
_CONDITIONS = ("surprised", "stunned", "prone", "pinned", "grappled", "turned", "commanded")
_ACTIONS = ("attack", "cast", "flee", "withdraw")


def check_book(book: Book) -> None:
    _check_tables(book)
    for section, names, present in (
        ("conditions", _CONDITIONS, book.conditions),
        ("actions", _ACTIONS, book.actions),
    ):
        for name in names:
            if name not in present:
                raise InputError(f"{section}.{name} is missing")
    for key, char_class in book.classes.items():
        with located(f"classes.{key}"):
            pick("group", char_class.group, book.tables["thac0"].columns)
    for group, spells in book.spell_lists.items():
        with located(f"spell_lists.{group}"):
            _exactly("group", group, book.tables["thac0"].columns)
            for name in spells:
                _exactly("effect", name, book.effects)
    for key, weapon in book.weapons.items():
        with located(f"weapons.{key}"):
            for dice in filter(None, (*weapon.damage, weapon.bounce)):
                parse_dice(dice)
            for name in filter(None, (weapon.direct, weapon.splash)):
                _exactly("effect", name, book.effects)
            if not re.fullmatch(r"[1-9]\d?(/[1-9])?", weapon.rate):
                raise InputError('rate: write it like "2" or "1/2"')
            if (weapon.use is None) != (weapon.range is None) or not (weapon.melee or weapon.use):
                raise InputError("a missile weapon needs both a use and a range")
    for key, effect in book.effects.items():
        with located(f"effects.{key}"):
            check_effect(book, effect)
    for key, condition in book.conditions.items():
        with located(f"conditions.{key}"):
            if condition.fire_starts:
                _exactly("effect", condition.fire_starts, book.effects)
            if not 0.1 <= condition.tempo <= 10:
                raise InputError("tempo must be from 0.1 to 10")
    for key, sequence in book.sequences.items():
        with located(f"sequences.{key}"):
            _exactly("strategy", sequence.strategy, STRATEGIES)
    with located("options.initiative"):
        if "initiative" not in book.options or not book.options["initiative"].choices:
            raise InputError("it must list the sequences as its choices")
        for choice in book.options["initiative"].choices:
            _exactly("sequence", choice, book.sequences)
    _check_numbers(book)


def check_effect(book: Book, effect: Effect) -> None:
    for key in ("damage", "heal", "hit_dice", "rounds"):
        if (dice := getattr(effect, key)) is not None:
            with located(key):
                parse_dice(dice)
    lists = (
        ("save", effect.save, book.save_kinds),
        ("tags", effect.tags, EFFECT_TAGS),
        ("conditions", effect.conditions, book.conditions),
        ("cures", effect.cures, book.conditions),
        ("then", filter(None, [effect.then]), book.effects),
        ("delivery", filter(None, [effect.delivery]), book.weapons),
    )
    for key, names, known in lists:
        with located(key):
            for name in names:
                _exactly("name", name, known)
    for key, least, most in _EFFECT_LIMITS:
        if not least <= getattr(effect, key) <= most:
            raise InputError(f"{key}: must be from {least} to {most}")
    if effect.shape and (
        min(effect.size, effect.size_per_level) < 0 or not (effect.size or effect.size_per_level)
    ):
        raise InputError("size: a shape needs a size above 0")
    if sum(dice is not None for dice in (effect.damage, effect.heal, effect.hit_dice)) > 1:
        raise InputError("damage: give only one of damage, heal and hit_dice")


def _exactly(what: str, name: str, known: Iterable[str]) -> None:
    """The procedures look these up as they are written."""
    if (meant := pick(what, name, known)) != name:
        raise InputError(f'write {what} "{name}" as "{meant}"')


def _check_tables(book: Book) -> None:
    groups = {"warrior", *(book.tables["thac0"].columns if "thac0" in book.tables else ())}
    needed = _TABLES | {f"saves_{group}": tuple(book.save_kinds) for group in groups}
    for key in sorted(needed.keys() - book.tables.keys()):
        raise InputError(f"tables.{key} is missing")
    for key, table in book.tables.items():
        with located(f"tables.{key}"):
            table.check(*needed.get(key, ()))
        marks = _TURNING_MARKS if key == "turning" else ()
        for row, index, word in table.words():
            if word not in marks and table.columns[index] not in _WORDY.get(key, ()):
                wanted = " or ".join(["a number", *map(quoted, marks)])
                raise InputError(
                    f"tables.{key}.rows.{row}, item {index + 1}: must be {wanted}, not {quoted(word)}"
                )
    for key in ("thac0", "morale"):
        if book.tables[key].lookup != "steps":
            raise InputError(f'tables.{key}: lookup must be "steps"')
    if any(book.tables["melee_share"].cell(size, "share") in (None, 0) for size in "TSMLHG"):
        raise InputError("tables.melee_share: every size needs a share above 0")
    if not all(column.isdecimal() for column in book.tables["turning"].columns if column != "hd"):
        raise InputError('tables.turning: its columns are "hd" and levels')
    with located("tables.scatter"):
        for band in BANDS:
            parse_dice(str(book.tables["scatter"].entry(band, "dice")))


def _check_numbers(book: Book) -> None:
    dice = {
        "round.die": book.round.die,
        "round.surprise_die": book.round.surprise_die,
        "round.morale_dice": book.round.morale_dice,
        "harm.fall_dice": book.harm.fall_dice,
        "turning.count": book.turning.count,
        "turning.extra": book.turning.extra,
        "attack.knockout_rounds": book.attack.knockout_rounds,
    }
    for key, text in dice.items():
        with located(key):
            parse_dice(text)
    with located("attack.unarmed"):
        pick("weapon", book.attack.unarmed, book.weapons)
    with located("harm.massive_save"):
        _exactly("saving throw", book.harm.massive_save, book.save_kinds)
    positive = {
        "attack.range_unit_ft": book.attack.range_unit_ft,
        "harm.fall_step_ft": book.harm.fall_step_ft,
        "movement.difficult_cost": book.movement.difficult_cost,
    }
    for key, number in positive.items():
        if number <= 0:
            raise InputError(f"{key} must be above 0")
