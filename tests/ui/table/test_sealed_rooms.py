"""With the doors left shut, ordinary gestures keep every token on its floor and the rest off the table."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest
import shapely

from mapapp.formats.games.games import new_game, open_game
from mapapp.geometry.editing.rooms import floor as dug_floor
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Encounter, Place, replace_here
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.model.scene import Label, Light, Wall
from mapapp.play.engine.cues import Walked
from mapapp.ui.render import rendered
from tests.sealed_maps import dungeon, floors, gesture, set_down, spot_in, walls_of

SAMPLES = [
    "academy-blue-tower.dd2vtt",
    "alchemist-inn-02.json",
    "azheim-meeting.dd2vtt",
    "foundry-v12-orb-tavern-4.json",
    "headmasters-quarters.dd2vtt",
    "lich-tomb.dd2vtt",
    "uvtt2fgu-sample.dd2vtt",
    "watabou-chapel_of_the_void_god.json",
]


def stocked(scene, home, chance):
    """The same map with a monster, a lamp, a label and a door on each floor but the party's."""
    beyond = [one for one in floors(scene) if one.distance(home) > 0 and one.buffer(-3).area > 1]
    spots = [spot_in(one.buffer(-1.5), chance) for one in beyond[:8]]
    scene = replace(
        scene,
        walls=(*scene.walls, *(Wall(((x + 1, y), (x + 1, y + 1)), "door") for x, y in spots)),
        lights=(*scene.lights, *(Light(at, 60) for at in spots)),
        labels=(*scene.labels, *(Label(at, "Treasury") for at in spots)),
    )
    ghouls = (
        Creature(n, f"Ghoul {n}", "monsters", at, Sheet(hd="2"), 9, 9) for n, at in enumerate(spots, 101)
    )
    return scene, tuple(ghouls)


def play_blind(scene, home, chance, gestures):
    """Makes the same gestures on a bare map and a stocked one."""
    bare = new_game(Encounter(Place(scene)))
    set_down(bare, home, chance)
    full_scene, ghouls = stocked(scene, home, chance)
    full = new_game(
        replace_here(bare.encounter, scene=full_scene, creatures=bare.encounter.creatures + ghouls)
    )
    walls, within = walls_of(scene), home.buffer(0.3)
    for number in range(gestures):
        seed = chance.random()
        for session in (bare, full):
            with suppress(InputError):
                session.do(command := gesture(random.Random(seed), session))
        for one in bare.encounter.creatures:
            assert home.contains(shapely.Point(one.at)), (number, command, one.name)
            assert not walls.dwithin(shapely.Point(one.at), 1.2), (number, command, one.name)
            assert full.encounter.named(one.name).at == one.at, (number, command)
        for _, way in (way for cue in bare.cues if isinstance(cue, Walked) for way in cue.ways):
            assert all(within.contains(shapely.LineString(leg)) for leg in pairwise(way)), (number, command)
    # Explored ground stays on the table, so the last picture holds whatever was shown before it.
    assert rendered(bare, "table", 500, 400) == rendered(full, "table", 500, 400)


@pytest.mark.parametrize("seed", range(12))
def test_on_generated_maps(qtbot, seed):
    chance = random.Random(seed)
    scene = replace(dungeon(chance), dark=seed % 3 == 0)
    dug = dug_floor(scene.rooms)
    home = max(floors(scene), key=lambda one: one.intersection(dug).area)
    play_blind(scene, home, chance, 25)


@pytest.mark.parametrize("name", SAMPLES)
def test_on_the_sample_maps(qtbot, sample_maps, name, seed=0):
    chance, scene = random.Random(f"{name} {seed}"), open_game(sample_maps / name).session.encounter.scene
    # The party sees through a window, so these are walled up.
    shut = (
        replace(one, open=False, kind="wall" if one.kind in ("window", "low") else one.kind)
        for one in scene.walls
    )
    scene = replace(scene, walls=tuple(shut), picture=None)
    rooms = [one for one in floors(scene) if one.buffer(-2).area > 50]
    play_blind(scene, chance.choice(rooms), chance, 20)
