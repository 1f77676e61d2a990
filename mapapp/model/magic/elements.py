"""What an effect looks like as it goes off. The look follows from the effect's data, and never its name."""

from collections.abc import Mapping
from typing import Literal

Element = Literal[
    "fire", "frost", "lightning", "acid", "poison", "sleep", "charm", "fear", "healing", "holy", "force",
    "stone", "magic", "plain",
]  # fmt: skip

# An effect takes the element of the first of these that is among its types, conditions and tags.
ELEMENT_OF_WORD: Mapping[str, Element] = {
    "fire": "fire",
    "cold": "frost",
    "lightning": "lightning",
    "acid": "acid",
    "poison": "poison",
    "holy": "holy",
    "blessed": "holy",
    "sleeping": "sleep",
    "gas": "poison",
    "fear": "fear",
    "charm": "charm",
    "mental": "charm",
    "bludgeon": "stone",
    "pierce": "stone",
    "slash": "stone",
}
