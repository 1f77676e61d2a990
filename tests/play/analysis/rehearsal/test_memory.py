"""What is remembered for speed, against the same worked out afresh."""

import random
import weakref

import pytest

from mapapp.model.encounter import replace_here
from mapapp.model.records import replace
from mapapp.play.combat.group_attacks import best_ruling, preferred
from mapapp.play.engine.referee import Referee
from mapapp.rules.combat.attack import Attacker
from mapapp.rules.schema.gathering import Shortlist, gather
from tests.fights import fight, foe, hero, wall
from tests.play.analysis.rehearsal.stage import FIGHTER, MAP


def crowd(ruleset):
    arms = ["long sword", "spear", "short bow"]
    people = (
        (hero, foe)[n % 2](
            f"Man {n}", [12.5 + 5 * (n % 3), 12.5 + 5 * (n // 3)], **{**FIGHTER, "weapons": arms}
        )
        for n in range(8)
    )
    return fight(f'ruleset = "{ruleset}"', MAP, wall([20, 10], [20, 18]), *people)


def stirred(chance, encounter):
    change = chance.choice(
        [
            {"at": (10 + 2.5 * chance.randrange(8), 10 + 2.5 * chance.randrange(8))},
            {"at": (12.5 + 5 * chance.randrange(4), 12.5 + 5 * chance.randrange(4))},
            {"facing": 45.0 * chance.randrange(8)},
            {"hp": chance.randint(1, 20)},
            {"in_hand": chance.randrange(3)},
            {"conditions": chance.choice([(), ("prone",), ("stunned",)])},
            {"status": chance.choice(["ok", "ok", "dead"])},
            {"altitude": chance.choice([0.0, 0.0, 20.0])},
        ]
    )
    return encounter.having(replace(chance.choice(encounter.creatures), **change))


@pytest.mark.parametrize("ruleset", ["adnd2e", "swords-wizardry"])
def test_a_referee_that_has_followed_a_fight_rules_as_a_new_one(ruleset):
    session, chance = crowd(ruleset), random.Random(1)
    worn, encounter = session.referee, session.encounter
    for _ in range(40):
        encounter, new = stirred(chance, encounter), Referee(session.ruleset)
        for one in encounter.creatures:
            assert worn.pressing(encounter, one.id) == new.pressing(encounter, one.id)
            assert worn.in_reach(encounter, one) == new.in_reach(encounter, one)
            assert worn.is_engaged(encounter, one) == bool(new.in_reach(encounter, one))
        attacker, target = chance.choice(encounter.creatures).id, chance.choice([None, 1, 2])
        all_in_sight = new.rulings_in_sight(encounter, attacker)
        assert best_ruling(worn, encounter, attacker, target) == preferred(
            worn.ruleset, list(all_in_sight.values()), target
        )
        assert {key: worn.ruling(encounter, attacker, key) for key in all_in_sight} == all_in_sight


@pytest.mark.parametrize("ruleset", ["adnd2e", "odnd", "swords-wizardry"])
def test_a_shortlist_gathers_what_all_the_rules_would(ruleset, monkeypatch):
    session, chance = crowd(ruleset), random.Random(2)
    encounter, survey_of = session.encounter, session.referee.survey

    def rulings():
        survey, judge = survey_of(encounter), Attacker(session.ruleset, encounter, 1)
        foes = encounter.creatures[1::2]
        return [
            judge.against(foe, survey.situation(survey.figures[1], survey.figures[foe.id])) for foe in foes
        ]

    for _ in range(40):
        encounter = stirred(chance, encounter)
        with monkeypatch.context() as patch:
            patch.setattr(
                Shortlist, "gather", lambda _, *facts: gather(session.ruleset.modifiers, *facts[:3])
            )
            expected = rulings()
        assert rulings() == expected


def test_a_board_that_is_no_longer_kept_gives_up_its_views_and_still_answers():
    session = fight(MAP, wall([40, 25], [40, 30], kind="door"))
    referee, scene = session.referee, session.encounter.scene
    first = referee.board(scene)
    view = weakref.ref(first.lookout.viewpoint((12.5, 12.5)))
    assert view() is not None
    for width in range(100, 110):
        referee.board(replace(scene, width=width))
    assert view() is None
    assert first.lookout.viewpoint((12.5, 12.5)).horizon.origin == pytest.approx((12.5, 12.5), abs=0.01)


def test_a_copy_of_an_encounter_does_not_keep_its_index_of_creatures():
    encounter = crowd("adnd2e").encounter
    assert encounter.find(1) and replace_here(encounter, creatures=encounter.creatures[1:]).find(1) is None
