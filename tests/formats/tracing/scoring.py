"""Compares a trace with the truth. Both are in pixels, and the measures are in squares."""

import math

import numpy as np
import shapely


def _lines(segments, square):
    return shapely.MultiLineString(list(np.reshape(segments, (-1, 2, 2)) / square))


def grid_error(truth, grid):
    """How far, at worst, a corner of a wall is from where the found grid puts it."""

    def places(origin, square, angle):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return (np.reshape(truth["walls_px"], (-1, 2)) - origin) @ [[cos, -sin], [sin, cos]] / square

    angle = math.remainder(truth.get("rotation_deg", 0) - grid.rotation_deg, 90) + grid.rotation_deg
    true = places(truth["origin_px"], truth["pixels_per_square"], angle)
    apart = true - places(grid.origin_px, grid.pixels_per_square, grid.rotation_deg)
    return float(np.abs(apart - np.rint(apart[0])).max())


def measures(truth, traced):
    square = truth["pixels_per_square"]
    walls, doors, secret = (_lines(truth[key], square) for key in ("walls_px", "doors_px", "secret_px"))
    my_walls, my_doors = _lines(traced.walls, square), _lines([door.segment for door in traced.doors], square)
    shut, my_shut = walls.union(doors), my_walls.union(my_doors)
    plain = [door.centroid for door in doors.geoms if door not in secret.geoms]
    mine = [door.centroid for door in my_doors.geoms]
    frame = shut.envelope.buffer(2)
    # Two spaces leak if the truth keeps them apart and the trace does not.
    hearts = [space.point_on_surface() for space in shapely.get_parts(frame - shut.buffer(0.45))]
    true_homes, my_homes = (
        [next((n for n, space in enumerate(spaces) if space.contains(heart)), None) for heart in hearts]
        for spaces in (shapely.get_parts(frame - lines.buffer(0.03)) for lines in (shut, my_shut))
    )
    return {
        "precision": my_walls.intersection(shut.buffer(0.25)).length / my_walls.length,
        "recall": walls.intersection(my_shut.buffer(0.25)).length / walls.length,
        "leaks": len(set(zip(true_homes, my_homes, strict=True))) - len(set(my_homes)),
        "doors": len(plain),
        "found": sum(any(door.distance(one) <= 0.6 for one in mine) for door in plain),
        "false": sum(all(one.distance(door.centroid) > 0.6 for door in doors.geoms) for one in mine),
    }
