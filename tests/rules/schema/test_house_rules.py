import re
from pathlib import Path

import pytest

from mapapp.formats.rules import rulesets
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.errors import InputError
from mapapp.play.session import Session
from tests.fights import hero, ruling
from tests.rules.duels import X, Y, duel

MANUAL = (Path(__file__).resolve().parents[3] / "docs" / "reference" / "ruleset-format.md").read_text(
    encoding="utf-8"
)
EXAMPLE = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[0]


@pytest.fixture
def under(tmp_path):
    def judge(text, *parts, **keys):
        (tmp_path / "house.toml").write_text(text, encoding="utf-8")
        return ruling(Session(rulesets.load("house.toml", tmp_path), duel(*parts, **keys).state), "A", "B")

    return judge


def added(value, more=""):
    return f'extends = "adnd2e"\n[modifiers.own]\nlabel = "Own"\nvalue = {value}\n{more}'


@pytest.mark.parametrize(("friends", "needs"), [(0, 10), (1, 9), (2, 8), (3, 8)])
def test_the_manuals_example_rewards_numbers(under, friends, needs):
    crowd = [hero(f"Friend {n}", [X + 5, Y - 5 + 5 * n]) for n in range(friends)]
    assert under(EXAMPLE, {}, {}, *crowd).needs == needs


def test_the_manuals_example_changes_what_it_names_and_keeps_the_rest(under):
    assert under(EXAMPLE, arc="rear").needs == 7
    assert under(EXAMPLE, arc="flank").needs == 9
    assert under(EXAMPLE, {}, {"conditions": ["surprised"]}).needs == 10
    assert under(EXAMPLE, {}, {"conditions": ["prone"]}).needs == 6


def test_the_manuals_example_adds_a_weapon(tmp_path):
    (tmp_path / "house.toml").write_text(EXAMPLE, encoding="utf-8")
    arms = rulesets.load("house.toml", tmp_path).profile(Sheet(weapons=("maul", "dagger"))).arms
    assert [str(arm.damage[0]) for arm in arms] == ["2d4", "1d4"]


def test_the_manual_lists_every_fact():
    facts = {name for name in duel().ruleset.attack_kinds if not name.startswith("option.")}
    assert {name for name in facts if f"`{re.sub('^(attacker|target)[.]', '', name)}`" not in MANUAL} == set()


@pytest.mark.parametrize(
    ("value", "bonus"),
    [
        ("-3", -3),
        ('{ fact = "attacker.level" }', 7),
        ('{ fact = "attacker.level", divide = 2, plus = 1, times = -2 }', -8),
        ('{ fact = "attacker.level", most = 5 }', 5),
        ('{ fact = "attacker.level", times = -1, least = -2 }', -2),
        ('{ table = "thac0", row = "attacker.level", column = "rogue" }', 17),
    ],
)
def test_values(under, value, bonus):
    assert under(added(value), {"level": 7}).needs == 10 - bonus


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (added('{ fact = "arc" }'), "unknown numeric fact"),
        (added('{ fact = "pressing", divide = 0 }'), "divide"),
        (added('{ table = "cover" }'), "a table with a row and a column"),
        (added('{ table = "covr", row = "pressing", column = "cover" }'), 'did you mean "cover"'),
        (added(1, 'when = { "option.flanks" = true }'), "unknown fact"),
        (added(1, 'why = "{target.nam}"'), 'did you mean "target.name"'),
    ],
)
def test_a_bad_modifier_is_named(under, text, message):
    with pytest.raises(InputError, match=f"modifiers.own.*{message}"):
        under(text)


def test_a_race_is_matched_in_any_case(under):
    assert under(added(1, 'when = { "attacker.race" = "Dwarf" }'), {"race": "DWARF"}).needs == 9


def test_measures_reach_the_map(under):
    assert under('extends = "adnd2e"\n[measures]\nmelee_ft = 10', feet=10).possible
    assert (
        under('extends = "adnd2e"\n[measures]\nsquare_arcs = [45, 80]', arc="flank").situation.arc == "rear"
    )
