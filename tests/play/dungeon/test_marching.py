import math
import random
from itertools import combinations, pairwise

import pytest
import shapely

from mapapp.formats.library.stored_members import as_member, read_member
from mapapp.model.errors import InputError
from mapapp.model.scene import Stairs
from mapapp.play.creatures.marching import ranks_of
from mapapp.play.movement.walking import Drag
from mapapp.play.roster.party import PlaceParty
from mapapp.play.scenes.campaign import AddScene, OpenScene, SetStairs, Travel
from tests.dice import one, said, steps
from tests.fights import fight, foe, hero, table, wall
from tests.play.party_view import shown
from tests.reopening import reopened

ORDER = 'marching_order = [["A", "B"], "C", ["D", "E"]]'


def room(left, top, right, bottom):
    return table("room", polygon=[[left, top], [right, top], [right, bottom], [left, bottom]])


# A hall, a corridor 10 ft wide with a doorway of 5 ft in it, and then one of 5 ft that turns south.
HALLS = (room(5, 5, 35, 35), room(35, 15, 95, 25), room(95, 15, 125, 20), room(120, 15, 125, 70))
JAMB = wall([60, 20], [60, 25])
SCATTERED = {"A": [22.5, 17.5], "B": [7.5, 7.5], "C": [32.5, 32.5], "D": [27.5, 7.5], "E": [7.5, 27.5]}


def party(*more, order=ORDER):
    return fight(order, *HALLS, JAMB, *(hero(name, at, facing=90) for name, at in SCATTERED.items()), *more)


def places(session, names="ABCDE"):
    return [one(session, name).at for name in names]


def order(session):
    encounter = session.encounter
    return ["".join(one.name for one in encounter.each(rank)) for rank in ranks_of(encounter.creatures)]


def test_the_party_follows_its_leader_two_abreast_and_in_file_where_it_is_narrow():
    game = steps(party(), "walk A 87.5,17.5")
    assert places(game) == [(87.5, 17.5), (87.5, 22.5), (82.5, 17.5), (77.5, 17.5), (77.5, 22.5)]
    assert said(game) == "The party moves 65 ft behind A."
    assert {member.facing for member in game.encounter.creatures} == {90}
    steps(game, "walk party 122.5,27.5")
    assert places(game) == [(122.5, 27.5), (122.5, 22.5), (122.5, 17.5), (117.5, 17.5), (112.5, 17.5)]
    steps(game, "walk E,D,C,B,A 72.5,17.5")  # whoever is held, the front rank leads
    assert places(game) == [(72.5, 17.5), (72.5, 22.5), (77.5, 17.5), (82.5, 17.5), (82.5, 22.5)]
    reopened(game)


def test_single_steps_keep_the_order_and_a_step_back_does_not_turn_the_column_about():
    game = steps(party(), "walk A 82.5,17.5")
    before = places(game)
    for heading, east in ((90, 5), (270, 0)):
        game.do(Drag(game.referee, game.encounter, (one(game, "A").id,)).step(heading))
        assert places(game) == [(x + east, y) for x, y in before]


def test_forming_up_walks_round_walls_and_leaves_the_shut_out_and_the_fallen():
    closet = wall([5, 10], [10, 10], [10, 5], kind="door")
    game = steps(party(closet), "condition E sleeping", "formup")
    assert places(game, "ABE") == [(22.5, 17.5), (7.5, 7.5), (7.5, 27.5)]
    assert places(game, "CD") == [(27.5, 17.5), (32.5, 17.5)]  # on the side that they come from
    assert one(game, "A").facing == 270
    assert "E stays behind" in said(game)
    steps(game, "undo")
    assert places(game) == [tuple(at) for at in SCATTERED.values()]


def test_others_a_scout_and_a_leader_with_a_foe_in_sight_go_alone():
    for game, mover in (
        (party(), "C"),
        (steps(party(), "alone A"), "A"),
        (party(foe("Orc", [32.5, 7.5])), "A"),
        (party(order=""), "A"),
    ):
        steps(game, f"walk {mover} 52.5,17.5")
        assert [name for name, at in SCATTERED.items() if one(game, name).at != tuple(at)] == [mover]
    game = steps(party(), "alone A", "walk B 52.5,17.5")
    assert places(game, "AC") == [(22.5, 17.5), (47.5, 17.5)]
    assert not one(steps(game, "formup"), "A").marching.alone


def test_a_hidden_foe_changes_nothing_that_the_table_shows():
    plain, secret = party(), party(foe("Orc", [77.5, 22.5], hidden=True))
    for step in ("formup", "walk A 87.5,17.5"):
        assert shown(steps(plain, step)) == shown(steps(secret, step))


