"""A game with the table's window on it, and no DM's window."""

from mapapp.formats.games.games import new_game
from mapapp.model.glass import Showing
from mapapp.model.records import replace
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.screen.feed import Feed
from mapapp.ui.table.window import TableWindow


class Table:
    def __init__(self, encounter, glass, session=None):
        self.workspace = Workspace(session or new_game(encounter))
        self.feed = Feed(self.workspace)
        self.feed.showing = Showing(rings="party")
        self.feed.set(glass=glass, calibrated=True, watched=True)
        self.feed.frame(follows=True)
        self.window = TableWindow(self.feed.shot, glass)
        self.window.resize(640, 360)

    def after(self, command):
        """The first frame, and the one when all is still again."""
        self.workspace.do(command, True)
        frames = []
        for shot in (self.feed.shot, replace(self.feed.shot, stride=None)):
            self.window.show_shot(shot, self.feed.glass)
            frames.append(self.window.grab().toImage())
        return frames

    def film(self, command=None):
        """Frames of what a command sets going. The window is not shown, so only these steps pass its time."""
        frames = self.after(command)[1:] if command else []
        for seconds in (0.12, 0.2, 0.3, 0.5):
            self.window.player.step(seconds)
            frames.append(self.window.grab().toImage())
        return frames
