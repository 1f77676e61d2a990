"""The Defense Pool, parries and fatigue."""

from collections.abc import Mapping

from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.defense import dex_trade, fatigue, guarding, mastery, parries, pool, styles

SUBSYSTEMS: Mapping[str, Subsystem] = {
    guarding.POOL: pool.DefensePool(),
    guarding.PARRIES: parries.ActiveDefenses(),
    dex_trade.NAME: dex_trade.DexTrade(),
    mastery.NAME: mastery.WeaponMastery(),
    styles.NAME: styles.FightingStyles(),
    fatigue.NAME: fatigue.FatiguePoints(),
}
