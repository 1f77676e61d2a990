"""Commands that change the scene, the options and the round."""

from typing import ClassVar

import shapely

from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.encounter import OptionValue, replace_here
from mapapp.model.records import Record, replace
from mapapp.model.scene import WALL_NAMES, Scene, Wall, WallKind
from mapapp.model.space import Point
from mapapp.play.engine.context import Context


class SetDoor(Record):
    wall: int
    open: bool
    label: ClassVar[str] = "door"

    def apply(self, context: Context) -> None:
        door = context.encounter.scene.walls[self.wall]
        if door.open != self.open:
            _set_wall(context, self.wall, replace(door, open=self.open))
            context.say(f"The {_described(door)} {'opens' if self.open else 'shuts'}.")


class SetWallKind(Record):
    wall: int
    kind: WallKind
    label: ClassVar[str] = "change of wall"

    def apply(self, context: Context) -> None:
        wall = context.encounter.scene.walls[self.wall]
        if wall.kind != self.kind:
            stays_open = wall.stands_open and self.kind == "door"
            _set_wall(context, self.wall, replace(wall, kind=self.kind, open=stays_open))
            context.say(f"The {_described(wall)} is now a {WALL_NAMES[self.kind]}.")


class SetScene(Record):
    scene: Scene
    what: str
    label: ClassVar[str] = "map setting"

    def apply(self, context: Context) -> None:
        if self.scene != context.encounter.scene:
            context.encounter = replace_here(context.encounter, scene=self.scene)
            context.say(f"The map changes: {self.what}.")


class SetOption(Record):
    name: str
    value: OptionValue
    label: ClassVar[str] = "option"

    def apply(self, context: Context) -> None:
        ruleset, options = context.ruleset, {**context.encounter.options, self.name: self.value}
        context.encounter = replace(context.encounter, options=options)
        option = ruleset.book.options[self.name]
        named = isinstance(self.value, str) and ruleset.choice_label(self.name, self.value)
        context.say(f"{option.label}: {named or ('on' if self.value else 'off')}.")
        if self.value is False:
            if option.runs in ruleset.running and option.runs in context.known_hooks:
                context.known_hooks[option.runs].switched_off(context)
            lapsed = [one for one in context.encounter.creatures if ruleset.declared(one).option == self.name]
            context.change(*(replace_in_fight(one, action="attack") for one in lapsed))


class DropQuestion(Record):
    label: ClassVar[str] = "dropped roll"

    def apply(self, context: Context) -> None:
        if context.agenda:
            context.agenda.pop(0)
            context.warn("The DM drops the roll that was waiting.")


def nearest_wall(scene: Scene, at: Point, within: float, kinds: tuple[WallKind, ...]) -> int | None:
    near = [
        (shapely.LineString(wall.points).distance(shapely.Point(at)), number)
        for number, wall in enumerate(scene.walls)
        if wall.kind in kinds and _may_be_near(wall, at, within)
    ]
    return min(near)[1] if near and min(near)[0] <= within else None


def _may_be_near(wall: Wall, at: Point, within: float) -> bool:
    (x, y), (xs, ys) = at, zip(*wall.points, strict=True)
    return bool(min(xs) - within <= x <= max(xs) + within and min(ys) - within <= y <= max(ys) + within)


def _described(wall: Wall) -> str:
    return f"{WALL_NAMES[wall.kind]} at {wall.middle[0]:.0f}, {wall.middle[1]:.0f}"


def _set_wall(context: Context, number: int, wall: Wall) -> None:
    scene = context.encounter.scene
    walls = (*scene.walls[:number], wall, *scene.walls[number + 1 :])
    context.encounter = replace_here(context.encounter, scene=replace(scene, walls=walls))
