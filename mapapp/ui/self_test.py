"""`mapapp self-test`: proof that an installed copy works, from its data files to its windows."""

import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mapapp.formats.adventures.first_draft import FirstDraft
from mapapp.formats.adventures.source import Source
from mapapp.formats.creatures.token_figures import TokenFigure, figure_names
from mapapp.formats.games import saves
from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.formats.manual import Location, search
from mapapp.formats.script.rehearsal_pool import RehearsalPool
from mapapp.play.analysis.rehearsal import staged
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.ui.application import application, has_display
from mapapp.ui.board.tokens.figures import figure_image, glyph_path
from mapapp.ui.dm.features.manual.window import ManualWindow
from mapapp.ui.dm.window import DmWindow
from mapapp.ui.driver import Driver

_BEHIND_THE_CHIEF = (57.5, 32.5)


def self_test() -> dict[str, bool]:
    """Run the checks, and say whether each held. The user's settings and games are not written to."""
    application(windowless=not has_display())
    window = DmWindow(open_game(folders.DEMO, seed=1), None)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 740)
    window.documents.autosaving.stop()
    try:
        return _checks(Driver(window))
    finally:
        window.table.close()
        window.documents.close()
        window.hide()
        window.deleteLater()


def _checks(dm: Driver) -> dict[str, bool]:
    window, workspace = dm.window, dm.window.workspace
    checks = {"the DM's window draws the demo": _is_drawn(window.map)}
    checks["the tokens' figures and icon fonts load"] = _figures_load(workspace.session.ruleset)
    window.table.feed.black = False  # the DM may have left the table black
    window.table.open(None)
    dm.activate()
    table = window.table.window
    checks["the table window draws it"] = table is not None and _is_drawn(table)
    on_table = {token.id for token in table.view.tokens} if table else set()
    checks["the hidden wight is not on the table"] = (
        dm["Hedda"].id in on_table and dm["Wight"].id not in on_table
    )

    dm.drag("Hedda", _BEHIND_THE_CHIEF)
    checks["a drag moves a token"] = dm["Hedda"].at == _BEHIND_THE_CHIEF
    checks["the table follows"] = table is not None and _BEHIND_THE_CHIEF in [t.at for t in table.view.tokens]
    # THAC0 18 against AC 5 without shield and Dexterity, with +2 rear, +1 Strength and +1 specialist.
    checks["the card rules a rear attack"] = window.panel.card.needs.text() == "9"
    checks["the card plots the damage"] = _is_drawn(window.panel.card.damage)

    odds = window.panel.card.odds
    dm.click(odds.line)
    checks["the card plots the odds"] = odds.plot is not None and _is_drawn(odds.plot)
    pool = RehearsalPool(workspace.session.ruleset, staged(workspace.encounter), 2, 1)
    while not pool.finished:
        pool.collect(wait=True)
    checks["another process rehearses the fight"] = len(pool.outcomes) == 2

    before = dm["Orc chief"].hp
    dm.type("9\n4\n")
    checks["typed dice hit and wound"] = dm["Orc chief"].hp == before - (4 + 1 + 2)

    state = workspace.session.state
    window.table.close()  # opening a game would freeze it, which the settings remember
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"self-test{saves.SUFFIX}"
        saves.write_save(workspace.session, path)
        window.documents.adopt(open_game(path), path, path.stem)
    checks["a saved game opens as it was"] = (
        workspace.session.state is not state and workspace.session.state == state
    )
    checks["a PDF's map is traced, and its key is read"] = _pdf_is_read()
    checks["F1 opens the manual, with its pictures"] = _manual_opens(dm)
    return checks


def _pdf_is_read() -> bool:
    """The page has a ruled hall of 12 by 8 squares in black rock, with its number, and a key of one room."""
    lines = [f"{x} 100 m {x} 260 l" for x in range(60, 301, 20)]
    lines += [f"60 {y} m 300 {y} l" for y in range(100, 261, 20)]
    drawn = f"0 g 0 60 360 240 re f 1 g 60 100 240 160 re f 0.5 w {' '.join(lines)} S 0 g"
    words = "BT /F 10 Tf 167 186 Td (1) Tj -147 -156 Td (1. Hall. It is bare.) Tj ET"
    font = "/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >>"
    parts = (
        "<</Type /Catalog /Pages 2 0 R>>",
        "<</Type /Pages /Kids [3 0 R] /Count 1>>",
        f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 360 300] /Contents 4 0 R {font}>>",
        f"<</Length {len(drawn) + 1 + len(words)}>> stream\n{drawn} {words}\nendstream",
    )
    body = "".join(f"{number} 0 obj {part} endobj\n" for number, part in enumerate(parts, 1))
    source = Source("Hall", f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>".encode())
    draft = FirstDraft.of(source, source.cut(1, (0, 0, 360, 240)), None)
    if not draft.traced.walls:
        return False
    place = draft.game([]).encounter.here
    return bool(place.scene.walls) and [(room.title, bool(room.at)) for room in place.key] == [("Hall", True)]


def _figures_load(ruleset: Ruleset) -> bool:
    drawn = (figure_image(TokenFigure(name), 16) for name in figure_names())
    icons = {state.icon for state in ruleset.book.conditions.values() if state.icon}
    inked = all(any(image.pixel(x, 8) for x in range(16)) for image in drawn)
    return inked and all(glyph_path(icon) is not None for icon in icons)


def _manual_opens(dm: Driver) -> bool:
    dm.key(Qt.Key.Key_F1)
    manual = dm.window.findChild(ManualWindow)
    if manual is None:
        return False
    manual.go(Location("table-screen.md"))
    shown = manual.isVisible() and _is_drawn(manual.page) and bool(manual.page.pictures)
    manual.close()
    # A search reads every page.
    return shown and bool(search("true scale"))


def _is_drawn(widget: QWidget) -> bool:
    image = widget.grab().toImage().scaled(64, 16)
    return len({image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}) > 3
