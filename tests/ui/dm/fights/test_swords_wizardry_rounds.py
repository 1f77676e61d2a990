"""Two rounds of each sequence by mouse and keys, with every die typed."""

import pytest

from mapapp.play.table.views import Attention, player_view
from tests.gestures import Key, asked, color_at, lines, log, palette, selected
from tests.play.rulesets.swords_wizardry.skirmish import BOW, MAGE, RULES, orc, rath


@pytest.fixture
def begin(start):
    def begin(sequence, *creatures):
        dm = start(RULES, "[map]\nwidth = 100\nheight = 55", *creatures)
        palette(dm, "every die")
        if sequence:
            palette(dm, f"combat sequence {sequence}")
        return dm

    return begin


def lit(dm):
    return next((pill.disc, pill.text) for pill, _ in dm.window.top.strip.pills() if pill.lit)


def end_round_two(dm):
    dm.key(Key.Key_Space)
    assert (dm.window.top.round.text(), dm.window.top.phase.text()) == ("Round 3", "Declarations")
    assert not [line for line in log(dm) if "the DM allows" in line]


def test_complete(begin):
    dm = begin(None, rath(off_hand="dagger"), orc(at=(82.5, 27.5)), orc("Archer", (82.5, 7.5), **BOW))
    dm.type(" 5\n2\n")
    assert lit(dm) == ("5", "Move or shoot: Rath")
    dm.drag("Rath", (77.5, 27.5))
    dm.type(" \n")
    assert "Whom does Archer's shot find" in asked(dm)
    dm.type("2\n15\n3\n")
    assert dm["Orc"].hp == 37
    dm.type(" ")
    assert lit(dm) == ("5", "Melee and spells: Rath") and lines(dm) == [("Two weapons", "+1")]
    dm.type("9\n4\n ")
    assert (dm["Orc"].hp, selected(dm)) == (33, ["Orc"])
    dm.type("9\n6\n ")
    assert dm["Rath"].hp == 34

    dm.type(" 1\n6\n ")
    assert lit(dm) == ("1", "Move or shoot: Rath")
    dm.drag("Rath", (52.5, 27.5))
    assert "free attack" in asked(dm)
    dm.type("\n9\n2\n")
    assert (dm["Rath"].hp, dm["Rath"].at) == (32, (52.5, 27.5))
    end_round_two(dm)


def test_core(begin):
    dm = begin("core", rath(), orc(at=(82.5, 27.5)))
    dm.type(" 5\n2\n")
    dm.click(dm.window.panel.declarations["hold"])
    dm.type(" ")
    dm.drag("Orc", (57.5, 27.5))
    dm.type("9\n3\n ")
    assert lit(dm)[1].startswith("Held initiative: Rath")
    dm.type("10\n5\n ")
    assert (dm["Rath"].hp, dm["Orc"].hp) == (37, 35)

    dm.type(" 2\n5\n")
    assert selected(dm) == ["Orc"]
    dm.type("8\n 10\n1\n")
    assert (dm["Rath"].hp, dm["Orc"].hp) == (37, 34)
    end_round_two(dm)


def test_holmes(begin):
    dm = begin("holmes", rath(dex=11), rath("Maud", (22.5, 27.5), dex=9, **MAGE), orc())
    dm.click("Maud")
    palette(dm, "declare spell magic missile")
    dm.type(" ")
    assert "Dexterity for Orc" in asked(dm)
    dm.type("14\n")
    for round_ in (1, 2):
        assert lit(dm) == ("9", "Spells: Maud · magic missile")
        dm.type("x")
        dm.click("Orc")
        dm.type("2\n ")
        assert lit(dm) == ("14", "Melee: Orc")
        dm.type("9\n1\n 10\n4\n")
        assert dm.window.top.next.text() == "End the round"
        assert (dm["Rath"].hp, dm["Orc"].hp) == (40 - round_, 40 - (3 + 4) * round_)
        if round_ == 1:
            dm.type(" ")
            dm.key(Key.Key_Escape)
            dm.click("Maud")
            palette(dm, "declare spell magic missile")
            dm.type(" ")
    end_round_two(dm)


def test_running_segments(begin):
    dm = begin("segments", rath(dex=11), orc())
    session = dm.window.workspace.session
    dm.type(" 2\n4\n")
    for round_ in (1, 2):
        for segment, name in [(2, "Rath"), (4, "Orc"), (7, "Rath")]:
            assert (lit(dm), selected(dm)) == ((str(segment), name), [name])
            shown = player_view(session.referee, session.encounter).spotlight
            assert shown.title == f"Round {round_} · segment {segment}"
            dm.type("15\n2\n" + " " * (segment != 7))
        dm.type("  " * (round_ == 1))
    assert (dm["Rath"].hp, dm["Orc"].hp) == (36, 32)
    end_round_two(dm)


