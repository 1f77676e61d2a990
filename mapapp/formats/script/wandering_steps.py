"""The steps of `mapapp play` for wandering monsters."""

from collections.abc import Callable, Mapping
from pathlib import Path

from mapapp.formats.bestiaries.wanderers import Wanderers
from mapapp.formats.dungeon.wandering_table import read_groups, read_table
from mapapp.formats.io import text
from mapapp.formats.io.files import read_bytes
from mapapp.formats.script.step_words import Words
from mapapp.model.creatures.creature import PARTY
from mapapp.model.errors import InputError, located
from mapapp.model.names import pick
from mapapp.model.records import replace
from mapapp.play.dungeon.wandering.checks import RollWanderers, SetTable, WaveAway
from mapapp.play.dungeon.wandering.meeting import Meet
from mapapp.play.engine.context import Command


def _wander(words: Words) -> Command:
    deed = pick("deed", words.plain[0], ("check", "roll", "away"))
    if deed == "away":
        return WaveAway()
    return RollWanderers(words.session.state.seed, deed == "check", words.roll())


def _table(words: Words) -> Command:
    with located(path := Path(words.plain[0])):
        reading = read_table(text.decode(read_bytes(path)))
    table, old = reading.table, words.encounter.here.wandering
    problems = tuple(map(str, Wanderers(words.session).names.problems(reading)))
    return SetTable(replace(table, every=old.every, chance=old.chance) if old else table, problems)


def _meet(words: Words) -> Command:
    wanderers, table = Wanderers(words.session), words.encounter.here.wandering
    found = wanderers.rolled(read_groups(words.plain[0])) if words.plain else table and table.found
    if not found:
        raise InputError('no wandering monster is on its way; name some, or use "wander roll"')
    creatures = wanderers.creatures(found)
    dice = ((PARTY, words.roll("party")), (creatures[0].side, words.roll("monsters")))
    return Meet(
        creatures,
        words.session.state.seed,
        tuple((side, roll.shown) for side, roll in dice if roll),
        words.roll("distance"),
        words.roll("reaction"),
        tuple(wanderers.unknown(found)),
    )


WANDERING_STEPS: Mapping[str, Callable[[Words], Command]] = {
    "wander check|roll|away [roll=N]": _wander,
    "wanderers FILE": _table,
    "meet [MONSTERS] [party=N] [monsters=N] [distance=N] [reaction=N]": _meet,
}
