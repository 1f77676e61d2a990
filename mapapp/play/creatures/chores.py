"""Tasks for the hands, such as lighting a torch or picking up a weapon."""

from mapapp.model.creatures.creature import replace_in_round
from mapapp.play.engine.context import Context
from mapapp.rules.creatures.readiness import hindrance


def begin_chore(context: Context, worker: int, deed: str) -> bool:
    """False if the task is refused. Where a round holds one action, the task takes it."""
    encounter, creature = context.encounter, context.encounter[worker]
    if context.refuses(creature.name, deed, hindrance(context.ruleset, encounter, creature, "chore")):
        return False
    if encounter.order is not None and context.ruleset.book.round.one_action:
        context.change(replace_in_round(creature, spent_on="chore"))
        context.say(f"{creature.name} takes the round to {deed}.")
    return True
