"""A ruleset's spells, powers and items, as tables from which to write one's own."""

from msgspec.json import encode

from mapapp.formats.magic.magic_text import written
from mapapp.formats.magic.typed_records import Table, table_of
from mapapp.model.effect import Effect
from mapapp.model.magic.lasting import Item
from mapapp.model.own_magic import OwnMagic, links_of
from mapapp.model.records import replace
from mapapp.rules.ruleset.ruleset import Ruleset

_ONLY_LOOKS = {"badge", "icon", "secret", "offered", "note", "aliases"}


def starting_points(ruleset: Ruleset) -> dict[str, Effect | Item]:
    """Leaves out the effects that are only a part of another, or of an item, and those never offered."""
    items = {name: replace(item, name=name) for name, item in ruleset.book.items.items()}
    every: list[Effect | Item] = [*ruleset.named_effects.values(), *items.values()]
    parts = {name for own in every for section, name in links_of(own) if section == "effects"}
    named = ruleset.named_effects
    parts |= {variant.on_enter or "" for one in named.values() for variant in one.variants}
    effects = {name: one for name, one in named.items() if one.offered and (one.spell or name not in parts)}
    found: dict[str, Effect | Item] = {**effects, **items}
    return dict(sorted(found.items()))


def starting_point(ruleset: Ruleset, own: Effect | Item) -> Table:
    """Gives it under a new name, with as much as can be in the keys that the form shows."""
    effect = own if isinstance(own, Effect) else ruleset.named_effects.get(own.name)
    if isinstance(own, Item):
        own = replace(own, aliases=())
        inner = [replace(effect, note="", level=0, time=0)] if effect else []
        table = written(OwnMagic((own, *inner)), own)
    else:
        # A class's own figures would overrule what is typed.
        table = written(OwnMagic((own := replace(own, variants=()),)), own)
    for key in ("damage", "heal"):
        if table.get("per_levels") == 1 and "plus_per_level" not in table and "/" not in table.get(key, "/"):
            dice = table[key] if table[key].isalnum() else f"({table[key]})"
            table[key] = f"{dice}/level" + (f", max {table.pop('most')}" if "most" in table else "")
            del table["per_levels"]
    if len(names := table.get("conditions", ())) == 1 and "zone" not in table and "bonuses" not in table:
        keys = table_of(ruleset.book.conditions[names[0]])
        used_up = isinstance(own, Effect) or own.kind == "potion"
        if keys.keys() - _ONLY_LOOKS == {"bonuses"} and used_up and not _is_tested(ruleset, names[0]):
            del table["conditions"]
            table |= {key: keys[key] for key in ("bonuses", "icon") if key in keys}
    return table | {"name": f"my {own.name}"}


def _is_tested(ruleset: Ruleset, condition: str) -> bool:
    """Says whether a modifier of the ruleset names a condition, which then does more than its bonuses."""
    book = ruleset.book
    return encode(condition) in encode([book.modifiers, book.saves, book.initiative])
