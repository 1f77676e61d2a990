"""Critical hits that go by the margin of the attack roll."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import Dice
from mapapp.model.encounter import OptionValue
from mapapp.model.space import size_rank
from mapapp.rules.chances import NOTHING, Chances, mixed, summed
from mapapp.rules.combat.damage_odds import faces_of, of_effect
from mapapp.rules.combat.saving import death_save
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.equipment import Arm
from mapapp.rules.subsystems.lookups import dice_in
from mapapp.rules.subsystems.maneuvers.sizes import MEDIUM, attack_size

CHART = "margin_critical_results"
DOUBLED = 2
_NORMAL_MAN = "normal man"


class MarginCriticals(Subsystem):
    tables: ClassVar = {
        "critical_range": ("from",),
        "critical_margin": ("critical", "points"),
        "critical_severity": ("dice", "save"),
        "critical_multiplier": ("times",),
        CHART: ("result", "effect"),
    }
    dice: ClassVar = {"critical_severity": ("dice",)}

    def more_damage(
        self, ruleset: Ruleset, options: Mapping[str, OptionValue], ruling: Ruling, die: int
    ) -> Callable[[int, int], Chances] | None:
        """A special hit's points are taken to go on the save, as they do by default."""
        if ruling.way.hit != "wound":
            return None
        if (special := special_points(ruleset, ruling.attacker, die, ruling.needs)) is None:
            return None
        tables, target = ruleset.book.tables, ruling.target
        dice, bonus = severity(ruleset, ruling.attacker, ruling.arm, ruling.kind == "missile", target)
        fails = min(20, max(0, death_save(ruleset, options, target, bonus=bonus - special).needs - 1)) / 20

        def more(total: int, points: int) -> Chances:
            extra, parts = max(0, min(points, total)), []
            for row, chance in faces_of(dice).items():
                times = max(DOUBLED, tables["critical_multiplier"].whole(row, "times"))
                effect = of_effect(ruleset, target, str(tables[CHART].entry(row, "effect")))
                parts.append((fails * chance, summed([{(times - 1) * extra: 1.0}, effect])))
            return mixed([(1 - fails, {extra: 1.0}), *parts]) if points else NOTHING

        return more


def critical_from(ruleset: Ruleset, creature: Creature) -> int:
    """Gives the lowest roll that can be a critical hit. Of several classes, the best counts."""
    profile, table = ruleset.of(creature), ruleset.book.tables["critical_range"]
    ordinary = profile.level == 0 if profile.ranks else creature.sheet.hd is None
    natural = any(arm.natural for arm in profile.arms)
    rows = (_NORMAL_MAN,) if ordinary and not natural else profile.facts["group"]
    return min(table.whole(row, "from") or 20 for row in rows)


def special_points(ruleset: Ruleset, attacker: Creature, die: int, needs: int) -> int | None:
    """Counts the points to spend on the save and the severity. A hit that is not critical gives None."""
    table = ruleset.book.tables["critical_margin"]
    if die < critical_from(ruleset, attacker) or not table.whole(die - needs, "critical"):
        return None
    return max(0, table.whole(die - needs, "points"))


def severity(
    ruleset: Ruleset, attacker: Creature, arm: Arm, missile: bool, target: Creature
) -> tuple[Dice, int]:
    """Gives the severity dice and the target's bonus to save. An arrow is not as large as a long bow."""
    size, table = attack_size(attacker, arm), ruleset.book.tables["critical_severity"]
    launched = missile and arm.weapon.use != "hurled"
    larger = (min(size, MEDIUM) if launched else size) - size_rank(target.sheet.size)
    return dice_in(ruleset, "critical_severity", larger), table.whole(larger, "save")
