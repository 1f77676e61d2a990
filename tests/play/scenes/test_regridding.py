import pytest

from mapapp.formats.games.games import new_game, open_game
from mapapp.formats.games.saves import write_save
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.creatures.state import ThisRound
from mapapp.model.encounter import Encounter, Place, replace_here
from mapapp.model.errors import InputError
from mapapp.model.fog import COVERED, TILE, UNKNOWN
from mapapp.model.records import replace
from mapapp.model.scene import Grid, Label, Light, Room, Scene, Stairs, Terrain, Wall
from mapapp.play.scenes.regridding import Regrid, UsePicture
from mapapp.play.sight.exploring import PaintFog, cells_of


def keep(k):
    """Every length is k times that of the plainest one."""
    corners = ((4 * k, 4 * k), (8 * k, 4 * k), (8 * k, 8 * k))
    scene = Scene(
        80 * k,
        40 * k,
        outdoors=True,
        walls=(Wall(((40 * k, 0), (40 * k, 20 * k))), Wall(((40 * k, 20 * k), (40 * k, 40 * k)), "door")),
        terrain=(Terrain(corners, elevation=10),),
        lights=(Light((12 * k, 4 * k), 30),),
        rooms=(Room(corners),),
        labels=(Label((16 * k, 4 * k), "Hall"),),
        stairs=(Stairs((20 * k, 4 * k), "Cellar", (7, 7)),),
    )
    cellar = Place(Scene(20, 20, stairs=(Stairs((7, 7), "Keep", (20 * k, 4 * k)),)), name="Cellar")
    rath = Creature(
        1,
        "Rath",
        "party",
        (24 * k, 28 * k),
        Sheet(hd="1"),
        5,
        5,
        this_round=ThisRound(path=((28 * k, 28 * k),)),
    )
    return Encounter(Place(scene, (rath,), name="Keep"), elsewhere=(cellar,))


def fog_at(encounter, x, y):
    column, row = int(x / encounter.fog.cell), int(y / encounter.fog.cell)
    tile = cells_of(encounter.fog).get((column // TILE, row // TILE))
    return UNKNOWN if tile is None else tile[row % TILE, column % TILE]


def test_everything_keeps_its_spot_and_one_undo_takes_it_back():
    session = new_game(keep(1))
    session.do(Regrid(4, (9, 2)))
    expected = keep(1.25)
    expected = replace_here(expected, scene=replace(expected.scene, grid=Grid(origin=(1.25, 2.5))))
    assert replace_here(session.encounter, fog=None) == expected
    session.undo()
    assert session.encounter == keep(1)


@pytest.mark.parametrize("scale", [0.5, 1.25, 20])
def test_what_is_hidden_stays_hidden_and_the_game_can_be_saved(scale, tmp_path):
    session = new_game(keep(1))
    session.do(PaintFog(COVERED, ((10, 10), (20, 10), (20, 20), (10, 20))))
    session.do(Regrid(5 / scale, (0, 0)))
    after = session.encounter
    assert [fog_at(after, x * scale, 15 * scale) == COVERED for x in (7, 11, 19, 23)] == [0, 1, 1, 0]
    assert fog_at(after, 42 * scale, 15 * scale) == UNKNOWN
    assert after.fog.doors == (((40 * scale, 30 * scale), False),)
    write_save(session, tmp_path / "keep.mapapp")
    assert open_game(tmp_path / "keep.mapapp").session.encounter.scene == after.scene


@pytest.mark.parametrize("side", [0.001, 1000])
def test_a_grid_that_makes_nonsense_is_refused(side):
    with pytest.raises(InputError, match="1 to 100,000 ft"):
        new_game(keep(1)).do(Regrid(side, (0, 0)))


@pytest.mark.parametrize(
    ("shape", "size"), [((200, 100), (80, 40)), ((50, 50), (80, 80)), ((30, 10), (120, 40))]
)
def test_a_picture_under_walls_moves_nothing_and_keeps_its_shape(shape, size):
    session = new_game(keep(1))
    session.do(UsePicture(Scene(*shape, picture=b"picture")))
    assert session.encounter.scene == replace(
        keep(1).scene, width=size[0], height=size[1], picture=b"picture"
    )


def test_a_picture_under_a_bare_map_brings_its_grid():
    session, pictured = (
        new_game(Encounter(Place(Scene(150, 100)))),
        Scene(60, 50, Grid(origin=(1, 2)), picture=b"p"),
    )
    session.do(UsePicture(pictured))
    assert (session.encounter.scene, session.depth) == (pictured, 1)
