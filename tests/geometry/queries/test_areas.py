import math
import random

import pytest
import shapely

from mapapp.geometry.base import grid as grids
from mapapp.geometry.board import Board
from mapapp.geometry.queries.areas import caught, outline, reached
from mapapp.geometry.queries.survey import Survey
from mapapp.model.area import Area
from mapapp.model.scene import Grid, Scene, Terrain, Wall
from mapapp.model.situation import Figure, Measures
from mapapp.model.space import ahead

MIDDLE = (50.0, 50.0)
BLAST = Area("circle", MIDDLE, 20)
EAST = ((55, 0), (55, 100))


def board(*walls, grid="square", terrain=()):
    return Board(Scene(100, 100, Grid(grid), walls=walls, terrain=terrain))


def filled(on, area):
    (ring,) = outline(on, area)
    return shapely.Polygon(ring)


def cover_of(on, area, at, **keys):
    """The cover that a figure has from a blast, or None if the figure is not caught."""
    found = caught(Survey(on, [Figure(1, "a", at, **keys)], Measures()), area)
    return found[0].cover if found else None


@pytest.mark.parametrize(
    ("area", "square_feet"),
    [
        (BLAST, math.pi * 400),
        (Area("square", MIDDLE, 20), 400),
        (Area("line", MIDDLE, 40, 33, 5), 200),
        (Area("cone", MIDDLE, 30, 200, 30), math.pi * 900 / 6),
        (Area("cone", MIDDLE, 30, 0, 51), math.pi * 900 / 3),
        (Area("cone", MIDDLE, 30, 0, 500), math.pi * 900 / 3),
    ],
)
def test_a_template_in_the_open_is_whole(area, square_feet):
    assert filled(board(), area).area == pytest.approx(square_feet, rel=1e-3)


def test_a_template_of_no_size_is_nothing():
    assert outline(board(), Area("cone", MIDDLE, 0)) == []
    assert cover_of(board(), Area("circle", MIDDLE, 0), MIDDLE) is None


@pytest.mark.parametrize(
    ("wall", "wide"),
    [
        *((Wall(EAST, kind), 15) for kind in ("wall", "door", "secret-door")),
        *((Wall(EAST, kind), 20) for kind in ("low", "window", "curtain")),
        (Wall(EAST, "door", open=True), 20),
    ],
)
def test_only_what_is_hard_up_to_the_ceiling_stops_a_template(wall, wide):
    assert filled(board(wall), Area("square", MIDDLE, 20)).area == pytest.approx(wide * 20)


def test_a_blast_fans_out_through_a_doorway():
    walls = Wall(((55, 0), (55, 47.5))), Wall(((55, 52.5), (55, 100)))
    assert filled(board(*walls), Area("square", MIDDLE, 20)).area == pytest.approx(300 + 5 * (5 + 10) / 2)


def test_walls_that_cross_hold_a_blast_between_them():
    walls = [Wall(ends) for at in (45, 55) for ends in (((at, 0), (at, 100)), ((0, at), (100, at)))]
    assert filled(board(*walls), BLAST).area == pytest.approx(100)


@pytest.mark.parametrize("seed", range(20))
def test_nothing_behind_a_wall_is_caught(seed):
    chance = random.Random(seed)
    angle = chance.uniform(0, 360)
    corners = [ahead(MIDDLE, angle + 72 * n, 10) for n in range(5)]
    room = board(*(Wall((corners[n - 1], corners[n])) for n in range(5)), grid="none")
    area = Area("circle", ahead(MIDDLE, chance.choice([angle, chance.uniform(0, 360)]), 7), 40)
    assert filled(room, area).area == pytest.approx(5 * 50 * math.sin(math.radians(72)))
    assert all(cover_of(room, area, ahead(MIDDLE, angle + 12 * n, 12.5)) is None for n in range(30))


