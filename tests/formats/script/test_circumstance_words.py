"""Modifiers to surprise and morale, from the command line."""

import pytest

from mapapp.model.errors import InputError
from tests.dice import one, steps
from tests.fights import fight, foe, hero


def meeting(*parts):
    return fight(*parts, hero("Rath", [12.5, 12.5]), foe("Orc", [42.5, 12.5], morale=11))


def details(session):
    return [line for entry in session.log for line in entry.details]


@pytest.mark.parametrize(
    ("modifiers", "most"),
    [
        ("", 3),
        ("'party:in darkness'", 7),
        ("Party:Fleeing party:fleeing", 5),
        ("party:+2", 1),
        ("party:-1 party:-2 party:suspicious", 4),
        ("monsters:-2", 3),
    ],
)
def test_a_modifier_moves_the_number_for_its_own_side(modifiers, most):
    for die in (most, most + 1):
        session = steps(meeting(), f"surprise party={die} {modifiers} monsters=10")
        assert ("surprised" in one(session, "Rath").conditions) == (die == most)


def test_the_log_names_each_modifier():
    session = steps(meeting(), "surprise party=9 'party:in rain' party:-2")
    assert "the party rolled 9, surprised on 6 or less, −1 in rain, −2 the DM's ruling" in details(session)


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("surprise party:fleing", 'did you mean "fleeing"'),
        ("surprise elves:+1", "unknown side"),
        ("surprise party:", "unknown modifier"),
        ("surprise party:-101", "from -100"),
        ("surprise party", "NAME=N"),
        ("morale monsters with=fleeing", "unknown modifier"),
    ],
)
def test_a_slip_is_refused(step, error):
    with pytest.raises(InputError, match=error):
        steps(meeting(), step)


def test_rules_with_no_such_table_take_only_numbers():
    session = meeting('ruleset = "odnd"')
    with pytest.raises(InputError, match="is not a number"):
        steps(session, "morale monsters with=fleeing")
    assert "surprised" in one(steps(session, "surprise party=3 party:-1 monsters=6"), "Rath").conditions


def test_morale_takes_the_rows_of_its_table_with_a_bonus():
    session = steps(meeting(), "morale monsters roll=2 'with=outnumbered 3 to 1' bonus=1")
    assert session.encounter.here.morale_judged["monsters"] == (
        ("outnumbered 3 to 1", -4),
        ("the DM's ruling", 1),
    )
