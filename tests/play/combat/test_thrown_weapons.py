"""A thrown weapon leaves the hand, lies by its target, and is picked up again."""

import math

import pytest

from mapapp.formats.rules import rulesets
from mapapp.formats.script import reports
from mapapp.model.errors import InputError
from mapapp.play.analysis.proposals import proposal
from mapapp.play.analysis.tactics import plan
from mapapp.play.table.views import player_view
from tests.dice import begin, hp, one, said, steps, warnings
from tests.fights import fight, foe, hero, ruling, wall
from tests.reopening import reopened

ORC = foe("Orc", [22.5, 12.5], hp=60, weapons=["club"])
MISS = "attack Rath Orc roll=2"


def bout(*weapons, others=(ORC,), rules="adnd2e", **keys):
    rath = hero("Rath", [2.5, 12.5], class_="fighter", hp=30, weapons=weapons, **keys)
    return fight(f'ruleset = "{rules}"\n[map]\nwidth = 100\nheight = 40', rath, *others)


def lying(session):
    return [weapon["name"] for weapon in reports.play(session).data["dropped"]]


def held(session, name="Rath"):
    return session.ruleset.arm(one(session, name)).name


@pytest.mark.parametrize("rules", rulesets.built_in())
@pytest.mark.parametrize("roll", [2, 19])
def test_it_lands_by_its_target_hit_or_miss(rules, roll):
    session = steps(bout("hand axe", "long sword", rules=rules), f"attack Rath Orc roll={roll}")
    assert (lying(session), held(session)) == (["hand axe"], "long sword")
    assert math.dist(session.encounter.here.dropped[0].at, (22.5, 12.5)) < 2.5


def test_it_is_not_thrown_again_unless_the_dm_insists():
    session = steps(bout("spear"), MISS, "attack Rath Orc roll=19 damage=4")
    assert (hp(session, "Orc"), held(session)) == (60, "fists")
    assert "Rath has no spear left" in warnings(session)[0]
    steps(session, "attack Rath Orc roll=19 damage=4 force=yes")
    assert (hp(session, "Orc"), lying(session), held(session)) == (56, ["spear"], "fists")


def test_nor_is_a_blow_struck_with_it():
    session = steps(bout("spear", "dagger"), MISS, "move Rath 17.5,12.5")
    assert not ruling(session, "Rath", "Orc", "spear").possible
    assert ruling(session, "Rath", "Orc").arm.name == "dagger"


def test_ammo_counts_them_and_so_does_each_line():
    counted = steps(bout("javelin", ammo=["javelin 3"]), *[MISS] * 4)
    assert (lying(counted), one(counted, "Rath").ammo) == (["javelin"] * 3, (("javelin", 0),))
    assert len({weapon.at for weapon in counted.encounter.here.dropped}) == 3
    assert lying(steps(bout("dagger", "dagger"), *[MISS] * 3)) == ["dagger"] * 2


def test_a_magic_dagger_is_not_one_of_the_plain_ones():
    session = steps(bout("dagger +1", "dagger", ammo=["dagger 2"]), MISS, MISS)
    assert (lying(session), one(session, "Rath").ammo) == (["dagger +1", "dagger"], (("dagger", 1),))


@pytest.mark.parametrize("weapon", ["dart", "short bow", "returning hand axe +1"])
def test_these_never_lie_about(weapon):
    session = steps(bout(weapon), MISS, MISS)
    assert (lying(session), warnings(session)) == ([], [])


@pytest.mark.parametrize("step", ["pickup Rath", "pickup Rath spear", "wield Rath spear"])
def test_it_is_picked_up_from_beside_it(step):
    session = steps(bout("spear"), MISS, step)
    assert "out of reach" in warnings(session)[0]
    steps(session, "move Rath 17.5,12.5", step)
    assert (lying(session), held(session), one(session, "Rath").thrown) == ([], "spear", ())


def test_not_through_a_wall():
    session = steps(bout("spear", others=[ORC, wall([25, 0], [25, 40])]), MISS, "move Rath 27.5,12.5")
    assert lying(steps(session, "pickup Rath")) == ["spear"]


