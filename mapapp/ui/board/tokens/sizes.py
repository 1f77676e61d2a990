"""How large tokens are drawn, in what order they lie, and which one a click takes."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QPointF

from mapapp.geometry.passages.footing import RANK_FT, is_packed
from mapapp.model.space import SPACE_FT, Size
from mapapp.model.view import Token
from mapapp.ui.board.camera import Camera

_SHARE_OF_SPACE: dict[Size, float] = {"T": 0.6, "S": 0.76}
_SHARE_OF_RANK: dict[Size, float] = {"T": 0.7, "S": 0.82, "M": 0.92}
_LEGIBLE_PX: dict[Size, float] = {"T": 10.0, "S": 12.0}
_SMALLEST_RADIUS_PX = 6.5
_SMALLEST_IN_RANK_PX = 3.0
_PICK_PX = 2.0


def radius_px(size: Size, camera: Camera, tight: bool = False) -> float:
    if tight and is_packed(size):
        return max(_SMALLEST_IN_RANK_PX, RANK_FT / 2 * _SHARE_OF_RANK[size] * camera.scale)
    room = SPACE_FT[size] / 2 * camera.scale
    # From far off a token takes all of its space, and then a little more, so that its figure can be read.
    return max(
        _SMALLEST_RADIUS_PX, room * _SHARE_OF_SPACE.get(size, 0.88), min(room, _LEGIBLE_PX.get(size, 13.0))
    )


def ring_px(size: Size, camera: Camera, tight: bool = False) -> float:
    """A base an inch across fills its square, so the ring shows just outside it."""
    if tight and is_packed(size):  # the next in the rank leaves no room
        return radius_px("M", camera, tight)
    return max(_SMALLEST_RADIUS_PX, (SPACE_FT[size] / 2 + 0.45) * camera.scale)


def notch_px(radius: float) -> float:
    """Returns how far the facing notch stands out from the token."""
    return min(radius * 0.42, 5.5 + radius * 0.18)


def extent_px(radius: float) -> float:
    """Returns the farthest from its centre that any of a token is drawn, however its sprite is rounded."""
    return sprite_px(radius) + 2


def sprite_px(radius: float) -> float:
    """Returns half the side of a token's sprite."""
    return radius * 1.45 + 14


def stacked(tokens: Iterable[Token]) -> list[Token]:
    """Sorts tokens from the bottom up: the fallen, the large, then riders and fliers. The sort is stable."""
    return sorted(tokens, key=lambda t: (not t.down, t.altitude, t.riding, -SPACE_FT[t.size], t.size == "T"))


def token_at(tokens: Iterable[Token], camera: Camera, pixel: QPointF) -> Token | None:
    at = camera.to_map(pixel)
    hits = (t for t in reversed(stacked(tokens)) if math.dist(t.at, at) * camera.scale <= _grip_px(t, camera))
    return next(hits, None)


def _grip_px(token: Token, camera: Camera) -> float:
    """Returns the radius that takes a click: a little more than is drawn, but short of the next token."""
    radius = radius_px(token.size, camera, token.tight)
    if token.tight and is_packed(token.size):
        return max(radius, min(radius + _PICK_PX, RANK_FT / 2 * camera.scale))
    return radius + _PICK_PX
