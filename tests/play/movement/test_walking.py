"""No gesture takes a token beyond, on to or into a wall."""

import pytest

from mapapp.formats.script.steps import run_step
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.model.scene import Scene, Stairs, Wall
from mapapp.play.movement.moving import Move
from mapapp.play.movement.walking import Drag, DragKeys
from mapapp.play.roster.roster import Edit
from mapapp.play.scenes.campaign import AddScene, OpenScene, SetStairs, Travel
from mapapp.play.scenes.regridding import Regrid
from mapapp.play.sight.revealing import revealed_by
from mapapp.play.sight.spotting import spotted
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import section
from tests.play.bouts import warnings

MAP = section("map", width=100, height=60)
GHOUL = foe("Ghoul", [92.5, 22.5])
# A corridor 5 ft wide leads east from a hall.
HALL = wall([30, 0], [30, 20], [70, 20], [70, 25], [30, 25], [30, 60])


def across(x, **keys):
    return wall([x, 0], [x, 60], **keys)


def after(session, *steps):
    for step in steps:
        run_step(session, step)
    return session


def at(session, name="Ann"):
    return session.encounter.named(name).at


def seen(session):
    return {one.name for one in spotted(session.referee, session.encounter).values()}


def drag(session):
    return Drag(session.referee, session.encounter, (1,))


@pytest.mark.parametrize("kind", ["wall", "door", "secret-door", "window", "low"])
def test_a_walk_stops_in_the_last_square_before_a_wall(kind):
    session = after(fight(MAP, across(30, kind=kind), hero("Ann", [12.5, 22.5])), "walk Ann 52.5,22.5")
    assert (at(session), warnings(session)) == ((27.5, 22.5), "")
    assert session.news[-1].text.startswith("Ann is stopped by a ")


def test_a_walk_that_is_stopped_gets_as_near_as_it_can_round_a_corner():
    corridor = wall([0, 5], [50, 5], [50, 40], [45, 40], [45, 10], [0, 10])
    session = after(fight(MAP, corridor, hero("Ann", [22.5, 7.5])), "walk Ann 52.5,32.5")
    assert at(session) == (47.5, 32.5)


@pytest.mark.parametrize(("aim", "x"), [(80.6, 77.5), (81.5, 77.5), (82.4, 77.5), (95, 77.5)])
def test_snapping_stays_on_its_side_of_a_wall_that_is_off_the_grid(aim, x):
    session = after(fight(MAP, across(81.5), hero("Ann", [72.5, 22.5]), GHOUL), f"walk Ann {aim},22.5")
    assert (at(session), seen(session)) == ((x, 22.5), {"Ann"})


def test_off_the_grid_a_token_stops_with_its_body_against_the_wall():
    session = fight(MAP, across(30), hero("Ann", [12.5, 22.5]))
    session.do(drag(session).to((40, 22.5), keys=DragKeys(off_grid=True)))
    assert at(session) == pytest.approx((30 - 1.25, 22.5), abs=0.02)


def test_a_passage_with_no_square_in_it_is_stood_in_between_the_squares():
    passage = wall([0, 22.5], [100, 22.5]), wall([0, 27.5], [100, 27.5])
    session = after(fight(MAP, *passage, hero("Ann", [10, 25])), "walk Ann 60,25")
    assert at(session) == (60, 25)
    session.do(drag(session).step(90))
    assert at(session) == (65, 25)


def test_going_straight_takes_no_way_round_and_stops_at_the_wall():
    session = fight(MAP, wall([30, 10], [30, 40]), hero("Ann", [12.5, 22.5]))
    session.do(drag(session).to((52.5, 22.5), keys=DragKeys(straight=True)))
    assert at(session) == (27.5, 22.5)


def test_a_foe_who_plugs_a_bent_corridor_is_passed_through_and_the_wall_is_not():
    corridor = wall([0, 5], [50, 5], [50, 40], [45, 40], [45, 10], [0, 10])
    session = fight(MAP, corridor, hero("Ann", [22.5, 7.5]), foe("Orc", [32.5, 7.5]))
    assert at(after(session, "walk Ann 47.5,32.5")) == (47.5, 32.5)
    assert warnings(session) == "Ann goes through Orc; the DM allows it."


