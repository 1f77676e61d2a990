"""`mapapp simulate`."""

import pytest

from tests.fights import foe, hero
from tests.play.analysis.rehearsal.stage import MAP
from tests.shell import answer, refusal, run

# The giant cannot hurt, and any three of Rath's blows kill it. It is held, so they all hit.
RATH = hero("Rath", [12.5, 12.5], hd="1", hp=5, attacks=["10"])
GIANT = foe("Giant", [17.5, 12.5], hd="8", hp=21, conditions=["held"])


@pytest.fixture
def path(tmp_path):
    (tmp_path / "fight.toml").write_text("\n".join([MAP, RATH, GIANT]))
    return tmp_path / "fight.toml"


def test_the_answer(path):
    found = answer("simulate", path, "--runs", 4, "--seed", 5)
    assert found.pop("intervals").keys() == {"wins", "rounds", "deaths"}
    assert found == {
        "runs": 4,
        "wins": {"party": 1, "monsters": 0},
        "draws": 0,
        "rounds": 3,
        "deaths": {"Rath": 0, "Giant": 1},
        "seed": 5,
    }


def test_a_save_in_mid_round_goes_on_from_there(path, tmp_path):
    """Rath has had his blow in this round, which counts as the first of three."""
    saved = tmp_path / "fight.mapapp"
    answer("play", path, "-o", saved, "--do", "initiative party=1 monsters=9", "attack Rath Giant")
    code, out, _ = run("simulate", saved, "--runs", 2)
    assert code == 0
    assert "The party win: 100.0%" in out and "Rounds: 3.0" in out and "Left out" in out


@pytest.mark.parametrize("flag", ["--runs", "--cores"])
@pytest.mark.parametrize("value", ["0", "-3", "1000000", "many"])
def test_a_bad_flag_is_refused(path, flag, value):
    assert flag in refusal("simulate", path, flag, value)


def test_one_side_is_no_fight(tmp_path):
    (tmp_path / "alone.toml").write_text("\n".join([MAP, RATH]))
    assert "two sides" in refusal("simulate", tmp_path / "alone.toml")
