"""What the window says and offers, so that a DM who is new to it is never left guessing."""

from PySide6.QtWidgets import QApplication

from mapapp.ui.dm.widgets.two_tone import TwoTone
from tests.fights import foe, hero, wall
from tests.gestures import CTRL, SHIFT, Button, Key, log, palette, selected, wheel

RATH = hero("Rath", [12.5, 12.5], class_="fighter", level=3, hp=9, max_hp=20, weapons=["long sword"])
MAGE = hero("Mage", [7.5, 12.5], class_="mage", level=5)
BIG = "[map]\nwidth = 400\nheight = 300"


def goblins(count, **keys):
    places = ([42.5 + n % 4 * 5, 7.5 + n // 4 * 5] for n in range(count))
    return [foe(f"Goblin {n}", at, hd="1-1", hp=1, **keys) for n, at in enumerate(places, 1)]


def offers(dm):
    return [offer.text() for offer in dm.window.panel.offers.buttons.values() if offer.isVisible()]


def told(dm):
    return dm.window.banner.message.text().split("\n") if dm.window.banner.isVisible() else []


def test_an_empty_map_offers_the_first_steps(start):
    dm = start("[map]\nwidth = 50\nheight = 50")
    assert offers(dm) == ["Draw the map  (D)", "Place creatures  (A)", "Paste a stat block…"]
    assert dm.window.top.round.text() == "Exploring"
    dm.click(dm.window.panel.offers.buttons["tool-A"])
    assert dm.window.library.panel.isVisible()


def test_a_group_is_listed_with_its_hit_points(start):
    dm = start(RATH, hero("Pim", [12.5, 17.5], hp=4, conditions=["prone"]))
    dm.key(Key.Key_A, CTRL)
    rows = dm.window.panel.members
    assert [(rows.item(n).text(), rows.item(n).data(TwoTone.ASIDE)) for n in range(rows.count())] == [
        ("Rath", "9 / 20 hp"),
        ("Pim", "prone · 4 / 4 hp"),
    ]


def test_on_their_turn_one_click_proposes_the_monsters_moves(start):
    dm = start(RATH, *goblins(2, weapons=["short sword"]))
    dm.key(Key.Key_Space, SHIFT)
    dm.type("9\n1\n")
    dm.click(dm.window.panel.offers.buttons["propose"])
    dm.key(Key.Key_Return)
    assert sum(" Rath " in line and "Goblin" in line and "rolled" in line for line in log(dm)) == 2


def test_the_groups_card_says_who_would_throw_a_spear(start):
    dm = start(RATH, *goblins(3, weapons=["spear", "mace"]))
    dm.click("Goblin 1")
    dm.key(Key.Key_A, CTRL)
    assert dm.window.panel.group.notes.text() == "Goblin ×3 would throw the spear."


def test_a_casters_button_asks_which_spell_and_passing_its_turn_is_remarked_on(start):
    dm = start(MAGE, *goblins(1))
    dm.click("Mage")
    dm.click(dm.window.panel.declarations["cast"])
    dm.type("fireball\n")
    dm.activate()
    assert dm["Mage"].this_fight.spell == "fireball"
    dm.key(Key.Key_Space, SHIFT)
    dm.type("1\n9\n")
    dm.key(Key.Key_Space)
    assert told(dm) == ["Mage has not cast fireball."]


def test_a_slaughter_is_told_in_a_line_and_then_space_ends_the_fight(start):
    dm = start(MAGE, *goblins(8, xp=15))
    dm.key(Key.Key_Space, SHIFT)
    dm.type("1\n9\n")
    palette(dm, "cast fireball")
    dm.click((50, 10))
    assert told(dm)[0].startswith("Mage casts fireball")
    assert told(dm)[1] == "Dead: Goblin ×8."
    assert offers(dm) == ["End the fight"]
    dm.key(Key.Key_Space)
    assert dm.window.top.next.text() == "End the fight"
    dm.key(Key.Key_Space)
    assert log(dm)[-1].startswith("The fight is over. Experience: 120")
    dm.key(Key.Key_Z, CTRL)
    assert told(dm) == ["Undone: end of the fight."]


def test_a_horde_shares_one_pill_which_selects_it(start):
    dm = start(RATH, MAGE, *goblins(16))
    strip = dm.window.top.strip
    assert [(pill.disc, pill.text) for pill, _ in strip.pills()] == [
        ("Ra", "Rath"),
        ("Ma", "Mage"),
        ("×16", "Goblin"),
    ]
    strip.setFocus()
    dm.key(Key.Key_End)
    dm.key(Key.Key_Return)
    assert len(selected(dm)) == 16


def test_a_tokens_menu_has_only_what_bears_on_it(start):
    dm = start(RATH)
    dm.click("Rath", Button.RightButton)
    menu = QApplication.activePopupWidget()
    entries = [action.text() for action in menu.actions()]
    menu.close()
    assert "Duplicate" in entries
    assert not any("roster" in entry or "stat block" in entry for entry in entries)


def test_the_palette_says_why_nothing_can_be_chosen_and_does_not_undo_what_is_asked_for_again(start):
    dm = start(RATH)
    dm.key(Key.Key_K, CTRL)
    dm.type("light a torch")
    rows = QApplication.activePopupWidget().list
    assert "need a selected creature" in rows.item(rows.count() - 1).text()
    dm.key(Key.Key_Escape)
    dm.activate()
    dm.click("Rath")
    palette(dm, "light a torch")
    palette(dm, "light")
    assert dm.window.workspace.session.redo_label is None


def test_f_leaves_out_the_monsters_of_other_rooms(start):
    dm = start(BIG, RATH, *goblins(1), wall([60, 0], [60, 200]), foe("Rat", [122.5, 62.5], hd="1"))
    dm.key(Key.Key_F)
    assert dm.window.map.camera.centre == (27.5, 10)


def test_f_goes_between_the_whole_map_and_the_fight(start):
    dm = start(BIG, RATH, *goblins(1))
    whole = dm.window.map.camera
    dm.key(Key.Key_F)
    assert dm.window.map.camera.centre == (27.5, 10)
    assert dm.window.map.camera.scale > 3 * whole.scale
    dm.key(Key.Key_F)
    assert dm.window.map.camera == whole


def test_the_preview_gets_out_of_the_way_of_a_token(start):
    dm = start("[map]\nwidth = 150\nheight = 100", RATH)
    dm.key(Key.Key_T, SHIFT)
    preview, view = dm.window.preview, dm.window.map
    dm.drag("Rath", (132.5, 87.5), CTRL)
    assert not preview.geometry().contains(view.camera.to_screen((132.5, 87.5)).toPoint())
    assert preview.y() < view.height() / 2


def test_the_wounded_party_goes_to_a_scene_with_no_stairs_and_each_scene_keeps_its_view(start):
    dm = start(RATH)
    wheel(dm, "Rath", (0, 240))
    before = dm.window.map.camera
    palette(dm, "blank scene")
    assert offers(dm)[0] == "Bring the party here"
    dm.click(dm.window.panel.offers.buttons["bring-party"])
    dm.click((72.5, 52.5))
    assert (dm["Rath"].at, dm["Rath"].hp) == ((72.5, 52.5), 9)
    palette(dm, "take the party scene 1")
    assert dm.window.map.camera == before
    dm.click((12.5, 12.5))
    assert (dm.window.workspace.encounter.name, dm["Rath"].at) == ("Scene 1", (12.5, 12.5))


def test_when_every_foe_is_running_the_dm_is_offered_the_end_and_space_plays_on(start):
    dm = start(RATH, *goblins(2, action="flee"))
    assert offers(dm) == []
    dm.key(Key.Key_Space, SHIFT)
    dm.type("1\n9\n")
    assert (offers(dm), dm.window.top.next.text()) == (["End the fight"], "Next to act")


def test_select_all_takes_those_who_are_up_and_then_the_whole_side(start):
    archers = [hero(f"Archer {n}", [7.5, 12.5 + 5 * n], weapons=["long bow"]) for n in (1, 2)]
    dm = start('ruleset = "odnd"', RATH, *archers, *goblins(1))
    dm.key(Key.Key_Space, SHIFT)
    dm.type("6\n1\n  ")
    assert selected(dm) == ["Archer 1"]
    dm.key(Key.Key_A, CTRL)
    assert selected(dm) == ["Archer 1", "Archer 2"]
    dm.key(Key.Key_A, CTRL)
    assert selected(dm) == ["Rath", "Archer 1", "Archer 2"]


def test_the_roll_button_is_lit_only_while_the_attack_is_due(start):
    dm = start(RATH, foe("Ogre", [17.5, 12.5], hd="4+1", hp=40))
    dm.key(Key.Key_Space, SHIFT)
    dm.type("1\n9\n")
    roll = dm.window.panel.card.dice.roll
    assert roll.property("role") == "primary"
    dm.type("2\n")
    assert roll.property("role") == "doubtful"


def test_a_long_order_names_as_many_of_the_coming_turns_as_fit(start):
    party = [hero(f"Hero {n}", [7.5, 2.5 + 5 * n], weapons=["long bow"]) for n in range(12)]
    dm = start('ruleset = "adnd2e-segments"', *party, *goblins(1))
    dm.key(Key.Key_Space)
    strip = dm.window.top.strip
    named = [box.width() > box.height() for _, box in strip.pills()]
    assert named == sorted(named, reverse=True) and not named[-1]
    assert strip.width() - strip.pills()[-1][1].right() < 120


def test_a_proposal_is_dropped_or_carried_out_with_the_mouse(start):
    dm = start(RATH, *goblins(1))
    dm.key(Key.Key_Space, SHIFT)
    dm.type("9\n1\n")
    buttons, stood = dm.window.panel.offers.buttons, dm["Goblin 1"].at
    dm.click(buttons["propose"])
    assert offers(dm) == ["Carry it out  (Enter)", "Drop it  (Esc)"]
    dm.click(buttons["reject"])
    assert dm.window.workspace.shown.named("Goblin 1").at == stood
    dm.click(buttons["propose"])
    dm.click(buttons["accept"])
    assert dm["Goblin 1"].this_round.strikes and offers(dm) == []


def test_the_party_is_exploring_until_a_foe_comes_into_view(start):
    door = wall([30, 10], [30, 15], kind="door")
    walls = wall([30, 0], [30, 10]), wall([30, 15], [30, 50])
    dm = start("[map]\nwidth = 80\nheight = 50", door, *walls, RATH, *goblins(5))
    assert dm.window.top.round.text() == "Exploring"
    dm.click((30, 12.5))
    assert dm.window.top.round.text() == "Round 1"
