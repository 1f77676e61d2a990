"""Commands that bring a traced map into the game, and correct it."""

from functools import partial
from typing import ClassVar

from mapapp.geometry.editing.drawables import Swap, things_of
from mapapp.model.encounter import Encounter, Place, replace_here
from mapapp.model.names import counted
from mapapp.model.records import Record, by_identity, replace
from mapapp.model.scene import Query, Scene, Wall
from mapapp.play.engine.context import Context
from mapapp.play.scenes.campaign import FIRST_SCENE, AddScene, RenameScene
from mapapp.play.scenes.drawing import Redraw
from mapapp.play.sight.bare_pictures import starting_fog


@partial(by_identity, most=2)
def open_queries(scene: Scene) -> list[Query]:
    """A doubt about a door lapses when the wall that stands in for it is changed, by whatever tool."""
    if scene.original is None or not scene.original.queries:
        return []
    plain = {wall.points for wall in scene.walls if wall.kind == "wall" and not wall.of_rooms}
    return [query for query in scene.original.queries if query.door is None or query.door.points in plain]


def stand_in(scene: Scene, door: Wall) -> Wall:
    """The plain wall that the players see in the place of a door that is in doubt."""
    return next(wall for wall in scene.walls if wall.points == door.points and not wall.of_rooms)


class LayMap(Record):
    """The map takes the place of the open scene if nothing is in that yet. Otherwise it is a new scene."""

    name: str
    scene: Scene
    traced_from: bytes | None = None  # a picture that the open scene may have, and that is not missed
    first: str = FIRST_SCENE  # for the open scene, if it stays and has no name yet
    label: ClassVar[str] = "new map"

    def apply(self, context: Context) -> None:
        here = context.encounter.here
        if _is_unused(context.encounter) and here.scene.picture in (None, self.traced_from):
            scene = replace(self.scene, dark=here.dungeon, look=here.scene.look)
            fresh = Place(scene, name=here.name, fog=starting_fog(scene), dungeon=here.dungeon)
            context.encounter = replace(context.encounter, here=replace(fresh, wandering=here.wandering))
            if not here.name:
                RenameScene(self.name).apply(context)
        else:
            AddScene(self.name, self.scene, self.first).apply(context)
        if self.scene.original:
            doors, queries = sum(wall.is_door for wall in self.scene.walls), open_queries(self.scene)
            context.say(
                f"The map is traced: {self.scene.width:.0f} by {self.scene.height:.0f} ft, "
                f"with {counted(doors, 'door')} and {counted(len(queries), 'doubt')}."
            )


def _is_unused(encounter: Encounter) -> bool:
    here = encounter.here
    held = here.creatures, here.key, here.zones, here.dropped, here.scene.stairs, here.scene.original
    return not (any(held) or any(things_of(here.scene, here.traps)))


class Correct(Record):
    """Redraws a part of a traced map, and strikes off the doubts that this settles."""

    swaps: tuple[Swap, ...]
    told: str  # what the DM does, for the log
    settles: tuple[Query, ...] = ()
    label: ClassVar[str] = "correction"

    def apply(self, context: Context) -> None:
        if self.swaps:
            Redraw(self.swaps, self.label, self.told).apply(context)
        else:
            context.say(f"The DM {self.told}.")
        scene = context.encounter.scene
        if scene.original and self.settles:
            left = tuple(query for query in scene.original.queries if query not in self.settles)
            scene = replace(scene, original=replace(scene.original, queries=left))
            context.encounter = replace_here(context.encounter, scene=scene)
