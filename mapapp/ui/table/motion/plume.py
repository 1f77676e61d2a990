"""The body of a blast, as a coarse field of heat that streams out from its origin."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from mapapp.model.view import Blast
from mapapp.ui.board.veil import Cells
from mapapp.ui.board.zones.outlines import path_of

SPREAD_SECONDS, BLAST_SECONDS = 0.4, 1.6
_MOST_CELLS, _FINEST_FT = 36_000, 0.2
_SIDE = 256  # of the tile of noise
_FEATHER_FT = 1.3
Field = NDArray[np.float32]


class _Ground(NamedTuple):
    """What stays the same through a blast, for each cell of its box."""

    feet: QRectF
    cell: float
    inside: Field  # 0 outside, and rising to 1 a little way in
    out: Field  # from 0 at the origin to 1 at the far end
    rows: NDArray[np.int32]  # in the noise, across the stream
    columns: NDArray[np.int32]  # and along it


def plume(blast: Blast, age: float, at_once: bool) -> Cells:
    """Gives the heat of each cell, from 0 to 255. The front passes, and the rest then cools and thins."""
    ground, noise = _ground(blast), _noise()
    travel = round(150 * (1 - math.exp(-1.5 * age)))
    fast, slow = (
        noise.take((ground.rows + shift) % _SIDE * _SIDE + (ground.columns - along) % _SIDE)
        for shift, along in ((0, travel), (97, travel // 2))
    )
    rough = (fast + slow) / 2
    late = 0 if at_once else (ground.out + 0.35 * (0.5 - rough)) * SPREAD_SECONDS
    since = np.maximum(np.float32(age) - late * np.ones_like(rough), 0)
    spent = since / (BLAST_SECONDS - 1.1 * SPREAD_SECONDS)
    heat = 0.3 + 0.92 * rough - 0.28 * ground.out + 0.14 * np.exp(-9 * since)
    heat *= np.clip(1.5 - 1.5 * spent, 0, 1) ** 1.5
    heat *= np.minimum(since * 16, 1) * np.minimum(ground.inside * (0.6 + 1.6 * rough), 1)
    return Cells((np.clip(heat, 0, 1) * 255).astype(np.uint8), ground.feet, ground.cell)


@lru_cache(maxsize=8)
def _ground(blast: Blast) -> _Ground:
    path = path_of(blast.rings)
    box = path.boundingRect()
    cell = max(_FINEST_FT, math.sqrt(box.width() * box.height() / _MOST_CELLS))
    width, height = (math.ceil(side / cell) + 2 for side in (box.width(), box.height()))
    feet = QRectF(box.left() - cell, box.top() - cell, width * cell, height * cell)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.scale(1 / cell, 1 / cell)
        painter.translate(-feet.topLeft())
        painter.fillPath(path, Qt.GlobalColor.white)
    core = np.frombuffer(image.constBits(), dtype=np.uint8).reshape(height, width, 4)[..., 1] > 0
    inside, steps = np.zeros(core.shape, dtype=np.float32), math.ceil(_FEATHER_FT / cell)
    for _ in range(steps):
        inside += core / np.float32(steps)
        core = core & np.roll(core, 1, 0) & np.roll(core, -1, 0) & np.roll(core, 1, 1) & np.roll(core, -1, 1)
    x, y = np.meshgrid(feet.left() + np.arange(width) * cell, feet.top() + np.arange(height) * cell)
    if blast.origin is None:  # it boils in place, and so does not point to where it came from
        out, rows, columns = np.full(x.shape, 0.3), x * 6, -y * 6
    else:
        x, y = x - blast.origin[0], y - blast.origin[1]
        far = max(math.dist(blast.origin, corner) for ring in blast.rings for corner in ring)
        out = np.hypot(x, y) / far
        rows, columns = np.arctan2(y, x) / math.tau * _SIDE * math.ceil(far / 11), out * (70 + far)
    return _Ground(
        feet, cell, inside, out.astype(np.float32), rows.astype(np.int32), columns.astype(np.int32)
    )


@cache
def _noise() -> Field:
    """A seamless tile of billows, from 0 to 1."""
    pitch = np.hypot(*np.meshgrid(*[np.fft.fftfreq(_SIDE) * _SIDE] * 2))
    waves = np.fft.fft2(np.random.default_rng(1).normal(size=pitch.shape))
    smooth = np.fft.ifft2(waves * (pitch > 2) * np.exp(-pitch / 22) / (pitch + 1) ** 1.3).real
    return np.asarray(np.clip(np.abs(smooth) / smooth.std() / 1.9 + 0.1, 0, 1), dtype=np.float32)
