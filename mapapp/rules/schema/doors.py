"""The shape of a ruleset's `[doors]`: what can be tried at a door, and with what chance."""

from collections.abc import Mapping
from typing import Literal, get_args

from mapapp.model.dice import parse_dice
from mapapp.model.errors import InputError, located
from mapapp.model.names import exactly, folded
from mapapp.model.records import Record
from mapapp.rules.schema.tables import Origin, Table

FeatName = Literal["force", "burst", "batter", "lift", "pick", "listen", "search", "notice"]
_READ_BY = ("strength", "dexterity", "level", "race", "armour", "armor")
_LONGEST_MINUTES, _FARTHEST_FT = 1440, 1000


class Feat(Record):
    """A roll of one die, which succeeds on the chance or less.

    Each table is read by its `by`: Strength, Dexterity, race or armour in the column that has the feat's
    name, or level in the column of a class.
    """

    die: int = 6
    chance: int = 0  # what anyone has
    tables: tuple[str, ...] = ()  # the best of these counts, if it is better
    adjust: tuple[str, ...] = ()  # these are added
    adjust_skill: tuple[str, ...] = ()  # these are added only to a class's skill
    most: int = 100
    minutes: str = "1"  # a number, or dice
    tries: Literal["any", "one", "one a level"] = "any"  # for each creature and door
    origin: Origin = "ours"


class DoorRules(Record):
    force: Feat = Feat(chance=2)  # a stuck door
    burst: Feat = Feat()  # a door that is locked, barred, spiked or held
    batter: Feat = Feat(chance=1)  # the same, for one who cannot burst it
    lift: Feat = Feat(chance=1, tries="one")  # bars
    pick: Feat = Feat(die=100, tries="one a level")
    listen: Feat = Feat(chance=1)
    search: Feat = Feat(chance=1, minutes="10")
    notice: Feat = Feat()  # a secret door, in passing
    search_ft: float = 10.0  # round the spot that is searched
    notice_ft: float = 10.0
    hearing_ft: float = 60.0
    at_hand_ft: float = 30.0  # outside a round, one this near steps up to do it
    spike_minutes: int = 1
    seals_break: bool = False  # a door that a spell holds can be forced

    def check(self, tables: Mapping[str, Table]) -> None:
        for name in get_args(FeatName):
            feat: Feat = getattr(self, name)
            with located(name):
                if not 2 <= feat.die <= 100:
                    raise InputError("die: it must have 2 to 100 sides")
                with located("minutes"):
                    if not (feat.minutes.isdecimal() and len(feat.minutes) < 4):
                        parse_dice(feat.minutes)
                for key in (*feat.tables, *feat.adjust, *feat.adjust_skill):
                    table = tables[exactly("table", key, tables)]
                    if folded(table.by) not in _READ_BY:
                        raise InputError(
                            f"tables.{key} must be by Strength, Dexterity, level, race or armour"
                        )
                    if folded(table.by) != "level" and name not in table.columns:
                        raise InputError(f'tables.{key} needs a column "{name}"')
        if not 0 <= self.spike_minutes <= _LONGEST_MINUTES:
            raise InputError(f"spike_minutes: it must be from 0 to {_LONGEST_MINUTES}")
        for key in ("search_ft", "notice_ft", "hearing_ft", "at_hand_ft"):
            if not 0 <= getattr(self, key) <= _FARTHEST_FT:
                raise InputError(f"{key}: it must be from 0 to {_FARTHEST_FT}")
