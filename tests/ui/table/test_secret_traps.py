"""A hidden trap, the words of a known one, and a secret roll change nothing on the table."""

from PySide6.QtGui import QImage

from mapapp.model.dungeon.dice_sums import parse_sum
from mapapp.model.glass import Glass
from mapapp.play.dungeon.rolling import RollDice
from mapapp.play.dungeon.traps import HandleTrap
from mapapp.play.engine.questions import Roll
from mapapp.play.movement.walking import Drag
from mapapp.play.table.views import player_view
from mapapp.ui.application import application
from tests.fights import fight, hero, table, wall
from tests.ui.table.screens import Table

ROOM = (
    "[map]\nwidth = 80\nheight = 30",
    wall([50, 0], [50, 30]),
    hero("Ann", [12.5, 7.5]),
    hero("Bob", [7.5, 7.5]),
)


def trap(left, right, **keys):
    return table("trap", polygon=[[left, 5], [right, 5], [right, 15], [left, 15]], **keys)


def test_the_table_is_the_same_until_a_trap_is_found(qtbot):
    application()
    honest = Table(None, Glass(), fight(*ROOM, trap(20, 30, chance=0)))
    secrets = trap(20, 30, name="pit", damage="9d6", note="Spikes.", resets=True), trap(60, 70, found=True)
    sly = Table(None, Glass(), fight(*ROOM, *secrets))
    plain = Table(None, Glass(), fight(*ROOM))
    for one in (honest, sly, plain):
        session = one.workspace.session
        one.workspace.do(Drag(session.referee, session.encounter, (1, 2)).to((42.5, 7.5)), False)
        while session.question:
            one.workspace.answer(Roll(6))
    assert sly.workspace.session.cues == plain.workspace.session.cues
    secret = RollDice(parse_sum("2d6"), secret=True)
    assert (unfound := sly.after(secret)) == honest.after(secret) == plain.after(secret)
    found = sly.after(HandleTrap(0, "reveal"))
    assert found == honest.after(HandleTrap(0, "reveal"))
    assert found[1] != unfound[1]

    sly.feed.post(poster := QImage(4, 4, QImage.Format.Format_RGB32))
    view = sly.feed.view
    sly.workspace.do(secret, True)
    assert sly.feed.poster is poster
    assert sly.feed.view is view
    assert sly.after(RollDice(parse_sum("2d6")))[1] != found[1]


def test_only_the_known_part_of_a_trap_is_shown():
    session = fight(*ROOM, trap(40, 70, found=True))
    (shape,) = player_view(session.referee, session.encounter).traps
    across = [x for ring in shape.rings for x, _ in ring]
    assert (min(across), round(max(across)), shape.title) == (40, 50, "")
