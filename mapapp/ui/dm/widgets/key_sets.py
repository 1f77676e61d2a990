"""Keys that mean the same wherever they are read."""

from PySide6.QtCore import Qt

Key = Qt.Key
Way = tuple[int, int]  # east and south

ENTER = (Key.Key_Return, Key.Key_Enter)
SCROLLING = (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown)
ARROWS: dict[int, Way] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
# Each direction has a name, an arrow key and a bearing, from which actions are made.
COMPASS = (("north", "Up", 0), ("east", "Right", 90), ("south", "Down", 180), ("west", "Left", 270))
