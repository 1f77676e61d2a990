"""The players' strip, and the words and riders that lie near tokens."""

import pytest
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QImage, QPainter

from mapapp.model.glass import Framing, Glass, Showing
from mapapp.model.records import replace
from mapapp.play.effects.lamps import kindled
from mapapp.play.table.views import dm_tokens, player_view
from mapapp.ui.application import application
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.tokens.sizes import disc_of, token_at
from mapapp.ui.table.canvas import Canvas
from mapapp.ui.table.optics import Optics
from mapapp.ui.table.table_frame import TableFrame
from tests.fights import fight, foe, hero

FIELD, RATH = "[map]\nwidth = 80\nheight = 45", hero("Rath", [12.5, 12.5], hp=20)
WHOLE = Framing((0, 0), fit=True)


def drawn(session, **showing):
    application()
    image, shown = QImage(960, 540, QImage.Format.Format_RGB32), Showing(**showing)
    with QPainter(image) as painter:
        view = player_view(session.referee, session.encounter, shown)
        Canvas().paint(painter, TableFrame(view, WHOLE, shown), Glass(), image.size())
    return image


def test_a_card_has_health_light_and_effects():
    session = fight(FIELD, RATH, foe("Orc", [32.5, 12.5]))
    rath = replace(kindled(session.ruleset, session.encounter[1], "torch", 24), hp=7, conditions=("prone",))
    game = session.referee, session.encounter.having(rath)
    assert player_view(*game).members == ()
    (card,) = player_view(*game, Showing(strip=True)).members
    assert (card.name, card.hp, card.most, card.lit, card.light_minutes) == ("Rath", 7, 20, True, 24)
    assert [name for name, _ in card.effects] == ["prone"]


@pytest.mark.parametrize(("banners", "count"), [("all", 4), ("one", 1), ("none", 1)])
def test_the_strip_lies_on_the_sides_that_the_turn_is_written_on(qapp, banners, count):
    session = fight(FIELD, RATH)
    plain, with_it = (drawn(session, banners=banners, strip=strip) for strip in (False, True))
    edges = QRect(400, 490, 160, 50), QRect(400, 0, 160, 50), QRect(0, 200, 50, 140), QRect(910, 200, 50, 140)
    assert [plain.copy(edge) != with_it.copy(edge) for edge in edges] == [n < count for n in range(4)]


def test_no_word_for_wounds_covers_a_neighbour(qapp):
    ring = [
        hero(f"Guard {x}{y}", [37.5 + 5 * x, 17.5 + 5 * y])
        for x in range(3)
        for y in range(3)
        if (x, y) != (1, 1)
    ]
    for others in (ring, ring[4:5]):
        session = fight(FIELD, foe("Orc", [42.5, 22.5], hp=2, max_hp=20), *others)
        plain, worded = drawn(session), drawn(session, wounds=True)
        assert plain != worded
        camera = Optics.of(Glass(), WHOLE, session.encounter.scene, plain.size()).camera
        for token in dm_tokens(session.ruleset, session.encounter)[1:]:
            at, radius = disc_of(token, camera)
            spots = [
                (at + QPointF(x, y) * radius * 0.9).toPoint() for x, y in ((0, 1), (0, -1), (1, 0), (-1, 0))
            ]
            assert [plain.pixel(spot) for spot in spots] == [worded.pixel(spot) for spot in spots]


@pytest.mark.parametrize("size", ["M", "L", "H"])
def test_a_rider_leaves_the_middle_of_its_mount_in_view_and_each_takes_its_own_clicks(size):
    session = fight(FIELD, hero("Horse", [20, 20], size=size), hero("Rath", [20, 20], mount="Horse"))
    camera, tokens = Camera((20, 20), 12, 400, 400), dm_tokens(session.ruleset, session.encounter)
    (middle, large), (saddle, small) = (disc_of(token, camera) for token in tokens)
    assert small**2 < large**2 / 4
    assert QPointF.dotProduct(saddle - middle, saddle - middle) > small**2
    assert token_at(tokens, camera, saddle) == token_at(tokens, camera, middle) == tokens[1]
    assert token_at(tokens, camera, middle - (saddle - middle) / 3) == tokens[0]
