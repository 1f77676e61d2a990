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
            _set_wall(
                context,
                self.wall,
                replace(wall, kind=self.kind, open=wall.stands_open and self.kind == "door"),
            )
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
        context.encounter = replace(
            context.encounter, options={**context.encounter.options, self.name: self.value}
        )
        named = isinstance(self.value, str) and context.ruleset.choice_label(self.name, self.value)
        shown = named or ("on" if self.value else "off")
        context.say(f"{context.referee.ruleset.book.options[self.name].label}: {shown}.")
        runs = context.ruleset.book.options[self.name].runs
        if self.value is False and runs in context.ruleset.running and runs in context.known_hooks:
            context.known_hooks[runs].switched_off(context)
        if self.value is False:
            lapsed = [
                one
                for one in context.encounter.creatures
                if context.ruleset.declared(one).option == self.name
            ]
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
    xs, ys = zip(*wall.points, strict=True)
    return bool(
        min(xs) - within <= at[0] <= max(xs) + within and min(ys) - within <= at[1] <= max(ys) + within
    )


def _described(wall: Wall) -> str:
    return f"{WALL_NAMES[wall.kind]} at {wall.middle[0]:.0f}, {wall.middle[1]:.0f}"


def _set_wall(context: Context, number: int, wall: Wall) -> None:
    scene = context.encounter.scene
    walls = (*scene.walls[:number], wall, *scene.walls[number + 1 :])
    context.encounter = replace_here(context.encounter, scene=replace(scene, walls=walls))
