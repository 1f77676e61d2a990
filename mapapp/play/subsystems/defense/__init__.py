"""The Defense Pool, parries and fatigue."""

from collections.abc import Mapping

from mapapp.play.engine.hooks import Hooks
from mapapp.play.subsystems.defense import guard, parrying, tiring
from mapapp.rules.subsystems.defense import dex_trade, fatigue, guarding

HOOKS: Mapping[str, Hooks] = {
    guarding.POOL: guard.Pooling(),
    guarding.PARRIES: parrying.Parrying(),
    dex_trade.NAME: guard.Trading(),
    fatigue.NAME: tiring.Tiring(),
}
