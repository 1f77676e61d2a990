"""Draws dungeons in the usual styles, and knows where their walls and doors are. Plans are in squares."""

import io
import math
import random
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont

_SLOT = 8  # each room stands somewhere in a slot of this many squares
_MARGIN = 2
_FINE = 60  # pixels a square, before the picture is shrunk


@dataclass(frozen=True)
class Style:
    rock: str = "white"
    ink: str = "black"
    ruling: str | None = "#bbb"
    ruling_width: float = 0.04
    wall_width: float = 0.1
    hatch_width: float = 0.0
    ruled_all_over: bool = False
    wobble: float = 0.0
    caves: bool = False


STYLES = {
    "black": Style(rock="black"),
    "blue": Style(rock="#3f8fcf", ink="#3f8fcf", ruling="#3f8fcf", wall_width=0.14),
    "grey": Style(rock="#b4b4b4", ruling="#777", ruled_all_over=True),
    "line": Style(ruling="black", ruling_width=0.05, wall_width=0.14),
    "squared paper": Style(ruling="#bcd", ruled_all_over=True, wall_width=0.08, wobble=0.03),
    "hatched": Style(ruling="#888", ruling_width=0.03, wall_width=0.12, hatch_width=0.035, wobble=0.02),
    "inked": Style(ruling=None, wall_width=0.08, hatch_width=0.055, wobble=0.035),
    "caves": Style(ruling="#999", wall_width=0.11, hatch_width=0.035, caves=True),
    "blue caves": Style(rock="#3f8fcf", ink="#3f8fcf", ruling="#3f8fcf", caves=True),
}


@dataclass
class Plan:
    size: tuple[int, int]
    floor: shapely.Geometry
    partitions: list = field(default_factory=list)  # these and the doors are (x1, y1, x2, y2)
    doors: list = field(default_factory=list)
    secret_doors: list = field(default_factory=list)
    pillars: list = field(default_factory=list)  # these and the numbers are (x, y)
    numbers: list = field(default_factory=list)
    stairs: list = field(default_factory=list)  # the corner of a square, whose steps run east


def random_plan(seed, across=3, down=2, caves=False):
    """Lays out rooms in rows, and joins each to its neighbours by straight passages."""
    dice = random.Random(seed)
    plan = Plan((across * _SLOT + 2 * _MARGIN, down * _SLOT + 2 * _MARGIN), shapely.Polygon())
    rooms, shapes = {}, []
    for column, row in np.ndindex(across, down):
        x, y = _MARGIN + column * _SLOT, _MARGIN + row * _SLOT
        box = x + dice.randint(1, 3), y + dice.randint(1, 3), x + dice.randint(6, 7), y + dice.randint(6, 7)
        rooms[column, row] = box
        shapes.append(shapely.box(*box))
        plan.numbers.append((x + 4.5, y + 4.5))
        if box[2] - box[0] >= 5 and not caves:
            if dice.random() < 0.5:
                plan.partitions += [(x + 3, box[1], x + 3, y + 4), (x + 3, y + 5, x + 3, box[3])]
                plan.doors.append((x + 3, y + 4, x + 3, y + 5))
            elif box[3] - box[1] >= 4:
                plan.pillars += [
                    (px, py) for px in (box[0] + 1, box[2] - 1) for py in (box[1] + 1, box[3] - 1)
                ]
    for (column, row), box in rooms.items():
        for east, other in ((True, rooms.get((column + 1, row))), (False, rooms.get((column, row + 1)))):
            if other is None:
                continue
            lane = _MARGIN + (row if east else column) * _SLOT + dice.randint(4, 5)
            start, end = (box[2], other[0]) if east else (box[3], other[1])
            shapes.append(shapely.box(*_turned((start, lane, end, lane + 1), east)))
            at, luck = start + dice.choice((0, 0.5)), dice.random()
            if luck < 0.75 and not caves:
                (plan.doors if luck < 0.62 else plan.secret_doors).append(
                    _turned((at, lane, at, lane + 1), east)
                )
            elif east and not caves:
                plan.stairs.append((start + 1, lane))
    plan.floor = shapely.union_all(shapes).simplify(0)
    if caves:
        plan.floor = _shaken(plan.floor.buffer(0.7).buffer(-1.1).buffer(0.55), 0.3, seed)
    return plan


def _turned(box, east):
    return box if east else (box[1], box[0], box[3], box[2])


def _shaken(shape, reach, seed):
    def shake(points):
        x, y = points.T
        waves = (
            np.sin(2.3 * y + 1.1 * x + seed) + np.sin(4.1 * y) / 2,
            np.sin(2.1 * x - y) + np.sin(4.7 * x + seed) / 2,
        )
        return points + reach / 1.5 * np.stack(waves, axis=1)

    return shapely.transform(shape.segmentize(0.2), shake)


def _outline(floor):
    return [
        (*a, *b) for ring in shapely.get_rings(shapely.get_parts(floor)) for a, b in pairwise(ring.coords)
    ]


