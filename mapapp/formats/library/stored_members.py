"""A member of a stored party: its sheet as keys of encounter text, and all else about it as `state`.

The state is whatever a creature takes with it to another scene, so a new field of the model is kept without
a line here. It is fitted to another ruleset as a game is, and what that one lacks is set aside, not lost.
"""

from typing import Any

import msgspec

from mapapp.formats.creatures.creature_text import make_sheet, read_creature
from mapapp.formats.creatures.fitting import fitted
from mapapp.formats.creatures.refitting import Refit
from mapapp.formats.games.save_checks import checked_encounter
from mapapp.formats.io import documents
from mapapp.formats.library.library_file import (
    ShelfEntry,
    keys_of,
    morale_dice_of,
    new_record,
    portrait_of,
    with_morale_dice,
)
from mapapp.formats.magic.fitting import fitted_magic
from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter, Place
from mapapp.model.errors import InputError, located
from mapapp.model.own_magic import OwnMagic
from mapapp.model.records import Record, replace
from mapapp.model.scene import Scene
from mapapp.play.engine.referee import Referee
from mapapp.play.roster.stored_party import Baggage, leaving_the_game
from mapapp.rules.creatures import harm
from mapapp.rules.ruleset.ruleset import Ruleset

# These belong to one map, or are kept elsewhere in the record.
_NOT_STATE = {"id", "at", "facing", "seems_to_face", "mount", "sheet", "portrait", "original"}
_NOBODY = {"id": 0, "name": "", "side": "", "at": [0, 0], "sheet": {}, "hp": 0, "max_hp": 0}
_NOWHERE = Scene(5, 5)


class _Kept(Record):
    state: Creature
    spells: tuple[Effect, ...] = ()
    rides: str = ""


class Member(Record):
    creature: Creature
    lacking: tuple[str, ...]  # what these rules have set aside
    baggage: Baggage


def as_member(referee: Referee, encounter: Encounter, creature: Creature) -> ShelfEntry:
    """Makes the library's entry for a creature in the open scene."""
    written = {now: original for original, now in encounter.fitted_spells}
    spells = tuple((written.get(spell, spell), spell) for spell in encounter.spells)
    mount = encounter.find(creature.mount)
    baggage = Baggage(spells, ((creature.name, mount.name),) if mount else ())
    return record_of(referee.ruleset, encounter, leaving_the_game(referee, encounter, creature), baggage)


def record_of(ruleset: Ruleset, encounter: Encounter, creature: Creature, baggage: Baggage) -> ShelfEntry:
    """Makes an entry of the creature as it was before any change of ruleset, with what has happened since."""
    creature, morale_dice = _refit(ruleset, encounter, baggage).unfit(creature)
    keys = keys_of(replace(creature, ammo=()))
    at_work = {timer.name for timer in creature.timers}
    kept = _Kept(
        replace(creature, portrait=None),
        tuple(written for written, _ in baggage.spells if written.name in at_work),
        next((mount for _, mount in baggage.riders), ""),
    )
    rest: ShelfEntry = msgspec.json.decode(msgspec.json.encode(kept))
    blank = msgspec.json.decode(msgspec.json.encode(msgspec.convert(_NOBODY, Creature)))
    own = (key for key in blank if key not in _NOT_STATE and key not in keys)
    state = {key: rest["state"][key] for key in own if rest["state"][key] != blank[key]}
    rest = {key: value for key, value in rest.items() if value}
    return with_morale_dice(new_record(keys, creature.portrait), morale_dice) | rest | {"state": state}


def read_member(ruleset: Ruleset, encounter: Encounter, record: ShelfEntry) -> Member:
    """Reads a stored member as it would come into this game."""
    keys, state = record["creature"], record.get("state", {})
    if not isinstance(state, dict):
        raise InputError("state: must be a table")
    rest: dict[str, Any] = {key: record[key] for key in ("spells", "rides") if key in record}
    kept = documents.loaded(_Kept, {"state": _NOBODY | state, **rest})
    creature = replace(
        fitted(ruleset, keys).creature,
        sheet=make_sheet(read_creature({**keys, "at": [0, 0]}, [])),
        portrait=portrait_of(record),
        **{key: getattr(kept.state, key) for key in state.keys() - _NOT_STATE},
    )
    now, _, _ = fitted_magic(ruleset, OwnMagic(kept.spells), []).sections
    spells = tuple(zip(kept.spells, now, strict=True))
    baggage = Baggage(spells, ((creature.name, kept.rides),) if kept.rides else ())
    creature, lacking = _refit(ruleset, encounter, baggage).fit(creature, str(morale_dice_of(record)))
    if "status" not in state:
        creature = replace(creature, status=harm.status(ruleset, encounter.options, creature))
    # Whatever is placed must open again from a saved game.
    with located("state"):
        every_spell = (*encounter.spells, *(now for _, now in spells))
        checked_encounter(ruleset, Encounter(Place(_NOWHERE, (creature,)), spells=every_spell))
    return Member(creature, tuple(lacking), baggage)


def _refit(ruleset: Ruleset, encounter: Encounter, baggage: Baggage) -> Refit:
    effects = [*ruleset.effects(encounter), *(spell.name for spell, _ in baggage.spells)]
    return Refit(ruleset, effects, encounter.round)
