import pytest

from mapapp.model.glass import Showing
from mapapp.model.view import News, Spotlight
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.cues import Struck
from mapapp.play.engine.questions import Roll
from mapapp.play.movement.moving import Move
from mapapp.play.round.rounds import Initiative, Next
from mapapp.play.sight.spotting import spotted
from mapapp.play.table.news import falls, news
from mapapp.play.table.touching import ByTouch, players_move
from mapapp.play.table.views import Attention, player_view
from tests.dice import steps
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import cell, section

RATH = hero("Rath", cell(2, 2), facing=90, hp=20, weapons=["long sword"])
WREN = hero("Wren", cell(2, 4), facing=90, weapons=["long bow"])
INDIVIDUAL = section("options", initiative="individual", weapon_speed=False)


def orc(**keys):
    return foe("Orc", cell(3, 2), **{"hp": 20, "ac": 6, "attacks": ["1d8"], "facing": 270} | keys)


def told(session, monsters_dice=False):
    return news(session.cues, spotted(session.referee, session.encounter), monsters_dice)


def turn(session):
    return player_view(session.referee, session.encounter).spotlight


def test_an_attack_gives_the_die_and_the_damage_and_no_number_of_the_monster_s():
    session = fight(RATH, orc(resists=["slash"]))
    session.do(Attack(1, 2, roll=Roll(19), damage=Roll(6)))
    line = tuple(cell(2, 2)), tuple(cell(3, 2))
    assert told(session) == (News("Rath hits Orc", 19, True, line), News("6 damage to Orc", None, True))


def test_a_monster_s_die_is_shown_only_on_request():
    session = fight(RATH, orc())
    session.do(Attack(2, 1, roll=Roll(2)))
    assert [(item.text, item.die) for item in told(session) + told(session, True)] == [
        ("Orc misses Rath", None),
        ("Orc misses Rath", 2),
    ]


@pytest.mark.parametrize(("die", "expected"), [(19, ["Something hits Rath", "3 damage to Rath"]), (1, [])])
def test_an_unseen_attacker_has_no_name_die_or_line(die, expected):
    session = fight(RATH, orc(conditions=["invisible"]))
    session.do(Attack(2, 1, roll=Roll(die), damage=Roll(3)))
    assert [(item.text, item.die, item.line) for item in told(session, True)] == [
        (t, None, None) for t in expected
    ]


def test_a_blow_at_the_unseen_tells_nothing_of_its_fate():
    session = fight(RATH, orc(conditions=["invisible"]))
    session.do(Attack(1, 2, roll=Roll(20), damage=Roll(3)))
    assert told(session) == (News("Rath attacks", 20),)


def test_the_turn_skips_the_unseen_and_foretells_only_the_party_s():
    session = fight(INDIVIDUAL, RATH, orc(), WREN, foe("Imp", cell(9, 9), conditions=["invisible"]))
    session.do(Initiative(((4, 1), (1, 2), (2, 3), (3, 10))))
    seen = []
    for _ in range(3):
        seen.append(turn(session))
        session.do(Next())
    rath = Spotlight("Round 1", "Rath", "party", "Wren", (1,), (3,))
    assert seen == [rath, rath, Spotlight("Round 1", "Orc", "monsters", "Wren", (2,), (3,))]


@pytest.mark.parametrize(("hp", "word"), [(20, ""), (10, "hurt"), (5, "badly hurt"), (4, "near death")])
def test_wounds_are_words_or_nothing(hp, word):
    session = fight(RATH, orc(hp=hp, max_hp=20))
    tokens = [
        player_view(session.referee, session.encounter, Showing(wounds=on)).tokens[1] for on in (True, False)
    ]
    assert [(token.wounds, token.health) for token in tokens] == [(word, None), ("", None)]


