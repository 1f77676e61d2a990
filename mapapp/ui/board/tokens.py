"""Tokens. Each is drawn once into a sprite, since a drag repaints them all on every step."""

import math
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QIcon, QImage, QPainter, QPainterPath

from mapapp.geometry.passages.footing import RANK_FT, is_packed
from mapapp.model.space import SPACE_FT, Size, ahead
from mapapp.model.view import Icon, Token
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.layer import around, clear_image
from mapapp.ui.board.pens import NO_BRUSH, NO_PEN, pen, polygon
from mapapp.ui.board.portraits import face_of, paint_face
from mapapp.ui.theme import color, font, side_color

_SHARE_OF_SPACE: dict[Size, float] = {"T": 0.56, "S": 0.74}
_SHARE_OF_RANK: dict[Size, float] = {"T": 0.7, "S": 0.82, "M": 0.92}
_SMALLEST_RADIUS_PX = 5.0
_SMALLEST_IN_RANK_PX = 3.0
_PICK_PX = 2.0
_MOST_BADGES = 3
_CENTRED = Qt.AlignmentFlag.AlignCenter


class _Look(NamedTuple):
    initials: str
    side: str
    in_party: bool
    facing: float | None
    health: float | None
    down: bool
    badges: tuple[str | Icon, ...]
    altitude: float
    ghostly: bool
    hollow: bool
    portrait: bytes | None
    number: str
    tight: bool
    lit: bool


def radius_px(size: Size, camera: Camera, tight: bool = False) -> float:
    if tight and is_packed(size):
        return max(_SMALLEST_IN_RANK_PX, RANK_FT / 2 * _SHARE_OF_RANK[size] * camera.scale)
    return max(_SMALLEST_RADIUS_PX, SPACE_FT[size] / 2 * _SHARE_OF_SPACE.get(size, 0.88) * camera.scale)


def ring_px(size: Size, camera: Camera, tight: bool = False) -> float:
    """A base an inch across fills its square, so the ring shows just outside it."""
    if tight and is_packed(size):  # the next in the rank leaves no room
        return radius_px("M", camera, tight)
    return max(_SMALLEST_RADIUS_PX, (SPACE_FT[size] / 2 + 0.45) * camera.scale)


def notch_px(radius: float) -> float:
    """Returns how far the facing notch stands out from the token."""
    return min(radius * 0.42, 6 + radius * 0.12)


def extent_px(radius: float) -> float:
    """Returns the farthest from its centre that any of a token is drawn, however its sprite is rounded."""
    return _sprite_px(radius) + 2


def _sprite_px(radius: float) -> float:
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


def paint_tokens(
    painter: QPainter, camera: Camera, tokens: Iterable[Token], rings: Container[int] = ()
) -> None:
    """Paints tokens. Those in `rings` are hollow and as wide as their space, to lie under a miniature."""
    ratio = painter.device().devicePixelRatio()
    for token in stacked(tokens):
        hollow, at = token.id in rings, camera.to_screen(token.at)
        radius = (ring_px if hollow else radius_px)(token.size, camera, token.tight)
        if (
            -2 * radius < at.x() < camera.width + 2 * radius
            and -2 * radius < at.y() < camera.height + 2 * radius
        ):
            look = _Look(
                token.initials,
                token.side,
                token.in_party,
                None if token.riding or token.down else round(token.facing),
                token.health,
                token.down,
                token.badges,
                0.0 if token.riding else token.altitude,
                token.ghostly,
                hollow,
                None if hollow else token.portrait,
                token.number,
                token.tight,
                token.lit,
            )
            if radius * ratio > 120:
                # Only a few tokens of this size fit in a window, and their sprites would fill the memory.
                _draw(painter, at, look, radius)
            else:
                sprite = _sprite(look, round(radius * 2) / 2, ratio)
                painter.drawImage(at - QPointF(1, 1) * (sprite.width() / ratio / 2), sprite)


