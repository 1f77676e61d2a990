"""A refusal names its creature once."""

import pytest

from mapapp.play.engine.refusals import refused


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        ("Orc is held", "Orc is held, so cannot attack."),
        ("no weapon: Orc is disarmed", "Orc is disarmed, so cannot attack (no weapon)."),
        ("Orc 2 is dead", "Orc cannot attack: Orc 2 is dead."),
    ],
)
def test_the_wording(reason, text):
    assert refused("Orc", "attack", reason) == text
