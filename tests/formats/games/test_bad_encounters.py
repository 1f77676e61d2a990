"""A mistake in encounter text is one line: the file, the place and the cause."""

import pytest

from tests.fights import hero
from tests.shell import refusal

RATH = hero("Rath", [2.5, 2.5]).rstrip()  # four lines


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('weapons = ["lung sword"]', 'weapons: unknown weapon "lung sword"; did you mean "long sword"?'),
        ('armor = "chane mail"', 'did you mean "chain mail"?'),
        ('class = "figter"', 'did you mean "fighter"?'),
        ('conditions = ["proen"]', 'did you mean "prone"?'),
        ('action = "chrage"', 'did you mean "charge"?'),
        ("levle = 3", 'unknown key "levle"; did you mean "level"?'),
        ('size = "enormous"', "unknown size"),
        ("facing = nan", "must be a finite number, not nan"),
        ("altitude = inf", "must be a finite number, not inf"),
        ("hp = 99999999999999999999999", "must be at most 100000"),
        ('hp = "1d8"', 'must be a whole number, not "1d8"'),
        ("level = 1.5", "must be a whole number, not 1.5"),
        ("dex = true", "must be a number, not true"),
        ("dex = 30", "must be at most 25, not 30"),
        ("move = -1", "must be at least 0"),
        ("armor = true", "must be text in quotes, not true"),
        ("hidden = 2", "must be true or false"),
        ("shield = [1]", "shield: must be true, false or a name"),
        ('str = "17/50"', "not a Strength score"),
        ('hd = "lots"', "not a number of Hit Dice"),
        ('attacks = ["bite"]', "not a dice roll"),
        ("path = [2.5, 2.5]", "must be a point"),
        ('mount = "Horse"', 'unknown creature "Horse"'),
        ('mount = "Rath"', "cannot be its own mount"),
        ('stats = "AC 99999999"', "stats: ac: must be at most"),
    ],
)
def test_in_a_creature(write, line, cause):
    message = refusal("info", write(RATH, line))
    assert 'fight.toml: line 5, "Rath": ' in message and cause in message


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('[[creature]]\nname = "Orc"\nat = [1, 1]', 'line 1, "Orc"', "side: is missing"),
        (f"{RATH}\n{RATH.lower()}", 'line 6, "rath"', "another creature is called"),
        ('ruleset = "adnd2"', "line 1", 'did you mean "adnd2e"?'),
        ("[[creatur]]", "line 1", 'did you mean "creature"?'),
        ("creature = 3", "line 1", "must be a list"),
        ("[options]\nflank_bonus = 1", "line 2", "must be true or false"),
        ("[options]\nflank_bonsu = true", "line 2", 'did you mean "flank_bonus"?'),
        ('[options]\ninitiative = "grup"', "line 2", 'did you mean "group"?'),
        ("[map]\nwidth = 1e-300", "line 2", "must be at least 1"),
        ('[map]\ngrid = "octagons"', "line 2", "unknown grid"),
        ('[map]\nfile = "gone.dd2vtt"', "line 2", "gone.dd2vtt: no such file"),
        ('[map]\nfile = "fight.toml"', "line 2", "not a map"),
        ('[map]\nfile = "maps\\tomb.dd2vtt"', "line 2", "write / in its place"),
        ('[map]\nfile = "C:\\Users\\crypt.dd2vtt"', "line 2", "write / in its place"),
        ("[[wall]]\npoints = [[1, 1]]", "line 2, wall 1", "at least 2"),
        ("[[wall]]\npoints = [[1, 1], [1, 1]]", "line 2, wall 1", "two different points"),
        (
            "[[wall]]\npoints = [[0, 0], [1, 1]]\n[[wall]]\npoints = [[0, 0], [nan, 1]]",
            "line 4, wall 2",
            "nan",
        ),
        ("[[terrain]]\npolygon = [[0, 0], [1, 1], [2, 2]]", "line 2, terrain 1", "enclose no ground"),
        ("[[terrain]]\npolygon = [[0, 0], [5, 0], [2, 2]]\nconcealment = 50", "line 3", "at most 1"),
        (f"{RATH}\nstr = 18/80", "line 5", "text goes in quotes"),
        (f"{RATH}\nhidden = True", "line 5", "lower case"),
        (f'{RATH}\nname = "Orc"', "line 5", "given twice"),
        (f'{RATH}\nrace = "elf', "line 5", "a quote is not closed"),
        (f"{RATH}\n[[creatures]]", "line 1", 'both as "creature" and as "creatures"'),
        ("[creature]\n[creature]", "line 2", "write [[creature]] above each"),
        ("[[wall]]\npoints = [[1, 1], [2", "line 2", "cut short"),
    ],
)
def test_elsewhere(write, text, place, cause):
    message = refusal("info", write(text))
    assert f"fight.toml: {place}" in message and cause in message


@pytest.mark.parametrize(
    "text", ['[map]\nfile = "//nowhere.invalid/map.dd2vtt"', "ruleset = '\\\\nowhere.invalid\\a.toml'"]
)
def test_a_file_cannot_name_one_on_another_computer(write, text):
    assert "another computer" in refusal("info", write(text))
