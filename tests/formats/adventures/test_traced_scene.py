import io
import math

import pytest
import shapely
from PIL import Image

from mapapp.formats.adventures.gridding import dragged_grid
from mapapp.formats.adventures.source import Cutting, Source
from mapapp.formats.adventures.traced_scene import Upright
from mapapp.formats.games.games import blank_game, open_game
from mapapp.formats.tracing.draft import Door, FoundGrid
from mapapp.geometry.editing.redrawing import redrawn
from mapapp.geometry.editing.rooms import floor, rooms_of
from mapapp.model.scene import Label, Room
from mapapp.play.scenes.regridding import Regrid
from mapapp.play.scenes.tracing import LayMap, open_queries
from tests.pdfs import KEY, dungeon, dungeon_picture, halls, pdf
from tests.shell import answer, refusal

FLOOR_SQUARES, ROUND_THE_FLOOR = 60 + 4 + 60, 31 + 8 + 31


def cutting(picture):
    return Cutting(1, (0, 0, *picture.size), 1, picture, picture)


def test_the_trace_is_rooms_that_merge_with_drawn_ones():
    scene = halls(())
    assert floor(scene.rooms).area == FLOOR_SQUARES * 25 and all(wall.of_rooms for wall in scene.walls)
    dug = redrawn(scene, [(None, Room(((35, 15), (65, 15), (65, 20), (35, 20))))])
    assert not any(
        shapely.LineString(one.points).crosses(shapely.LineString([(20, 17), (80, 17)])) for one in dug.walls
    )


def test_an_island_in_a_hole_is_floor():
    area = (
        shapely.box(0, 0, 50, 50).difference(shapely.box(10, 10, 40, 40)).union(shapely.box(20, 20, 30, 30))
    )
    assert floor(rooms_of(area)).area == 2500 - 900 + 100


def test_a_door_that_stops_short_is_joined_to_its_walls_and_one_in_doubt_is_a_wall():
    scene = halls((Door((180, 121, 180, 138.5)), Door((220, 120, 220, 140), "bars", sure=False)))
    own = {wall.points: wall.kind for wall in scene.walls if not wall.of_rooms}
    assert own == {((45, 30), (45, 35)): "door", ((55, 30), (55, 35)): "wall"}
    assert [query.text for query in open_queries(scene)] == ["Is this a portcullis?"]


def test_an_s_on_a_wall_is_a_secret_door_and_a_number_is_kept():
    scene = halls((), signs=(Label((160, 70), "S"), Label((100, 100), "S"), Label((60, 60), "7")))
    assert [wall.middle for wall in scene.walls if wall.kind == "secret-door"] == [(40, 17.5)]
    assert [(one.text, one.at) for one in scene.original.numbers] == [("7", (15, 15))]


@pytest.mark.parametrize(("degrees", "turns"), [(0, 0), (0, 1), (17, 0), (-30, 3)])
def test_the_picture_and_the_trace_are_set_upright_together(degrees, turns):
    east = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    spot, picture = complex(103, 107) + 30 * east, Image.new("RGB", (300, 200), "white")
    picture.paste(
        "black", tuple(round(side) for side in (spot.real - 4, spot.imag - 4, spot.real + 4, spot.imag + 4))
    )
    upright = Upright(cutting(picture), FoundGrid(20, (103, 107), degrees), 10, turns)
    origin, at = (complex(*upright.line(pixel)[0]) for pixel in ((103, 107), (spot.real, spot.imag)))
    assert at - origin == pytest.approx(15 * 1j**turns, abs=0.01)
    assert origin.real % 5 == origin.imag % 5 == 0
    assert (
        Image.open(io.BytesIO(upright.picture(picture))).convert("L").getpixel((2 * at.real, 2 * at.imag))
        < 60
    )


def test_squares_that_are_printed_too_tall_are_made_square():
    upright = Upright(cutting(dungeon_picture()), FoundGrid(20, stretch=1.4), 5)
    assert upright.size == (100, 50) and upright.line((40, 56)) == ((10, 10),)


