"""The number that a d20, with its modifiers, must not exceed to find an invisible creature."""

from collections.abc import Collection
from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.lookups import Parts, cell_at

# The DM supplies these circumstances, which the map cannot tell.
OF_SEEKER = ("alerted", "observation", "alertness", "tracking")
OF_QUARRY = ("normally invisible", "silent")
NOISY_GROUND = "noisy ground"
CIRCUMSTANCES = (*OF_SEEKER, *OF_QUARRY, NOISY_GROUND)
_PLUS_COUNTS = range(10, 14)  # the Hit Dice at which added points are worth a row


class Detection(Subsystem):
    tables: ClassVar = {
        "detect_invisible": (),
        "detect_modifiers": ("seeker", "invisible"),
        "noisy_armor": ("noisy",),
    }
    sheet_keys = ("keen_senses",)

    def detects(self, side: str, creature: Creature) -> bool:
        return side in creature.this_fight.detected_by


def detection_number(ruleset: Ruleset, seeker: Creature) -> int:
    """The number is 0 for a seeker who has no chance."""
    profile = ruleset.of(seeker)
    row = profile.level + (profile.level in _PLUS_COUNTS and profile.hit_dice[1] > 0)
    base = cell_at(ruleset.book.tables["detect_invisible"], row, profile.facts["int"])
    return base + profile.level * seeker.sheet.keen_senses


def detection_modifiers(
    ruleset: Ruleset, creature: Creature, seeking: bool, moves: float, told: Collection[str]
) -> Parts:
    """Lists the modifiers of the seeker or of its quarry, which has gone `moves` whole moves this round."""
    gaits = (("running", moves > 2), ("jogging", moves > 1), ("walking", moves >= 0.5), ("still", not moves))
    flying = creature.altitude > 0 and not seeking
    rows = ["flying"] if flying else [name for name, holds in gaits if holds][:1]
    rows += [name for name in (OF_SEEKER if seeking else OF_QUARRY) if name in told]
    if moves and not creature.altitude and NOISY_GROUND in told:
        rows.append(NOISY_GROUND)
    if ruleset.book.tables["noisy_armor"].whole(ruleset.of(creature).facts["armor"], "noisy"):
        rows.append("noisy armour")
    table, column = ruleset.book.tables["detect_modifiers"], "seeker" if seeking else "invisible"
    return tuple((f"{creature.name}: {row}", table.whole(row, column)) for row in rows)
