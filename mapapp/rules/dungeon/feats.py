"""A creature's chance to force a door, pick its lock, hear through it or find it."""

from collections.abc import Iterator, Sequence

from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import Dice
from mapapp.model.names import folded
from mapapp.model.records import Record
from mapapp.model.scene import Attempt, Wall
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.doors import Feat, FeatName
from mapapp.rules.schema.modifiers import signed


class Chance(Record):
    feat: FeatName
    needs: int  # or less
    die: int
    reasons: tuple[str, ...] = ()

    @property
    def dice(self) -> Dice:
        return Dice(1, self.die)

    @property
    def share(self) -> float:
        return self.needs / self.die

    def __str__(self) -> str:
        return f"{self.needs}%" if self.die == 100 else f"{self.needs} in {self.die}"


def rule_of(ruleset: Ruleset, feat: FeatName) -> Feat:
    rule: Feat = getattr(ruleset.book.doors, feat)
    return rule


def chance_of(ruleset: Ruleset, creature: Creature, feat: FeatName) -> Chance:
    rule = rule_of(ruleset, feat)
    written = {"pick": creature.sheet.open_locks, "listen": creature.sheet.hear_noise}.get(feat)
    if written is not None:
        return Chance(feat, written, 100, (f"{written}% on the sheet",))

    def total(base: int, reason: str, skilled: bool) -> Chance:
        tables = (*rule.adjust, *(rule.adjust_skill if skilled else ()))
        added = [(n, why) for key in tables for n, why, _ in _read(ruleset, creature, feat, key)]
        needs = max(0, min(base + sum(n for n, _ in added), rule.most, rule.die))
        reasons = (f"{Chance(feat, base, rule.die)} {reason}", *(f"{signed(n)} {why}" for n, why in added))
        return Chance(feat, needs, rule.die, reasons)

    bases = [(rule.chance, f"for anyone ({rule.origin})", False)]
    bases += (found for key in rule.tables for found in _read(ruleset, creature, feat, key))
    chances = [total(*base) for base in reversed(bases) if base[0] > 0]
    return max(chances, key=lambda one: one.needs, default=Chance(feat, 0, rule.die))


def forcing(ruleset: Ruleset, creature: Creature, door: Wall) -> FeatName:
    """The feat by which a creature would force this door."""
    if door.kind == "bars":
        return "lift"
    if set(door.fastenings) <= {"stuck"}:
        return "force"
    bursts = chance_of(ruleset, creature, "burst").needs and not has_tried(ruleset, creature, "burst", door)
    return "burst" if bursts else "batter"


def attempt(ruleset: Ruleset, creature: Creature, feat: FeatName) -> Attempt | None:
    """What a door remembers of a try, or None if the feat may be tried again and again."""
    tries = rule_of(ruleset, feat).tries
    level = sum(rank.level for rank in ruleset.of(creature).ranks) if tries == "one a level" else 0
    return None if tries == "any" else Attempt(creature.id, feat, level)


def has_tried(ruleset: Ruleset, creature: Creature, feat: FeatName, door: Wall) -> bool:
    return attempt(ruleset, creature, feat) in door.attempts


def _read(ruleset: Ruleset, creature: Creature, feat: FeatName, key: str) -> Iterator[tuple[int, str, bool]]:
    """Yields each number that a table has for the creature, its cause, and whether it is a class's skill."""
    if (table := ruleset.book.tables.get(key)) is None:
        return
    profile, by = ruleset.of(creature), folded(table.by)
    facts = profile.facts
    rows: Sequence[tuple[object, str, str]] = ()
    if by == "level":
        rows = [(rank.level, rank.name, f"{rank.name} {rank.level}") for rank in profile.ranks]
    elif by == "strength":
        rows = [(facts["str"], feat, f"Strength {facts['str_text']}")]
    elif by == "dexterity":
        rows = [(facts["dex"], feat, f"Dexterity {facts['dex']}")]
    elif by == "race":
        # A wood elf is an elf, and in some games so is a class.
        race, names = facts["race"], {folded(name): name for name in table.rows}
        own = map(folded, (race, *race.split()[-1:], *(rank.name for rank in profile.ranks)))
        rows = [(names[name], feat, names[name]) for name in own if name in names][:1]
    elif by in ("armour", "armor"):
        rows = [(facts["armor"], feat, facts["armor"])]
    for row, column, cause in rows:
        if number := table.whole(row, column):
            yield number, f"for {cause} ({table.title}, {table.origin})", by == "level"
