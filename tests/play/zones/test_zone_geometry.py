"""What zones are to feet, sight and missiles."""

import random

import numpy as np
import pytest
import shapely

from mapapp.geometry.base import routes
from mapapp.geometry.board import Board
from mapapp.geometry.queries import areas
from mapapp.geometry.queries.survey import Survey
from mapapp.model.area import Area
from mapapp.model.records import replace
from mapapp.model.scene import Scene, Terrain, Wall
from mapapp.model.situation import Figure, Measures
from mapapp.play.analysis.where_to_stand.for_players import as_known
from mapapp.play.sight.exploring import cells_of, party_sight, raster_of
from mapapp.play.sight.known_map import known_tiles
from mapapp.play.sight.spotting import spotted
from tests.fights import fight, foe, hero, ruling, wall
from tests.geometry.boards import cell, section
from tests.play.bouts import news, play, who
from tests.play.zones.zoned import STONE, band, disc, with_zones, zone

BOW = {"weapons": ["long bow"], "hp": 30}


def game(*zones, a=(4, 5), b=(15, 5), more=(), own=None, dark=False, **scene):
    scene |= {"light": "dark"} if dark else {}
    parts = hero("A", cell(*a), **BOW, **(own or {})), foe("B", cell(*b), **BOW), *more
    return with_zones(fight(section("map", width=100, height=100, **scene), *parts), *zones)


def seen(session):
    return "B" in [one.name for one in spotted(session.referee, session.encounter).values()]


@pytest.mark.parametrize("outdoors", [False, True])
@pytest.mark.parametrize("bits", range(8))
def test_feet_sight_and_missiles_are_stopped_each_by_itself(bits, outdoors):
    stops = tuple(what for n, what in enumerate(STONE) if bits >> n & 1)
    session = game(zone(band(), stops=stops), outdoors=outdoors)
    shot = ruling(session, "A", "B")
    assert shot.possible == ("missiles" not in stops)
    assert (
        shot.situation.sees_target == shot.situation.seen_by_target == seen(session) == ("sight" not in stops)
    )
    play(session, "walk A 67.5,27.5")
    assert who(session, "A").at[0] == (47.5 if "feet" in stops else 67.5)


def test_the_card_and_the_log_name_the_zone():
    assert (
        "wall of stone wholly hides B"
        in ruling(game(zone(band(), "wall of stone", stops=STONE)), "A", "B").reason
    )
    session = game(zone(band(), "wall of force", stops=("feet", "missiles")))
    assert "wall of force stops any shot at B" in ruling(session, "A", "B").reason
    assert "stopped by a wall of force" in news(play(session, "walk A 67.5,27.5"))


def test_a_walk_goes_round_a_short_wall():
    session = play(game(zone(band(top=10, length=30), stops=STONE)), "walk A 67.5,27.5")
    assert who(session, "A").at == (67.5, 27.5)
    assert who(session, "A").this_round.path[1:]


@pytest.mark.parametrize(
    ("a", "b", "sees", "is_seen"),
    [
        (4, 10, True, False),
        (4, 11, False, False),
        (11, 12, True, True),
        (11, 13, False, False),
        (9, 10, True, True),
    ],
)
def test_fog_hides_those_deep_in_it_and_blinds_them_beyond_the_next_space(a, b, sees, is_seen):
    session = game(zone(band(width=20), stops=("sight",)), a=(a, 5), b=(b, 5))
    facts = ruling(session, "A", "B").situation
    assert (facts.sees_target, seen(session), facts.seen_by_target) == (sees, sees, is_seen)


@pytest.mark.parametrize("b", [11, 15])
def test_a_zone_conceals_those_in_it_and_behind_it(b):
    facts = ruling(game(zone(band(width=15), "mist", concealment=0.5), b=(b, 5)), "A", "B").situation
    assert (facts.concealment, facts.concealed_by, facts.cover) == (0.5, "mist", 0)


def test_difficult_ground_counts_the_feet_inside():
    session = game(zone(band(width=10), difficult=True))
    survey = session.referee.survey(session.encounter)
    assert survey.route(survey.figures[1], [(22.5, 27.5), (72.5, 27.5)]).difficult_ft == 10


