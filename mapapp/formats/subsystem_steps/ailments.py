"""The `play` steps of play/subsystems/ailments."""

from collections.abc import Callable, Mapping

from mapapp.formats.step_words import Words
from mapapp.play.turn import Command

STEPS: Mapping[str, Callable[[Words], Command | None]] = {}
