"""Saving throws."""

from collections.abc import Mapping

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.encounter import OptionValue
from mapapp.model.records import Record
from mapapp.rules.combat.derived import SAVE, figures
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.gathering import gather
from mapapp.rules.schema.modifiers import Modifier, Overrides
from mapapp.rules.sheet import facts


class Save(Record):
    kind: str
    number: int  # from the table, or the DM's own
    modifiers: tuple[Modifier, ...]
    sheltered: bool  # the best cover: half damage on a failure and none on a success
    overrules: str | None = None  # what the table gives, where the number is the DM's

    @property
    def needs(self) -> int:
        return self.number - sum(modifier.value for modifier in self.modifiers)

    @property
    def sheet_bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers if modifier.on_sheet)


def saving_throw(
    ruleset: Ruleset,
    options: Mapping[str, OptionValue],
    creature: Creature,
    effect: Effect,
    cover: float = 0.0,
    level: int | None = None,
    by: Creature | None = None,
) -> Save:
    """Works out the creature's save against the effect. `level` is the level of whoever causes it."""
    book, profile = ruleset.book, ruleset.of(creature)
    kind = next(kind for kind in book.save_kinds if kind in effect.save)
    known = {
        **facts.option_facts(ruleset.settings(options)),
        **ruleset.facts_of(creature),
        "save": kind,
        "tags": effect.tags,
        "type": effect.type,
        "cover_percent": cover * 100,
        "effect_bonus": effect.save_bonus,
        "effect": effect.name,
        "can_dodge": ruleset.can_dodge(creature),
        "source_nature": ruleset.of(by).facts["nature"] if by else (),
        "level_difference": 0 if level is None else max(1, profile.level) - level,
    }
    shelter = book.tables["cover"]
    best = shelter.cell(cover * 100, "cover") == shelter.cell(100, "cover")
    sheltered = book.magic.shelter and "physical" in effect.tags and best
    rules = [*ruleset.saves, *ruleset.bearing.rules(creature, "save")]
    modifiers = tuple(m for m in gather(rules, known, Overrides()) if m.on)
    figure = figures(ruleset, creature.sheet)[SAVE + kind]
    overrules = figure.by_rules if figure.overruled else None
    return Save(book.save_kinds[kind].label, profile.saves[kind], modifiers, sheltered, overrules)


def death_save(
    ruleset: Ruleset, options: Mapping[str, OptionValue], creature: Creature, name: str = "", bonus: int = 0
) -> Save:
    """Works out a save like that against massive damage. Modifiers see `name` as the fact `effect`."""
    strain = Effect(name, save=(ruleset.book.harm.massive_save,), save_bonus=bonus)
    return saving_throw(ruleset, options, creature, strain)
