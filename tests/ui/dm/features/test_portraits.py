"""Portraits: how they come in, and how they are drawn."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.play.roster.roster import Edit, Remove
from mapapp.play.session import LookRound
from mapapp.ui.board.tokens.portraits import portrait_at, portrait_from_file
from mapapp.ui.dm.core.tool import Pointer
from mapapp.ui.dm.features.library.token_art import TokenArt
from mapapp.ui.render import rendered
from tests.fights import fight, foe, hero
from tests.gestures import CTRL, NO_KEYS, Button, Key, color_at, fill, name_file
from tests.portraits import MAGENTA, magenta_pixels, picture

ROOM = "[map]\nwidth = 30\nheight = 20"
RATH = hero("Rath", [12.5, 12.5])


def file_data(path, data):
    path.write_bytes(data)
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    return mime


def drop(widget, at, mime):
    how = (Qt.DropAction.CopyAction, mime, Button.LeftButton, NO_KEYS)
    try:
        entering = QDragEnterEvent(QPointF(at), *how)
    except TypeError:  # an older Qt takes only whole pixels, which a newer one warns of
        entering = QDragEnterEvent(at, *how)
    QApplication.sendEvent(widget, entering)
    QApplication.sendEvent(widget, QDropEvent(QPointF(at), *how))
    QApplication.processEvents()


def drawn(view, name, portrait, **keys):
    session = fight(ROOM, RATH, foe(name, [17.5, 12.5], **keys))
    session.do(Edit(replace(session.encounter.named(name), portrait=portrait)))
    return rendered(session, view, 480, 320)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "gif", "bmp"])
def test_a_picture_is_cut_square_and_shrunk(qapp, kind):
    small = Image.open(io.BytesIO(portrait_from_file(picture((900, 400), kind, "RGB"))))
    assert small.size == (256, 256) and small.convert("RGB").getpixel((9, 9)) == pytest.approx(
        (255, 0, 255), abs=6
    )


def test_a_photograph_is_turned_upright(qapp):
    photo, data, exif = Image.new("RGB", (100, 100), "blue"), io.BytesIO(), Image.Exif()
    photo.paste("red", (0, 0, 50, 100))
    exif[0x0112] = 6  # turn it clockwise, so that the left becomes the top
    photo.save(data, "jpeg", exif=exif)
    upright = Image.open(io.BytesIO(portrait_from_file(data.getvalue())))
    assert upright.getpixel((90, 10)) == pytest.approx((255, 0, 0), abs=6)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (picture()[:120], "damaged"),
        (picture(kind="jpeg", mode="RGB")[:1200], "damaged"),
        (b"", "not a PNG"),
        (b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "not a PNG"),
        (picture((20_000, 1), mode="1"), "20,000 by 1 is too large"),
    ],
    ids=range(5),
)
def test_a_bad_picture_is_refused(qapp, data, cause):
    with pytest.raises(InputError, match=cause):
        portrait_from_file(data)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(33 << 20)
    with pytest.raises(InputError, match=r"big\.png: .* at most 32 MB"):
        portrait_at(tmp_path / "big.png")


def test_a_file_dropped_on_a_token_is_its_portrait_and_one_beside_it_is_not(start, tmp_path):
    dm = start(ROOM, RATH)
    mime = file_data(tmp_path / "Rath à 20 ans.PNG", picture())
    drop(dm.window, dm.pixel("Rath"), mime)
    assert color_at(dm, "Rath") == MAGENTA
    drop(dm.window, dm.pixel("Rath"), file_data(tmp_path / "torn.png", picture()[:120]))
    assert color_at(dm, "Rath") == MAGENTA and dm.window.workspace.session.depth == 1
    dm.key(Key.Key_Z, CTRL)
    assert dm["Rath"].portrait is None
    beside = Pointer(dm.window.map.camera.to_screen((22.5, 12.5)), dm.window.map.camera, NO_KEYS)
    (art,) = (one for one in dm.window.features if isinstance(one, TokenArt))
    assert not art.drop(mime, beside) and not art.drop(mime, None)


def test_the_sheet_takes_image_data_a_chosen_file_and_a_removal(start, tmp_path):
    dm = start(ROOM, RATH)
    dm.click("Rath")
    dm.key(Key.Key_F2)
    sheet, mime, image = (
        QApplication.activeModalWidget(),
        QMimeData(),
        QImage(40, 60, QImage.Format.Format_ARGB32),
    )
    image.fill(QColor(MAGENTA))
    mime.setImageData(image)
    drop(sheet, QPoint(50, 50), mime)
    fill(dm)
    assert color_at(dm, "Rath") == MAGENTA
    dm.key(Key.Key_F2)
    QTest.mouseClick(QApplication.activeModalWidget().remove, Button.LeftButton)
    fill(dm)
    assert dm["Rath"].portrait is None
    (tmp_path / "face.png").write_bytes(picture())
    dm.key(Key.Key_F2)
    QTest.mouseClick(QApplication.activeModalWidget().choose, Button.LeftButton)
    name_file(dm, tmp_path / "face.png")
    fill(dm)
    assert color_at(dm, "Rath") == MAGENTA


@pytest.mark.parametrize("view", ["dm", "table"])
def test_both_screens_draw_it_with_the_mark_of_one_of_a_band(qapp, view):
    def beside(*others):
        session = fight(ROOM, RATH, foe("Orc 7", [17.5, 12.5]), *others)
        session.do(Edit(replace(session.encounter.named("Orc 7"), portrait=picture())))
        session.do(Remove(tuple(range(3, 3 + len(others)))) if others else LookRound())
        return rendered(session, view, 480, 320)

    alone, first, second = beside(), beside(foe("Orc 1", [22.5, 12.5])), beside(foe("Orc 1", [17.5, 7.5]))
    assert magenta_pixels(alone) > magenta_pixels(first) > 500
    assert first != second
    assert drawn(view, "Orc", picture()) == drawn(view, "Orc 3", picture())


@pytest.mark.parametrize("bad", [b"junk", picture()[:120], picture((1100, 1100))], ids=range(3))
def test_a_damaged_or_huge_one_falls_back_to_its_figure(qapp, bad):
    assert drawn("table", "Orc 3", bad) == drawn("table", "Orc 3", None)


def test_a_hidden_creature_s_portrait_stays_off_the_table(qapp):
    assert magenta_pixels(drawn("table", "Orc", picture(), hidden=True)) == 0
