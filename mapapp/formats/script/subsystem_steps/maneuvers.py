"""The `play` steps of play/subsystems/maneuvers."""

from collections.abc import Callable, Mapping

from mapapp.formats.script.step_words import Words
from mapapp.play.engine.context import Command
from mapapp.play.subsystems.maneuvers.powers import UsePower

STEPS: Mapping[str, Callable[[Words], Command | None]] = {"power NAME": lambda w: UsePower(w.one().id)}
