"""The Defense Pool, parries and fatigue."""

from collections.abc import Mapping

from mapapp.play.engine.hooks import Hooks
from mapapp.play.subsystems.defense import dex_trade, fatigue, parries, pool

HOOKS: Mapping[str, Hooks] = {
    "defense_pool": pool.DefensePool(),
    "active_defenses": parries.ActiveDefenses(),
    "dex_for_attack": dex_trade.DexTrade(),
    "fatigue": fatigue.FatiguePoints(),
}
