"""What zones do to those who enter them, and as time passes."""

import pytest

from mapapp.formats.games.save_checks import check_step, checked_encounter
from mapapp.model.effect import Effect
from mapapp.model.errors import InputError
from mapapp.model.magic.source import Source
from mapapp.model.magic.zones import ZoneTraits
from mapapp.model.scene import Scene, Stairs
from mapapp.play.analysis.rehearsal import Rehearsal, staged
from mapapp.play.engine.questions import Roll
from mapapp.play.magic.casting import Cast
from mapapp.play.movement.entering import zones_entered
from mapapp.play.movement.moving import Move
from mapapp.play.scenes.campaign import AddScene, OpenScene, Travel
from mapapp.play.scenes.regridding import Regrid
from mapapp.play.sight.spotting import spotted
from tests.dice import rounds
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import box, cell, section
from tests.play.bouts import news, play, who
from tests.play.zones.zoned import STONE, band, disc, names, with_zones, zone

ACROSS = "move A 72.5,27.5"
SPELLS = (
    Effect("rampart", spell=True, range=90, shape="line", size=30, zone=ZoneTraits(stops=STONE)),
    Effect("screen", spell=True, range=90, shape="line", size=30, width=1, zone=ZoneTraits(stops=STONE)),
    Effect("block", spell=True, range=90, shape="square", size=30, zone=ZoneTraits(stops=STONE)),
    Effect("ball", spell=True, range=200, shape="circle", size=20, damage="6", type="fire", volume=33_000),
    Effect("bolt", spell=True, shape="line", size=60, damage="8", save=("spell",), half=True, rebounds=True),
)


def game(*zones, a=(4, 5), b=(18, 18), more=(), own=None, theirs=None):
    parts = hero("A", cell(*a), hp=30, **(own or {})), foe("B", cell(*b), hp=30, **(theirs or {})), *more
    return with_zones(fight(section("map", width=200, height=100), *parts), *zones, spells=SPELLS)


@pytest.mark.parametrize("stops", [[], [47.5], [52.5], [52.5, 42.5, 57.5], [62.5, 42.5]])
def test_crossing_hurts_once_in_a_round_however_the_move_is_cut(stops):
    session = play(game(zone(band(), on_enter="flames")), "initiative")
    play(session, *(f"move A {x},27.5" for x in stops), ACROSS)
    assert (who(session, "A").hp, who(session, "A").at) == (26, (72.5, 27.5))


def test_it_hurts_again_in_the_next_round_but_not_on_the_way_out():
    session = play(game(zone(band(), on_enter="flames")), "move A 52.5,27.5", "wait 1", ACROSS)
    assert who(session, "A").hp == 26
    assert who(play(session, "move A 22.5,27.5"), "A").hp == 22


@pytest.mark.parametrize(
    "traits", [{"on_enter": one} for one in ("strands", "slip", "doom")] + [{"condition": "held"}]
)
@pytest.mark.parametrize("fighting", [False, True])
def test_a_mover_whom_it_stops_ends_in_its_first_square(traits, fighting):
    session = game(zone(band(width=15), **traits), zone(band(65), on_enter="flames"))
    play(session, *["initiative"][:fighting], ACROSS)
    assert who(session, "A").at == (52.5, 27.5)
    assert "damage" not in news(session)


def test_a_save_can_be_typed_in_and_the_move_goes_on():
    session = game(zone(band(), on_enter="snare"))
    session = with_zones(
        session, *session.encounter.here.zones, spells=[Effect("snare", save=("spell",), kills=True)]
    )
    session.do(Move((1,), ((72.5, 27.5),)))
    assert who(session, "A").at == (22.5, 27.5)
    session.answer(Roll(20))
    assert (who(session, "A").at, session.question) == ((72.5, 27.5), None)


def test_followers_are_each_caught_on_a_square_of_their_own():
    session = game(zone(band(width=15), on_enter="strands"), more=[hero("C", cell(3, 5))])
    session.do(Move((1, 3), ((82.5, 27.5),)), roll_all=True)
    assert {who(session, name).at for name in "AC"} == {(52.5, 27.5), (57.5, 27.5)}


def test_a_way_is_known_beforehand_to_enter_it():
    session = game(zone(band(), "fire", on_enter="flames"))
    ends = [(47.5, 27.5), (72.5, 27.5)]
    found = [
        zones_entered(session.referee, session.encounter, who(session, "A"), [(22.5, 27.5), at])
        for at in ends
    ]
    assert [[one.name for one in some] for some in found] == [[], ["fire"]]


def test_to_be_placed_in_it_or_to_land_in_it_is_to_enter():
    session = game(zone(band(), on_enter="flames"))
    session.do(Move((1,), ((52.5, 27.5),), placing=True))
    assert who(session, "A").hp == 26
    session = play(game(zone(band(), on_enter="flames"), own={"altitude": 25}), "move A 52.5,27.5")
    assert who(session, "A").hp == 30
    assert who(play(session, "fall A 6 roll=1"), "A").hp == 26


