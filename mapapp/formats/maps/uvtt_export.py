"""Writing a scene as a Universal VTT map, for other programs."""

import base64
import json
import math
from collections import Counter
from itertools import pairwise

from mapapp.model.names import listed
from mapapp.model.records import Record
from mapapp.model.scene import Scene
from mapapp.model.space import CELL_FT, Point

SUFFIX = ".dd2vtt"
_SLIVER = 0.01  # a smaller share of a cell is not worth another row of cells


class Sheet(Record):
    """A sheet is the whole cells that cover a scene, since other programs start their grid at its corner."""

    corner: Point
    across: int
    down: int

    @staticmethod
    def of(scene: Scene) -> "Sheet":
        origin = scene.grid.origin if scene.grid.kind == "square" else (0.0, 0.0)
        left, top = (along - math.ceil(along / CELL_FT - _SLIVER) * CELL_FT for along in origin)
        across, down = (
            max(1, math.ceil(feet / CELL_FT - _SLIVER)) for feet in (scene.width - left, scene.height - top)
        )
        return Sheet((left, top), across, down)

    def is_just(self, scene: Scene) -> bool:
        spare = (*self.corner, self.across * CELL_FT - scene.width, self.down * CELL_FT - scene.height)
        return all(abs(feet) <= _SLIVER * CELL_FT for feet in spare)


def written(scene: Scene, picture: bytes, pixels_to_a_cell: int) -> bytes:
    """The picture covers the scene's Sheet. A secret door is a wall, since the players would see a door."""
    sheet = Sheet.of(scene)

    def spot(at: Point) -> dict[str, float]:
        x, y = (round((along - start) / CELL_FT, 7) for along, start in zip(at, sheet.corner, strict=True))
        return {"x": x, "y": y}

    portals = [
        {
            "position": spot(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)),
            "bounds": [spot(start), spot(end)],
            "rotation": round(math.atan2(end[1] - start[1], end[0] - start[0]), 6),
            # False means a window, so an open door is written shut.
            "closed": wall.kind == "door",
            "freestanding": False,
        }
        for wall in scene.walls
        if wall.kind in ("door", "window", "bars")
        for start, end in pairwise(wall.points)
    ]
    lights = [
        {
            "position": spot(light.at),
            "range": light.radius / CELL_FT,
            "intensity": 1,
            "color": f"ff{light.color.removeprefix('#')}",
            "shadows": True,
        }
        for light in scene.lights
    ]
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": sheet.across, "y": sheet.down},
            "pixels_per_grid": pixels_to_a_cell,
        },
        "line_of_sight": [
            list(map(spot, wall.points)) for wall in scene.walls if wall.kind in ("wall", "secret-door")
        ],
        "objects_line_of_sight": [
            list(map(spot, wall.points)) for wall in scene.walls if wall.kind == "crag"
        ],
        "portals": portals,
        "environment": {"baked_lighting": False, "ambient_light": "ff000000" if scene.dark else "ffffffff"},
        "lights": lights,
        "image": base64.b64encode(picture).decode(),
    }
    return json.dumps(document).encode()


def losses(scene: Scene) -> list[str]:
    """Returns sentences about what this scene has that the format cannot hold."""
    kinds = Counter(wall.kind for wall in scene.walls)
    things = {
        "low walls": kinds["low"],
        "curtains": kinds["curtain"],
        "tree lines": kinds["treeline"],
        "terrain": scene.terrain,
        "labels": any(not label.secret for label in scene.labels),
    }
    inked = [name for name, there in things.items() if there]
    others = {
        "your notes": any(label.secret for label in scene.labels),
        "stairs": scene.stairs,
        "hexes": scene.grid.hexes,
    }
    gone = [
        "creatures",
        "fog",
        *(name for name, there in others.items() if there),
        *(inked if scene.picture else []),
    ]
    said = [f"The format has no place for {listed(gone, 'or')}."]
    if inked and not scene.picture:
        said.append(f"The picture shows its {listed(inked)}, but only as ink.")
    if kinds["secret-door"]:
        said.append("Secret doors are written as walls.")
    if kinds["crag"]:
        said.append("Crags are written as the outlines of objects, which hide what is inside them.")
    if kinds["bars"]:
        said.append("Bars are written as windows.")
    if any(wall.fastenings for wall in scene.walls):
        said.append("No door is written as locked, stuck, spiked or barred.")
    if any(wall.kind == "door" and wall.open for wall in scene.walls):
        said.append("Open doors are written shut.")
    return said
