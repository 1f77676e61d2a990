"""The `play` steps of play/subsystems/injuries."""

from collections.abc import Callable, Mapping

from mapapp.formats.script.step_words import Words
from mapapp.model.creatures.injury import ARMS, DEGREES, FLOWS, LOCATIONS, Bleed, Injury
from mapapp.model.errors import InputError
from mapapp.model.names import pick
from mapapp.play.engine.context import Command
from mapapp.play.engine.questions import D20
from mapapp.play.subsystems.injuries import edits
from mapapp.play.subsystems.injuries.armor import CallForArmorSave
from mapapp.play.subsystems.injuries.bleeding import BindBleeding


def _subject(words: Words, subsystem: str) -> int:
    words.ruleset.require(subsystem)
    return words.one().id


def _injure(words: Words) -> Command:
    victim, location = _subject(words, "specific_injuries"), pick("location", words.plain[2], LOCATIONS)
    left = words.yes("left") and location in ARMS
    return edits.Inflict(victim, Injury(location, pick("degree", words.plain[1], DEGREES), left))


def _bleed(words: Words) -> Command:
    bleed = Bleed(pick("bleeding", words.plain[1], FLOWS), pick("location", words.plain[2], LOCATIONS))
    return edits.Inflict(_subject(words, "bleeding_wounds"), bleed=bleed)


def _mend(words: Words) -> Command:
    if not (hurts := edits.hurts(words.one())):
        raise InputError(f"{words.one().name} has no injury, bleeding or ruined gear")
    return edits.RemoveHurt(words.one().id, hurts[pick("injury", words.plain[1], hurts)])


def _batter(words: Words) -> Command:
    part = pick("location", words.plain[1], ("shield", *LOCATIONS))
    location = next((one for one in LOCATIONS if one == part), None)
    return CallForArmorSave(_subject(words, "armor_damage"), location, words.roll("roll", D20))


STEPS: Mapping[str, Callable[[Words], Command | None]] = {
    "injure NAME DEGREE LOCATION [left=yes]": _injure,
    "bleed NAME minor|major|severe LOCATION": _bleed,
    "stanch NAME MEDIC [roll=N]": lambda w: BindBleeding(
        _subject(w, "bleeding_wounds"), w.one(1).id, w.roll("roll", D20)
    ),
    "mend NAME INJURY": _mend,
    "fit NAME": lambda w: edits.FitLimb(_subject(w, "specific_injuries")),
    "batter NAME shield|LOCATION [roll=N]": _batter,
}
