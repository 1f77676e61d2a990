"""What a casting or a use draws on, and whether any is left."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.magic.kit import Shelf, Stock
from mapapp.model.names import counted
from mapapp.model.records import replace
from mapapp.rules.ruleset.ruleset import Ruleset


def drawn_on(
    ruleset: Ruleset, creature: Creature, effect: str, using: str | None
) -> tuple[Shelf, Stock] | None:
    """Finds the item or power named by `using`, or else the memorised spell or the power of this effect."""
    kit = creature.kit
    places: list[tuple[Shelf, str]] = [("spells", effect), ("powers", effect)]
    if using:
        places = [("items", using), ("powers", using)]
    elif _by_device(ruleset, creature):
        found = ((one.name, ruleset.bearing.item(one.name)) for one in kit.items)
        places = [("items", name) for name, known in found if known and effect in known.item.effects]
    stocks = [(shelf, stock) for shelf, name in places if (stock := kit.find(shelf, name))]
    return min(stocks, key=lambda pair: pair[1].spent, default=None)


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
    return f"it is ready again in {counted(stock.ready_in, 'round')}" if stock.ready_in else None


def spent(ruleset: Ruleset, creature: Creature, effect: str, using: str | None = None) -> Creature:
    """Gives the creature with one casting, dose or use fewer."""
    if (found := drawn_on(ruleset, creature, effect, using)) is None:
        return creature
    shelf, stock = found
    return replace(creature, kit=creature.kit.swapping(shelf, stock, stock.used()))


def _by_device(ruleset: Ruleset, creature: Creature) -> bool:
    """Whether it has declared a wand or a scroll, whose spell is not its own."""
    return ruleset.declared(creature).aims or creature.this_fight.action == "scroll"
