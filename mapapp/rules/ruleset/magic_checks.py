"""What an effect, a condition, an item or a trait must hold beyond the types of its keys."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from mapapp.model.creatures.sheet import parse_strength
from mapapp.model.dice import MOST_DICE
from mapapp.model.effect import EFFECT_TAGS, Effect
from mapapp.model.errors import InputError, located
from mapapp.model.magic.amounts import dice_at
from mapapp.model.magic.lasting import Condition, Item, Lasting
from mapapp.model.magic.zones import ZoneTraits
from mapapp.model.names import exactly, quoted
from mapapp.rules.schema.book import Book

_LONGEST_CHAIN = 5
_EFFECT_LIMITS = (
    ("drain", 0, 10),
    ("most", 1, MOST_DICE),
    ("unit", 1, 10_080),
    ("per_levels", 0, 100),
    ("then_per_levels", 0, 100),
    ("onset_unit", 1, 10_080),
    ("slows_per_level", 0, 1440),
    ("level", 0, 100),
)


def check_magic(book: Book, written: Mapping[str, Any] | None = None) -> None:
    """Checks the entries that are `written` in a user's ruleset, or with None all of them.

    The built-in games have too many to check at every start, so a test checks those.
    """

    def entries(section: str) -> Iterator[tuple[str, Any]]:
        whole = getattr(book, section)
        return ((key, whole[key]) for key in (whole if written is None else written.get(section, ())))

    for group, spells in entries("spell_lists"):
        with located(f"spell_lists.{group}"):
            exactly("class or group", group, {*book.tables["thac0"].columns, *book.classes})
            _all_known("effect", spells, book.effects)
    for key, effect in entries("effects"):
        with located(f"effects.{key}"):
            check_effect(book, effect)
    for section in ("conditions", "items", "traits"):
        for key, lasting in entries(section):
            with located(f"{section}.{key}"):
                check_lasting(book, lasting)


def check_effect(book: Book, effect: Effect) -> None:
    for key in (
        "damage",
        "heal",
        "hit_dice",
        "count",
        "rounds",
        "saved_damage",
        "onset",
        "uses",
        "leaves",
        "number",
    ):
        if (dice := getattr(effect, key)) is not None:
            with located(key):
                dice_at(dice, 1)
    lists = (
        ("save", effect.save, book.save_kinds),
        ("tags", effect.tags, EFFECT_TAGS),
        ("conditions", effect.conditions, book.conditions),
        ("cures", effect.cures, book.conditions),
        *(
            (key, filter(None, [getattr(effect, key)]), book.effects)
            for key in ("then", "if_saved", "if_failed")
        ),
        ("summons", filter(None, [effect.summons]), book.summoned),
        ("summons", ["summoned"] if effect.summons else [], book.conditions),
        ("also", effect.also, book.effects),
        ("chart", filter(None, [effect.chart]), book.tables),
        ("variants", [one.group for one in effect.variants], book.spell_lists),
        ("variants", [one.on_enter for one in effect.variants if one.on_enter], book.effects),
        ("delivery", filter(None, [effect.delivery]), book.weapons),
    )
    for key, names, known in lists:
        with located(key):
            for name in names:
                exactly("name", name, known)
    for key, least, most in _EFFECT_LIMITS:
        if not least <= getattr(effect, key) <= most:
            raise InputError(f"{key}: must be from {least} to {most}")
    if effect.chart and not book.tables[effect.chart].dice:
        raise InputError("chart: that table has no dice")
    _check_follow_ups(book, effect, (effect.name,))
    if effect.zone:
        with located("zone"):
            _check_zone(book, effect, effect.zone)
    sizes = effect.size, effect.size_per_level
    if effect.shape and (min(sizes) < 0 or not any(sizes)):
        raise InputError("size: a shape needs a size above 0")
    if sum(dice is not None for dice in (effect.damage, effect.heal, effect.hit_dice, effect.count)) > 1:
        raise InputError("damage: give only one of damage, heal, hit_dice and count")
    if effect.remote and effect.shape not in ("line", "cone"):
        raise InputError("remote: only a line or a cone can start away from its caster")
    if effect.shared and (effect.shape or effect.delivery or not dice_at(effect.damage or "0", 1).count):
        raise InputError("shared: only dice of damage can be shared out, with no shape and no delivery")


def check_lasting(book: Book, lasting: Lasting) -> None:
    """Checks all but the bonuses, which `Bearing.check` does."""
    with located("triggers"):
        _all_known("effect", (one.effect for one in lasting.triggers), book.effects)
        for trigger in lasting.triggers:
            dice_at(trigger.damage or "0", 1)
            if trigger.on == "exposed" and (not trigger.type or book.effects[trigger.effect].type):
                raise InputError('"exposed" needs a type, and an effect that has no type of its own')
    if grants := lasting.grants:
        with located("grants"):
            parse_strength(grants.strength or "10")
    if isinstance(lasting, Item):
        with located("effects"):
            _all_known("effect", (*lasting.effects, *lasting.costly), book.effects)
        if not (1 <= lasting.level <= 100 and 0 <= (lasting.charges or 0) <= 9999):
            raise InputError("level: must be from 1 to 100, and the charges from 0 to 9999")
    if isinstance(lasting, Condition):
        _all_known("effect", [lasting.fire_starts], book.effects)
        if not 0.1 <= lasting.tempo <= 10:
            raise InputError("tempo must be from 0.1 to 10")
        if not 0 <= lasting.pace <= 10:
            raise InputError("pace must be from 0 to 10")


def _check_zone(book: Book, effect: Effect, zone: ZoneTraits) -> None:
    if effect.shape is None:
        raise InputError("it needs the effect to have a shape")
    if not 0 <= zone.concealment <= 1:
        raise InputError("concealment must be from 0 to 1")
    _all_known("condition", [zone.condition], book.conditions)
    _all_known("effect", [zone.on_enter, zone.on_stay, zone.burns], book.effects)


def _check_follow_ups(book: Book, effect: Effect, chain: tuple[str, ...]) -> None:
    """Effects that follow at once must not lead round in a ring, which would never end."""
    for name in filter(None, (*effect.also, effect.if_saved, effect.if_failed)):
        if name in chain or len(chain) > _LONGEST_CHAIN:
            raise InputError(f"also: {quoted(name)} leads back to itself, or on too far")
        if name in book.effects:
            _check_follow_ups(book, book.effects[name], (*chain, name))


def _all_known(what: str, names: Iterable[str | None], known: Iterable[str]) -> None:
    for name in filter(None, names):
        exactly(what, name, known)
