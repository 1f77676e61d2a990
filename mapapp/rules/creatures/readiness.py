"""The one answer to "can it do this now?", as far as a creature's own state and declaration decide it."""

from typing import Literal

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.rules.ruleset.ruleset import Ruleset

# A "power" is magic that is not cast, and a "thought" is a power that needs no movement. A "chore" is a
# task for the hands, such as lighting a torch.
Activity = Literal["attack", "move", "spell", "power", "thought", "turning", "chore"]


def hindrance(ruleset: Ruleset, encounter: Encounter, creature: Creature, activity: Activity) -> str | None:
    """Why the creature cannot do this now, such as "Rath is held", or None if it can."""
    if activity == "move":
        rooted = None if creature.this_round.last_gasp else ruleset.rooted(creature)
        state = creature.status if creature.down else rooted
    else:
        state = ruleset.unable(creature)
    return state and f"{creature.name} is {state}"


def action_in_force(ruleset: Ruleset, creature: Creature) -> str | None:
    """The declared action, if the creature is in a state to have the good of it."""
    return creature.this_fight.action
