"""The one table of actions. It feeds the menus, the shortcuts, the tool bar and the palette."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from mapapp.formats.io import folders
from mapapp.play.combat.grappling import Struggle, holders
from mapapp.rules.combat.attack import Manner
from mapapp.ui.dm.actions.creature_actions import creature_acts, next_creature, next_target
from mapapp.ui.dm.actions.harm_actions import harm_acts
from mapapp.ui.dm.actions.magic_actions import magic_acts
from mapapp.ui.dm.actions.round_actions import chart_acts, round_acts
from mapapp.ui.dm.actions.scene_actions import option_acts, scene_acts
from mapapp.ui.dm.actions.subsystems import subsystem_acts
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.files.autosave_list import AutosaveList
from mapapp.ui.dm.files.ruleset_choice import ruleset_acts
from mapapp.ui.dm.map.fog_tool import fog_acts
from mapapp.ui.dm.screen.actions import table_acts

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow

Std = QKeySequence.StandardKey


def all_acts(window: "DmWindow") -> Iterator[Act]:
    yield from _file_and_edit(window)
    yield from round_acts(window, window.workspace, window.documents.export_log)
    yield Act(
        "log", "Round", "Log", window.log.toggle, ("L",), checked=lambda: not window.log.tree.isHidden()
    )
    yield from _fight(window)
    yield from creature_acts(window.workspace, window.library.edit_sheet)
    yield from magic_acts(window, window.workspace, window.aim)
    yield from harm_acts(window, window.workspace)
    yield from subsystem_acts(window, window.workspace)
    yield from chart_acts(window.workspace)
    yield from _map(window)
    for feature in window.features:
        yield from feature.acts()
    yield from ruleset_acts(window, window.workspace)
    yield from option_acts(window.workspace)
    yield Act("rules", "Rules", "All options…", partial(window.show_rules, 0), ("Ctrl+R",), starts_group=True)
    yield Act("modifiers", "Rules", "Modifiers and house rules…", partial(window.show_rules, 1))
    yield Act("tables", "Rules", "Tables…", partial(window.show_rules, 2))
    yield from table_acts(window)
    yield Act("quit", "File", "Quit", window.close, ("Ctrl+Q",), starts_group=True)
    yield Act("manual", "Help", "Manual", window.show_manual, ("F1",))
    yield Act("keys", "Help", "Keys", window.keyboard.show_keys, ("?",))
    yield Act("palette", "Help", "All actions and their keys…", window.show_palette, ("Ctrl+K",))
    yield Act("about", "Help", "About mapapp", partial(_about, window))


def _about(window: "DmWindow") -> None:
    from mapapp.ui.dm.actions.about import show_about  # on first use, to keep the start quick

    show_about(window)


def _file_and_edit(window: "DmWindow") -> Iterator[Act]:
    files, workspace = window.documents, window.workspace
    yield Act("start", "File", "Start page", window.show_start_page, ("Ctrl+Home",))
    yield Act("new", "File", "New blank map", files.new, (Std.New,))
    yield Act("new-from-map", "File", "New from a map or picture…", files.choose_map, ("Ctrl+Shift+N",))
    yield Act("open", "File", "Open a game, encounter or map…", files.choose_and_open, (Std.Open,))
    for demo in sorted(folders.DEMO.parent.glob("*.toml")):
        yield Act(f"demo-{demo.stem}", "File/Open a demo", f"The {demo.stem}", partial(files.open_demo, demo))
    yield Act("autosaves", "File", "Autosaves…", lambda: AutosaveList(window, files).open())
    yield Act("save", "File", "Save", files.save, (Std.Save,), starts_group=True)
    yield Act("save-as", "File", "Save as…", files.save_as, ("Ctrl+Shift+S",))

    def can_undo() -> str | None:
        return workspace.session.undo_label

    def can_redo() -> str | None:
        return workspace.session.redo_label

    def select(step: int) -> None:
        if creature := next_creature(workspace, step):
            window.pick((creature.id,))

    def select_side() -> None:
        """In a turn, first those of it who are up."""
        sides = {creature.side for creature in workspace.selected}
        whole = [one.id for one in workspace.roster if not sides or one.side in sides]
        up = [key for key in whole if key in workspace.acting]
        workspace.select(up if sides and set(workspace.selection) < set(up) else whole)

    yield Act(
        "undo", "Edit", lambda: f"Undo {can_undo() or ''}".strip(), workspace.undo, (Std.Undo,), can_undo
    )
    redo_keys = (Std.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
    yield Act("redo", "Edit", lambda: f"Redo {can_redo() or ''}".strip(), workspace.redo, redo_keys, can_redo)
    yield Act("paste", "Edit", "Paste", window.paste, (Std.Paste,), starts_group=True)
    yield Act("next", "Edit", "Select the next creature", partial(select, 1), ("N",), starts_group=True)
    yield Act("previous", "Edit", "Select the one before", partial(select, -1), ("Shift+N",))
    yield Act("side", "Edit", "Select the whole side", select_side, (Std.SelectAll,))


def _fight(window: "DmWindow") -> Iterator[Act]:
    workspace, panel = window.workspace, window.panel

    def waiting() -> bool:
        return bool(workspace.session.state.agenda)

    def has_card() -> bool:
        return workspace.ruling is not None and not waiting()

    def can_roll() -> bool:
        """An attack that the rules forbid takes a click or a typed die, never a stray Enter."""
        ready = (
            workspace.ruling.possible if workspace.ruling else bool(workspace.group) or panel.deed.isVisible()
        )
        between_rounds = workspace.encounter.order is None and workspace.encounter.round > 0
        return waiting() or (ready and not between_rounds)

    menu = "Attack"
    yield Act("roll", menu, "Roll the attack", panel.roll, ("Return", "Enter"), can_roll)
    every = ("Shift+Return", "Shift+Enter")
    yield Act(
        "roll-all",
        menu,
        "Make all its attacks",
        workspace.attack_all,
        every,
        lambda: workspace.group or (has_card() and can_roll()),
    )
    yield Act(
        "type-die",
        menu,
        "Type the die (or just type it)",
        partial(panel.type_roll, ""),
        (),
        lambda: waiting() or has_card(),
    )
    yield Act(
        "type-total",
        menu,
        "Type the total (start with =)",
        partial(panel.type_roll, "="),
        (),
        lambda: waiting() or has_card(),
    )
    yield Act("add-modifier", menu, "Add a modifier", panel.card.begin_adding, ("O",), has_card)
    yield Act("target", menu, "Next target", partial(next_target, workspace), ("G",), lambda: workspace.actor)
    for mode, way in workspace.session.ruleset.modes.items():
        in_use = partial(lambda mode: workspace.actor and workspace.manner.mode == mode, mode)
        use = partial(
            lambda mode: workspace.select(workspace.selection, workspace.target, Manner(mode)), mode
        )
        under = "Called shot" if way.part else "Way to attack"
        yield Act(f"mode-{mode}", f"{menu}/{under}", way.label, use, (), lambda: workspace.actor, in_use)
    if workspace.session.ruleset.mode_that("grapple"):

        def held() -> object:
            return workspace.actor and holders(workspace.encounter, workspace.actor.id)

        yield Act(
            "struggle",
            menu,
            "Try to break the grapple",
            lambda: workspace.do(Struggle(workspace.selection[0]), tell=True),
            (),
            held,
        )


def _map(window: "DmWindow") -> Iterator[Act]:
    view = window.map
    for tool in window.tools:
        in_use = partial(lambda tool: view.tool is tool, tool)
        yield Act(
            f"tool-{tool.key}", "Map", tool.name, partial(window.use, tool), (tool.key,), checked=in_use
        )
    yield Act("zoom-in", "Map", "Zoom in", partial(view.zoom, 2), (Std.ZoomIn, "Ctrl+="), starts_group=True)
    yield Act("zoom-out", "Map", "Zoom out", partial(view.zoom, -2), (Std.ZoomOut,))
    yield Act("fit", "Map", "Fit the whole map, or else the fight", view.fit_or_close_in, ("F",))
    yield from scene_acts(window.workspace)
    yield from fog_acts(window.workspace)
