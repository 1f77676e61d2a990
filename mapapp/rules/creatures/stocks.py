"""What a casting or a use draws on, and whether any is left."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.magic.kit import Kit, Shelf, Stock
from mapapp.model.names import counted
from mapapp.model.records import replace
from mapapp.rules.ruleset.devices import own_form
from mapapp.rules.ruleset.ruleset import Ruleset

_OWN: tuple[Shelf, ...] = ("spells", "powers")


def forms_of(ruleset: Ruleset, spell: str) -> list[str]:
    """Lists the spell, and then the others that one casting of it can be."""
    families = ((first, *others) for first, others in ruleset.book.spell_forms.items())
    return [spell, *(name for family in families if spell in family for name in family if name != spell)]


def drawn_on(
    ruleset: Ruleset, creature: Creature, effect: str, using: str | None
) -> tuple[Shelf, Stock] | None:
    """Finds the item or power named by `using`, or else the memorised spell or the power of this effect."""
    kit = creature.kit
    places: list[tuple[Shelf, str]] = [(shelf, name) for shelf in _OWN for name in forms_of(ruleset, effect)]
    if using := using or _declared_with(creature, effect):
        places = [("items", using), ("powers", using)]
    elif _by_device(ruleset, creature):
        found = ((one.name, ruleset.bearing.item(one.name)) for one in kit.items)
        places = [("items", name) for name, known in found if known and own_form(known.item, effect)]
        places.append(("powers", effect))
    stocks = [(shelf, stock) for shelf, name in places if (stock := kit.find(shelf, name))]
    return min(stocks, key=lambda pair: pair[1].spent, default=None)


def cost(ruleset: Ruleset, stock: Stock, effect: str) -> int:
    """The charges that one use takes."""
    known = ruleset.bearing.item(stock.name) if stock.charged else None
    return 2 if known and own_form(known.item, effect) in known.item.costly else 1


def lack(ruleset: Ruleset, creature: Creature, effect: Effect, using: str | None = None) -> str | None:
    """Says why the creature has no casting, dose or use for this, or gives None if it has."""
    if (found := drawn_on(ruleset, creature, effect.name, using)) is None:
        if using:
            return f"{creature.name} has no {using}"
        counts = effect.spell and creature.kit.spells is not None and not _by_device(ruleset, creature)
        return f"{creature.name} has not memorised it" if counts else None
    stock = found[1]
    if stock.spent:
        return f"{creature.name} has {'no charge' if stock.charged else 'none'} left"
    if stock.left is not None and stock.left < (needed := cost(ruleset, stock, effect.name)):
        return f"it takes {needed} charges, and only {stock.left} is left"
    return f"it is ready again in {counted(stock.ready_in, 'round')}" if stock.ready_in else None


def edited(old: Kit, new: Kit) -> Kit:
    """Gives the new kit, less what had been spent of the same spells and powers in the old."""

    def kept(shelf: Shelf, stock: Stock) -> Stock:
        if (was := old.find(shelf, stock.name)) is None:
            return stock
        used = (was.most or 0) - (was.left or 0)
        left = None if stock.most is None else max(0, stock.most - used)
        return replace(stock, left=left, ready_in=was.ready_in if stock.recharge else 0, waited=was.waited)

    spells = new.spells and tuple(kept("spells", one) for one in new.spells)
    return replace(new, spells=spells, powers=tuple(kept("powers", one) for one in new.powers))


def spent(ruleset: Ruleset, creature: Creature, effect: str, using: str | None = None) -> Creature:
    """Gives the creature with one casting, dose or use fewer."""
    if (found := drawn_on(ruleset, creature, effect, using)) is None:
        return creature
    shelf, stock = found
    return replace(
        creature, kit=creature.kit.swapping(shelf, stock, stock.used(cost(ruleset, stock, effect)))
    )


def _by_device(ruleset: Ruleset, creature: Creature) -> bool:
    """Whether it has declared a wand or a scroll without saying which, whose spell is not its own."""
    fight = creature.this_fight
    return not (fight.using and fight.spell) and (ruleset.declared(creature).aims or fight.action == "scroll")


def _declared_with(creature: Creature, effect: str) -> str | None:
    return creature.this_fight.using if creature.this_fight.spell == effect else None
