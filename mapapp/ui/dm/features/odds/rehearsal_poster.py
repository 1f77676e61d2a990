"""The players get a rehearsal of their own, since the DM's counts monsters that they cannot see."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QImage

from mapapp.formats.script.rehearsal_pool import RehearsalPool
from mapapp.model.creatures.creature import PARTY
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.play.analysis.rehearsal import sides
from mapapp.play.analysis.tallies import Tally, tally
from mapapp.play.analysis.where_to_stand.for_players import stage_for_the_table
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.odds.rehearsal_panel import MOST_BARS, share_bar
from mapapp.ui.dm.plots.plots import Plot
from mapapp.ui.dm.plots.poster import SCALE, poster

_POLL_MS = 200


class RehearsalPoster(QObject):
    def __init__(self, workspace: Workspace, post: Callable[[QImage], None]) -> None:
        super().__init__(workspace)
        self._workspace, self._post = workspace, post
        self._running: tuple[RehearsalPool, Encounter] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)
        workspace.played.connect(self.stop)

    def begin(self, runs: int) -> None:
        """The poster goes up when all the runs are in, unless the game has gone on by then."""
        self.stop()
        session = self._workspace.session
        stage = stage_for_the_table(session.referee, session.encounter)
        if PARTY not in sides(stage) or len(sides(stage)) < 2:
            self._workspace.told.emit("The party sees no foe, so there is no rehearsal to show it.", True)
            return
        self._running = RehearsalPool(session.ruleset, stage, runs, session.state.seed), stage
        self._poll.start()
        self._workspace.told.emit("Rehearsing for the table, against only those whom the party sees…", False)

    def stop(self) -> None:
        self._poll.stop()
        if self._running:
            self._running[0].stop()
        self._running = None

    def _collect(self) -> None:
        if self._running is None:
            return
        pool, stage = self._running
        try:
            pool.collect()
        except InputError as error:
            self.stop()
            self._workspace.told.emit(f"No rehearsal for the table: {error}.", True)
            return
        if pool.finished:
            self.stop()
            self._post(_poster(tally(stage, pool.outcomes), stage))


def _poster(result: Tally, stage: Encounter) -> QImage:
    """The poster names the party, and no other side or creature."""
    wins, deaths = Plot("", SCALE), Plot("", SCALE)
    wins.show_bars([share_bar("The party", result.wins[PARTY], PARTY)], 1)
    ours = [one.name for one in stage.creatures if one.side == PARTY and one.name in result.deaths]
    deaths.show_bars([share_bar(name, result.deaths[name], "monsters") for name in ours[:MOST_BARS]], 1)
    title = f"Victory over the foes in sight, in {result.runs:,} rehearsals"
    return poster(title, wins, "Chance of death", deaths)
