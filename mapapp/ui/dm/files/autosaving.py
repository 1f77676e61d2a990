"""Hands each change of the open game to the autosaver, and watches how that is doing."""

from PySide6.QtCore import QObject, QTimer, Signal

from mapapp.formats.games.autosaver import Autosaver
from mapapp.formats.games.autosaves import About, Sitting
from mapapp.formats.games.save_writing import snapshot
from mapapp.ui.dm.core.workspace import Workspace


class Autosaving(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace, self._about = workspace, About()
        self.autosaver: Autosaver | None = None
        self._kept: tuple[object, ...] = ()
        self._status = "", ""
        self._poll = QTimer(self, interval=150)
        self._poll.timeout.connect(self._look)
        workspace.played.connect(self.keep)

    def begin(self, about: About, carries_on: Sitting | None) -> None:
        """A game that is only looked at is not autosaved. A recovered game is autosaved at once."""
        self.stop()
        self.autosaver, self._about, self._status = Autosaver(carries_on), about, ("", "")
        self._kept = () if carries_on else self._moment()
        self.keep()

    def describe(self, about: About) -> None:
        self._about, self._kept = about, ()
        self.keep()

    def keep(self) -> None:
        if self.autosaver and (moment := self._moment()) != self._kept:
            if self._kept[:-1] == moment[:-1] and not (self.autosaver.written or self.autosaver.behind):
                return  # only the table's camera has moved, in a game that is as its file has it
            self._kept = moment
            self.autosaver.keep(snapshot(self._workspace.session), self._about)
            self._poll.start()

    def stop(self) -> None:
        if self.autosaver:
            self.autosaver.close()
        self.autosaver = None
        self._poll.stop()

    def _moment(self) -> tuple[object, ...]:
        session = self._workspace.session
        return session.moment, dict(session.framings)

    def _look(self) -> None:
        if (saver := self.autosaver) is None:
            return
        if not saver.behind:
            self._poll.stop()
        status, (_, failure) = (saver.written_at, saver.failure), self._status
        if saver.failure and not failure:
            self._workspace.told.emit(
                f"Not autosaved, and still trying. Save the game somewhere else. {saver.failure}", True
            )
        if status != self._status:
            self._status = status
            self.changed.emit()
