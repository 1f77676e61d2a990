"""A weapon's knockdown die, against a number for the target's size."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import Dice
from mapapp.model.space import HEIGHT_FT, SIZES
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.schema.equipment import Arm
from mapapp.rules.subsystems.maneuvers.sizes import attack_size

EFFECT = "felling blow"
_STEP, _LARGEST = 2, 12  # in faces: d6, d8, d10 and so on


class WeaponKnockdowns(Subsystem):
    tables: ClassVar = {
        "felling_dice": ("usual", "bludgeon"),
        "felling_numbers": ("needs",),
    }
    rows: ClassVar = {"felling_dice": ("missile", *SIZES)}
    effects: ClassVar[tuple[str, ...]] = (EFFECT,)


def die(ruleset: Ruleset, attacker: Creature, arm: Arm, missile: bool, steps: int) -> Dice:
    """Each step makes the die one size larger, and steps beyond a d12 become a bonus to the roll."""
    row = "missile" if missile else list(SIZES)[attack_size(attacker, arm)]
    column = "bludgeon" if "bludgeon" in arm.weapon.types else "usual"
    faces = max(1, ruleset.book.tables["felling_dice"].whole(row, column) + _STEP * steps)
    return Dice(1, min(faces, _LARGEST), max(0, faces - _LARGEST))


def needed(ruleset: Ruleset, attacker: Creature, target: Creature) -> int | None:
    """A target of more than twice the attacker's height cannot be knocked down, and gives None."""
    own, other = (one.sheet.height or HEIGHT_FT[one.sheet.size] for one in (attacker, target))
    number = ruleset.book.tables["felling_numbers"].whole(target.sheet.size, "needs")
    return number if number and other <= 2 * own else None
