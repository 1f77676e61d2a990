import pytest

from mapapp.model.glass import Showing
from mapapp.play.movement.moving import Move
from mapapp.play.scenes.settings import SetOption
from mapapp.play.table.views import dm_tokens, player_view
from tests.fights import fight, foe, hero, ruling
from tests.ranks import CORRIDOR, FIELD, FILES, TIGHT, rank


def move(session, name, to):
    session.do(Move((session.encounter.named(name).id,), (to,)))


def facing(session, name):
    return session.encounter.named(name).facing


@pytest.mark.parametrize("x", [40, 42.5])
def test_three_march_abreast(x):
    session = fight(TIGHT, FIELD, CORRIDOR, rank("ABC", 20))
    session.do(Move((1, 2, 3), ((x, 22.5),)))
    assert [one.at for one in session.encounter.creatures] == [(x, y) for y in FILES]
    assert not any("the DM allows it" in entry.text for entry in session.log)


@pytest.mark.parametrize(("x", "turned"), [(32.5, 0), (30, 90)])
def test_a_creature_turns_to_meet_a_foe_at_10_ft(x, turned):
    session = fight(TIGHT, FIELD, hero("A", [20, 25], facing=0), foe("X", [60, 25]))
    move(session, "X", (x, 25))
    assert facing(session, "A") == turned


@pytest.mark.parametrize(("hidden", "turned"), [(False, 270), (True, 90)])
def test_a_rear_guard_ignores_a_foe_beyond_the_first_rank_unless_that_rank_is_a_secret(hidden, turned):
    ranks = rank("ABC", 30, foe, hidden=hidden), foe("Guard", [27.5, 25], facing=270)
    session = fight(TIGHT, FIELD, CORRIDOR, *ranks, hero("X", [60, 25]))
    move(session, "X", (32.5, 25))
    assert facing(session, "Guard") == turned


def test_the_second_rank_is_free_to_meet_a_foe_from_behind_but_the_first_is_held():
    ranks = rank("ABC", 30), hero("Guard", [27.5, 25], facing=90), rank("XYZ", 32.5, foe, 270)
    session = fight(TIGHT, FIELD, CORRIDOR, *ranks, foe("Wolf", [10, 25]))
    move(session, "Wolf", (25, 25))
    assert [facing(session, name) for name in ("Guard", *"ABC")] == [270, 90, 90, 90]


@pytest.mark.parametrize(("shown", "arcs"), [(True, [0.75, 0.75, 0.25]), (False, [None] * 3)])
def test_the_table_shows_a_foe_s_wounds_as_an_arc_in_steps(shown, arcs):
    orcs = (foe(f"Orc {hp}", [30, y], hp=hp, max_hp=10) for hp, y in zip((9, 6, 1), FILES, strict=True))
    session = fight(TIGHT, FIELD, hero("A", [20, 25]), *orcs)
    view = player_view(session.referee, session.encounter, Showing(wounds=shown))
    assert [(one.health, one.wounds) for one in view.tokens if not one.in_party] == [
        (arc, "") for arc in arcs
    ]


def test_the_option_takes_effect_at_once_and_can_be_undone():
    session = fight(TIGHT, FIELD, hero("A", [22.5, 22.5]), foe("X", [32.5, 32.5]))

    def seen():
        tight = dm_tokens(session.ruleset, session.encounter)[0].tight
        return tight, ruling(session, "A", "X").situation.melee_ft

    assert seen() == (True, 15)
    session.do(SetOption("tight_ranks", False))
    assert seen() == (False, 10)
    session.undo()
    assert seen() == (True, 15)