def test_the_top_bar_names_the_sequence_under_way_until_its_round_ends(begin):
    dm = begin(None, rath(dex=11), orc(dex=9))
    dm.type(" 5\n2\n")
    palette(dm, "combat sequence holmes")
    assert dm.window.top.phase.text() == "Complete sequence"
    dm.type("     ")
    assert dm.window.top.phase.text() == "Holmes sequence"


def test_the_hold_button_comes_and_goes_with_the_core_sequence(begin):
    dm = begin("holmes", rath(), orc())
    for sequence in ("core", "segments"):
        palette(dm, f"combat sequence {sequence}")
        assert ("hold" in dm.window.panel.declarations) == (sequence == "core")


def offered(dm):
    return [key for key, button in dm.window.panel.declarations.items() if button.isVisible()]


def test_the_quick_declarations_suit_the_selection(begin):
    dm = begin(None, rath(), rath("Mira", (42.5, 27.5), **MAGE), rath("Odo", (32.5, 27.5), class_="cleric"))
    dm.click("Rath")
    assert offered(dm) == ["flee", "move", "wait"]
    dm.click("Mira")
    assert offered(dm) == ["flee", "wand", "cast", "scroll"]
    dm.click("Odo")
    assert "turn" in offered(dm)


def test_a_spears_ring_shows_its_long_reach_only_from_the_second_rank(begin):
    dm = begin(None, rath(weapons=["spear"]), rath("Odo", (47.5, 27.5)), orc(at=(92.5, 27.5)))
    dm.type(" 6\n1\n")

    def ring():
        session, looking = dm.window.workspace.session, Attention(dm["Rath"].id)
        return player_view(session.referee, session.encounter, attention=looking).reach.melee_ft

    assert ring() == 2.5 + 10
    dm.drag("Odo", (57.5, 27.5))
    assert ring() == 2.5 + 15


def test_space_calls_the_pinned_to_try_to_break_loose(begin):
    dm = begin("core", rath(), orc())
    dm.type(" 1\n6\n")
    palette(dm, "grapple")
    dm.type("19\n6\n1\n ")
    assert "pinned" in dm["Rath"].conditions and selected(dm) == ["Rath"]
    dm.click(dm.window.panel.deed)
    dm.type("1\n6\n")
    assert not dm["Rath"].conditions


def test_a_caster_is_not_lost_in_its_group_and_shows_the_table_no_weapon_s_range(begin):
    spell = {"class_": "magic-user", "action": "cast", "spell": "magic missile", "weapons": ["dagger"]}
    foes = (orc(f"Mage {n}", (92.5, 7.5 + 10 * n), **spell) for n in (1, 2))
    dm = begin(None, rath(**spell), *foes, orc(at=(92.5, 47.5)))
    dm.type(" 6\n1\n")
    assert selected(dm) == ["Rath"]
    reach = player_view(dm.window.workspace.session.referee, dm.window.workspace.encounter).reach
    assert (reach.melee_ft, reach.ranges) == (0, ())
    dm.type("   ")
    assert lit(dm)[1] == "Melee and spells: Mage 1 and Mage 2"
    assert dm.window.panel.deed.text() == "Mage 1: Aim magic missile  (X)"


def test_a_caster_among_those_who_strike_is_aimed_from_the_groups_card(begin):
    dm = begin(None, rath(), orc(), orc("Vesk", (92.5, 7.5), spell="magic missile", **MAGE))
    dm.type(" 1\n6\n")
    assert not dm.window.panel.deed.isVisible()
    dm.type("  ")
    assert dm.window.panel.group.isVisible()
    dm.click(dm.window.panel.deed)
    dm.click("Rath")
    dm.type("3\n")
    assert dm["Rath"].hp == 40 - (3 + 1)


def test_out_of_doors_the_dots_go_the_whole_40_yards(start, qtbot):
    dm = start(RULES, "[map]\nwidth = 200\nheight = 30\noutdoors = true", rath(at=(12.5, 12.5)))
    dm.type(" ")
    reach = dm.window.map.reach
    qtbot.waitUntil(lambda: bool(reach.near))
    assert max(x for x, _ in reach.near) == 12.5 + 120


def test_a_turn_that_is_used_up_still_names_only_those_who_had_a_part_in_it(begin):
    dm = begin("holmes", rath(dex=11), orc(dex=9), orc("Idler", (92.5, 7.5), dex=11))
    dm.type(" 2\n")
    assert dm["Rath"].this_round.strikes and lit(dm) == ("11", "Melee: Rath")


@pytest.mark.parametrize(("declared", "ring"), [({}, True), ({"spell": "magic missile"}, False)])
def test_the_map_shows_no_weapons_reach_round_a_caster(begin, declared, ring):
    dm = begin(None, rath(**MAGE, **declared), orc(at=(92.5, 27.5)))
    bare = color_at(dm, (46, 21))
    dm.click("Rath")
    assert (color_at(dm, (46, 21)) != bare) == ring