def test_the_order_goes_down_the_stairs_and_into_the_library():
    game, stairs = party(), Stairs((12.5, 12.5), "Below", (122.5, 67.5))
    for command in (AddScene("Below", game.encounter.scene), OpenScene("Scene 1"), SetStairs(stairs)):
        game.do(command)
    steps(game, "march E D,C B")
    game.do(Travel((1, 2, 3, 4, 5), stairs))
    assert order(game) == ["E", "DC", "B", "A"]
    assert places(game, "EDCBA") == [(122.5, y) for y in (42.5, 47.5, 52.5, 57.5, 62.5)]
    stored = [as_member(game.referee, game.encounter, member) for member in game.encounter.creatures]
    other = fight(*HALLS)
    members = tuple(read_member(other.ruleset, other.encounter, record).creature for record in stored)
    other.do(PlaceParty(members, (122.5, 67.5)))
    assert order(other) == ["E", "DC", "B", "A"]
    assert places(other, "EDCBA") == [(122.5, y) for y in (47.5, 52.5, 57.5, 62.5, 67.5)]


def test_a_rider_marches_on_its_mount():
    game = party(hero("F", [17.5, 27.5], mount="Mule"), hero("Mule", [17.5, 27.5]))
    steps(game, "march F A", "walk Mule 87.5,17.5")
    assert places(game, ["F", "Mule", "A"]) == [(87.5, 17.5), (87.5, 17.5), (82.5, 17.5)]


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ('["A", "A"]', "A is named twice"),
        ('[["A", "B", "C"]]', "one or two abreast"),
        ('["Orc"]', "Orc is not of the party"),
        ('["Zed"]', "Zed"),
        ("[[1]]", "write the ranks"),
        ('"A"', "write the ranks"),
    ],
)
def test_a_bad_order_names_its_line(typed, complaint):
    with pytest.raises(InputError, match=f"line 1: marching_order: .*{complaint}"):
        party(foe("Orc", [32.5, 7.5]), order=f"marching_order = {typed}")


def winding(chance):
    """A corridor that works its way east and south, each leg 5 or 10 ft wide, and the line along it."""
    corners, rooms = [(7.5, 7.5)], []
    for leg in range(5):
        (x, y), length, wide = corners[-1], 5 * chance.randint(4, 8), chance.choice([5, 10, 10])
        corners.append((x, y + length) if leg % 2 else (x + length, y))
        right, bottom = (x + wide, y + length + 5) if leg % 2 else (x + length + 5, y + wide)
        rooms.append(room(x - 2.5, y - 2.5, right - 2.5, bottom - 2.5))
    return shapely.LineString(corners), rooms


@pytest.mark.parametrize("seed", range(8))
def test_no_rank_ever_passes_the_one_before_it(seed):
    chance = random.Random(seed)
    line, rooms = winding(chance)
    names = list("ABCDEFGH"[: chance.randint(3, 8)])
    heroes = [hero(name, line.interpolate(5 * n).coords[0]) for n, name in enumerate(names)]
    rules = chance.choice(["adnd2e", "odnd", "swords-wizardry"])
    game = fight(f'ruleset = "{rules}"', *rooms, *heroes)
    game.preparing, ranks = True, []  # nobody looks round, which would take most of the time
    chance.shuffle(names)
    while names:
        ranks.append([names.pop() for _ in range(min(len(names), chance.randint(1, 2)))])
    steps(game, "march " + " ".join(map(",".join, ranks)))
    floor, feet = shapely.union_all([shapely.Polygon(r.polygon) for r in game.encounter.scene.rooms]), 45
    while feet <= line.length:
        aim = line.interpolate(feet).coords[0]
        steps(game, f"walk {ranks[0][0]} {aim[0]},{aim[1]}")
        assert one(game, ranks[0][0]).at == aim
        # The corridor only goes east and south, so the distance from the leader grows along it.
        back = [min(math.dist(aim, at) for at in places(game, rank)) for rank in ranks]
        assert all(0 < later - earlier < 13 for earlier, later in pairwise(back)), (feet, back)
        everyone = [member.at for member in game.encounter.creatures]
        assert all(math.dist(*pair) > 2.4 for pair in combinations(everyone, 2))
        assert all(line.project(shapely.Point(at)) <= feet + 5 for at in everyone)
        for member in game.encounter.creatures:
            way = shapely.LineString([*(member.this_round.path or [member.at]), member.at])
            assert floor.buffer(0.01).covers(way)
        feet += chance.choice([5, 5, 10, 20, 35])