def test_light_shows_what_is_in_it_and_stops_at_a_wall():
    glow = zone(disc(77.5, 37.5, 20), light=True)
    assert not seen(game(dark=True))
    assert seen(lit := game(glow, dark=True))
    assert ruling(lit, "A", "B").situation.sees_target
    assert not seen(game(glow, dark=True, more=[wall([50, 32], [100, 32])]))


@pytest.mark.parametrize("dark", [False, True])
def test_neither_light_nor_infravision_serves_in_darkness(dark):
    own = {"infravision": 90, "light": 90}
    session = game(zone(disc(77.5, 27.5, 15), darkness=True), dark=dark, own=own)
    facts, sight = ruling(session, "A", "B").situation, party_sight(session.referee, session.encounter)
    assert (facts.unseen, facts.seen_by_target, seen(session)) == ("in darkness", False, False)
    assert [bool(sight.raster.at(sight.light, (x, 27.5))) for x in (60, 70)] == [True, False]
    assert not seen(game(zone(disc(22.5, 27.5, 15), darkness=True), dark=dark, own=own))


def test_a_hollow_zone_has_room_inside():
    session = game(zone(disc(22.5, 27.5, 15), stops=STONE, hollow=True))
    assert who(play(session, "walk A 27.5,27.5"), "A").at == (27.5, 27.5)
    assert who(play(session, "walk A 60,27.5"), "A").at[0] < 32.5


def test_a_flier_passes_over_a_wall_outdoors():
    for outdoors in (False, True):
        session = game(zone(band(), stops=STONE), own={"altitude": 30}, outdoors=outdoors)
        assert (who(play(session, "walk A 67.5,27.5"), "A").at[0] == 67.5) == outdoors


def test_the_blind_see_nothing_and_the_outlined_are_seen_in_the_dark():
    a, b = Figure(1, "a", (2.5, 2.5)), Figure(2, "b", (32.5, 2.5))

    def sees(eye, target, dark):
        return Survey(Board(Scene(50, 50, dark=dark)), [eye, target], Measures()).sees(eye, target)

    assert not sees(replace(a, blind=True), b, False)
    assert not sees(a, b, True)
    assert sees(a, replace(b, outlined=True, invisible=True), True)


def test_a_wall_of_stone_is_not_mapped_as_a_wall():
    session = play(game(zone(band(), rounds=1, stops=STONE)), "walk A 42.5,27.5")
    assert not any(tile.walls for tile in known_tiles(session.referee, session.encounter))
    assert seen(play(session, "wait 1"))


def test_the_party_plans_only_with_the_zones_that_it_sees():
    zones = (
        zone(disc(30, 60, 5), "plain", difficult=True),
        zone(disc(30, 80, 5), "secret", difficult=True, secret=True),
        zone(disc(65, 60, 15), "beyond", difficult=True),
    )
    session = game(*zones, more=[wall([55, 0], [55, 100])])
    assert [one.name for one in as_known(session.referee, session.encounter).here.zones] == ["plain"]


def test_zones_share_the_slow_parts_of_the_board():
    bare = Board(Scene(100, 100, walls=(Wall(((10, 0), (10, 100))),)))
    stone, glow = zone(band(), stops=STONE), zone(disc(30, 30, 10), light=True)
    board = bare.with_zones((stone,))
    assert board.obstacles.wall_runs() is bare.obstacles.wall_runs()
    assert bare.with_zones((replace(stone, rounds=2, touched=(1,)),)) is board
    assert bare.with_zones((stone, glow)).obstacles is board.obstacles
    assert bare.with_zones((zone(band(), condition="prone"),)) is bare.with_zones(()) is bare


def test_areas_overlap_only_where_they_share_ground():
    square = Area("square", (0, 0), 10)
    assert not areas.overlap(square, Area("square", (10, 0), 10))
    assert areas.overlap(square, Area("square", (11, 0), 10, 45))  # its corner is 7.07 ft from its middle
    assert not areas.overlap(square, disc(0, 0, 0))