@pytest.mark.parametrize("size", "MLHG")
def test_nobody_slips_round_a_wall_where_it_meets_the_edge_of_the_map(size):
    session = after(fight(MAP, across(50), hero("Ann", [20, 20], size=size)), "walk Ann 80,5")
    assert at(session)[0] < 50


def test_a_large_creature_squeezes_down_the_middle_of_a_corridor_and_a_huge_one_stays_out():
    session = after(fight(MAP, HALL, hero("Ann", [15, 20], size="L")), "walk Ann 55,20.5")
    assert (at(session), "squeezing" in session.news[0].text) == ((55, 22.5), True)
    session = after(fight(MAP, HALL, hero("Ann", [12.5, 22.5], size="H")), "walk Ann 55,22.5")
    assert at(session)[0] < 30


def test_a_large_creature_steps_into_a_corridor_and_out_again():
    session = fight(MAP, HALL, hero("Ann", [25, 20], size="L"))
    for _ in range(3):
        session.do(drag(session).step(90))
    assert at(session)[0] > 35 and at(session)[1] == 22.5
    for _ in range(5):
        session.do(drag(session).step(270))
    assert at(session)[0] < 30 and at(session)[1] in (20, 25)


def test_a_step_goes_neither_through_a_wall_nor_round_it():
    session = fight(MAP, wall([30, 25], [30, 60]), hero("Ann", [27.5, 27.5]))
    step = drag(session).step(90)
    assert (step.points, step.stopped_by) == ((), "wall")


def test_in_tight_ranks_a_step_is_half_a_square_and_stops_at_the_wall():
    session = fight('ruleset = "swords-wizardry"', MAP, wall([0, 20], [100, 20]), hero("Ann", [30, 25]))
    for _ in range(3):
        session.do(drag(session).step(0))
        assert at(session) == (30, 22.5)


def test_a_flier_passes_over_a_low_wall_and_does_not_land_on_it():
    session = fight(MAP, across(32.5, kind="low"), hero("Ann", [12.5, 22.5], altitude=10))
    assert at(after(session, "walk Ann 32.5,22.5")) == pytest.approx((32.5, 22.5), abs=0.01)
    assert at(after(session, "fly Ann 0")) == (27.5, 22.5)


@pytest.mark.parametrize(("start", "far"), [(12.5, 42.5), (42.5, 12.5)])
def test_one_who_is_sent_to_a_doors_line_sees_the_side_that_it_came_from(start, far):
    session = fight(MAP, across(22.5, kind="door"), hero("Ann", [start, 12.5]), foe("Ghoul", [far, 12.5]))
    after(session, "move Ann 22.5,12.5")
    assert (at(session), warnings(session)) == (pytest.approx((22.5, 12.5), abs=0.01), "")
    after(session, "face Ann 0", "initiative", "initiative", f"walk Ann {far},17.5")
    assert seen(session) == {"Ann"}


@pytest.mark.parametrize(("came_from", "far"), [(12.5, 42.5), (42.5, 12.5)])
def test_one_whom_a_file_puts_on_a_doors_line_keeps_to_the_side_that_it_came_from(came_from, far):
    ann = hero("Ann", [22.5, 12.5], path=[[came_from, 12.5]])
    session = fight(MAP, across(22.5, kind="door"), ann, foe("Ghoul", [far, 12.5]))
    assert seen(session) == seen(after(session, f"walk Ann {far},17.5")) == {"Ann"}


def test_a_door_that_is_shut_on_someone_puts_them_back_where_they_came_from():
    session = fight(MAP, across(22.5, kind="door", open=True), hero("Ann", [12.5, 12.5]))
    after(session, "walk Ann 22.5,12.5", "door 22.5,12.5 close")
    assert (at(session), session.news[-1].text) == ((17.5, 12.5), "Ann is moved clear of the door.")


def test_a_door_that_is_shut_while_a_flight_waits_for_a_free_attack_stops_it():
    session = fight(
        MAP, across(30, kind="door", open=True), hero("Ann", [12.5, 12.5]), foe("Orc", [7.5, 12.5])
    )
    after(session, "damage Orc 0", "declare Ann flee").do(drag(session).to((52.5, 12.5)))
    session.do(Edit(replace(session.encounter[1], hp=99, max_hp=99)))
    after(session, "door 30,12.5 close")
    while session.question:
        session.answer()
    assert at(session) == (27.5, 12.5)


