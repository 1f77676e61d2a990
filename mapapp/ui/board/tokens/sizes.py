"""How large tokens are drawn, in what order they lie, and which one a click takes."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF

from mapapp.geometry.passages.footing import RANK_FT, is_packed
from mapapp.model.space import SPACE_FT, Size, ahead
from mapapp.model.view import Token
from mapapp.ui.board.camera import Camera

_SHARE_OF_SPACE: dict[Size, float] = {"T": 0.6, "S": 0.76}
_SHARE_OF_RANK: dict[Size, float] = {"T": 0.7, "S": 0.82, "M": 0.92}
_LEGIBLE_PX: dict[Size, float] = {"T": 10.0, "S": 12.0}
_SMALLEST_RADIUS_PX = 6.5
_SMALLEST_IN_RANK_PX = 3.0
_PICK_PX = 2.0
# A rider sits on its mount's rim, behind the figure's head and between the badges and the mark.
_SADDLE_HEADING, _SADDLE_SHARE, _RIDER_SHARE = 112, 0.72, 0.44


def radius_px(size: Size, camera: Camera, tight: bool = False) -> float:
    if tight and is_packed(size):
        return max(_SMALLEST_IN_RANK_PX, RANK_FT / 2 * _SHARE_OF_RANK[size] * camera.scale)
    room = SPACE_FT[size] / 2 * camera.scale
    # From far off a token takes all of its space, and then a little more, so that its figure can be read.
    return max(
        _SMALLEST_RADIUS_PX, room * _SHARE_OF_SPACE.get(size, 0.88), min(room, _LEGIBLE_PX.get(size, 13.0))
    )


def disc_of(token: Token, camera: Camera) -> tuple[QPointF, float]:
    """Gives the middle and the radius of a token as it is drawn."""
    at, radius = camera.to_screen(token.at), radius_px(token.size, camera, token.tight)
    if token.riding is None:
        return at, radius
    mount = radius_px(token.riding, camera, token.tight)
    radius = min(radius, max(mount * _RIDER_SHARE, min(radius, _SMALLEST_RADIUS_PX)))
    heading = -_SADDLE_HEADING if looks_right(token.facing) else _SADDLE_HEADING
    return at + QPointF(*ahead((0, 0), heading, mount * _SADDLE_SHARE)), radius


def looks_right(facing: float | None) -> bool:
    """Whether a figure in profile is mirrored, so that it looks the way that its token faces."""
    return 0 < round(facing or 0) % 360 < 180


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
    return sorted(
        tokens, key=lambda t: (not t.down, t.altitude, bool(t.riding), -SPACE_FT[t.size], t.size == "T")
    )


def token_at(tokens: Iterable[Token], camera: Camera, pixel: QPointF) -> Token | None:
    at = camera.to_map(pixel)

    def is_hit(token: Token) -> bool:
        off = math.dist(token.at, at) * camera.scale
        if token.riding is None:
            return off <= _grip_px(token, camera)
        # The keyboard's cursor stops on the very middle of the pair, and means the rider.
        middle, radius = disc_of(token, camera)
        return off <= _PICK_PX or QLineF(middle, pixel).length() <= radius + _PICK_PX

    return next(filter(is_hit, reversed(stacked(tokens))), None)


def _grip_px(token: Token, camera: Camera) -> float:
    """Returns the radius that takes a click: a little more than is drawn, but short of the next token."""
    radius = radius_px(token.size, camera, token.tight)
    if token.tight and is_packed(token.size):
        return max(radius, min(radius + _PICK_PX, RANK_FT / 2 * camera.scale))
    return radius + _PICK_PX
