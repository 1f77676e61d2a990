"""A character's bonus to experience, the cost of each level, and what treasure is worth."""

from collections.abc import Iterable

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet, parse_strength
from mapapp.model.dungeon.takings import Lot
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.advancement import Bonus
from mapapp.rules.schema.book import Book
from mapapp.rules.sheet.classes import Rank

COINS = {"pp": 5.0, "gp": 1.0, "ep": 0.5, "sp": 0.1, "cp": 0.01}
_HIGHEST_LEVEL = 100


def worth(book: Book, lots: Iterable[Lot]) -> float:
    """In gold pieces."""
    rates = COINS | {str(coin): gp for coin, gp in book.advancement.coins.items()}
    return round(sum(lot.count * rates.get(lot.name, 0) if lot.gp is None else lot.gp for lot in lots), 2)


def bonus_percent(ruleset: Ruleset, character: Creature) -> float:
    """Each class has an equal part of the experience, so several classes have the mean of their bonuses."""
    rules, sheet, ranks = ruleset.book.advancement, character.sheet, ruleset.of(character).ranks
    tiers = (rules.prime.get(rank.name, rules.prime.get(rank.group, ())) for rank in ranks)
    own = sum(next((one.percent for one in some if _qualifies(sheet, one)), 0) for some in tiers)
    return own / max(1, len(ranks)) + sum(one.percent for one in rules.for_all if _qualifies(sheet, one))


def _qualifies(sheet: Sheet, bonus: Bonus) -> bool:
    scores = {
        "str": parse_strength(sheet.strength),
        "dex": sheet.dexterity,
        "con": sheet.constitution,
        "int": sheet.intelligence,
        "wis": sheet.wisdom,
        "cha": sheet.charisma,
    }
    return all(scores[name] >= least for name, least in bonus.needs.items())


def needed(book: Book, rank: Rank, level: int) -> int | None:
    """The experience for a level in a class, or None if the class has no such level.

    Past the table's end, each level costs as much as its last one did.
    """
    if level <= 1:
        return 0
    tables = [book.tables[key] for key in ("class_xp", "level_xp") if key in book.tables]
    found = ((table, name) for name in (rank.name, rank.group) for table in tables if name in table.columns)
    table, column = next(found, (None, ""))
    if table is None or table.lookup != "steps" or level > _HIGHEST_LEVEL:
        return None
    last = int(table.steps[-1])
    thousands = table.cell(level, column) or 0
    if thousands and level > last:
        thousands += (level - last) * (thousands - (table.cell(last - 1, column) or 0))
    return round(thousands * 1000) if thousands > 0 else None


def next_levels(ruleset: Ruleset, character: Creature) -> list[tuple[Rank, int]]:
    """Each class that can rise, with the experience in all that the character needs for it."""
    ranks = ruleset.of(character).ranks
    costs = ((rank, needed(ruleset.book, rank, rank.level + 1)) for rank in ranks)
    return [(rank, cost * len(ranks)) for rank, cost in costs if cost is not None]


def levels_due(ruleset: Ruleset, character: Creature) -> list[Rank]:
    """Each class that has earned a higher level, at the highest that it has earned."""
    ranks, due = ruleset.of(character).ranks, []
    for rank in ranks:
        level, part = max(1, rank.level), character.experience // len(ranks)
        while (cost := needed(ruleset.book, rank, level + 1)) is not None and cost <= part:
            level += 1
        if level > max(1, rank.level):
            due.append(Rank(rank.name, rank.group, level))
    return due


def halfway(book: Book, rank: Rank) -> int | None:
    """The experience halfway from this level to the next."""
    low, high = needed(book, rank, rank.level), needed(book, rank, rank.level + 1)
    return None if low is None or high is None else (low + high) // 2
