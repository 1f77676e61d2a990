"""All the tokens of a map, kept as pixels. A drag draws again only those near the one that moves."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from mapapp.model.view import Token
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips, Patch
from mapapp.ui.board.layer import Layer, around
from mapapp.ui.board.tokens.art_folder import art_in_use
from mapapp.ui.board.tokens.painting import paint_tokens
from mapapp.ui.board.tokens.sizes import disc_of, extent_px


class _Placed(NamedTuple):
    token: Token
    box: QRectF  # the bounds of all that is drawn of the token
    patch: Patch  # the cells that labels keep off


class Crowd:
    def __init__(self) -> None:
        self._layer = Layer(opaque=False)
        self._camera: Camera | None = None
        self._placed: dict[int, _Placed] = {}

    def paint(self, painter: QPainter, camera: Camera, tokens: Sequence[Token], chips: Chips) -> None:
        before = self._placed if camera == self._camera else {}
        placed, stale = {}, []
        for token in tokens:
            one = before.pop(token.id, None)
            if one is None or one.token is not token:
                at, radius = disc_of(token, camera)
                stale += [one.box] if one else []
                one = _Placed(token, around(at, extent_px(radius)), chips.patch(at, radius))
                stale.append(one.box)
            placed[token.id] = one
            chips.take(one.patch)
        stale += [gone.box for gone in before.values()]
        self._camera, self._placed = camera, placed

        def draw(onto: QPainter, box: QRectF) -> None:
            paint_tokens(onto, camera, (one.token for one in placed.values() if box.intersects(one.box)))

        self._layer.paint(painter, camera, art_in_use(), stale, draw)
