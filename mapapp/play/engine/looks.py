"""How a blow or an effect looks to someone who watches it."""

from mapapp.model.effect import Effect
from mapapp.model.magic.elements import ELEMENT_OF_WORD, Element
from mapapp.model.view import Stroke
from mapapp.rules.ruling import Ruling


def is_overt(effect: Effect) -> bool:
    """Whether anyone could tell what it is, and whose. A monster's charm or curse shows neither."""
    return bool(
        effect.damage or effect.damage_from or (effect.shape and (effect.type or "gas" in effect.tags))
    )


def element_of(effect: Effect, by_party: bool = False) -> Element:
    if not (by_party or is_overt(effect)):
        return "magic"
    if effect.heal or effect.raises or (effect.cures and not effect.conditions):
        return "healing"
    words = {*effect.type.split(), *effect.conditions, *effect.tags}
    other: Element = "force" if effect.damage or effect.damage_from else "magic"
    return next((element for word, element in ELEMENT_OF_WORD.items() if word in words), other)


def stroke_of(ruling: Ruling) -> Stroke:
    weapon = ruling.arm.weapon
    if ruling.kind == "missile":
        return "arrow" if "pierce" in weapon.types and weapon.use != "sling" else "shot"
    if "natural" in ruling.arm.tags:
        return "claw"
    if "slash" in weapon.types:
        return "blade"
    if "pierce" in weapon.types:
        return "thrust"
    return "club" if weapon.types and "fist" not in weapon.tags else "fist"