class _Pen:
    """Draws in squares."""

    def __init__(self, size, colour, mode="RGB"):
        self.picture = Image.new(mode, (size[0] * _FINE, size[1] * _FINE), colour)
        self.draw = ImageDraw.Draw(self.picture)

    def line(self, segment, colour, width):
        self.draw.line([at * _FINE for at in segment], colour, max(1, round(width * _FINE)))

    def box(self, box, fill, outline=None, width=0.0):
        self.draw.rectangle([at * _FINE for at in box], fill, outline, round(width * _FINE))

    def dot(self, x, y, radius, colour):
        self.draw.circle((x * _FINE, y * _FINE), radius * _FINE, colour)

    def text(self, x, y, text, colour, height):
        self.draw.text(
            (x * _FINE, y * _FINE),
            text,
            colour,
            ImageFont.load_default(height * _FINE),
            "mm",
            stroke_width=0.6,
        )

    def rule(self, size, style):
        for x in range(size[0] + 1):
            self.line((x, 0, x, size[1]), style.ruling, style.ruling_width)
        for y in range(size[1] + 1):
            self.line((0, y, size[0], y), style.ruling, style.ruling_width)


def _hatch(pen, floor, style):
    """Lays tufts of parallel strokes, each at its own angle, round the floor."""
    dice = random.Random(1)
    points = (
        np.mgrid[0 : pen.picture.width / _FINE : 0.45, 0 : pen.picture.height / _FINE : 0.45].reshape(2, -1).T
    )
    for x, y in points[shapely.contains_xy(floor.buffer(0.65).difference(floor.buffer(-0.2)), points)]:
        turn = dice.uniform(0, math.pi)
        dx, dy = math.cos(turn), math.sin(turn)
        pen.dot(x, y, 0.24, style.rock)
        for step in (-0.21, -0.07, 0.07, 0.21):
            mid_x, mid_y, half = x - dy * step, y + dx * step, dice.uniform(0.24, 0.34)
            pen.line(
                (mid_x - dx * half, mid_y - dy * half, mid_x + dx * half, mid_y + dy * half),
                style.ink,
                style.hatch_width,
            )


def _furnish(pen, plan, style):
    for x1, y1, x2, y2 in plan.doors + plan.secret_doors:
        pen.line((x1, y1, x2, y2), style.ink, min(style.wall_width, 0.1))
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        wide, high = (0.17, 0.3) if x1 == x2 else (0.3, 0.17)
        if (x1, y1, x2, y2) in plan.doors:
            pen.box((x - wide, y - high, x + wide, y + high), "white", style.ink, 0.06)
        else:
            pen.text(x, y, "S", style.ink, 0.75)
    for x, y in plan.pillars:
        pen.dot(x, y, 0.2, style.ink)
    for number, (x, y) in enumerate(plan.numbers, 7):
        pen.text(x, y, str(number), style.ink, 0.6)
    for x, y in plan.stairs:
        for step in range(6):
            pen.line((x + step / 5, y, x + step / 5, y + 1), style.ink, 0.04)


def drawn(plan, style, square=30.0, angle=0.0, blur=0.0, quality=None):
    """Gives the picture, turned clockwise by the angle, and its truth in pixels."""
    floor = _shaken(plan.floor, style.wobble, 0) if style.wobble else plan.floor
    pen, paper, mask = _Pen(plan.size, style.rock), _Pen(plan.size, "white"), _Pen(plan.size, 0, "L")
    if style.hatch_width:
        _hatch(pen, floor, style)
    for ruled in (paper, pen)[: bool(style.ruling) + style.ruled_all_over]:
        ruled.rule(plan.size, style)
    for part in shapely.get_parts(floor):
        for number, ring in enumerate(shapely.get_rings(part)):
            mask.draw.polygon([(x * _FINE, y * _FINE) for x, y in ring.coords], 0 if number else 255)
    pen.picture.paste(paper.picture, mask=mask.picture)
    for segment in plan.partitions + (_outline(floor) if style.rock == "white" else []):
        pen.line(segment, style.ink, style.wall_width)
        pen.dot(*segment[:2], style.wall_width / 2.2, style.ink)
    _furnish(pen, plan, style)
    flat = pen.picture.resize([round(count * square) for count in plan.size], Image.Resampling.LANCZOS)
    picture = flat.rotate(-angle, Image.Resampling.BICUBIC, expand=True, fillcolor=style.rock)
    if blur:
        picture = picture.filter(ImageFilter.GaussianBlur(blur))
    if quality:
        picture.save(file := io.BytesIO(), "JPEG", quality=quality)
        picture = Image.open(file)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def in_pixels(shapes):
        points = (np.reshape(shapes, (-1, 2)) / plan.size - 0.5) * flat.size
        return (points @ [[cos, sin], [-sin, cos]] + np.divide(picture.size, 2)).reshape(-1, 4).tolist()

    pillars = shapely.MultiPolygon([shapely.Point(at).buffer(0.2, quad_segs=2) for at in plan.pillars])
    return picture, {
        "pixels_per_square": square,
        "origin_px": in_pixels([(0, 0, 0, 0)])[0][:2],
        "rotation_deg": angle,
        "walls_px": in_pixels(_outline(plan.floor) + plan.partitions + _outline(pillars)),
        "doors_px": in_pixels(plan.doors + plan.secret_doors),
        "secret_px": in_pixels(plan.secret_doors),
    }