def test_staying_hurts_in_each_round_at_the_makers_level():
    session = game(
        zone(disc(22.5, 27.5, 10), rounds=3, on_stay="fumes", source=Source("gas", 3, 2, "monsters"))
    )
    rounds(session, 1)
    assert who(session, "A").hp == 26  # 1, and 1 for each of 3 levels
    assert (who(play(session, "wait 5"), "A").hp, names(session)) == (18, [])
    assert "B" in repr(session.encounter.here.ledger.changes[-1])


def test_an_effect_for_foes_spares_the_makers_side():
    session = play(game(zone(disc(50, 50, 90), on_stay="bane")), "wait 1")
    assert [who(session, name).hp for name in "AB"] == [27, 30]


def test_a_condition_lasts_only_while_inside():
    session = game(zone(band(width=10), rounds=3, condition="blessed"))
    for step, has in (
        ("move A 52.5,27.5", 1),
        ("wait 1", 1),
        (ACROSS, 0),
        ("move A 57.5,27.5", 1),
        ("wait 2", 0),
    ):
        assert len(who(play(session, step), "A").conditions) == len(who(session, "A").timers) == has


def test_a_condition_from_elsewhere_outlasts_the_zone():
    session = play(game(zone(band(), condition="blessed")), "condition A blessed", "move A 52.5,27.5", ACROSS)
    assert who(session, "A").conditions == ("blessed",)


def test_a_cloud_drifts_onto_someone_and_is_held_up_by_a_wall():
    cloud = zone(disc(2.5, 27.5, 5), on_enter="flames", drift=10)
    session = play(game(cloud, more=[wall([40, 0], [40, 100])]), "wait 30 of=days")
    assert who(session, "A").hp == 26
    assert session.encounter.here.zones[0].area.origin == (39.9, 27.5)
    assert not names(play(game(cloud), "wait 1 of=hours"))


def test_a_zone_goes_with_its_bearer_and_is_never_in_its_way():
    shell = zone(disc(22.5, 27.5, 15), follows=1, stops=("feet",), hollow=True)
    session = play(
        game(shell, zone(disc(22.5, 27.5, 6), follows=1, on_enter="flames"), b=(15, 5)), "walk A 72.5,27.5"
    )
    assert {one.area.origin for one in session.encounter.here.zones} == {(72.5, 27.5)}
    assert [who(session, name).hp for name in "AB"] == [30, 26]
    assert "through" not in news(session)


def test_a_zone_goes_down_the_stairs_with_its_bearer():
    tied = Source("ward", 3, 1, "party", True, "life")
    session = game(
        zone(disc(22.5, 27.5, 10), follows=1, source=tied, condition="blessed"), zone(band(), "stays")
    )
    session.do(AddScene("Below", Scene(50, 50), "Above"))
    session.do(OpenScene("Above"))
    session.do(Travel((1,), Stairs((22.5, 27.5), "Below", (12.5, 12.5))))
    (ward,), bearer = session.encounter.here.zones, who(session, "A")
    assert (ward.area.origin, ward.follows, bearer.conditions) == (bearer.at, bearer.id, ("blessed",))
    assert [one.name for one in session.encounter.elsewhere[0].zones] == ["stays"]


@pytest.mark.parametrize("fire", ["damage B 1 type=fire", "cast A ball 130,60"])
def test_fire_burns_it_away_with_those_inside(fire):
    session = play(game(zone(disc(100, 60, 15), "web", burns="flames"), b=(18, 12)), fire)
    assert (names(session), who(session, "B").hp) == ([], 25 if "type" in fire else 26)


def test_other_harm_and_fire_elsewhere_leave_it():
    session = game(zone(disc(100, 60, 15), "web", burns="flames"), b=(18, 12))
    assert names(play(session, "damage B 1", "damage A 1 type=fire", "cast A ball 140,60")) == ["web"]


@pytest.mark.parametrize(("roll", "left", "hp"), [(50, [], 30), (51, ["cloud"], 26)])
def test_magic_resistance_brings_down_a_spell_that_is_in_place(roll, left, hp):
    session = game(zone(band(), on_enter="fumes"), own={"magic_resistance": 50})
    session.do(Move((1,), ((72.5, 27.5),)))
    session.answer(Roll(roll))
    assert (names(session), who(session, "A").hp, session.question) == (left, hp, None)


def test_a_permanent_zone_only_spares_the_resistant():
    lasting = zone(band(), on_enter="fumes", source=Source("gas", 3))
    session = play(game(lasting, own={"magic_resistance": 100}), ACROSS)
    assert (names(session), who(session, "A").hp) == (["gas"], 30)