def test_a_change_of_scale_takes_the_original_and_its_doubts_along():
    session = blank_game()
    session.do(LayMap("Halls", halls()))
    session.do(Regrid(2.5, (0, 0)))
    scene = session.encounter.scene
    assert scene.original.size == (200, 140) and [one.at for one in open_queries(scene)] == [(100, 65)]


def test_a_drag_gives_the_grid_from_corner_to_corner_or_along_a_slanting_line():
    blank = cutting(Image.new("RGB", (400, 300), "white"))
    assert dragged_grid(blank, (10, 20), (100, 110), 3).pixels_per_square == pytest.approx(30)
    slanting = dragged_grid(blank, (10, 20), (10 + 120, 20 + 50), 5)
    assert (slanting.pixels_per_square, slanting.rotation_deg) == pytest.approx((26, 22.62), abs=0.01)


def test_a_transparent_picture_lies_on_white_paper():
    Image.new("RGBA", (40, 40)).save(file := io.BytesIO(), "PNG")
    assert Source("clear", file.getvalue()).cut(1).bare.getpixel((5, 5)) == (255, 255, 255)


def test_trace_answers_in_the_whole_pictures_pixels(tmp_path):
    sheet = Image.new("RGB", (600, 400), "white")
    sheet.paste(dungeon_picture(), (107, 53))
    sheet.save(path := tmp_path / "halls.png")
    found = answer("trace", path, "--box", "107,53,507,333")
    assert (found["pixels_per_square"], found["rotation_deg"]) == pytest.approx((20, 0), abs=0.2)
    assert [
        math.remainder(at - corner, 20) for at, corner in zip(found["origin_px"], (107, 53), strict=True)
    ] == pytest.approx([0, 0], abs=1.5)
    walls = shapely.multilinestrings([[one[:2], one[2:]] for one in found["walls_px"]])
    assert walls.bounds == pytest.approx((147, 93, 467, 293), abs=3) and found["doors_px"] == []
    assert walls.length == pytest.approx(20 * ROUND_THE_FLOOR, rel=0.05)


def test_trace_saves_a_stocked_game_from_a_pdf(tmp_path):
    (path := tmp_path / "keep.pdf").write_bytes(pdf(KEY, dungeon()))
    found = answer("trace", path, "--page", 2, "--box", "0,0,240,168", "-o", tmp_path / "keep.mapapp")
    assert found["pixels_per_square"] == pytest.approx(12, abs=0.1)
    here = open_game(tmp_path / "keep.mapapp").session.encounter.here
    assert floor(here.scene.rooms).area == pytest.approx(FLOOR_SQUARES * 25, rel=0.05)
    assert [room.heading for room in here.key] == ["1. Guardroom", "2. Larder"]
    assert [(one.name[:3], one.at[0] < 50) for one in here.creatures] == [("Orc", True)] * 3 + [
        ("Ogr", False)
    ]


def test_a_picture_with_no_grid_is_an_answer_and_saves_nothing(tmp_path):
    Image.new("RGB", (200, 200), "white").save(path := tmp_path / "blank.png")
    nothing = dict.fromkeys(("pixels_per_square", "origin_px", "rotation_deg"))
    assert answer("trace", path) == nothing | {"sure": False, "walls_px": [], "doors_px": []}
    assert answer("trace", path, "--square", 20)["pixels_per_square"] == 20
    assert "nothing to save" in refusal("trace", path, "-o", tmp_path / "blank.mapapp")


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--page", "2", "no page 2"),
        ("--box", "1,2,3", "--box"),
        ("--box", "900,900,999,999", "within 400 × 280"),
        ("--square", "0", "--square"),
        ("--square", "nan", "--square"),
        ("-o", "halls.png", ".mapapp"),
    ],
)
def test_bad_flags(tmp_path, flag, value, cause):
    dungeon_picture().save(path := tmp_path / "halls.png")
    assert cause in refusal("trace", path, flag, value)
