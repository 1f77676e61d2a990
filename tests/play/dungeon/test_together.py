"""The parts of the dungeon working together, mostly in the belfry demo."""

from mapapp.formats.dungeon.wandering_names import Names
from mapapp.formats.dungeon.wandering_table import read_table
from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.formats.script import reports
from mapapp.play.table.looking import stages
from tests.dice import said, steps, typed, warnings
from tests.fights import fight, hero, table, wall
from tests.reopening import reopened

BELFRY = folders.DEMO.with_stem("belfry")
FORCE = "door 30,50 force roll=1"


def belfry(*first):
    session = open_game(BELFRY, seed=1).session
    steps(session, *first)
    return session


def test_the_demo_opens_with_nothing_to_note_and_the_torch_in_a_free_hand():
    game = open_game(BELFRY)
    encounter = game.session.encounter
    assert game.notices == ()
    assert [(one.name, one.dungeon, len(one.key)) for one in encounter.places] == [
        ("Undercroft", True, 7),
        ("Cistern", True, 5),
    ]
    # Three have shields, and Faelar's bow takes both hands.
    assert [one.name for one in encounter.creatures if one.light] == ["Nib"]


def test_a_column_that_turns_about_still_meets_a_trap_with_its_leader():
    file = (
        hero(name, [x, 2.5], hp=20, facing=90) for name, x in (("Ann", 52.5), ("Bob", 47.5), ("Cy", 42.5))
    )
    pit = table("trap", polygon=[[25, 0], [30, 0], [30, 5], [25, 5]], chance=6, name="pit")
    parts = "[map]\nwidth = 80\nheight = 40\ndungeon = true", wall([0, 5], [80, 5]), *file
    session = fight('marching_order = ["Ann", "Bob", "Cy"]', *parts, pit)
    steps(session, "walk Ann 7.5,2.5")
    assert warnings(session) == ["Ann springs the pit."]
    assert [one.at[0] for one in session.encounter.creatures] == [27.5, 32.5, 37.5]
    # The table shows the same: Cy waits until Ann has gone by.
    before = session.history(1)[0].state.encounter
    for stage in stages(session.referee, before, session.cues):
        ann, _, cy = (one.at[0] for one in stage.creatures)
        assert cy == 42.5 or ann < cy


def test_the_partys_search_has_its_elf_for_doors_and_its_dwarf_for_traps():
    session = belfry(FORCE, "walk Aldith 52.5,47.5")
    began = session.encounter.minutes
    asked = typed(session, "search 62,50", 6, 2)  # a dwarf finds a trap on 2 in 6, and an elf on 1
    assert [question.prompt.split()[:3] for question in asked] == [
        ["Faelar", "searches:", "2"],
        ["In", "secret:", "Brokk"],
    ]
    assert (session.encounter.here.traps[0].state, session.encounter.minutes - began) == ("found", 10)


def test_one_round_the_corner_is_at_hand_and_one_behind_a_shut_door_is_not():
    session = belfry(FORCE, "door 52,55 unlock", "door 47,45 open", "move Nib 37.5,47.5", "door 47,45 lock")
    steps(session, "move Faelar 52.5,27.5", "move Brokk 42.5,52.5", "door 52,55 open")
    steps(session, "search 52.5,62.5 by=Brokk")
    assert "Brokk searches" in said(session)
    steps(session, "search 47.5,47.5 by=Faelar")
    assert "Faelar is behind a wall" in said(session)


def test_one_who_cannot_march_is_not_left_behind_in_silence():
    session = belfry(FORCE, "condition Nib paralyzed", "walk Aldith 52.5,47.5")
    assert "Nib stays behind: Nib is paralyzed." in warnings(session)


def test_the_way_to_a_fight_is_not_counted_against_the_first_move():
    session = belfry("stairs", "door 95,35 open", "trap clapper disarm", "walk Aldith 92.5,17.5")
    steps(session, "walk Aldith 92.5,52.5")
    assert "Aldith moves 35 ft (35 of 90 ft this round)" in said(session)


def test_poison_and_a_torch_run_on_the_level_that_is_not_open():
    session = belfry('effect Wystan "sexton\'s bane" save=1 roll=3', "stairs Aldith,Brokk")
    for _ in range(6):
        if session.encounter.here.wandering.found:
            steps(session, "wander away")
        steps(session, "wait 1 of=turns")
    above = {one.name: one for one in reopened(session).encounter.elsewhere[0].creatures}
    assert (session.encounter.minutes, above["Nib"].light) == (60, 0)
    assert 0 <= above["Wystan"].hp <= 8 - 2


def test_a_rooms_monsters_are_placed_out_of_melee_where_there_is_room():
    session = belfry(FORCE, "door 47,45 open", "walk Aldith 47.5,27.5", "stock 2")
    rats = [one for one in session.encounter.creatures if "rat" in one.name]
    assert rats and not any(session.referee.pressing(session.encounter, one.id) for one in rats)


def test_each_step_of_an_evening_is_saved_and_undone():
    session = belfry()
    evening = (
        FORCE, "walk Aldith 52.5,47.5", "search 62,50", "door 52,55 pick roll=1", "door 47,45 spike",
        "trap drain spring", "march Brokk,Aldith", "formup", "loot 3 by=Nib", "roll 2d6 secret=yes",
        "meet '2 goblins'", "stairs", "stock 10", "initiative", "damage 'Skeleton 1' 20", "end",
        "dungeon off",
    )  # fmt: skip
    states = []
    for step in evening:
        states.append(session.state)
        steps(session, step)
    again = reopened(session)
    assert reports.play(again).data == reports.play(session).data
    assert "enters room 1" not in " ".join(entry.text for entry in session.log)
    for state in states[:0:-1]:
        again.undo()
        assert again.state == state


def test_a_happening_may_have_a_comma_and_a_misspelt_monster_is_still_named():
    reading = read_table("1 Far below, a bell tolls once\n2 an ogr and a trol\n3 2d4 orcs")
    assert {problem.line for problem in Names(["Orc"]).problems(reading)} == {2}