def test_a_wall_is_no_longer_than_the_spell_allows():
    (made,) = play(game(), "cast A rampart 50,10 to=50,90").encounter.here.zones
    assert (made.area.origin, made.area.size, made.area.heading) == ((50, 10), 30, 180)


@pytest.mark.parametrize("ends", ["50,20 to=50,35", "50,15 to=50,40", "50,35 to=50,20"])
def test_a_wall_drawn_across_a_passage_seals_it(ends):
    passage = wall([0, 20], [200, 20]), wall([0, 35], [200, 35])
    session = play(game(more=passage), f"cast A screen {ends}")
    region = session.referee.board_in(session.encounter).patch(session.encounter.here.zones[0]).region
    assert region.bounds == pytest.approx((49.5, 20, 50.5, 35))


@pytest.mark.parametrize(("x", "ends_at"), [(51, 47.5), (53.5, 57.5)])
def test_one_whom_a_wall_is_made_upon_is_put_out_on_the_nearer_side(x, ends_at):
    session = play(game(b=(10, 5)), f"cast A rampart {105 - x},15 to={105 - x},45")
    assert who(session, "B").at == (ends_at, 27.5)


def test_a_solid_zone_that_would_fill_a_room_fails():
    closet = box(15, 20, 30, 35)
    session = play(game(more=[wall(*closet, closet[0])]), "cast A block 22.5,27.5")
    assert (names(session), who(session, "A").at) == ([], (22.5, 27.5))


def test_a_new_grid_takes_zones_along():
    session = game(zone(disc(40, 20, 10)))
    session.do(Regrid(10, (0, 0)))
    assert session.encounter.here.zones[0].area == disc(20, 10, 10)


def test_a_rehearsal_plays_zones():
    session = game(zone(band(), on_enter="doom"), b=(15, 5))
    assert len(Rehearsal(session.referee, staged(session.encounter), 1, 0).outcome().dead) == 1


@pytest.mark.parametrize(("saves", "hp"), [((20, 20), 26), ((20, 1), 22), ((1,), 22)])
def test_one_whom_a_bolt_crosses_twice_saves_twice_and_is_hurt_once(saves, hp):
    session = play(game(b=(10, 5), more=[wall([65, 0], [65, 100])]), "option lightning_rebounds true")
    session.do(Cast(1, SPELLS[4], (60, 27.5)))
    for die in saves:
        session.answer(Roll(die))
    assert (who(session, "B").hp, who(session, "A").hp, session.question) == (hp, 30, None)


@pytest.mark.parametrize("option", ["true", "false"])
def test_a_bolt_comes_back_on_its_caster_or_glances_off(option):
    session = play(
        game(more=[wall([45, 0], [45, 100])]), f"option lightning_rebounds {option}", "cast A bolt 40,27.5"
    )
    assert (who(session, "A").hp < 30) == (option == "true")
    session = game(b=(8, 10), more=[wall([32.5, 17.5], [52.5, 37.5])])
    assert (
        who(play(session, f"option lightning_rebounds {option}", "cast A bolt 40,27.5"), "B").hp < 30
    ) == (option == "true")


@pytest.mark.parametrize(("option", "column", "hp"), [("true", 35, 24), ("true", 37, 30), ("false", 35, 30)])
def test_a_fireball_fills_its_volume_in_a_passage(option, column, hp):
    # 33,000 cubic feet under a 10-ft ceiling fill 165 ft of a passage 20 ft wide: from 15 to 180.
    passage = box(15, 20, 200, 40)
    session = game(b=(column, 5), more=[wall(*passage, passage[0]), foe("C", cell(10, 8), hp=30)])
    play(session, f"option fireball_fills {option}", "cast A ball 50,30")
    assert [who(session, name).hp for name in "BC"] == [hp, 30]


def test_a_spell_does_not_pass_a_wall_of_force():
    session = game(zone(band(), "wall of force", stops=("feet", "missiles")), b=(15, 5))
    assert "a wall of force is in the way" in news(play(session, "cast A 'magic missile' B"))
    assert who(play(session, "cast A ball 77.5,27.5"), "B").hp == 30


def test_a_blinded_hero_shows_the_party_nothing():
    session = game(b=(8, 5))
    assert len(spotted(session.referee, session.encounter)) == 2
    assert len(spotted(session.referee, play(session, "condition A blinded").encounter)) == 1


def test_a_move_that_waits_at_a_zone_is_saved_and_checked():
    session = game(zone(band(), on_enter="strands"))
    session.do(Move((1,), ((72.5, 27.5),)))
    assert checked_encounter(session.ruleset, session.encounter).here.zones == session.encounter.here.zones
    for step in session.state.agenda:
        check_step(session.ruleset, session.encounter, step)
    with pytest.raises(InputError, match="concealment"):
        checked_encounter(session.ruleset, game(zone(band(), concealment=2)).encounter)
