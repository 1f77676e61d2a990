import pytest

from mapapp.play.combat.attacking import AttackHooks
from mapapp.play.combat.hits import HitHooks
from mapapp.play.effects.blows import EffectHooks
from mapapp.play.subsystems import HOOKS


@pytest.mark.parametrize("kind", [AttackHooks, HitHooks, EffectHooks])
def test_a_subsystem_that_answers_to_a_moment_is_of_the_kind_that_is_called_at_it(kind):
    moments = [name for name in vars(kind) if not name.startswith("_")]
    answering = [hooks for hooks in HOOKS.values() if any(hasattr(hooks, name) for name in moments)]
    assert answering and all(isinstance(hooks, kind) for hooks in answering)
