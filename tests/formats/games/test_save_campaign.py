"""format-1-campaign.mapapp has the scenes, pictures, drawing and fog of format 1. Never rewrite it."""

import math

from mapapp.formats.games.games import open_game
from mapapp.model.fog import COVERED, EXPLORED, UNKNOWN
from mapapp.model.glass import Framing
from mapapp.model.scene import Label, Room, Stairs
from mapapp.play.scenes.campaign import Travel
from mapapp.play.sight.exploring import cells_of, raster_of
from tests.shell import FIXTURES

PATH = FIXTURES / "format-1-campaign.mapapp"
DOWN = Stairs((7.5, 7.5), "Crypt", (17.5, 17.5))


def test_the_drawing_the_fog_and_the_camera_are_read():
    session = open_game(PATH).session
    encounter, scene = session.encounter, session.encounter.scene
    assert scene.rooms[0] == Room(((5, 5), (25, 5), (25, 25), (5, 25))) and scene.stairs == (DOWN,)
    assert scene.labels == (Label((15, 20), "Hall"), Label((40, 12), "A trap", secret=True))
    ground = [
        raster_of(encounter).at(cells_of(encounter.fog), at) for at in ((40, 12), (40, 30), (7.5, 22.5))
    ]
    assert (ground, encounter.fog.doors) == ([EXPLORED, UNKNOWN, COVERED], (((25, 12.5), False),))
    assert session.framing == Framing((22.5, 17.5), follows=True)


def test_the_campaign_goes_on():
    session = open_game(PATH).session
    session.do(Travel((1,), DOWN))
    (zoe,) = session.encounter.creatures
    assert (session.encounter.name, session.encounter.scene.picture) == ("Crypt", b"a map")
    assert (zoe.name, math.dist(zoe.at, DOWN.arrives), zoe.hp, zoe.portrait) == ("Zoë", 5, 9, b"a portrait")
    assert session.ruleset.of(zoe).thac0 == 16  # a fighter of the 5th level