def scattered(seed):
    """A scene with walls, and the same with solid zones; and a scene in which those zones are walls."""
    chance = random.Random(seed)

    def spot():
        return chance.uniform(5, 95), chance.uniform(5, 95)

    scene = Scene(100, 100, walls=tuple(Wall((spot(), spot())) for _ in range(3)))
    shapes = [
        Area(
            chance.choice(["circle", "square", "line", "cone"]),
            spot(),
            chance.uniform(5, 20),
            chance.uniform(0, 360),
        )
        for _ in range(4)
    ]
    board = Board(scene).with_zones(
        tuple(zone(one, stops=STONE, hollow=chance.random() < 0.3) for one in shapes)
    )
    rings = (ring for one in board.zones for ring in board.patch(one).rings)
    built = Board(
        replace(scene, walls=(*scene.walls, *(Wall(tuple(map(tuple, ring.tolist()))) for ring in rings)))
    )
    return board, built, [spot() for _ in range(30)]


@pytest.mark.parametrize("seed", range(25))
def test_a_solid_zone_measures_as_the_walls_round_it_would(seed):
    board, built, spots = scattered(seed)
    outside = [at for at in spots if not board.obstacles.is_blocked(at, 0)]
    assert board.footing.fitting(spots) == [at for at in spots if board.footing.fits(at)]
    assert board.footing.fitting(spots) == built.footing.fitting(outside)
    for start, end in routes.legs(outside):
        assert bool(board.walk(start, end, 0.0, 5.0).blocked_by) == bool(
            built.walk(start, end, 0.0, 5.0).blocked_by
        )
        line = [(board.body(Figure(1, "a", start)), board.body(Figure(2, "b", end)))]
        assert board.views(line, 2.0)[0][:3] == built.views(line, 2.0)[0][:3]
        held = (
            one.lookout.viewpoint(start).horizon.holds(np.array(outside)).tolist() for one in (board, built)
        )
        assert next(held) == next(held)


@pytest.mark.parametrize("seed", range(25))
def test_no_zone_reaches_past_a_wall(seed):
    board, _, spots = scattered(seed)
    for one in board.zones:
        region = board.patch(one).region
        inner = shapely.get_coordinates(shapely.point_on_surface(shapely.get_parts(region))).tolist()
        for x, y in (*inner, *(at for at in spots if board.patch(one).covers(at))):
            assert not board.bare.stops_light(one.area.origin, (x, y))


@pytest.mark.parametrize("seed", range(15))
def test_a_concealing_zone_measures_as_brush_would(seed):
    solid, _, spots = scattered(seed)
    zones = tuple(zone(one.area, concealment=0.2 * n) for n, one in enumerate(solid.zones, 1))
    board = solid.with_zones(zones)
    rings = ((one, ring) for one in zones for ring in board.patch(one).rings)
    brush = (
        Terrain(tuple(map(tuple, ring.tolist())), concealment=one.traits.concealment) for one, ring in rings
    )
    built = Board(replace(board.scene, terrain=tuple(brush)))
    lines = [(board.body(Figure(1, "a", a)), board.body(Figure(2, "b", b))) for a, b in routes.legs(spots)]
    for mine, theirs in zip(board.views(lines, 2.0), built.views(lines, 2.0), strict=True):
        assert mine[:3] == pytest.approx(theirs[:3], abs=0.02)


def test_a_light_that_follows_a_hidden_creature_shows_nothing():
    lamp = zone(disc(77.5, 37.5, 20), follows=3, light=True)
    for hidden in (False, True):
        assert seen(game(lamp, dark=True, more=[foe("C", cell(15, 7), hidden=hidden)])) != hidden


def test_a_light_that_follows_a_hero_shows_the_ground_along_its_way():
    session = play(game(zone(disc(22.5, 27.5, 12), follows=1, light=True), dark=True), "walk A 22.5,92.5")
    assert raster_of(session.encounter).knows(cells_of(session.encounter.fog), (30, 60))
