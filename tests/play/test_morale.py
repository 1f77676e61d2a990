import re

import pytest

from mapapp.model.errors import InputError
from mapapp.play.questions import Roll
from mapapp.play.rounds import Next
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell
from tests.play.bouts import now, pair, play, who


@pytest.fixture
def band():
    orcs = (foe(f"O{n}", cell(5, n), hp=1, morale=11) for n in range(7))
    session = fight(hero("Rath", cell(0, 0)), *orcs, foe("Chief", cell(6, 0), morale=15))
    return play(session, "initiative party=1 monsters=2")


def asked_after(session, step):
    play(session, step).do(Next())
    return session.question


def test_a_check_comes_at_a_quarter_at_half_and_at_each_loss_after(band):
    prompts = []
    for number in range(6):
        question = asked_after(band, f"damage O{number} 1")
        prompts.append(question and re.findall(r"(\d+) or less", question.prompt))
        band.answer(Roll(2))
        play(band, "initiative party=1 monsters=2")
    assert prompts == [None, ["9", "13"], None, *[["7", "11"]] * 3]


@pytest.mark.parametrize(("roll", "fleeing"), [(9, 0), (10, 5), (13, 5), (14, 6)])
def test_one_roll_is_read_against_each_rating(band, roll, fleeing):
    assert asked_after(band, "damage O0,O1 1").prompts_dm
    band.answer(Roll(roll))
    assert sum(one.action == "flee" for one in band.encounter.creatures) == fleeing
    assert "Chief" in now(band)


def test_going_on_again_while_the_check_waits_skips_nobody(band):
    asked_after(band, "damage O0,O1 1")
    band.do(Next())
    band.answer(Roll(2))
    assert "Chief" in now(band)


@pytest.mark.parametrize(("points", "due"), [(9, False), (10, True)])
def test_a_lone_creature_checks_by_its_wounds(points, due):
    session = play(pair({}, {"morale": 12}), "initiative party=1 monsters=2")
    assert (asked_after(session, f"damage Orc {points}") is not None) == due


def test_the_dm_can_call_for_a_check_at_any_time(band):
    play(band, "morale monsters roll=12")
    assert (who(band, "O0").action, who(band, "Chief").action) == ("flee", None)
    with pytest.raises(InputError, match="morale that can break"):
        play(band, "morale party")
