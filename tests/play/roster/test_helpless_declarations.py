"""What those who cannot fight may still declare."""

import pytest

from tests.dice import one, steps, warnings
from tests.fights import fight, foe, hero


def declared(state, action, ruleset="adnd2e"):
    ann = hero("Ann", [2.5, 2.5], conditions=[state])
    return steps(fight(f'ruleset = "{ruleset}"', ann, foe("Orc", [32.5, 2.5])), f"declare Ann {action}")


@pytest.mark.parametrize(
    "ruleset", ["adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry"]
)
def test_the_helpless_declare_nothing_unless_the_dm_insists(ruleset):
    session = declared("held", "flee", ruleset)
    assert warnings(session) == ["Ann is held, so cannot declare “flee”."]
    assert one(session, "Ann").this_fight.action is None
    steps(session, "declare Ann flee force=yes")
    assert warnings(session)[1] == "Ann is held, but may declare “flee”; the DM allows it."
    assert one(session, "Ann").this_fight.action == "flee"


@pytest.mark.parametrize(
    ("state", "action", "lawful"),
    [
        ("turned", "flee", True),
        ("turned", "charge", False),
        ("held", "innate", True),
        ("sleeping", "innate", False),
    ],
)
def test_the_turned_may_flee_and_the_paralysed_think(state, action, lawful):
    assert bool(one(declared(state, action), "Ann").this_fight.action) == lawful