@lru_cache(maxsize=600)
def _sprite(look: _Look, radius: float, ratio: float) -> QImage:
    half = math.ceil(_sprite_px(radius) * ratio)
    image = clear_image(QSize(2 * half, 2 * half), ratio)
    with QPainter(image) as painter:
        _draw(painter, QPointF(half, half) / ratio, look, radius)
    return image


def _draw(painter: QPainter, at: QPointF, look: _Look, radius: float) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(at)
    painter.setOpacity(painter.opacity() * (0.55 if look.ghostly or look.down else 1))
    ring = min(radius * 0.2, 2.5 + radius * 0.05)
    _disc(painter, look, radius, ring)
    face = face_of(look.portrait) if look.portrait else None
    if face:
        paint_face(painter, QPointF(), radius - ring, face, grey=look.down)
    inner = radius + ring * 0.55 if look.hollow else radius - ring * (1.2 if face else 1.65)
    if look.health is not None and not look.down and radius >= (5 if look.tight else 9):
        box = QRectF(-inner, -inner, 2 * inner, 2 * inner)
        painter.setBrush(NO_BRUSH)
        if face:  # a dark track, so that the arc shows on any picture
            painter.setPen(pen("#23252d", ring * 0.85))
            painter.drawEllipse(box)
        painter.setPen(
            pen("good" if look.health > 0.5 else "amber" if look.health > 0.25 else "bad", ring * 0.55)
        )
        painter.drawArc(box, 90 * 16, -round(look.health * 360 * 16))
    if not face:
        _initials(painter, look, radius, inner)
    elif look.number:
        _number(painter, look.number, radius)
    if look.down:
        painter.setPen(pen("bad", ring * 0.8))
        for slope in (1, -1):
            painter.drawLine(QPointF(-1, -slope) * radius * 0.62, QPointF(1, slope) * radius * 0.62)
    else:
        _badges(painter, look, radius)
    if look.lit:
        _flame(painter, radius)
    painter.restore()


def _flame(painter: QPainter, radius: float) -> None:
    """Draws a flame at the token's top, between the badges for altitude and conditions."""
    size = min(8.0, max(3.0, radius * 0.22))
    foot = QPointF(*ahead((0, 0), -20, radius * 0.92))
    for share, ink in ((1.0, "#f08a24"), (0.5, "#fff6d8")):
        across, up = QPointF(size * share * 1.9, 0), QPointF(0, -size * share)
        base = foot - up * 0.9
        flame = QPainterPath(base + up * 2.9)
        flame.cubicTo(base + up * 1.7 + across * 0.3, base + across, base)
        flame.cubicTo(base - across, base + up * 1.7 - across * 0.3, base + up * 2.9)
        painter.setPen(pen("well", 1) if share == 1 else NO_PEN)
        painter.setBrush(color(ink))
        painter.drawPath(flame)


def _initials(painter: QPainter, look: _Look, radius: float, inner: float) -> None:
    size = min(radius * 0.8, 8 + radius * 0.3)
    size *= min(
        1.0, inner * 1.7 / max(1.0, QFontMetricsF(font(round(size), True)).horizontalAdvance(look.initials))
    )
    painter.setFont(font(round(size), bold=True))
    painter.setPen(color("muted" if look.down else "text", 0.8 if look.hollow else 1))
    painter.drawText(QRectF(-radius, -radius, 2 * radius, 2 * radius), _CENTRED, look.initials)


def _number(painter: QPainter, number: str, radius: float) -> None:
    """Draws the number at the lower left, clear of other badges, and inside the ring to spare the notch."""
    size = min(15.0, max(6.0, radius * 0.34))
    painter.setFont(font(round(size * 1.5), bold=True))
    half = max(size, painter.fontMetrics().horizontalAdvance(number) / 2 + 2)
    box = QRectF(-half, -size, 2 * half, 2 * size).translated(*ahead((0, 0), 220, radius - size * 0.8))
    painter.setPen(pen("text", 1, 0.8))
    painter.setBrush(color("well"))
    painter.drawRoundedRect(box, size, size)
    painter.setPen(color("text"))
    painter.drawText(box, _CENTRED, number)


