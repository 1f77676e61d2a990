"""A picture with no walls starts hidden, since nothing in it would stop the party's sight."""

from functools import lru_cache
from itertools import pairwise

from mapapp.model.encounter import Encounter, Place
from mapapp.model.fog import COVERED, Fog
from mapapp.model.scene import Scene
from mapapp.play.sight.exploring import all_over, cells_of, fog_of, raster_of

_FRAME_FT = 1.0  # a wall that keeps this close to the map's edge only frames the picture


def is_bare_picture(scene: Scene) -> bool:
    """Doors, windows and low walls divide nothing by themselves, and neither does a frame round the map."""
    middles = (
        ((ax + bx) / 2, (ay + by) / 2)
        for wall in scene.walls
        if wall.kind == "wall"
        for (ax, ay), (bx, by) in pairwise(wall.points)
    )
    return scene.picture is not None and not any(
        min(x, y, scene.width - x, scene.height - y) > _FRAME_FT for x, y in middles
    )


def starting_fog(scene: Scene) -> Fog | None:
    """The fog of a scene that has just come into the game. None leaves it to the party's sight."""
    return all_over(scene, COVERED) if is_bare_picture(scene) else None


def encounter_on(scene: Scene) -> Encounter:
    """A new encounter on a map that has just been read."""
    return Encounter(Place(scene, fog=starting_fog(scene)))


def is_hidden_picture(encounter: Encounter) -> bool:
    """Whether the open scene has a picture, and every part of it is hidden from the players."""
    if encounter.scene.picture is None:
        return False
    return _covered_tiles(fog_of(encounter)).issuperset(raster_of(encounter).keys())


@lru_cache(maxsize=2)
def _covered_tiles(fog: Fog) -> frozenset[tuple[int, int]]:
    return frozenset(key for key, cells in cells_of(fog).items() if (cells == COVERED).all())
