"""All the tokens of a map, kept as pixels. A drag draws again only those near the one that moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from mapapp.model.view import Token
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips, Patch
from mapapp.ui.board.layer import Layer, around, clear_image
from mapapp.ui.board.tokens.art_folder import art_in_use
from mapapp.ui.board.tokens.painting import paint_tokens
from mapapp.ui.board.tokens.sizes import disc_of, extent_px

_AT_A_TIME = 16  # tokens


class _Placed(NamedTuple):
    token: Token
    box: QRectF  # the bounds of all that is drawn of the token
    patch: Patch  # the cells that labels keep off


class Crowd:
    def __init__(self) -> None:
        self._layer = Layer(opaque=False)
        self._camera: Camera | None = None
        self._placed: dict[int, _Placed] = {}
        self._sharp: Camera | None = None  # the last camera that sprites were made for

    def paint(
        self, painter: QPainter, camera: Camera, tokens: Sequence[Token], chips: Chips, hasty: bool = False
    ) -> None:
        """In the middle of a zoom it is `hasty`, and makes no sprites of new sizes."""
        self._sharp = self._sharp if hasty else camera
        sized_for = self._sharp if self._sharp and self._sharp.scale != camera.scale else None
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
            inside = (one.token for one in placed.values() if box.intersects(one.box))
            paint_tokens(onto, camera, inside, sized_for=sized_for)

        self._layer.paint(painter, camera, (art_in_use(), sized_for), stale, draw)

    def making_sprites(self, ratio: float) -> Iterator[None]:
        """Makes the sprites that a hasty frame did without, a few at each step."""
        if camera := self._camera:
            tokens = [one.token for one in self._placed.values() if one.box.intersects(camera.frame())]
            nowhere = clear_image(QSize(1, 1), ratio)
            for first in range(0, len(tokens), _AT_A_TIME):
                with QPainter(nowhere) as painter:
                    paint_tokens(painter, camera, tokens[first:][:_AT_A_TIME])
                yield
