"""Brings an older save up to date. It is all done on plain data, so the model is free to change."""

from collections.abc import Callable
from typing import Any

Document = dict[str, Any]

# Format 2 keeps each of these keys of a creature or a game in a part of it.
_THIS_ROUND = "path strikes spent_on spell_spent last_gasp matched aimed parried climbed wheeled"
_THIS_FIGHT = (
    "aside action spell casting spell_due last_struck acted_at quickness fought hold rival has_turned stood "
    "detected_by searched footwork guard exertion"
)
_HERE = (
    "scene creatures name fog cleared cleared_earlier round order mark ledger morale_checked morale_judged"
)
_SLOT_KINDS = {"held initiative": "held", "the unengaged": "unpaired", "arriving": "arriving"}


def _to_format_2(saved: Document) -> None:
    """A game holds its places, a creature's state is in parts, and a picture is named where it is used."""
    game = saved["encounter"]
    game["here"] = _taken(game, _HERE)
    places = [game["here"], *game.get("elsewhere", ())]
    for place in places:
        for creature in place.get("creatures", ()):
            sustained = creature.pop("injuries", [])
            creature["injuries"] = {"sustained": sustained, **_taken(creature, "bleeding ruined")}
            creature["this_round"] = _taken(creature, _THIS_ROUND)
            creature["this_fight"] = _taken(creature, _THIS_FIGHT)
        for slot in (place.get("order") or {}).get("slots", ()):
            slot["kind"] = _SLOT_KINDS.get(slot.get("title"), "")
    for use in saved.pop("pictures", ()):
        place = places[use["place"]]
        if use.get("creature") is None:
            place["scene"]["picture"] = use["name"]
        else:
            {one["id"]: one for one in place["creatures"]}[use["creature"]]["portrait"] = use["name"]


def _taken(table: Document, keys: str) -> Document:
    return {key: table.pop(key) for key in keys.split() if key in table}


# The first turns format 1 into format 2, and so on.
MIGRATIONS: tuple[Callable[[Document], None], ...] = (_to_format_2,)
FORMAT = len(MIGRATIONS) + 1
