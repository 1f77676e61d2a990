"""The `play` steps that make a dungeon, and set and keep the marching order."""

from collections.abc import Callable, Mapping

from mapapp.formats.script.step_words import Words
from mapapp.model.names import pick
from mapapp.play.dungeon.setting import SetDungeon
from mapapp.play.engine.context import Command
from mapapp.play.movement.marching_order import FormUp, GoAlone, SetMarchingOrder


def _is_on(words: Words, index: int) -> bool:
    return len(words.plain) <= index or pick("state", words.plain[index], ("on", "off")) == "on"


MARCHING_STEPS: Mapping[str, Callable[[Words], Command]] = {
    "dungeon [on|off]": lambda w: SetDungeon(_is_on(w, 0)),
    "march RANK [RANK ...]": lambda w: SetMarchingOrder(tuple(map(w.some, w.plain))),
    "alone NAME [on|off]": lambda w: GoAlone(w.some(), _is_on(w, 1)),
    "formup": lambda w: FormUp(),
}