def test_reach_and_range_are_the_acting_character_s_and_never_point_at_a_secret():
    session = fight(RATH, orc(), WREN, foe("Imp", cell(9, 9), hidden=True))
    session.do(Initiative((("party", 1), ("monsters", 9))))

    def reach(*attention):
        return player_view(session.referee, session.encounter, Showing(), Attention(*attention)).reach

    assert (reach(1, 2).melee_ft, reach(1, 2).target, reach(1, 4).target) == (7.5, tuple(cell(3, 2)), None)
    # A long bow's 70, 140 and 210 yards.
    assert reach(3).ranges == (("short", 210), ("medium", 420), ("long", 630))
    session.do(Next())
    assert reach(2) is None


def test_a_first_facing_does_not_point_at_a_foe_behind_a_wall():
    parts = wall([30, 0], [30, 100]), hero("Rath", cell(5, 5)), foe("Orc", cell(5, 12), facing=0)
    lurked, plain = fight(*parts, foe("Lurker", cell(6, 5))), fight(*parts)
    assert lurked.encounter[1].facing == 90
    assert player_view(lurked.referee, lurked.encounter) == player_view(plain.referee, plain.encounter)


def touch(session, who, *cells):
    return players_move(session.referee, session.encounter, who, [tuple(cell(*at)) for at in cells])


def test_a_finger_s_trail_is_pulled_taut_round_what_is_in_the_way():
    session = fight(section("map", fog="explored"), wall([20, 0], [20, 20]), RATH)
    assert touch(session, 1, (2, 2), (3, 3), (2, 4), (2, 5)) == Move((1,), (tuple(cell(2, 5)),))
    round_it = touch(session, 1, (2, 2), (2, 3), (3, 4), (4, 4), (5, 3), (5, 2))
    assert round_it.points[-1] == tuple(cell(5, 2)) and max(y for _, y in round_it.points) > 20
    assert touch(session, 1, (2, 2), (3, 2), (4, 2)) is None


def test_a_finger_moves_no_monster_nobody_out_of_turn_and_nobody_into_the_unknown():
    session = fight(section("map", light="dark"), RATH.replace("hp =", "light = 15\nhp ="), orc())
    assert touch(session, 1, (2, 2), (2, 4)) is not None
    assert touch(session, 1, (2, 2), (2, 9)) is touch(session, 2, (3, 2), (3, 3)) is None
    session.do(Initiative((("party", 9), ("monsters", 1))))
    assert touch(session, 1, (2, 2), (2, 4)) is None


def test_a_finger_cannot_outrun_the_allowance_or_be_stopped_by_the_unseen():
    field = section("map", width=200, height=50)
    session = fight(field, RATH, orc(conditions=["invisible"]))
    session.do(Initiative((("party", 1), ("monsters", 9))))
    assert touch(session, 1, (2, 2), (27, 2)) is None  # 125 of 120 ft
    session.do(ByTouch(touch(session, 1, (2, 2), (26, 2))))
    assert session.encounter[1].at == tuple(cell(26, 2))
    assert session.question.prompt == "Rath flees: a free attack for Orc"
    session.answer(roll_all=True)
    assert [(cue.attacker, cue.target) for cue in session.cues if isinstance(cue, Struck)] == [(2, 1)]


def test_one_who_has_used_up_a_turn_still_has_it():
    session = fight(section("map", width=200), WREN, orc())
    session.do(Initiative((("party", 1), ("monsters", 9))))
    session.do(Attack(1, 2, roll=Roll(1)))
    for _ in range(2):
        session.do(Next())
    session.do(Attack(1, 2, roll=Roll(1)))
    assert (turn(session).title, turn(session).now) == ("Round 1", "Wren")


def test_whoever_falls_in_view_is_named_and_whoever_falls_unseen_is_not():
    session = fight(RATH, WREN, orc(), foe("Lurker", cell(9, 9), hp=1, hidden=True))
    before = session.encounter
    steps(session, "damage Wren,Orc,Lurker 30")
    told = falls(before, spotted(session.referee, session.encounter))
    assert told == (News("Orc falls", None, True), News("Wren falls", None, False))
