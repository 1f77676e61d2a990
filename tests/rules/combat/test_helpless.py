"""The card names what makes its target helpless."""

import pytest

from tests.fights import fight, foe, hero, ruling


@pytest.mark.parametrize("ruleset", ["adnd2e", "adnd2e-segments", "odnd", "swords-wizardry"])
@pytest.mark.parametrize(
    ("conditions", "said"),
    [(["paralyzed"], "paralyzed"), (["prone", "held"], "held"), (["held", "sleeping"], "held and sleeping")],
)
def test_only_the_conditions_that_count_are_named(ruleset, conditions, said):
    session = fight(
        f'ruleset = "{ruleset}"',
        hero("Rath", [12.5, 12.5], weapons=["long sword"]),
        foe("Orc", [17.5, 12.5], conditions=conditions),
    )
    whys = {line.id: line.why for line in ruling(session, "Rath", "Orc").modifiers}
    assert whys["helpless"] == f"Orc is {said}"
