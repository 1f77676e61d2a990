import tomllib

import pytest

from mapapp.model.errors import InputError
from mapapp.rules.schema.when import compile_when

KINDS = {
    "arc": ("front", "flank", "rear"),
    "feet": float,
    "charge": bool,
    "target.tags": ("big", "red", "old"),
}
FACTS = {"arc": "rear", "feet": 30.0, "charge": False, "target.tags": ("big", "red")}


def compiled(text):
    return compile_when(tomllib.loads(f"when = {text}")["when"], KINDS)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("{}", True),
        ('{ arc = "rear" }', True),
        ('{ arc = "rear", charge = true }', False),
        ('{ arc = ["flank", "rear"], charge = false }', True),
        ("{ feet = 30 }", True),
        ("{ feet = { at_least = 30, at_most = 30 } }", True),
        ("{ feet = { above = 30 } }", False),
        ("{ feet = { below = 30 } }", False),
        ('{ "target.tags" = "red" }', True),
        ('{ target.tags = "old" }', False),
        ('{ target.tags = ["old", "big"] }', True),
        ('{ all = [{ target.tags = "old" }, { target.tags = "big" }] }', False),
        ('{ any = [{ charge = true }, { arc = "rear" }] }', True),
        ("{ any = [] }", False),
        ('{ not = { arc = "rear", charge = true } }', True),
        ('{ not = { any = [{ arc = "rear" }, { charge = true }] } }', False),
    ],
)
def test_conditions(text, holds):
    assert compiled(text)(FACTS) is holds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"rear"', "a condition is a table"),
        ('{ ark = "rear" }', 'did you mean "arc"'),
        ('{ arc = "reer" }', 'did you mean "rear"'),
        ("{ arc = { above = 1 } }", "only a number"),
        ("{ feet = { over = 1 } }", "unknown comparison"),
        ("{ feet = true }", "should be a number"),
        ("{ charge = 1 }", "should be true or false"),
        ("{ any = { charge = true } }", "takes a list"),
    ],
)
def test_a_slip_is_an_error_and_not_a_silent_no(text, message):
    with pytest.raises(InputError, match=message):
        compiled(text)
