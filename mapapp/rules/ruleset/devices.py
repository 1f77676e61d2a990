"""What becomes of an effect that comes from an item or a power, and not from a caster's memory."""

from mapapp.model.effect import Effect
from mapapp.model.magic.lasting import Item
from mapapp.model.records import replace


def own_form(item: Item, spell: str) -> str | None:
    """Names the item's effect that is this spell, or stands for it as "wand's cold" does for cone of cold."""
    if spell in item.effects:
        return spell
    return next((name for name in item.effects if name.partition("'s ")[2] in spell.split()), None)


def as_used(effect: Effect, item: Item | None) -> Effect:
    """With no item, it is a power. Only a scroll is still a spell, and a potion takes only its drinker."""
    if item is None:
        return replace(effect, spell=False, time=0, time_rounds=0) if effect.spell else effect
    if item.kind != "scroll":
        effect = replace(effect, spell=False, time=item.time or 0, time_rounds=0)
    if item.kind == "potion":
        effect = replace(effect, shape=None, personal=False, delivery="touch", range=0, count=None)
    return effect
