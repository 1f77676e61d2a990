"""The `play` steps of play/subsystems/defense."""

from collections.abc import Callable, Mapping
from typing import get_args

from mapapp.formats.script.step_words import Words, whole
from mapapp.model.creatures.guard import Defense
from mapapp.model.errors import InputError
from mapapp.model.names import pick
from mapapp.play.engine.context import Command
from mapapp.play.subsystems.defense.fatigue import SetFatigue
from mapapp.play.subsystems.defense.guarding import SetGuard
from mapapp.rules.subsystems.defense.fatigue import LEVELS


def _defend(words: Words) -> Command:
    kinds: dict[str, Defense | None] = {kind: kind for kind in get_args(Defense)} | {"none": None}
    kind = kinds[pick("defense", words.plain[1], kinds)]
    return SetGuard(words.some(), kind, words.count("times", 1, 1) if kind else 0)


def _share(words: Words) -> Command:
    defender, pairs = words.one(), [word.rpartition("=") for word in words.plain[1:]]
    if not all(name for name, _, _ in pairs):
        raise InputError("give each share as FOE=N, with quotes round a name that has spaces")
    shares = {words.encounter.named(name).id: whole(points) for name, _, points in pairs}
    return SetGuard((defender.id,), shares=tuple(shares.items()))


def _fatigue(words: Words) -> Command:
    level = LEVELS.index(pick("level of fatigue", words.plain[1], LEVELS))
    return SetFatigue(words.some(), level, words.count("points") if "points" in words.keys else None)


STEPS: Mapping[str, Callable[[Words], Command | None]] = {
    "defend NAME dodge|parry|block|none [times=N]": _defend,
    "pool NAME ATTACKS": lambda w: SetGuard(w.some(), given_up=whole(w.plain[1])),
    "share NAME [FOE=N ...]": _share,
    "trade NAME POINTS": lambda w: SetGuard(w.some(), dex_traded=whole(w.plain[1])),
    "fatigue NAME LEVEL [points=N]": _fatigue,
}
