"""Each of the stated tactics, on a small map."""

import math

import pytest

from mapapp.play.analysis import plans, tactics
from mapapp.play.analysis.proposals import proposal
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.questions import Roll
from mapapp.play.round.rounds import Initiative
from tests.fights import fight, foe, hero, table, wall
from tests.play.analysis.rehearsal.stage import FIGHTER, MAP, ORC

ARCHER = {**FIGHTER, "weapons": ["long bow", "short sword"]}
RATH = hero("Rath", [22.5, 27.5], **FIGHTER)


def planned(session, name):
    return tactics.plan(session.referee, session.encounter, session.encounter.named(name))


def carry_out(session, name):
    """It must need no leave from the DM."""
    session.do(plans.CarryOut((planned(session, name),)), roll_all=True)
    assert [entry.text for entry in session.news if entry.warning] == []
    return session.encounter.named(name)


def aims_at(session, name):
    return session.encounter[planned(session, name).target].name


def test_one_in_melee_stays_and_fights_the_nearest():
    session = fight(MAP, RATH, foe("Far", [42.5, 27.5], **ORC), foe("Near", [27.5, 27.5], **ORC))
    assert planned(session, "Rath") == plans.Plan(1, target=session.encounter.named("Near").id)


def test_it_charges_over_open_ground():
    session = fight(MAP, RATH, foe("Orc", [72.5, 27.5], **ORC))
    rath = carry_out(session, "Rath")
    assert (rath.this_fight.action, rath.at) == ("charge", (67.5, 27.5))
    assert any("+2 charge" in entry.text for entry in session.news)


def test_out_of_reach_it_goes_its_whole_move():
    session = fight(MAP, hero("Rath", [22.5, 27.5], **FIGHTER, move=6), foe("Orc", [192.5, 27.5], **ORC))
    assert carry_out(session, "Rath").at == (22.5 + 60, 27.5)


def test_it_closes_round_a_wall():
    session = fight(MAP, wall([40, 10], [40, 60]), RATH, foe("Orc", [57.5, 27.5], **ORC))
    rath = carry_out(session, "Rath")
    assert min(y for _, y in rath.this_round.path) < 10
    assert session.referee.in_reach(session.encounter, rath)


def test_it_goes_for_the_rear_of_a_foe_who_is_held():
    """The front is 5 ft away, too near for a charge, and the orc faces Hedda there."""
    orc, hedda = foe("Orc", [32.5, 27.5], **ORC, facing=0), hero("Hedda", [32.5, 22.5], **FIGHTER)
    session = fight(MAP, hero("Rath", [22.5, 22.5], **FIGHTER), hedda, orc)
    assert carry_out(session, "Rath").at == (27.5, 32.5)
    assert any("+2 rear" in entry.text for entry in session.news)


def test_an_archer_shoots_from_where_it_stands():
    session = fight(MAP, hero("Wren", [22.5, 27.5], **ARCHER), foe("Orc", [72.5, 27.5], **ORC))
    assert planned(session, "Wren") == plans.Plan(1, target=2)


def test_an_archer_prefers_a_safe_shot_and_closes_if_there_is_none():
    melee = hero("Wren", [2.5, 27.5], **ARCHER), RATH, foe("Orc", [27.5, 27.5], **ORC)
    assert aims_at(fight(MAP, *melee, foe("Far", [92.5, 7.5], **ORC)), "Wren") == "Far"
    plan = planned(fight(MAP, *melee), "Wren")
    assert plan.arm == 1 and plan.way


def test_an_archer_who_is_pressed_draws_a_sword():
    session = fight(MAP, hero("Wren", [22.5, 27.5], **ARCHER), foe("Orc", [27.5, 27.5], **ORC))
    assert planned(session, "Wren") == plans.Plan(1, arm=1, target=2)


def test_one_who_can_get_at_nobody_shoots():
    rath = hero("Rath", [22.5, 27.5], **{**FIGHTER, "weapons": ["long sword", "sling"]})
    session = fight(MAP, rath, foe("Bat", [52.5, 27.5], hd="1", altitude=40))
    assert planned(session, "Rath") == plans.Plan(1, arm=1, target=2)


@pytest.mark.parametrize("broken", [{"action": "flee"}, {"conditions": ["turned"]}])
def test_the_broken_run_straight_away(broken):
    session = fight(MAP, RATH, foe("Orc", [42.5, 27.5], **ORC, move=9, **broken))
    assert carry_out(session, "Orc").at == (42.5 + 90, 27.5)


