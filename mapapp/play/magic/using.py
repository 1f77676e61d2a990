"""Using an item or a power, which is a casting that draws on something other than memory."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.magic.kit import Stock
from mapapp.model.names import folded, listed, quoted, unknown
from mapapp.play.magic.casting import Cast
from mapapp.rules.ruleset.devices import as_used, own_form
from mapapp.rules.ruleset.ruleset import Ruleset


def uses_of(ruleset: Ruleset, user: Creature, stock: Stock) -> list[Cast]:
    """Gives a casting, as yet aimed at its user, for each thing that an item or a power can do.

    A thing that the ruleset does not know is only counted. What is only worn has no use.
    """
    if stock in user.kit.powers:
        if stock.name in ruleset.book.traits:
            return []
        power = ruleset.named_effects.get(stock.name, Effect(stock.name))
        return [Cast(user.id, as_used(power, None), user.at, user.id, using=stock.name)]
    if (found := ruleset.bearing.item(stock.name)) is None:
        return [Cast(user.id, Effect(stock.name), user.at, user.id, using=stock.name)]
    effects = (as_used(ruleset.named_effects[name], found.item) for name in found.item.effects)
    return [Cast(user.id, one, user.at, user.id, level=found.item.level, using=stock.name) for one in effects]


def declared_use(ruleset: Ruleset, encounter: Encounter, user: Creature) -> Cast | None:
    """Gives a casting, as yet aimed at itself, of the spell, item or power that the creature declared."""
    fight = user.this_fight
    if fight.using and fight.spell:
        uses = (one for _, one in all_uses(ruleset, user))
        return next((one for one in uses if (one.using, one.spell.name) == (fight.using, fight.spell)), None)
    spell = ruleset.declared_spell(encounter, user)
    return Cast(user.id, spell, user.at, user.id) if spell else None


def action_for(ruleset: Ruleset, user: Creature, use: Cast) -> str:
    """Names the ruleset's action for a use: the item's kind, or for a power a breath or an innate one."""
    if user.kit.find("powers", use.using or ""):
        kind = "breath" if "breath" in use.spell.name or "breath" in use.spell.save else "innate"
    else:
        found = ruleset.bearing.item(use.using or "")
        kind = found.item.kind if found else "item"
    actions = ruleset.book.actions
    keys = {name: key for key, action in actions.items() for name in (*action.aliases, key)}
    return kind if kind in actions else keys.get(kind) or ruleset.actions.key("item")


def all_uses(ruleset: Ruleset, user: Creature) -> Iterator[tuple[str, Cast]]:
    """Yields each use with its name, which for one of several is like "staff of power: light"."""
    for stock in (*user.kit.items, *user.kit.powers):
        casts = uses_of(ruleset, user, stock)
        yield from ((f"{stock.name}: {one.spell.name}" if casts[1:] else stock.name, one) for one in casts)


def use_for(ruleset: Ruleset, user: Creature, action: str | None, spell: str) -> Cast | None:
    """Finds the wand, scroll or the like with which an action can give a spell. A spent one comes last."""
    if action == "cast":  # that is from memory, even where a scroll has no action of its own
        return None
    for stock in sorted(user.kit.items, key=lambda one: one.spent):
        found = ruleset.bearing.item(stock.name)
        name = own_form(found.item, spell) if found else None
        for use in uses_of(ruleset, user, stock):
            if use.spell.name == name and action_for(ruleset, user, use) == action:
                return use
    return None


def use_named(ruleset: Ruleset, user: Creature, typed: str) -> Cast:
    """A part of a name serves if only one fits."""
    uses, wanted = dict(all_uses(ruleset, user)), folded(typed)
    known = ruleset.bearing.item(typed)
    fits = [name for name in uses if folded(name) == wanted or (known and known.name == name)]
    fits = fits or [name for name in uses if wanted and wanted in folded(name)]
    if len(fits) > 1:
        raise InputError(f"{quoted(typed)} could be {listed(map(quoted, fits), 'or')}")
    if fits:
        return uses[fits[0]]
    if worn := [
        one.name for one in (*user.kit.items, *user.kit.powers) if wanted and wanted in folded(one.name)
    ]:
        raise InputError(f"{user.name}'s {worn[0]} works by itself, and is not used")
    raise unknown("item or power", typed, uses) if uses else InputError(f"{user.name} has nothing to use")
