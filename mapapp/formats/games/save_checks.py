"""What a saved game must hold beyond the types of its keys."""

import contextlib
import re
import zlib
from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import fields

from mapapp.formats.creatures.creature_text import as_table, make_creature, read_creature
from mapapp.geometry.base.raster import unpacked
from mapapp.model import limits
from mapapp.model.creatures.creature import Creature, replace_in_fight, split_number
from mapapp.model.dice import MOST_DICE, MOST_SIDES, parse_dice
from mapapp.model.dungeon.room_key import check_key
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter, OptionValue, replace_here
from mapapp.model.errors import InputError, located
from mapapp.model.fog import COVERED, Fog, cell_for
from mapapp.model.magic.kit import NO_KIT, SHELVES
from mapapp.model.magic.lasting import Condition, Item
from mapapp.model.names import quoted, unknown
from mapapp.model.records import Record, replace
from mapapp.model.scene import Scene
from mapapp.model.space import FARTHEST_FT
from mapapp.play.combat.attacking import Attack, FindTarget
from mapapp.play.combat.grenades import Flight
from mapapp.play.engine.context import Step
from mapapp.play.engine.referee import Referee
from mapapp.play.roster.roster import check_name_is_free
from mapapp.rules.dungeon.traps import check_trap
from mapapp.rules.ruleset.magic_checks import check_effect
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Damage

_MOST_FOG_TILES = 8192


def checked_encounter(ruleset: Ruleset, encounter: Encounter) -> Encounter:
    """Checks what the types cannot express, and the rest of the app takes for granted."""
    names = [place.name for place in encounter.places]
    if len(set(names)) != len(names):
        raise InputError("two scenes have the same name")
    ruleset = ruleset.with_own(encounter.spells, encounter.conditions, encounter.items)
    added: list[Effect | Condition | Item] = [*encounter.spells, *encounter.conditions, *encounter.items]
    for own in added:
        with located(quoted(own.name)):
            ruleset.check_own(own)
    places = []
    for place in encounter.elsewhere:
        with located(f"scene {quoted(place.name)}"):
            places.append(_checked_here(ruleset, replace(encounter, here=place), names).here)
    return replace(_checked_here(ruleset, encounter, names), elsewhere=tuple(places))


def check_size(document: Any) -> None:
    """Refuses too large a game before the slow checks. A wrong shape is left for those to refuse."""
    with contextlib.suppress(AttributeError, KeyError, TypeError):
        places = [document["encounter"]["here"], *document["encounter"].get("elsewhere", ())]
        limits.check_count("scenes", len(places), limits.MOST_SCENES)
        for place in places:
            limits.check_count("creatures", len(place["creatures"]), limits.MOST_CREATURES)
            segments = sum(len(wall["points"]) - 1 for wall in place["scene"]["walls"])
            limits.check_count("wall segments", segments, limits.MOST_SEGMENTS)


def _checked_here(ruleset: Ruleset, encounter: Encounter, scenes: list[str]) -> Encounter:
    with located("scene"):
        for number, stairs in enumerate(encounter.scene.stairs, 1):
            if stairs.scene not in scenes or stairs.scene == encounter.name:
                raise InputError(f"stairs {number}: they lead to no other scene")
        _check_scene(encounter.scene)
    if encounter.fog:
        with located("fog"):
            _check_fog(encounter.fog, encounter.scene)
    if encounter.round < 0:
        raise InputError("round: must be at least 0")
    options: dict[str, OptionValue] = {}
    for name, value in encounter.options.items():
        with located("options"), located(quoted(name)):
            options.update([ruleset.checked_option(name, value)])
    if len({creature.id for creature in encounter.creatures}) != len(encounter.creatures):
        raise InputError("two creatures have the same id")
    if (order := encounter.order) and not 0 <= order.now <= len(order.slots):
        raise InputError("order: its turn is not one of its slots")
    if order and len({bool(slot.rank) for slot in order.slots}) > 1:
        raise InputError("order: either every slot has a rank, or none")
    _check_zones(encounter)
    if encounter.here.wandering:
        from mapapp.formats.dungeon import wandering_text  # it is slow to import

        with located("wandering"):
            wandering_text.check_saved(encounter.here.wandering)
    with located("key"):
        check_key(encounter.here.key)
    limits.check_count("traps", len(encounter.here.traps), limits.MOST_THINGS)
    for number, trap in enumerate(encounter.here.traps, 1):
        with located(f"trap {number}"):
            check_trap(trap)
    creatures: list[Creature] = []
    for creature in encounter.creatures:
        with located(quoted(creature.name)):
            check_name_is_free(creature, creatures)
            creatures.append(_checked_creature(ruleset, encounter, creature))
    return replace_here(replace(encounter, options=options), creatures=tuple(creatures)).having()


