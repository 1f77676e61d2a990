"""The `play` steps of play/subsystems/maneuvers."""

from collections.abc import Callable, Mapping

from mapapp.formats.step_words import Words
from mapapp.play.subsystems.maneuvers.powers import UsePower
from mapapp.play.turn import Command

STEPS: Mapping[str, Callable[[Words], Command | None]] = {"power NAME": lambda w: UsePower(w.one().id)}
