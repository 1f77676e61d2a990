"""The words for monsters' wounds, each placed where it covers nobody else."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from mapapp.model.view import WOUND_ARCS, Token
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.tokens import base
from mapapp.ui.board.tokens.sizes import disc_of
from mapapp.ui.table.banners import pill

_OVERLAP = 0.2  # the share of a word's height that lies over its own token's rim


def paint_wound_words(painter: QPainter, camera: Camera, tokens: Sequence[Token], height: float) -> None:
    """A token that is hemmed in has an arc in place of its word, as in tight ranks."""
    hurt = [token for token in tokens if token.wounds]
    discs = {token.id: disc_of(token, camera) for token in tokens if hurt and not token.down}
    taken: list[QRectF] = []
    for token in hurt:
        ink = "amber" if token.wounds == "hurt" else "bad"
        image = pill(((token.wounds, ink, 0.62),), height, painter.device().devicePixelRatio())
        (at, radius), others = discs[token.id], [disc for key, disc in discs.items() if key != token.id]
        for box in _places(at, radius, image.deviceIndependentSize()):
            if not (any(map(box.intersects, taken)) or any(_touches(box, *disc) for disc in others)):
                painter.drawImage(box.topLeft().toPoint(), image)
                taken.append(box)
                break
        else:
            painter.save()
            painter.translate(at)
            base.paint_health(painter, radius - base.rim_px(radius) + 1, WOUND_ARCS[token.wounds])
            painter.restore()


def _places(at: QPointF, radius: float, size: QSizeF) -> list[QRectF]:
    """Below the token, above it, and to its right and left."""
    reach = radius - size.height() * _OVERLAP
    x, y = reach + size.width() / 2, reach + size.height() / 2
    corner = at - QPointF(size.width(), size.height()) / 2
    return [QRectF(corner + QPointF(*step), size) for step in ((0, y), (0, -y), (x, 0), (-x, 0))]


def _touches(box: QRectF, at: QPointF, radius: float) -> bool:
    x = max(box.left() - at.x(), 0, at.x() - box.right())
    y = max(box.top() - at.y(), 0, at.y() - box.bottom())
    return x * x + y * y < radius * radius