def test_a_foe_who_picks_it_up_keeps_it():
    session = steps(bout("spear +1"), MISS, "pickup Orc", "end")
    assert (held(session, "Orc"), held(session)) == ("spear +1", "fists")


def test_the_end_of_the_fight_gathers_them():
    session = steps(bout("spear", "dagger", ammo=["dagger 2"]), MISS, MISS, MISS, "end")
    rath = one(session, "Rath")
    assert (lying(session), rath.thrown, rath.ammo, held(session)) == ([], (), (("dagger", 2),), "spear")
    assert "Rath's spear and Rath's dagger ×2" in said(session)


def test_it_is_saved_and_undone():
    session = reopened(steps(bout("spear"), MISS))
    assert (lying(session), held(session)) == (["spear"], "fists")
    assert (lying(steps(session, "undo")), held(session)) == ([], "spear")


def test_a_throw_that_waits_for_its_die_is_saved():
    begin(session := bout("spear"), "attack Rath Orc")
    assert reopened(session).state.agenda == session.state.agenda


def test_it_stays_thrown_under_another_ruleset():
    session = steps(bout("knife"), MISS, "ruleset odnd")
    assert held(session) == "fists"
    assert held(steps(session, "gather")) == "dagger"


def test_a_stray_throw_falls_by_whom_it_finds():
    session = bout("spear", others=[ORC, hero("Mira", [22.5, 17.5], weapons=["club"])])
    steps(session, f"{MISS} struck=Mira")
    assert math.dist(session.encounter.here.dropped[0].at, (22.5, 17.5)) < 2.5


def test_a_thrown_second_weapon_leaves_the_first_alone():
    session = steps(bout("long sword", off_hand="dagger"), f"{MISS} weapon=dagger", "move Rath 17.5,12.5")
    assert ruling(session, "Rath", "Orc").needs == 10


def test_a_group_keeps_its_last_weapons_unless_it_is_given_a_target():
    session = steps(bout("spear"), "attacks Rath")
    assert (lying(session), "will not throw away the spear" in said(session)) == ([], True)
    assert lying(steps(session, "attacks Rath target=Orc")) == ["spear"]
    assert lying(steps(bout("spear", "short bow"), "attacks Rath target=Orc")) == []
    assert lying(steps(bout("dagger", ammo=["dagger 2"]), "attacks Rath", "attacks Rath")) == ["dagger"]


def test_one_with_nothing_left_is_proposed_its_fists_or_its_weapon():
    session = steps(bout("spear", others=[ORC, foe("Kobold", [62.5, 12.5])]), MISS, "move Rath 57.5,12.5")
    rath = one(session, "Rath")
    assert plan(session.referee, session.encounter, rath).target == one(session, "Kobold").id
    steps(session, "move Rath 17.5,12.5")
    session.do(proposal(session.referee, session.encounter, (rath.id,)), roll_all=True)
    assert held(session) == "spear"
    assert not any(entry.warning for entry in session.news)


def test_the_table_shows_it_only_while_the_party_sees_the_spot():
    session = steps(bout("spear +2", others=[ORC, wall([40, 0], [40, 40])]), MISS)
    assert [weapon.shape for weapon in player_view(session.referee, session.encounter).weapons] == ["shaft"]
    assert player_view(session.referee, steps(session, "move Rath 62.5,12.5").encounter).weapons == ()


def test_a_mistake_gets_its_cause():
    with pytest.raises(InputError, match="no weapon lies"):
        steps(bout("spear"), "pickup Rath")
    with pytest.raises(InputError, match='did you mean "spear"'):
        steps(bout("spear"), MISS, "pickup Rath spaer")


def test_one_who_starts_with_none_is_proposed_another_weapon():
    session = steps(bout("spear", "long sword", ammo=["spear 0"]), "move Rath 17.5,12.5")
    assert plan(session.referee, session.encounter, one(session, "Rath")).arm == 1
