"""Finds the angles at which a picture's straight lines run."""

import numpy as np

from mapapp.formats.maps.grid_finding import Greys
from mapapp.geometry.base.arrays import Floats

_EDGE = 16.0  # grey levels between one pixel and the next but one
_STEP_DEG = 0.5
_FEW_POINTS, _MANY_POINTS = 25_000, 120_000
_MOST_ANGLES = 3
_RIVAL = 0.2  # an angle is worth trying if it is this share as sharp as the best


def likely_angles(greys: Greys) -> list[float]:
    """Gives the best first, in degrees clockwise. Upright text beside a turned map gives two."""
    points = _edge_points(greys)
    if len(points) < 100:
        return []
    angles = np.arange(-45, 45, _STEP_DEG)
    sharpness = np.array([_sharpness(points[:_FEW_POINTS], angle, 1.5) for angle in angles])
    sharpness -= np.median(sharpness)
    nearby = np.max([np.roll(sharpness, shift) for shift in range(-4, 5)], axis=0)
    peaks = np.flatnonzero((sharpness == nearby) & (sharpness > _RIVAL * sharpness.max()))
    best = peaks[np.argsort(-sharpness[peaks])][:_MOST_ANGLES]
    return [_refined(points, float(angles[peak]), max(greys.shape)) for peak in best]


def _edge_points(greys: Greys) -> Floats:
    """Picks points on edges, in a shuffled order. Each is jogged, or the pixels' own rows would win."""
    steepness = np.hypot(greys[1:-1, 2:] - greys[1:-1, :-2], greys[2:, 1:-1] - greys[:-2, 1:-1])
    places = np.flatnonzero(steepness > _EDGE)
    chance = np.random.default_rng(0)
    rows, columns = np.divmod(chance.permutation(places)[:_MANY_POINTS], steepness.shape[1])
    return np.asarray(np.stack([columns, rows], axis=1) + chance.random((len(rows), 2)))


def _sharpness(points: Floats, angle: float, bin_px: float) -> float:
    """Seen along the lines, the points pile up. A grid does so both ways, and lines of text only one."""
    cos, sin = np.cos(np.radians(angle)) / bin_px, np.sin(np.radians(angle)) / bin_px
    product = 1.0
    for along in (points[:, 0] * cos + points[:, 1] * sin, points[:, 1] * cos - points[:, 0] * sin):
        counts = np.convolve(np.bincount((along - along.min()).astype(np.intp)), (1, 2, 1))
        product *= float(np.square(counts[2:] - counts[:-2], dtype=float).sum())
    return float(np.sqrt(product))


def _refined(points: Floats, angle: float, length: int) -> float:
    for reach in (_STEP_DEG, _STEP_DEG / 6):
        angles = angle + np.linspace(-reach, reach, 11)
        angle = float(angles[np.argmax([_sharpness(points, one, 0.5) for one in angles])])
    # Most pictures are upright, or turned by whole degrees.
    whole = round(angle)
    return float(whole) if abs(np.radians(angle - whole)) * length < 1.5 else angle
