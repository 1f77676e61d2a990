"""The `play` steps that make a dungeon, keep the marching order and go from scene to scene."""

import math
from collections.abc import Callable, Mapping

from mapapp.formats.script.step_words import Words
from mapapp.model.errors import InputError
from mapapp.model.names import pick
from mapapp.play.dungeon.setting import SetDungeon
from mapapp.play.engine.context import Command
from mapapp.play.movement.marching_order import FormUp, GoAlone, SetMarchingOrder
from mapapp.play.scenes.campaign import OpenScene, Travel, travellers


def _is_on(words: Words, index: int) -> bool:
    return len(words.plain) <= index or pick("state", words.plain[index], ("on", "off")) == "on"


def _scene(words: Words) -> Command:
    return OpenScene(pick("scene", words.plain[0], [place.name for place in words.encounter.places]))


def _stairs(words: Words) -> Command:
    encounter = words.encounter
    going = words.some() if words.plain else travellers(encounter.creatures)
    if not encounter.scene.stairs:
        raise InputError("this scene has no stairs")
    if not going:
        raise InputError("nobody of the party is in this scene")
    return Travel(
        going, min(encounter.scene.stairs, key=lambda one: math.dist(one.at, encounter[going[0]].at))
    )


MARCHING_STEPS: Mapping[str, Callable[[Words], Command]] = {
    "dungeon [on|off]": lambda w: SetDungeon(_is_on(w, 0)),
    "march RANK [RANK ...]": lambda w: SetMarchingOrder(tuple(map(w.some, w.plain))),
    "alone NAME [on|off]": lambda w: GoAlone(w.some(), _is_on(w, 1)),
    "formup": lambda w: FormUp(),
    "stairs [NAME]": _stairs,
    "scene SCENE": _scene,
}