def test_copies_make_a_row_and_turn_at_a_wall():
    session = after(fight(MAP, across(30), hero("Ann", [22.5, 27.5])), "duplicate Ann", "duplicate 'Ann 2'")
    assert [one.at for one in session.encounter.creatures] == [(22.5, 27.5), (27.5, 27.5), (27.5, 32.5)]


def test_a_copy_in_a_closet_stays_in_it():
    closet = wall([10, 10], [15, 10], [15, 15], [10, 15], [10, 10])
    assert at(after(fight(MAP, closet, hero("Ann", [12.5, 12.5])), "duplicate Ann"), "Ann 2") == (12.5, 12.5)


def test_nobody_mounts_through_a_wall_and_a_rider_gets_down_in_the_corridor():
    horse = hero("Horse", [50, 22.5], size="L")
    with pytest.raises(InputError, match="Ann cannot get to Horse"):
        run_step(fight(MAP, HALL, hero("Ann", [47.5, 17.5]), horse), "mount Ann Horse")
    session = after(fight(MAP, HALL, hero("Ann", [37.5, 22.5]), horse), "mount Ann Horse", "dismount Ann")
    assert at(session) == (57.5, 22.5)


def test_one_who_grows_stays_on_its_side():
    session = fight(MAP, across(30), hero("Ann", [27.5, 22.5]))
    ann = session.encounter[1]
    session.do(Edit(replace(ann, sheet=replace(ann.sheet, size="H"))))
    assert at(session) == (22.5, 22.5)


def test_a_coarser_grid_leaves_nobody_in_a_wall():
    session = fight(MAP, across(60), hero("Ann", [57.5, 22.5]))
    session.do(Regrid(20, (0, 0)))
    assert at(session) == (12.5, 7.5)  # the wall is now at 15


def test_those_who_come_by_stairs_on_a_wall_all_arrive_on_one_side_of_it():
    session = fight(MAP, *(hero(name, [12.5, y]) for name, y in zip("ABC", (7.5, 12.5, 17.5), strict=True)))
    session.do(AddScene("Crypt", Scene(60, 60, walls=(Wall(((22.5, 0), (22.5, 60))),))))
    session.do(OpenScene("Scene 1"))
    session.do(SetStairs(stairs := Stairs((2.5, 2.5), "Crypt", (22.5, 22.5))))
    session.do(Travel((1, 2, 3), stairs))
    gaps = [one.at[0] - 22.5 for one in session.encounter.creatures]
    assert min(gaps) >= 5 or max(gaps) <= -5


@pytest.mark.parametrize("straight", [False, True])
def test_lifting_a_token_over_a_wall_tells_what_the_table_will_show(straight):
    session = fight(MAP, across(80), hero("Ann", [72.5, 22.5]), GHOUL)
    move = drag(session).to((82.5, 22.5), keys=DragKeys(lifted=True, straight=straight))
    revealed = revealed_by(session.referee, session.encounter, session.preview(move))
    assert (revealed.square_ft, [one.name for one in revealed.creatures]) == (20 * 60, ["Ghoul"])
    session.do(move)
    assert (at(session), bool(session.encounter[1].this_round.path)) == ((82.5, 22.5), straight)


def test_a_stride_that_ends_on_a_corner_sees_nothing_inside_it():
    for corner_x, corner_y in ((30, 30), (60, 30), (30, 50), (60, 50)):
        vault = wall([30, 30], [60, 30], [60, 50], [30, 50], [30, 30])
        slope = 1 if (corner_x == 30) == (corner_y == 50) else -1
        start, end = ((corner_x + by, corner_y + by * slope) for by in (-9, 9))
        session = fight(MAP, vault, hero("Ann", list(start)))
        session.do(Move((1,), ((corner_x, corner_y), end)))
        inside = session.preview(Move((1,), ((45, 40),), placing=True))
        assert revealed_by(session.referee, session.encounter, inside).square_ft == 30 * 20