@pytest.mark.parametrize("seed", range(10))
def test_the_outline_holds_just_the_points_in_a_straight_line(seed):
    chance = random.Random(seed)
    spots = [(chance.uniform(30, 70), chance.uniform(30, 70)) for _ in range(150)]
    pieces = [(spot, ahead(spot, chance.uniform(0, 360), 15)) for spot in spots[:12]]
    shape, walls = (
        filled(board(*map(Wall, pieces)), Area("square", MIDDLE, 40)),
        shapely.MultiLineString(pieces),
    )
    for spot in spots[12:]:
        assert shape.contains(shapely.Point(spot)) != walls.intersects(shapely.LineString([MIDDLE, spot]))


def test_a_wall_along_a_cells_edge_keeps_its_occupant_out():
    assert cover_of(board(Wall(EAST)), BLAST, (57.5, 52.5)) is None
    assert cover_of(board(Wall(EAST)), BLAST, (52.5, 52.5)) == 0


def test_a_large_creature_half_inside_is_caught():
    square = Area("square", MIDDLE, 20)
    assert cover_of(board(), square, (60, 50), space="L") == 0
    assert cover_of(board(), square, (65, 50), space="L") is None


@pytest.mark.parametrize("kind", ["hex", "hex-flat", "none"])
def test_a_space_ends_half_a_cell_from_its_centre(kind):
    grid = Grid(kind)
    at = grids.snap(grid, MIDDLE)
    origin = ahead(at, grids.facings(grid)[0], 20)
    assert cover_of(board(grid=kind), Area("circle", origin, 17.5), at) is None
    assert cover_of(board(grid=kind), Area("circle", origin, 17.6), at) == 0


@pytest.mark.parametrize(("area", "ceiling"), [(BLAST, 20), (Area("line", MIDDLE, 40, 90, 5), 5)])
def test_a_flier_can_be_above_a_template(area, ceiling):
    assert cover_of(board(), area, (57.5, 52.5), altitude=ceiling) == 0
    assert cover_of(board(), area, (57.5, 52.5), altitude=ceiling + 1) is None


def test_a_low_wall_protects_only_from_the_far_side():
    on = board(Wall(EAST, "low"))
    assert cover_of(on, BLAST, (57.5, 52.5)) == pytest.approx(3 / 6)
    assert cover_of(on, Area("circle", (65, 50), 20), (57.5, 52.5)) == 0
    assert cover_of(on, Area("circle", (57.5, 52.5), 20), (57.5, 52.5)) == 0


def test_a_blast_is_measured_from_the_ground_that_it_falls_on():
    hill = Terrain(((0, 0), (100, 0), (100, 100), (0, 100)), elevation=30)
    on = board(Wall(EAST, "low"), terrain=(hill,))
    assert cover_of(on, BLAST, (57.5, 52.5)) == pytest.approx(3 / 6)
    assert cover_of(on, BLAST, (57.5, 52.5), altitude=15) == 0


def test_a_figure_caught_by_a_corner_of_its_space_has_whole_cover():
    # The edge of the shadow passes (65, 50.3): inside the cell, and short of the body.
    assert cover_of(board(Wall(((55, 50.1), (55, 100)))), BLAST, (62.5, 52.5)) == 1


def test_a_throw_stops_short_of_the_first_wall():
    on = board(Wall(((70, 0), (70, 100))), Wall(EAST), Wall(((52, 0), (52, 100)), "low"))
    assert reached(on, MIDDLE, (90, 50)) == pytest.approx((54.9, 50))
    assert reached(on, MIDDLE, (55, 50)) == pytest.approx((54.9, 50))
    assert reached(on, MIDDLE, (54, 80)) == (54, 80)
    assert reached(on, MIDDLE, MIDDLE) == MIDDLE


def test_a_throw_does_not_pass_a_joint():
    on = board(Wall(((60, 0), (60, 60))), Wall(((60, 60), (0, 60))))
    assert reached(on, MIDDLE, (70, 70)) == pytest.approx((60 - 0.1 / math.sqrt(2),) * 2)
