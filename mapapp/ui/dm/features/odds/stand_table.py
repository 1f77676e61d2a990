"""The where-to-stand shading that is sent to the table."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import PARTY
from mapapp.model.encounter import Encounter
from mapapp.model.view import Shades
from mapapp.play.sight.spotting import spotted
from mapapp.ui.dm.core.slices import Slices
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.odds.stand_work import Kind, damage_map_of
from mapapp.ui.dm.screen.feed import Feed


class TableShading:
    """The DM's attention to a monster, or to a foe whom the party cannot see, changes nothing there."""

    def __init__(self, workspace: Workspace, feed: Feed) -> None:
        self._workspace, self._feed, self.slices = workspace, feed, Slices(workspace)
        self._asked: tuple[Encounter, Kind | None, int | None, int | None] | None = None
        self._mover: int | None = None
        self._target: int | None = None
        self._shades: Shades | None = None

    def forget(self) -> None:
        self._mover = self._target = None

    def follow(self, kind: Kind | None) -> None:
        workspace, encounter = self._workspace, self._workspace.encounter
        seen = spotted(workspace.session.referee, encounter) if kind else {}
        if (actor := workspace.actor) and actor.side == PARTY and actor.id in seen:
            if actor.id != self._mover or workspace.target is None or workspace.target in seen:
                self._target = workspace.target
            self._mover = actor.id
        if self._mover not in seen or encounter[self._mover].down:
            self.forget()
        if self._target not in seen or encounter[self._target].down:
            self._target = None
        asked, before = (encounter, kind, self._mover, self._target), self._asked
        if before and before[0] is encounter and before[1:] == asked[1:]:
            return
        self._asked, self._shades = asked, None
        steps = iter(()) if kind is None or self._mover is None else self._work(kind, self._mover)
        self.slices.start(steps, lambda: self._feed.shade(self._shades))

    def _work(self, kind: Kind, mover: int) -> Iterator[None]:
        from mapapp.play.analysis.where_to_stand.for_players import for_the_table

        workspace = self._workspace
        for shades in for_the_table(
            damage_map_of(kind), workspace.session.referee, workspace.encounter, mover, self._target
        ):
            self._shades = shades
            yield
