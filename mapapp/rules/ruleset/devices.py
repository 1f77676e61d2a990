"""What becomes of an effect that comes from an item or a power, and not from a caster's memory."""

from mapapp.model.effect import Effect
from mapapp.model.magic.lasting import Item
from mapapp.model.records import replace


def as_used(effect: Effect, item: Item | None) -> Effect:
    """With no item, it is a power. Only a scroll is still a spell, and a potion takes only its drinker."""
    if item is None:
        return replace(effect, spell=False, time=0, time_rounds=0) if effect.spell else effect
    if item.kind != "scroll":
        effect = replace(effect, spell=False, time=item.time or 0, time_rounds=0)
    if item.kind == "potion":
        effect = replace(effect, shape=None, personal=False, delivery="touch", range=0, count=None)
    return effect
