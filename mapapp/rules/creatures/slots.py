"""How many spells of each level a caster can memorise, and which slots its spells fill."""

from collections.abc import Iterator, Sequence

from mapapp.model.creatures.creature import Creature
from mapapp.model.magic.kit import Stock
from mapapp.model.names import counted
from mapapp.model.records import Record, replace
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.sheet import classes
from mapapp.rules.sheet.classes import Calling


class Slots(Record):
    """The slots of one spell level in one of a creature's callings."""

    calling: Calling
    level: int
    allowed: int
    filled: tuple[str, ...] = ()  # a spell's name for each casting

    @property
    def over(self) -> int:
        return max(0, len(self.filled) - self.allowed)


def callings(ruleset: Ruleset, creature: Creature) -> list[Calling]:
    return classes.callings(ruleset.book, ruleset.profile(creature.sheet).ranks)


def level_in(ruleset: Ruleset, calling: Calling, spell: str) -> int:
    """Gives the spell's level for this calling; 0 if it has none, or the ruleset lacks it."""
    effect = ruleset.named_effects.get(spell)
    return effect.for_group(calling.rank.name, calling.rank.group).level if effect else 0


def slots_of(ruleset: Ruleset, creature: Creature, spells: Sequence[Stock] | None = None) -> list[Slots]:
    """Lists the slots that the creature has or has filled, with its own spells or with these.

    A spell that two of its callings share goes where there is room. A spell with no level fills none.
    """
    own = callings(ruleset, creature)
    slots = {
        (calling, level): Slots(calling, level, allowed)
        for calling in own
        for level, allowed in enumerate(classes.slots(ruleset.book, calling, creature.sheet.wisdom), 1)
        if allowed
    }
    stocks = creature.kit.on("spells") if spells is None else spells
    places = [(stock, _places(ruleset, own, stock.name)) for stock in stocks]
    for stock, choices in sorted(places, key=lambda pair: len(pair[1])):
        for _ in range((stock.most or 0) if choices else 0):
            found = (slots.get(key, Slots(*key, 0)) for key in choices)
            best = max(found, key=lambda one: one.allowed - len(one.filled))
            slots[best.calling, best.level] = replace(best, filled=(*best.filled, stock.name))
    return sorted(slots.values(), key=lambda one: (own.index(one.calling), one.level))


def excesses(ruleset: Ruleset, creature: Creature, spells: Sequence[Stock] | None = None) -> Iterator[str]:
    """Yields a phrase such as "3 spells of level 1, with slots for 2" for each level that is overfilled."""
    several = len(callings(ruleset, creature)) > 1
    for one in slots_of(ruleset, creature, spells):
        if one.over:
            spells_ = counted(len(one.filled), f"{one.calling.rank.group} spell" if several else "spell")
            yield f"{spells_} of level {one.level}, with slots for {one.allowed or 'none'}"


def within_slots(ruleset: Ruleset, creature: Creature) -> tuple[Creature, list[str]]:
    """Takes the spells that the creature has no slots for, and names them, the highest first.

    Within a level, a casting that has been spent goes before one that has not, and then the last listed.
    """
    stocks, lost = {one.name: one for one in creature.kit.on("spells")}, []
    for slots in sorted(slots_of(ruleset, creature), key=lambda one: -one.level):
        filled = list(reversed(slots.filled))
        for _ in range(slots.over):
            name = min(filled, key=lambda name: stocks[name].left == stocks[name].most)
            filled.remove(name)
            most = (stocks[name].most or 0) - 1
            stocks[name] = replace(stocks[name], most=most, left=min(most, stocks[name].left or 0))
            lost.append(name)
    kit = replace(creature.kit, spells=tuple(one for one in stocks.values() if one.most))
    return (replace(creature, kit=kit) if lost else creature), lost


def _places(ruleset: Ruleset, own: Sequence[Calling], spell: str) -> list[tuple[Calling, int]]:
    owners = [one for one in own if spell in classes.spell_list(ruleset.book, one.rank)] or own
    return [(one, level) for one in owners if (level := level_in(ruleset, one, spell))]
