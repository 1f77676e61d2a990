"""A jelly or a pudding that is split in two."""

from itertools import count

from mapapp.model.creatures.creature import split_number
from mapapp.model.encounter import replace_here
from mapapp.model.limits import MOST_CREATURES
from mapapp.model.names import folded
from mapapp.model.records import replace
from mapapp.play.creatures.placing import place_beside
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Roll

_LEAST_HP = 8  # one that has fewer is too small to divide


class Divide(Step, tag="divide"):
    """The two parts share the hit points, and each attacks as the whole did, in the same turn."""

    creature: int
    involves = ("creature",)

    def resolve(self, context: Context, roll: Roll) -> None:
        encounter, whole = context.encounter, context.encounter[self.creature]
        if whole.status != "ok" or whole.hp < _LEAST_HP or len(encounter.creatures) >= MOST_CREATURES:
            return
        taken = {folded(one.name) for place in encounter.places for one in place.creatures}
        names = (f"{split_number(whole.name)[0]} {number}" for number in count(2))
        name = next(name for name in names if folded(name) not in taken)
        part = replace(whole, id=encounter.next_id, name=name, hp=whole.hp // 2, max_hp=whole.max_hp // 2)
        part = replace(part, at=place_beside(context.referee, encounter, whole, part), mount=None)
        rest = replace(whole, hp=whole.hp - part.hp, max_hp=whole.max_hp - part.max_hp)
        if order := encounter.order:
            slots = (
                replace(slot, creatures=(*slot.creatures, part.id)) if whole.id in slot.creatures else slot
                for slot in order.slots
            )
            order = replace(order, slots=tuple(slots))
        context.change(rest, part)
        context.encounter = replace_here(context.encounter, order=order)
        context.say(f"{whole.name} divides: it keeps {rest.hp} hit points, and {name} has {part.hp}.")
