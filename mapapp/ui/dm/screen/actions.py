"""The Table menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from mapapp.geometry.base import grid
from mapapp.model.space import Point, ahead, angle_between, bearing
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.map.map_view import MapView
from mapapp.ui.dm.screen.feed import Feed
from mapapp.ui.dm.screen.held_banner import show_game
from mapapp.ui.dm.screen.link import TableLink, displays
from mapapp.ui.dm.screen.preview import Preview
from mapapp.ui.dm.screen.setup import Setup
from mapapp.ui.dm.widgets.key_sets import COMPASS

_SWITCHES = {
    "strip": "The players' strip: health, light, effects and who is next",
    "reach": "The acting character's reach and range",
    "dice": "Dice and their results",
    "monsters_dice": "The monsters' dice too",
    "wounds": "Monsters' wounds in words",
    "motion": "Motion: blows, blasts, walks and flames",
}
_CHOICES = {
    "banners": {
        "all": "The turn on all four sides",
        "one": "The turn on one side",
        "none": "No turn or dice",
    },
    "rings": {
        "none": "Whole tokens",
        "party": "Rings under the party's miniatures",
        "all": "Rings under everyone",
    },
}


def table_acts(
    parent: QWidget, workspace: Workspace, link: TableLink, view: MapView, preview: Preview
) -> Iterator[Act]:
    feed, menu = link.feed, "Table"
    yield Act("table", menu, "Show the players' screen", link.toggle, ("T",), checked=lambda: link.window)
    yield from _displays(link)

    def set_up() -> None:
        if link.window is None:
            link.toggle()
        Setup(parent, link).open()

    def ping() -> None:
        if at := view.pointed_at:
            feed.ping(at)
        elif workspace.selection:
            feed.ping(workspace.selected[0].at)

    yield Act("table-setup", menu, "Set up true scale, turning and keystone…", set_up)
    yield Act(
        "blackout",
        menu,
        "Black out",
        feed.black_out,
        ("K",),
        None,
        lambda: feed.black,
        starts_group=True,
    )
    yield Act("freeze", menu, "Freeze while preparing", feed.freeze, ("Z",), checked=lambda: feed.frozen)
    yield Act(
        "catch-up",
        menu,
        "Show the half-prepared game as it stands",
        partial(show_game, view, feed),
        (),
        lambda: feed.half_prepared,
    )
    yield Act("preview", menu, "Preview", preview.toggle, ("Shift+T",), checked=preview.isVisible)
    yield Act("ping", menu, "Ping where the pointer is", ping, ("I",))
    yield from _camera(feed)
    yield from _showing(feed)


def _displays(link: TableLink) -> Iterator[Act]:
    def is_on(display: str | None) -> bool:
        return link.window is not None and link.display == display

    places: dict[str | None, str] = {None: "In a window"}
    for name, screen in displays().items():
        size = screen.size() * screen.devicePixelRatio()
        places[name] = f"Full screen on {name} ({size.width()}×{size.height()})"
    for number, (display, text) in enumerate(places.items()):
        yield Act(
            f"table-{number}", "Table", text, partial(link.choose, display), checked=partial(is_on, display)
        )


def _camera(feed: Feed) -> Iterator[Act]:
    def switch(name: str, text: str, key: str, first: bool = False) -> Act:
        def is_on() -> bool:
            return feed.watched and bool(getattr(feed.framing, name))

        def flip() -> None:
            feed.frame(**{"fit": False, name: not is_on()})

        return Act(
            f"table-{name}", "Table", text, flip, (key,), lambda: feed.watched, is_on, starts_group=first
        )

    def pan(heading: float) -> None:
        feed.frame(at=_next_cell(feed, heading), fit=False)

    yield switch("fit", "Show the whole map", "Shift+F", first=True)
    yield switch("follows", "Follow the action", "Shift+G")
    yield Act("table-party", "Table", "Centre on the party", feed.find_party, ("Home",), lambda: feed.watched)
    for way, key, heading in COMPASS:
        yield Act(
            f"step-table-{way}",
            "Table/Pan by a square",
            way.capitalize(),
            partial(pan, heading),
            (f"Shift+{key}",),
            lambda: feed.watched,
        )


def _next_cell(feed: Feed, heading: float) -> Point:
    """Where hexes have no neighbour that way, the camera goes two rows, so that it keeps its line."""
    steps = grid.steps(feed.view.scene.grid)
    straight = any(angle_between(bearing((0, 0), step), heading) < 1 for step in steps)
    return ahead(feed.framing.at, heading, 5 if straight else 2 * grid.HEX_ROW)


def _showing(feed: Feed) -> Iterator[Act]:
    def has(name: str, value: object) -> bool:
        return bool(getattr(feed.showing, name) == value)

    def flip(name: str) -> None:
        feed.show(**{name: not getattr(feed.showing, name)})

    for name, text in _SWITCHES.items():
        yield Act(f"show-{name}", "Table/Show", text, partial(flip, name), checked=partial(has, name, True))
    for name, choices in _CHOICES.items():
        for number, (value, text) in enumerate(choices.items()):
            choose, chosen = partial(feed.show, **{name: value}), partial(has, name, value)
            yield Act(
                f"show-{name}-{value}", "Table/Show", text, choose, checked=chosen, starts_group=not number
            )
    text = "Players may move their tokens by touch"
    yield Act("touch", "Table", text, partial(flip, "touch"), checked=partial(has, "touch", True))
