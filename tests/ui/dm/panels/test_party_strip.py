from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mapapp.model.scene import Scene
from mapapp.play.scenes.campaign import AddScene
from tests.fights import foe, hero, wall
from tests.gestures import palette, selected
from tests.play.dungeon.test_marching import order

LONG = "Sir Aldebrand of the Seven Marches and the Isles"
PARTY = (
    hero(LONG, [22.5, 12.5], class_="fighter", armor="chain mail", shield=True, hp=9, max_hp=30),
    hero("Mira", [17.5, 12.5], class_="mage", level=3, spells=["web", "sleep x2"], conditions=["slowed"]),
    *(hero(name, [7.5, 7.5 + 5 * n]) for n, name in enumerate("CDEFGH")),
)
BEYOND = wall([60, 0], [60, 100], kind="door"), foe("Orc", [62.5, 12.5], hp=2, max_hp=8)


def drag_card(dm, name, over, share):
    strip = dm.window.party
    boxes = {one.name: box for one, box in strip.cards()}
    end = boxes[over].center()
    end.setX(boxes[over].left() + share * boxes[over].width())
    QTest.mousePress(strip, Qt.MouseButton.LeftButton, pos=boxes[name].center().toPoint())
    QTest.mouseMove(strip, end.toPoint())
    strip.grab()
    QTest.mouseRelease(strip, Qt.MouseButton.LeftButton, pos=end.toPoint())


def test_an_evening_from_the_choice_of_a_dungeon_to_the_first_round(start):
    dm = start(*PARTY, *BEYOND)
    window, workspace, feed = dm.window, dm.window.workspace, dm.window.table.feed
    top, strip = window.top, window.party
    assert not any(part.isVisible() for part in (top.strip, top.next, top.form_up, top.clock))
    feed.frame()
    palette(dm, "scene dungeon")
    assert workspace.encounter.scene.dark and feed.framing.follows and not feed.framing.fit
    assert top.form_up.isVisible() and top.clock.isVisible()
    workspace.undo()
    assert not (workspace.encounter.here.dungeon or feed.framing.follows)
    workspace.redo()

    (knight, _), (mira, _), *_ = cards = strip.cards()
    assert (knight.points, knight.ac, knight.light, knight.spells) == ("9/30", "4", None, None)
    assert (mira.light.brief, mira.spells, mira.conditions) == ("30m", (3, 3), ("slowed",))
    assert len(cards) == 8 and all(box.width() > 110 and box.right() <= strip.width() for _, box in cards)
    assert window.width() == 1366

    drag_card(dm, "H", LONG, 0.05)
    drag_card(dm, "C", "H", 0.6)
    drag_card(dm, "G", "Mira", 0.5)
    assert order(workspace.session) == ["HC", f"{LONG}G", "D", "EF", "Mira"]
    dm.drag("H", (52.5, 32.5))
    assert [dm[name].at[0] for name in ("H", "C", LONG, "D", "E", "Mira")] == [
        52.5,
        52.5,
        47.5,
        42.5,
        37.5,
        32.5,
    ]
    assert not any(declare.isVisible() for declare in window.panel.declarations.values())
    dm.drag("D", (42.5, 62.5))
    dm.key(Qt.Key.Key_M, Qt.KeyboardModifier.ShiftModifier)
    assert dm["D"].at == (42.5, 32.5)

    workspace.do(AddScene("Below", Scene(50, 50)))
    drag_card(dm, "E", "E", 0.5)
    assert selected(dm) == ["E"]
    dm.type(" ")
    assert (
        strip.isVisible() and top.strip.isVisible() and top.next.isVisible() and not top.form_up.isVisible()
    )
    assert any((9, 30) in pill.health for pill, _ in top.strip.pills())


def test_a_new_map_offers_to_be_a_dungeon(start):
    dm = start("[map]")
    assert not dm.window.party.isVisible()
    dm.click(dm.window.top.dungeon)
    assert dm.window.workspace.encounter.here.dungeon and not dm.window.top.dungeon.isVisible()
