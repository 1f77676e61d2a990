"""The banner that says why the table is not showing the open game, and offers to show it."""

from functools import partial

from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.map.map_view import MapView
from mapapp.ui.dm.screen.feed import Feed
from mapapp.ui.dm.screen.link import TableLink
from mapapp.ui.dm.widgets.banner import StandingBanner
from mapapp.ui.dm.widgets.controls import button


class HeldBanner(StandingBanner):
    def __init__(self, workspace: Workspace, link: TableLink, view: MapView) -> None:
        self._link = link
        self.offer = button("", partial(show_game, view, link.feed), "offer")
        super().__init__("mdi6.snowflake", self.offer)
        for signal in (workspace.opened, workspace.played, link.feed.changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        if self._link.feed.half_prepared:
            self.offer.setText("Show it as it stands")
            advice = "The table waits, and the party explores nothing. Finish your doors and walls first."
            self.say("This game is half prepared", advice)
        elif self._link.holds_other_game:
            self.offer.setText("Show this game")
            self.say("The table is frozen on the last game", "The players see nothing of this one.")
        else:
            self.hide()


def show_game(view: MapView, feed: Feed) -> None:
    """The tool is put away first, since the table shows nothing new while the DM draws."""
    view.use(view.select_tool)
    feed.show_as_it_stands()
