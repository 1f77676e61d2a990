"""What a creature's worn things add up to."""

from collections.abc import Mapping

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.encounter import OptionValue
from mapapp.rules.combat.saving import saving_throw
from mapapp.rules.ruleset.ruleset import Ruleset


def worn_save_bonus(ruleset: Ruleset, options: Mapping[str, OptionValue], creature: Creature) -> int:
    """Gives what its items add to every saving throw."""
    worn = {rule.id for rule in ruleset.bearing.rules(creature, "save") if rule.rule.on_sheet}
    if not worn:
        return 0
    save = saving_throw(ruleset, options, creature, Effect(save=tuple(ruleset.book.save_kinds)))
    return sum(line.value for line in save.modifiers if line.id in worn)