def test_one_who_comes_round_a_corner_into_reach_strikes():
    session = fight(MAP, wall([30, 15], [30, 40]), RATH, foe("Orc", [37.5, 27.5], **ORC))
    assert aims_at(session, "Rath") == "Orc"
    carry_out(session, "Rath")


def test_the_broken_run_round_a_corner_and_not_into_a_wall():
    # The only way east is a gap at the foot of the wall, which no straight run from the orc goes through.
    barrier = wall([50, 0], [50, 50])
    session = fight(MAP, barrier, RATH, foe("Orc", [42.5, 27.5], **ORC, move=9, action="flee"))
    assert carry_out(session, "Orc").at[0] > 100


@pytest.mark.parametrize(("kind", "opened"), [("door", True), ("secret-door", False)])
def test_it_opens_a_door_in_its_way_unless_that_is_secret(kind, opened):
    walls = wall([40, 25], [40, 30], kind=kind), wall([40, 0], [40, 25]), wall([40, 30], [40, 60])
    session = fight(MAP, *walls, RATH, foe("Orc", [57.5, 27.5], **ORC))
    assert carry_out(session, "Rath").at == ((37.5, 27.5) if opened else (22.5, 27.5))
    assert session.encounter.scene.walls[0].open == opened


@pytest.mark.parametrize(("height", "steps_down"), [(5, True), (30, False)])
def test_it_steps_off_a_ledge_that_is_too_low_to_hurt(height, steps_down):
    ledge = table("terrain", polygon=[[0, 0], [30, 0], [30, 60], [0, 60]], elevation=height)
    session = fight(MAP, ledge, RATH, foe("Orc", [57.5, 27.5], **ORC))
    assert (carry_out(session, "Rath").at[0] > 30) == steps_down


def test_the_prone_get_up_in_place_of_moving():
    session = fight(
        MAP, hero("Rath", [22.5, 27.5], **FIGHTER, conditions=["prone"]), foe("Orc", [57.5, 27.5])
    )
    rath = carry_out(session, "Rath")
    assert (rath.conditions, rath.at) == ((), (22.5, 27.5))


def test_a_rider_gets_off_a_fallen_mount():
    horse = hero("Horse", [20, 30], size="L", hd="2", hp=0, max_hp=10)
    session = fight(MAP, horse, hero("Rath", [20, 30], **FIGHTER, mount="Horse"), foe("Orc", [57.5, 27.5]))
    assert carry_out(session, "Rath").mount is None


def test_nobody_moves_after_attacking():
    session = fight(MAP, RATH, foe("Near", [27.5, 27.5], **{**ORC, "hp": 1}), foe("Far", [42.5, 27.5], **ORC))
    session.do(Initiative((("party", 1), ("monsters", 9))))
    session.do(Attack(1, 2, roll=Roll(20), damage=Roll(8)))
    assert planned(session, "Rath").idle


def test_a_blast_catches_the_most_foes_and_no_friend():
    mage = hero("Mira", [2.5, 27.5], class_="mage", level=9, spell="fireball")
    pair = foe("Orc 1", [92.5, 27.5], **ORC), foe("Orc 2", [97.5, 27.5], **ORC)
    three = [foe(f"Gnoll {n}", [27.5, 17.5 + 5 * n], **ORC) for n in (1, 2, 3)]
    session = fight(MAP, mage, RATH, foe("Lone", [57.5, 27.5], **ORC), *pair, *three)
    assert math.dist(planned(session, "Mira").cast.at, (95, 27.5)) == 2.5


def test_a_declared_turning_is_tried():
    priest = hero("Osric", [22.5, 27.5], class_="cleric", level=3, action="turn")
    assert planned(fight(MAP, priest, foe("Bones", [42.5, 27.5], hd="1", undead="skeleton")), "Osric").turns


def test_a_proposal_gives_each_a_place_of_its_own():
    session = fight(MAP, RATH, *(foe(f"Orc {n}", [52.5 + 5 * n, 27.5], **ORC) for n in range(4)))
    after = session.preview(proposal(session.referee, session.encounter, (2, 3, 4, 5)))
    assert len({one.at for one in after.creatures}) == 5
    assert len(session.referee.pressing(after, 1)) == 4
