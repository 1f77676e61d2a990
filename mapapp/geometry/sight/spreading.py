"""How far a zone spreads on a scene."""

from typing import Any

import shapely
from shapely.geometry.polygon import orient

from mapapp.geometry.base import templates
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.sight import sweep
from mapapp.model.area import Area
from mapapp.model.space import HAIR, ahead

# Each side of a zone is a panel, so a circle has few: 32 keep within a two-hundredth of its radius.
_DEGREES = 11.25
_OFF_THE_WALL_FT = 0.01


def ground_of(obstacles: Obstacles, area: Area, hollow: bool) -> Any:
    """The part of an area that no wall hides from its origin. A rim is as thick as the area's `width`."""
    if templates.is_empty(area):
        return shapely.Polygon()
    shape = shapely.polygons(templates.outline_of(area, _DEGREES))
    # A wall that starts on a real one lies wholly on the side that it heads for.
    origin = ahead(area.origin, area.heading, _OFF_THE_WALL_FT) if area.shape == "line" else area.origin
    ground = sweep.open_ground(obstacles, origin, shape)
    if hollow and area.shape in ("circle", "square"):
        rim = min(area.width, area.size / (2 if area.shape == "circle" else 4))
        ground = ground.difference(shape.buffer(-rim, join_style="mitre"))
    parts = shapely.get_parts(ground)
    # Every side runs the same way round, which tells its outer face.
    return shapely.MultiPolygon([orient(part) for part in parts[shapely.area(parts) > HAIR]])
