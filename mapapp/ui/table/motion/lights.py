"""The colour of lamplight, and the flicker of a flame."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from mapapp.model.view import DAYLIGHT, FAINTEST_LIGHT, Glow
from mapapp.ui.board.veil import Cells, Palette, palette
from mapapp.ui.theme import color

_AMBER_HUES, _FIERY_HUES = range(22, 58), range(58)
_LEAST_SATURATION = 0.12
_MARGIN = 4  # cells, in which the light may spread onto walls
_POOL = 205  # the brightness from which a flame's light is seen to flicker
_FLICKER = palette((_POOL, "#ff8c1c", 0), (240, "#ff9c28", 0.13), (DAYLIGHT - 1, "#ffb444", 0.26))


def tints(glows: Iterable[Glow]) -> list[tuple[Cells, Palette]]:
    """The colours to lay over the night, which is amber already wherever it is lit."""
    return [(_cells(one, 1), _tint(one.color)) for one in glows if not _has_hue(one.color, _AMBER_HUES)]


def flickers(glow: Glow) -> bool:
    """A warm light is taken for a flame, whether it is carried or fixed. Any other burns steadily."""
    return _has_hue(glow.color, _FIERY_HUES)


def pool_feet(glow: Glow) -> QRectF:
    return _cells(glow, _POOL).feet


def paint_pool(painter: QPainter, glow: Glow) -> None:
    """Paints a flame's light at its brightest. The painter is in feet."""
    _cells(glow, _POOL).paint(painter, _FLICKER)


def flicker(beat: int, phase: float) -> float:
    """How bright a flame is, from 0 to 1. Three waves that never fall into step make it restless."""
    waves = ((0.47, 0.22), (1.31, 0.17), (2.53, 0.11))
    return 0.5 + sum(depth * math.sin(pace * (beat + phase)) for pace, depth in waves)


def _has_hue(name: str, hues: range) -> bool:
    """A light without a colour of its own counts as amber."""
    return color(name).hsvSaturationF() < _LEAST_SATURATION or color(name).hsvHue() in hues


@lru_cache(maxsize=32)
def _tint(name: str) -> Palette:
    return palette((FAINTEST_LIGHT, name, 0), (195, name, 0.24), (DAYLIGHT - 1, name, 0.5))


def _cells(glow: Glow, least: int) -> Cells:
    """The part of a glow that is at least so bright, with a dark margin."""
    levels = np.pad(np.frombuffer(glow.levels, dtype=np.uint8).reshape(-1, glow.columns), _MARGIN)
    rows, columns = (np.flatnonzero(levels.max(axis=axis) >= least).tolist() for axis in (1, 0))
    if not rows:
        return Cells(levels[:1, :1], QRectF(), glow.cell)
    part = levels[
        rows[0] - _MARGIN : rows[-1] + _MARGIN + 1, columns[0] - _MARGIN : columns[-1] + _MARGIN + 1
    ]
    x, y = (
        corner + (first - 2 * _MARGIN) * glow.cell
        for corner, first in zip(glow.corner, (columns[0], rows[0]), strict=True)
    )
    return Cells(part, QRectF(x, y, part.shape[1] * glow.cell, part.shape[0] * glow.cell), glow.cell)
