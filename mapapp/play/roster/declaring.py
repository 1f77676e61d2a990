"""Declaring what a creature will do in a round."""

from typing import ClassVar

from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.encounter import replace_here
from mapapp.model.names import agreeing
from mapapp.model.records import Record
from mapapp.play.engine.context import Context
from mapapp.play.engine.wording import roll_call
from mapapp.play.movement import pursuit
from mapapp.play.round import ordering
from mapapp.rules.round import initiative


class Declare(Record):
    creatures: tuple[int, ...]
    action: str | None
    spell: str | None = None
    label: ClassVar[str] = "declaration"

    def apply(self, context: Context) -> None:
        chosen, wanted = context.encounter.each(self.creatures), (self.action, self.spell)
        changed = [one for one in chosen if (one.this_fight.action, one.this_fight.spell) != wanted]
        if not changed:
            return
        context.change(
            *(replace_in_fight(one, action=self.action, spell=self.spell, casting=0) for one in changed)
        )
        what = f"“{' '.join(filter(None, [self.action, self.spell]))}”" if self.action else "nothing"
        context.say(f"{roll_call(changed)} {agreeing(len(changed), 'declares', 'declare')} {what}.")
        if order := context.encounter.order:
            declared = context.ruleset.declared(context.encounter[changed[0].id])
            if declared.casts and not initiative.is_running(context.ruleset, context.encounter):
                context.warn("A spell is declared before initiative; the DM allows it.")
            if order.slot.rank:
                order = ordering.brought_up_to_date(context.referee, context.encounter, order)
                context.encounter = replace_here(context.encounter, order=order)
            holding = any(slot.kind == "held" and changed[0].id in slot.creatures for slot in order.slots)
            if declared.phase == "held" and not holding:
                context.warn("Only the side that won the initiative can hold it.")
        if self.action == "turn" and (tried := [one for one in changed if one.this_fight.has_turned]):
            context.warn(f"A priest has one attempt in a fight, and {roll_call(tried)} made it.")
        if self.action == "flee":
            pursuit.on_flight(context, changed)
