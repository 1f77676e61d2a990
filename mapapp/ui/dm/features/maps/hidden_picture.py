"""The choice that a hidden picture leaves to the DM: draw its walls, reveal it by hand, or show it all."""

from functools import partial
from typing import TYPE_CHECKING

from mapapp.model.fog import REVEALED, UNKNOWN
from mapapp.play.sight.bare_pictures import is_bare_picture, is_hidden_picture
from mapapp.play.sight.exploring import PaintFog
from mapapp.ui.dm.widgets.banner import StandingBanner
from mapapp.ui.dm.widgets.controls import button

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow


class HiddenPicture(StandingBanner):
    """It follows from the game's fog alone, so it comes back with an undo, a scene or a saved game."""

    def __init__(self, window: "DmWindow") -> None:
        self._window = window
        self.draw = button(
            "Draw walls", self._draw, "offer", "The picture stays hidden until you say that you are done."
        )
        self.by_hand = button(
            "Reveal by hand", self._reveal_by_hand, tip="The players see only the ground that you paint."
        )
        self.show_all = button(
            "Show it all",
            partial(self._uncover, REVEALED),
            tip="The players see the whole picture, and everyone on it who is not hidden.",
        )
        self.hand_over = button(
            "Done: use the party's sight",
            partial(self._uncover, UNKNOWN),
            "offer",
            "The players see what the party can see, as far as your walls allow.",
        )
        super().__init__("mdi6.eye-off-outline", self.draw, self.by_hand, self.show_all, self.hand_over)
        window.workspace.played.connect(self._follow)
        window.map.used.connect(self._follow)

    def _follow(self) -> None:
        window = self._window
        encounter, tool = window.workspace.encounter, window.map.tool
        if tool is window.fog_tool or not is_hidden_picture(encounter):
            self.hide()
            return
        bare, drawing = is_bare_picture(encounter.scene), tool is window.drawing.tool
        if drawing:
            advice = "Trace its walls and doors. It stays hidden until you are done."
        elif bare:
            advice = "It has no walls to stop the party's sight."
        else:
            advice = "When all its walls are drawn, the party's sight can take over."
        # It keeps its place, so that the second half of a double click cannot land on another button.
        self.draw.setEnabled(not drawing)
        self.by_hand.setVisible(bare)
        self.show_all.setVisible(bare)
        self.hand_over.setVisible(not bare)
        self.say("This picture is hidden from the players", advice)

    def _draw(self) -> None:
        self._window.menus.actions["draw-Wall"].trigger()

    def _reveal_by_hand(self) -> None:
        self._window.fog_panel.start_revealing()
        self._window.use(self._window.fog_tool)

    def _uncover(self, state: int) -> None:
        # The tool goes first, since the party explores nothing while the map is being drawn.
        self._window.put_tool_away()
        self._window.workspace.do(PaintFog(state), tell=True)
