from typing import get_type_hints

from mapapp.formats.games.agenda import step_kinds
from mapapp.play.combat.attacking import Attack, RollToHit
from mapapp.play.combat.throwing import Throw
from mapapp.rules.combat.attack import Manner


def test_every_field_that_a_step_involves_holds_ids():
    for step in step_kinds().values():
        for path in step.involves:
            kind = step
            for name in path.split("."):
                kind = get_type_hints(kind)[name]
            assert kind in (int, int | None, tuple[int, ...]), f"{step.__name__}.{path}"


def test_a_step_needs_each_creature_that_it_names_and_no_other():
    assert RollToHit(Attack(1, 2, manner=Manner(helpers=(3, 4)))).creatures == (1, 2, 3, 4)
    assert Throw(1, "oil", (5, 5)).creatures == (1,)
    assert Throw(1, "oil", (5, 5), target=2).creatures == (1, 2)
