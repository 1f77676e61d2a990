"""Rooms on the map: their floors, visits, monsters and treasure."""

import pytest

from mapapp.formats.dungeon.rooms.pasted_key import read_key
from mapapp.formats.games.games import open_game
from mapapp.formats.script import reports
from mapapp.model.errors import InputError
from mapapp.play.dungeon.rooms import AddRooms, occupants, room_at, room_numbered
from mapapp.play.scenes.regridding import Regrid
from tests.dice import steps
from tests.fights import fight, table, wall
from tests.play.party_view import shown
from tests.play.rooms.crypt import FLOOR, GUARDROOM, LANDING, PARTY, box
from tests.reopening import reopened


def crypt(*more):
    return fight('ruleset = "odnd"', FLOOR, PARTY, LANDING, GUARDROOM, *more)


def numbers(game, *points):
    return [(room := room_at(game.encounter.here, point)) and room.number for point in points]


def test_a_floor_ends_at_doors_and_openings_and_a_polygon_comes_first():
    closet = table("key", number="2a") + table("label", at=[105, 20], text="2A. Closet", secret=True)
    game = steps(crypt(closet, table("key", number="2b", polygon=box(90, 30, 100, 40))), "door 100,20 open")
    points = (11, 39), (50, 25), (61, 11), (99, 20), (101, 20), (92, 32), (5, 5)
    assert numbers(game, *points) == ["1", None, "2", "2", "2a", "2b", None]


def test_an_archway_ends_a_room_and_open_ground_ends_at_twenty_feet():
    hut = wall([40, 20], [40, 10], [10, 10], [10, 40], [40, 40], [40, 25])
    game = fight(hut, table("key", number=1, at=[15, 15]), table("key", number=2, at=[75, 75]))
    assert numbers(game, (38, 38), (47, 22), (75, 57), (75, 53)) == ["1", None, "2", None]


def test_a_room_that_is_walked_through_is_visited_once_and_undone():
    game = steps(crypt(table("key", number=3, at=[105, 20])), "door 100,20 open", "walk Rath 107.5,17.5")
    assert [room.visited for room in game.encounter.here.key] == [True] * 3
    steps(game, "walk Rath 77.5,17.5")
    assert sum("enters room 2." in entry.text for entry in game.log) == 1
    assert [room.visited for room in steps(game, "undo", "undo").encounter.here.key] == [True, False, False]


def test_written_monsters_are_placed_once_within_their_room():
    game = steps(crypt(table("key", number=3, at=[105, 20], monsters=["4 orcs", "2 blorps"])), "stock 2")
    guards = occupants(game.encounter.here, room_numbered(game.encounter, "2"))
    assert 3 <= len(guards) == len(game.encounter.creatures) - 2 <= 9
    assert guards[-1].name == "Ogre" and not any(one.hidden for one in guards)
    with pytest.raises(InputError, match="no monsters left"):
        steps(game, "stock 2")
    closet = room_numbered(steps(game, "stock 3").encounter, "3")
    assert (len(occupants(game.encounter.here, closet)), closet.monsters) == (4, ("2 blorps",))


def test_treasure_goes_to_the_purse_and_a_kit_and_earns_experience():
    game = crypt()
    with pytest.raises(InputError, match="carry 2 potions"):
        steps(game, "loot 2")
    data = reports.play(reopened(steps(game, "loot 2 by=Mira", "spend 20 gp"))).data
    assert data["purse"] == {"gp": 550, "holds": ["1,200 sp", "280 gp", "3 garnets worth 150 gp"]}
    assert data["creatures"]["Mira"]["items"] == {"potion of healing": 2}
    # 120 + 300 + 150 gp is 285 each, and Strength 16 adds a tenth.
    assert [one["xp"] for one in data["creatures"].values()] == [1900 + 313, 285]
    for step, why in (("loot 2 by=Mira", "no treasure"), ("spend 281 gp", "1 coin short")):
        with pytest.raises(InputError, match=why):
            steps(game, step)


def test_a_key_pasted_again_keeps_places_and_what_was_taken():
    game = steps(crypt(), "loot 2 by=Rath")
    game.do(AddRooms(read_key("10. Well\n2. Barracks\nTreasure: 300 gp, 5 pp").rooms))
    _, second, tenth = game.encounter.here.key
    assert (second.title, second.at, second.treasure, tenth.at) == ("Barracks", (80, 25), ("5 pp",), None)


def test_a_new_grid_takes_the_rooms_along():
    game = crypt(table("key", number=3, polygon=box(90, 30, 100, 40)))
    game.do(Regrid(10, (0, 0)))
    assert numbers(game, (31, 6), (46, 16)) == ["2", "3"]


def test_mistakes_name_their_lines(tmp_path):
    with pytest.raises(InputError, match='line 7, key 2: number: there is already a room "1"'):
        fight(LANDING, LANDING)
    (tmp_path / "key.txt").write_bytes("1. Café\r\n2. Den\r\nTreasure: 1.200 gp".encode("utf-16"))
    (tmp_path / "crypt.toml").write_text(table("key", file="key.txt"))
    opened = open_game(tmp_path / "crypt.toml")
    assert [room.title for room in opened.session.encounter.here.key] == ["Café", "Den"]
    assert 'key.txt, line 2, room 2: treasure: "1.200 gp"' in opened.notices[0]


def test_the_table_learns_nothing_of_the_key():
    vault = table("key", number=3, title="Vault", at=[105, 20], monsters=["2 orcs"], treasure=["900 gp"])
    plain, keyed = fight('ruleset = "odnd"', FLOOR, PARTY), crypt(vault)
    for step, secret in (("walk Rath 50,22.5", "stock 3"), ("walk Rath 82.5,22.5", "loot 3")):
        assert shown(steps(plain, step)) == shown(steps(keyed, step)) and plain.cues == keyed.cues
        assert shown(steps(keyed, secret)) == shown(plain) and not keyed.cues