def _checked_creature(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> Creature:
    # The number of a copy may have taken its name past the length that can be typed.
    name = split_number(creature.name)[0] if len(creature.name) > limits.LONGEST_TEXT else creature.name
    table = as_table(replace(creature, kit=NO_KIT)) | {"name": name}
    again = make_creature(ruleset, read_creature(table, []), creature.id)
    for stock in (one for shelf in SHELVES for one in creature.kit.on(shelf)):
        with located(quoted(stock.name)):
            parse_dice(stock.recharge or "0")
            if min(stock.left or 0, stock.most or 0, stock.ready_in) < 0:
                raise InputError("its counts must be at least 0")
    if min((creature.in_hand, *creature.this_round.strikes)) < 0:
        raise InputError("in_hand: must be at least 0")
    with located("timers"):
        for timer in creature.timers:
            effects = ruleset.effects(encounter)
            names: dict[str, Collection[str]] = {"effect": effects, "onset": effects}
            names["condition"] = ruleset.book.conditions
            if timer.name not in (known := names.get(timer.kind, [timer.name])):
                raise unknown(timer.kind, timer.name, known)
    if creature.this_fight.rival is not None and encounter.find(creature.this_fight.rival) is None:
        raise InputError("rival: it is not there")
    _check_guard(creature, encounter)
    mount = encounter.find(creature.mount)
    if creature.mount is not None and (mount is None or mount.mount is not None):
        raise InputError("mount: it is not there, or is a rider too")
    # The rules look conditions and actions up by their exact names. The order of sound conditions is kept.
    if set(creature.conditions) != set(again.conditions):
        creature = replace(creature, conditions=again.conditions)
    return replace_in_fight(creature, action=again.this_fight.action)


def _check_zones(encounter: Encounter) -> None:
    zones = encounter.here.zones
    limits.check_count("zones", len(zones), limits.MOST_THINGS)
    if len({zone.id for zone in zones}) != len(zones) or any(zone.id < 1 for zone in zones):
        raise InputError("zones: each needs an id of its own, from 1 up")
    for zone in zones:
        area, traits = zone.area, zone.traits
        with located(f"zone {quoted(zone.name)}"):
            if not all(0 <= feet <= FARTHEST_FT for feet in (area.size, area.width, abs(traits.drift))):
                raise InputError(f"its size, width and drift must be from 0 to {FARTHEST_FT:.0f} ft")
            if not 0 <= traits.concealment <= 1:
                raise InputError("concealment: must be from 0 to 1")
            if zone.rounds is not None and zone.rounds < 1:
                raise InputError("rounds: must be at least 1")


def _check_guard(creature: Creature, encounter: Encounter) -> None:
    guard, tired = creature.this_fight.guard, creature.fatigue
    if any(encounter.find(foe) is None for foe, _ in guard.shares):
        raise InputError("guard.shares: one of its foes is not there")
    if min(guard.kept, guard.given_up, guard.dex_traded, guard.round, *dict(guard.shares).values()) < 0:
        raise InputError("guard: a count is too low")
    if min(tired.lost, tired.failures, tired.surplus) < 0:
        raise InputError("fatigue: its counts must be at least 0")


def _check_scene(scene: Scene) -> None:
    if not limits.is_map_size(scene.width, scene.height):
        raise InputError(f"each side must be from 1 to {FARTHEST_FT:.0f} ft")
    limits.check_scene(scene)
    for number, room in enumerate(scene.rooms, 1):
        if len(set(room.polygon)) < 3:
            raise InputError(f"room {number}: it needs three different points")
    for number, wall in enumerate(scene.walls, 1):
        if len(set(wall.points)) < 2 or wall.height < 0:
            raise InputError(f"wall {number}: it needs two different points, and a height of 0 or more")
    for number, patch in enumerate(scene.terrain, 1):
        if len(set(patch.polygon)) < 3 or not 0 <= patch.concealment <= 1:
            raise InputError(f"terrain {number}: it needs three different points, and concealment of 0 to 1")
    for number, light in enumerate(scene.lights, 1):
        if light.radius <= 0 or not re.fullmatch("#[0-9a-fA-F]{6}", light.color):
            raise InputError(f'light {number}: it needs a radius above 0, and a color such as "#ffcc88"')
    if original := scene.original:
        rings = [ring for rings in original.areas for ring in rings or [()]]
        limits.check_count("corners of traced areas", sum(map(len, rings)), limits.MOST_SEGMENTS)
        if not limits.is_map_size(*original.size) or any(len(set(ring)) < 3 for ring in rings):
            raise InputError("original: it needs a size, and three different points in each outline")
        if any(query.door and len(set(query.door.points)) < 2 for query in original.queries):
            raise InputError("original: a door that is in doubt needs two different points")


def _check_fog(fog: Fog, scene: Scene) -> None:
    if not cell_for(scene) / 4 <= fog.cell <= 1024:
        raise InputError(f"cell: must be from {cell_for(scene) / 4:g} to 1024 ft on this map")
    if len(fog.tiles) > _MOST_FOG_TILES:
        raise InputError(f"tiles: there are more than {_MOST_FOG_TILES}")
    for number, (_, _, text) in enumerate(fog.tiles, 1):
        try:
            sound = unpacked(text).max() <= COVERED
        except (ValueError, zlib.error):
            sound = False
        if not sound:
            raise InputError(f"tile {number} is damaged")


def check_step(ruleset: Ruleset, encounter: Encounter, step: Step) -> None:
    if any(encounter.find(creature) is None for creature in step.creatures):
        raise InputError("a waiting roll names a creature that is not there")
    ruleset = ruleset.with_own(encounter.spells, encounter.conditions, encounter.items)
    for part in _parts(step):
        if isinstance(part, Effect):
            check_effect(ruleset.book, part)
        elif isinstance(part, Damage):
            dice = part.dice
            if not (0 <= dice.count <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES and part.times >= 1):
                raise InputError("damage: these dice cannot be rolled")
        elif isinstance(part, Flight):
            ruleset.profiler.weapons.key(part.weapon)
            if len(part.trail) < 2:
                raise InputError("trail: it needs a start and an end")
        elif isinstance(part, Attack):
            if part.attacker in step.creatures[1:]:
                raise InputError("attack: the attacker is its own target")
            if (part.arm or 0) < 0:
                raise InputError("attack.arm: must be at least 0")
    if isinstance(step, FindTarget) and min((faces for _, faces in step.shares), default=0) < 1:
        raise InputError("shares: each figure needs at least one face of the die")
    step.ask(Referee(ruleset), encounter)  # finds any name that the ruleset lacks


def _parts(record: object) -> Iterator[object]:
    if isinstance(record, Record):
        yield record
        for field in fields(record):
            yield from _parts(getattr(record, field.name))
