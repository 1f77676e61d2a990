"""What kind of creature one is, for the rules that single out orcs, giants, dragons or skeletons."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.ruleset.validation import NOTHING

NAME = "kin"
_WORD = re.compile(r"(?:half[- ])?[a-z]+")


class Kin(Subsystem):
    tables: ClassVar = {"kin": ("kin", "in_name")}
    rows: ClassVar = {"kin": ()}
    wordy: ClassVar = {"kin": ("kin",)}
    words: ClassVar = {"kin": {"in_name": (NOTHING, "anywhere", "last")}}
    creature_kinds: ClassVar = {"kin": str, "manlike": bool, "resists_edges": bool}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        sheet = creature.sheet
        return {
            "kin": kin_of(ruleset, creature),
            "manlike": _is_manlike(creature),
            "resists_edges": any(word.lower() in ("slash", "pierce") for word in sheet.resists),
        }


def kin_of(ruleset: Ruleset, creature: Creature) -> str:
    """Goes by the race or the kind of undead. A monster that has neither goes by its name."""
    table, sheet = ruleset.book.tables["kin"], creature.sheet
    if written := sheet.race or sheet.undead:
        words = _words(written)
    else:
        named = [] if sheet.char_class else _words(creature.name)
        places = (("anywhere", "last") if word == named[-1] else ("anywhere",) for word in named)
        words = [one for one, fit in zip(named, places, strict=True) if table.entry(one, "in_name") in fit]
    return next((str(table.entry(word, "kin")) for word in words if word in table.rows), "")


def _words(text: str) -> list[str]:
    return [word.replace(" ", "-") for word in _WORD.findall(text.lower())]


def _is_manlike(creature: Creature) -> bool:
    sheet = creature.sheet
    if sheet.body:
        return sheet.body == "humanoid"
    return bool(sheet.char_class or sheet.weapons or sheet.armor) or sheet.legs == 2