def _disc(painter: QPainter, look: _Look, radius: float, ring: float) -> None:
    side = color("faint" if look.down else side_color(look.side))
    painter.setPen(NO_PEN)
    if look.hollow:
        middle, whole = QPainterPath(), QPainterPath()
        middle.addEllipse(QPointF(), radius - ring, radius - ring)
        whole.addRect(-2 * radius, -2 * radius, 4 * radius, 4 * radius)
        painter.fillPath(middle, color("well", 0.58))
        painter.save()
        painter.setClipPath(whole - middle, Qt.ClipOperation.IntersectClip)
    elif not look.down and not look.ghostly:
        painter.setBrush(color("#000000", 0.28))
        painter.drawEllipse(QPointF(0.4, 1) * radius * (0.35 if look.altitude else 0.1), radius, radius)
    painter.setBrush(side)
    painter.setPen(pen("well", 1, 0.55))
    if look.facing is not None:
        notch = notch_px(radius)
        spread = math.degrees(min(0.6, notch * 1.05 / radius))
        corners = (
            (look.facing - spread, radius * 0.92),
            (look.facing, radius + notch),
            (look.facing + spread, radius * 0.92),
        )
        painter.drawPolygon(polygon(ahead((0, 0), heading, reach) for heading, reach in corners))
    if look.in_party:
        painter.drawEllipse(QPointF(), radius, radius)
    else:
        # A toothed rim marks a foe for those who cannot tell the colours apart.
        teeth = 2 * max(10, round(math.sqrt(radius) * 3.6))
        rim = (
            ahead((0, 0), 360 * n / teeth, radius + ring * (0.3 if n % 2 else -0.25)) for n in range(teeth)
        )
        painter.drawPolygon(polygon(rim))
    if look.hollow:
        painter.restore()
    painter.setPen(
        pen("text", 1, dashes=(2, 3)) if look.ghostly else pen("well", 1.5) if look.hollow else NO_PEN
    )
    painter.setBrush(NO_BRUSH if look.hollow else color("#23252d"))
    painter.drawEllipse(QPointF(), radius - ring, radius - ring)


def _badges(painter: QPainter, look: _Look, radius: float) -> None:
    size = min(13.0, max(4.5 if look.tight else 6.5, radius * 0.36))
    badges = list(look.badges)
    if len(badges) > _MOST_BADGES:
        badges[_MOST_BADGES - 1 :] = [f"+{len(badges) - _MOST_BADGES + 1}"]
    painter.setFont(font(round(size * 1.15), bold=True))
    places = [
        QPointF(*ahead((0, 0), 45 + n * math.degrees(2 * size / radius), radius)) for n in range(len(badges))
    ]
    marks = [(text, place, "amber") for text, place in zip(badges, places, strict=True)]
    if look.altitude:
        marks.append((f"↑{look.altitude:g}", QPointF(-radius * 0.7 - size, -radius * 0.7), "glass"))
    for badge, place, fill in marks:
        picture = _picture(badge.name) if isinstance(badge, Icon) else None
        text = "" if picture else badge.letters if isinstance(badge, Icon) else badge
        half = max(size, painter.fontMetrics().horizontalAdvance(text) / 2 + 2)
        box = QRectF(-half, -size, 2 * half, 2 * size).translated(place)
        painter.setPen(pen("well", 1))
        painter.setBrush(color(fill))
        painter.drawRoundedRect(box, size, size)
        painter.drawText(box, _CENTRED, text)
        if picture:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            pixels = math.ceil(size * 3.2 * painter.device().devicePixelRatio())
            painter.drawImage(around(place, size * 0.8), picture.pixmap(pixels, pixels).toImage())


@lru_cache(maxsize=256)
def _picture(name: str) -> QIcon | None:
    import qtawesome  # on first use, since it is slow to load

    try:
        found: QIcon = qtawesome.icon(name, color=color("well"))
    except Exception:  # which is what it raises for a name that it lacks
        return None
    return found
