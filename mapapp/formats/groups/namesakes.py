"""What a stat block takes for granted, filled in from the bestiary's monster of that name."""

import re

from mapapp.formats.creatures.fitting import Table
from mapapp.formats.library.presets import namesake
from mapapp.formats.statblocks.draft import Draft
from mapapp.formats.statblocks.headings import singular_name

_INFRAVISION = re.compile(r"(?:infra|dark ?)vision\D{0,8}(\d{2,3})|(\d{2,3})\D{0,6}(?:infra|dark ?)vision")
_HALF_FROM_BLADES = re.compile(
    r"(?:half|1/2|½)[^;]*(?:edged|sharp|slash|pierc)|(?:edged|sharp|slash|pierc)[^;]*(?:half|1/2|½)"
)


def fill_in_from_bestiary(draft: Draft, specials: str) -> None:
    """Adds infravision, resistances and the names of attacks to a draft. No printed figure is changed."""
    twin, specials = namesake(singular_name(draft.cells.get("name", "").partition(",")[0])), specials.lower()
    if printed := _INFRAVISION.search(specials):
        draft.cells["infravision"] = printed[1] or printed[2]
    elif "infravision" in twin:
        draft.cells["infravision"] = str(twin["infravision"])
        draft.doubt("infravision", f"By its name it sees {twin['infravision']} ft in the dark.", "note")
    if _HALF_FROM_BLADES.search(specials):
        draft.cells["resists"] = "slash; pierce"
        draft.doubt("resists", "It is taken to suffer half damage from edges and points.", "note")
    _name_attacks(draft, twin)


def _name_attacks(draft: Draft, twin: Table) -> None:
    """Bare dice such as 1-3/1-3/1-6 are claw, claw and bite, if the namesake's dice are the same."""
    printed, known = draft.cells.get("attacks", "").split("; "), twin.get("attacks", [])
    if known and printed == [attack.rpartition(" ")[2] for attack in known]:
        draft.cells["attacks"] = "; ".join(known)
