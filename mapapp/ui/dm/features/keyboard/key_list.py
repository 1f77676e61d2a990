"""Every key, in groups: those of the table of actions, and those that tools and drags read themselves."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.features.drawing.kinds import KINDS
from mapapp.ui.dm.widgets import mac

Chord = tuple[str, ...]  # the caps of keys that are pressed together


class Line(NamedTuple):
    text: str
    chords: tuple[Chord, ...]  # any one of these chords runs the action

    @property
    def keys(self) -> str:
        return " or ".join("+".join(chord) for chord in self.chords)


_CAPS = {"Return": "Enter", "PgDown": "PgDn", "-": "−", "Left": "←", "Right": "→"}
# Captions for actions whose text changes or leans on their menu. The first of four arrows speaks for all.
_WORDING = {
    "round": "Initiative, or the next to act",
    "undo": "Undo",
    "redo": "Redo",
    "mount": "Mount or dismount",
    "log": "Show or hide the log",
    "step-north": "Step",
    "step-view-north": "Pan the map",
    "step-table-north": "Pan by a square",
}
_GROUPS = {"Magic": "Magic and harm", "Harm": "Magic and harm", "Map/By keyboard": "Without a mouse"}
_ORDER = ("Round", "Attack", "Creature", "During a drag", "Magic and harm", "Edit", "Map", "Without a mouse")
# Keys with spaces between them are alternatives.
_OF_TOOLS = {
    "Attack": {"Type the die": "0…9", "Type the total": "="},
    "Map": {"Open or shut a door": "Click", "Next doubt of a trace": "N"},
    "Creature": {"Turn": "Shift+Wheel"},
    "Magic and harm": {"Aim just one of its missiles": "Shift+Click", "Turn a wall or a square": "Wheel Q E"},
    "Edit": {"Add one to the selection": "Shift+Click", "Back out of one thing": "Esc"},
    "During a drag": {
        "Set a waypoint": "Space",
        "Go straight": "Shift",
        "Choose the facing": "Q E",
        "Declare a charge": "C",
        "Ignore the grid": "Alt",
        "Place it, over any wall, and spend no move": "Ctrl",
        "Force it straight through walls": "Ctrl+Shift",
        "Abandon it": "Esc",
    },
    "Without a mouse": {"Next control": "Tab", "Press it": "Enter Space", "Back to the map": "Esc"},
    "With the cursor": {
        "Move it, or bring it for a tool": "Arrows",
        "Four steps": "Shift+Arrows",
        "One foot": "Alt+Arrows",
        "Jump to the nearest things": "Tab",
        "Click, or let go": "Enter",
        "Start a drag, or end a line": "Space",
        "Put it away": "Esc",
    },
    "Placing and fog": {
        "Choose in the library": "↑ ↓",
        "Place it hidden": "Shift+Click",
        "Paint the opposite fog": "Shift",
    },
    "Drawing": {
        **{kind.name: kind.key for kind in KINDS if kind.key},
        "End the line": "Enter",
        "Delete, or take a point back": "Del",
        "Copy or cut": "Ctrl+C Ctrl+X",
        "Duplicate": "Ctrl+D",
        "Select everything": "Ctrl+A",
        "Add to the selection": "Shift+Click",
        "Ignore the grid": "Alt",
    },
    "Lining up the grid": {
        "Nudge it": "Arrows",
        "Ten times as far": "Shift+Arrows",
        "Larger or smaller": "+ -",
        "Apply": "Enter",
    },
    "Proposals and rehearsals": {
        "Do as proposed": "Enter",
        "Make only the moves": "Shift+Enter",
        "Pause the rehearsal": "Space",
        "Step through it": "Left Right",
    },
    "In dialogs": {
        "Search the rules or manual": "Ctrl+F",
        "Choose a keystone corner": "1…4",
        "Move the corner": "Arrows",
    },
}


def key_groups(acts: Iterable[Act]) -> dict[str, list[Line]]:
    groups: dict[str, list[Line]] = {title: [] for title in (*_ORDER, "With the cursor")}
    for act in acts:
        arrow = act.id.startswith("step-")
        if act.keys and not (arrow and act.id not in _WORDING):
            keys = [key.replace("Up", "Arrows") if arrow else key for key in _keys_of(act)]
            title = next((title for menu, title in _GROUPS.items() if act.menu.startswith(menu)), None)
            groups.setdefault(title or act.menu.partition("/")[0], []).append(_line(_wording(act), keys))
    for title, lines in _OF_TOOLS.items():
        for text, listed in lines.items():
            own = [mac.laptop_key(key) for key in listed.split()]
            groups.setdefault(title, []).append(_line(text, own))
    return groups


def _keys_of(act: Act) -> Iterator[str]:
    for key in act.keys:
        if isinstance(key, str):
            yield mac.laptop_key(key)
        else:  # a platform has several, down to keys that only some keyboards have
            yield from (one.toString() for one in QKeySequence.keyBindings(key)[:1])


def _wording(act: Act) -> str:
    text = _WORDING.get(act.id) or act.caption
    return f"Declare: {text.lower()}" if act.menu.endswith("/Declare") else text.removesuffix("…")


def _line(text: str, keys: Iterable[str]) -> Line:
    chords = (tuple(mac.cap(_CAPS.get(one, one)) for one in re.split(r"(?<=\w)\+", key)) for key in keys)
    return Line(text, tuple(dict.fromkeys(chords))[:2])
