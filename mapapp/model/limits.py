"""How much one game may hold. docs/files.md lists these."""

from mapapp.model.errors import InputError
from mapapp.model.scene import Scene
from mapapp.model.space import FARTHEST_FT

MOST_PIXELS_A_SIDE = 16_384
MOST_SEGMENTS = 200_000
LONGEST_ROUNDS = 365 * 1440  # a saved game holds no number above a million
MOST_CREATURES = 2_000
MOST_THINGS = 10_000  # of each of rooms, patches of terrain, lights, labels and stairs
MOST_SCENES = 200
MOST_IN_A_UNIT = 100
LONGEST_LABEL = 5000
LONGEST_TEXT = 200  # a name or a note in a file that a person types


def check_count(what: str, count: int, most: int) -> None:
    if count > most:
        raise InputError(f"{count:,} {what} are more than the {most:,} that mapapp takes")


def check_length(text: str, most: int = LONGEST_TEXT) -> None:
    """A text that is too long is refused, and never cut."""
    check_count("characters", len(text), most)


def is_map_size(width: float, height: float) -> bool:
    return 1 <= width <= FARTHEST_FT and 1 <= height <= FARTHEST_FT


def check_scene(scene: Scene) -> None:
    longest = max((len(label.text) for label in scene.labels), default=0)
    check_count("characters in a label", longest, LONGEST_LABEL)
    check_count("wall segments", sum(len(wall.points) - 1 for wall in scene.walls), MOST_SEGMENTS)
    outlines = [room.polygon for room in scene.rooms] + [patch.polygon for patch in scene.terrain]
    check_count("corners of rooms and terrain", sum(map(len, outlines)), MOST_SEGMENTS)
    for what in ("rooms", "terrain", "lights", "labels", "stairs"):
        noun = "pieces of terrain" if what == "terrain" else what
        check_count(noun, len(getattr(scene, what)), MOST_THINGS)
