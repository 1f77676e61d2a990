"""The `play` steps of play/subsystems/ailments."""

from collections.abc import Callable, Mapping

from mapapp.formats.script.step_words import Words
from mapapp.model.names import pick
from mapapp.play.engine.context import Command
from mapapp.play.engine.questions import D20, D100
from mapapp.play.subsystems.ailments.coma import SetComaFactor
from mapapp.play.subsystems.ailments.detection import Detect
from mapapp.play.subsystems.ailments.kills import InstantKill
from mapapp.play.subsystems.ailments.shock import CallForShock
from mapapp.rules.subsystems.ailments.coma import COMA_FACTORS
from mapapp.rules.subsystems.ailments.detection import CIRCUMSTANCES


def _coma(words: Words) -> Command:
    return SetComaFactor(words.one().id, pick("cause", words.plain[1], COMA_FACTORS), not words.yes("off"))


def _detect(words: Words) -> Command:
    told = tuple(pick("circumstance", word, CIRCUMSTANCES) for word in words.several("with"))
    return Detect(words.some(), told, words.roll("roll", D20))


STEPS: Mapping[str, Callable[[Words], Command | None]] = {
    "shock NAME [roll=N] [bonus=N]": lambda w: CallForShock(w.some(), w.count("bonus"), w.roll("roll", D100)),
    "coma NAME CAUSE [off=yes]": _coma,
    "kill NAME VICTIMS [roll=N]": lambda w: InstantKill(w.one().id, w.some(w.plain[1]), w.roll("roll", D100)),
    "detect NAME [with=CIRCUMSTANCES] [roll=N]": _detect,
}
