"""Patterns that repeat across a zone. Each paints one seamless tile, in feet."""

import math
from itertools import pairwise, product
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from mapapp.ui.board.pens import NO_BRUSH, NO_PEN, pen, polygon
from mapapp.ui.theme import color

TILE_FT = 20


def hatching(painter: QPainter) -> None:
    painter.setPen(pen("#7a4fc0", 0.2, 0.45))
    for step in range(-1, 2 * TILE_FT // 2 + 2):
        painter.drawLine(QLineF(step * 2 + 1, -1, step * 2 - TILE_FT - 1, TILE_FT + 1))


def webs(painter: QPainter) -> None:
    """Orb webs, laid as bricks are, whose spokes meet their neighbours'."""
    spokes, threads = QPainterPath(), QPainterPath()
    rim = [(0, -6.7), (2.5, -5), (5, -3.3), (5, 0), (5, 3.3), (2.5, 5)]
    rim += [(-x, -y) for x, y in rim]
    for column, row in product(range(-1, 3), repeat=2):
        chance = Random(column % 2 + row % 2 * 2)
        middle = QPointF(column * 10 + row % 2 * 5 + 5, row * 10 + 5)
        hub = middle + QPointF(chance.uniform(-1.2, 1.2), chance.uniform(-1.2, 1.2))
        arms = [middle + QPointF(*end) - hub for end in rim]
        for arm in arms:
            spokes.moveTo(hub)
            spokes.lineTo(hub + arm)
        for share in (0.16, 0.33, 0.52, 0.73, 0.95):
            knots = [arm * (share + chance.uniform(-0.025, 0.025)) for arm in arms]
            threads.moveTo(hub + knots[0])
            for one, other in pairwise([*knots, knots[0]]):
                threads.quadTo(hub + (one + other) * 0.42, hub + other)
    for ink, alpha, extra in (("#23252d", 0.4, 0.14), ("#ffffff", 0.95, 0.0)):
        painter.strokePath(spokes, pen(ink, 0.13 + extra, alpha))
        painter.strokePath(threads, pen(ink, 0.09 + extra, alpha))


def slick(painter: QPainter) -> None:
    """Runs of oil, with a gleam on each crest."""
    bands = 10

    def height(band: int, x: float) -> float:
        turn, phase = math.tau * x / TILE_FT, math.tau * band / bands
        return (
            band * TILE_FT / bands + 1.1 * math.sin(2 * turn + phase) + 0.45 * math.sin(3 * turn - 2 * phase)
        )

    for band in range(-2, bands + 2):
        chance = Random(band % bands)
        line = [(x / 4, height(band, x / 4)) for x in range(-4, 4 * TILE_FT + 5)]
        swell = (0.55 + 0.45 * math.sin(math.tau * (2 * x / TILE_FT + band * 0.3)) for x, _ in line)
        under = [(x, y + depth) for (x, y), depth in zip(line, swell, strict=True)]
        painter.setPen(NO_PEN)
        painter.setBrush(color(chance.choice(("#4d3a0e", "#5c4470", "#2f5a52", "#4d3a0e")), 0.42))
        painter.drawPolygon(polygon(line + under[::-1]))
        painter.setPen(pen("#fffbe6", 0.2, 0.9))
        for start in (chance.randint(8, 30), chance.randint(45, 68)):
            gleam = [(x, y - 0.3) for x, y in line[start : start + 10]]
            painter.drawPolyline(polygon(gleam[:7]))
            painter.drawPoint(QPointF(*gleam[-1]))


def masonry(painter: QPainter) -> None:
    course = TILE_FT / 12
    for row in range(12):
        chance = Random(row)
        joints = [n * TILE_FT / 6 + row % 2 * 1.6 + chance.uniform(-0.5, 0.5) for n in range(6)]
        for start, end in pairwise([*joints, joints[0] + TILE_FT]):
            shade = color("#a39e94").darker(chance.randint(88, 124))
            for shift in (-TILE_FT, 0, TILE_FT):
                block = QRectF(start + shift, row * course, end - start, course).adjusted(
                    0.12, 0.12, -0.12, -0.12
                )
                painter.setPen(pen("#3b3833", 0.04))
                painter.setBrush(shade)
                painter.drawRoundedRect(block, 0.22, 0.22)
                painter.setPen(pen("#ffffff", 0.12, 0.35))
                painter.drawLine(QLineF(block.topLeft(), block.topRight()).translated(0, 0.14))


def facets(painter: QPainter) -> None:
    across = 7

    def corner(column: int, row: int) -> tuple[float, float]:
        chance, side = Random(column % across * 31 + row % across), TILE_FT / across
        return (column + chance.uniform(-0.35, 0.35)) * side, (row + chance.uniform(-0.35, 0.35)) * side

    painter.setPen(pen("#ffffff", 0.09, 0.85))
    for column, row in product(range(-1, across + 1), repeat=2):
        chance = Random(column % across * 17 + row % across + 999)
        square = [corner(column + x, row + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))] * 2
        first = chance.randrange(2)
        for start in (first, first + 2):
            painter.setBrush(color(chance.choice(("#ffffff", "#d5f0ff", "#5fb0e0", "#8fd0f2")), 0.6))
            painter.drawPolygon(polygon(square[start : start + 3]))


def honeycomb(painter: QPainter) -> None:
    wide, high = TILE_FT / 9, TILE_FT / 10
    turns = [math.radians(60 * n) for n in range(6)]
    cell = polygon((math.sin(turn) * wide * 0.52, math.cos(turn) * high * 0.6) for turn in turns)
    painter.setBrush(NO_BRUSH)
    for stroke in (pen("#5a4fe0", 0.26, 0.5), pen("#f0eeff", 0.09)):
        painter.setPen(stroke)
        for column, row in product(range(-1, 10), range(-1, 12)):
            painter.drawPolygon(cell.translated((column + row % 2 / 2) * wide, row * high))
