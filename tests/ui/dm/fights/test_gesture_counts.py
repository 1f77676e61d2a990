"""How few gestures the common acts take, under every ruleset. A click, a drag or a key is one."""

import pytest

from mapapp.formats.io import folders
from tests.fights import foe, hero, wall
from tests.gestures import CTRL, SHIFT, Key, asked, log, palette

SEQUENCES = [("arena", "order of combat", name) for name in ("phases", "paired")]
SEQUENCES += [("ossuary", "combat sequence", name) for name in ("complete", "core", "holmes", "segments")]
SEQUENCES += [(demo, None, None) for demo in ("barrow", "tollgate", "eyrie")]
RULESETS = ["adnd2e", "odnd", "swords-wizardry", "adnd2e-tactics", "adnd2e-segments"]


def test_from_launch_to_the_first_attack_is_three(launch):
    dm = launch()
    dm.click(dm.window.start_page.demos[folders.DEMO])
    dm.drag("Hedda", (57.5, 32.5))
    dm.key(Key.Key_Return)
    assert dm["Hedda"].this_round.strikes and asked(dm) is None


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_attack_is_two(start, ruleset):
    dm = start(
        f'ruleset = "{ruleset}"',
        hero("Rath", [12.5, 12.5], class_="fighter", weapons=["spear"]),
        foe("Orc", [17.5, 12.5], hd="1", hp=50),
    )
    dm.click("Rath")
    dm.key(Key.Key_Return)
    assert dm["Rath"].this_round.strikes


@pytest.mark.parametrize(("demo", "option", "sequence"), SEQUENCES)
def test_from_the_last_turn_of_a_round_to_the_first_of_the_next_is_two(start, demo, option, sequence):
    dm = start(folders.DEMO.with_stem(demo).read_text(encoding="utf-8"))
    workspace = dm.window.workspace
    if option:
        palette(dm, f"{option} {sequence}")
        assert workspace.session.ruleset.settings(workspace.encounter.options)["initiative"] == sequence
    dm.key(Key.Key_Space)
    for ending in (1, 2):
        while dm.window.top.next.text() != "End the round":
            dm.key(Key.Key_Space)
        assert workspace.encounter.round == ending
        dm.key(Key.Key_Space)
        dm.key(Key.Key_Space)
        assert (workspace.encounter.round, asked(dm)) == (ending + 1, None)
        assert workspace.selection and set(workspace.selection) <= set(workspace.acting)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_twelve_orcs_attack_in_three(start, ruleset):
    """They shoot, since some rulesets limit how many can crowd round one foe."""
    dm = start(
        f'ruleset = "{ruleset}"',
        hero("Giant", [30, 35], size="L", hd="9", hp=900),
        *(foe(f"Orc {n}", [72.5, 2.5 + 5 * n], hd="1", weapons=["short bow"]) for n in range(1, 13)),
    )
    dm.click("Orc 1")
    dm.key(Key.Key_A, CTRL)
    dm.key(Key.Key_Return)
    assert [one.name for one in dm.window.workspace.encounter.creatures if one.this_round.strikes] == [
        f"Orc {n}" for n in range(1, 13)
    ], log(dm)


# The evening's acts. The app rolls, and whoever is up has been selected by the turn.
RATH = hero(
    "Rath", [12.5, 12.5], class_="fighter", level=6, str="17", hp=200, max_hp=300, items=["potion of healing"]
)


def up(dm, name):
    """Rolls initiative, and goes on until this creature is up."""
    workspace = dm.window.workspace
    dm.key(Key.Key_Space, SHIFT)
    while asked(dm):
        dm.key(Key.Key_Return)
    for _ in range(12):
        if dm[name].id in workspace.selection:
            return
        dm.key(Key.Key_Space)
    pytest.fail(f"{name} never came up: {log(dm)}")


def test_the_monsters_whole_turn_is_two(start):
    dm = start(RATH, *(foe(f"Orc {n}", [42.5, 2.5 + 5 * n], monster="orc") for n in (1, 2, 3)))
    up(dm, "Orc 1")
    dm.key(Key.Key_Slash)
    dm.key(Key.Key_Return)
    assert all(dm[f"Orc {n}"].this_round.path and dm[f"Orc {n}"].this_round.strikes for n in (1, 2, 3))


def test_a_potion_is_two(start):
    dm = start(RATH)
    dm.click("Rath")
    dm.click(dm.window.panel.kit.button("potion of healing"))
    assert 200 + 4 <= dm["Rath"].hp <= 200 + 10 and asked(dm) is None  # 2d4+2


def test_a_breath_is_two(start):
    dm = start(RATH, foe("Dragon", [40, 15], monster="young white dragon"))
    up(dm, "Dragon")
    breath = dm["Dragon"].kit.powers[0].name
    dm.click(dm.window.panel.kit.button(breath))
    dm.click("Rath")
    assert dm["Rath"].hp < 200 and asked(dm) is None
    assert f"has used {breath}" in dm.window.panel.state.text()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_spell_declared_and_cast_is_four(start, ruleset):
    mage = hero("Vey", [12.5, 12.5], class_="mage", level=5, spells=["magic missile"])
    dm = start(f'ruleset = "{ruleset}"', mage, foe("Ogre", [42.5, 12.5], hd="4", ac=10, hp=50))
    dm.click("Vey")
    dm.click(dm.window.panel.kit.button("magic missile"))
    up(dm, "Vey")
    dm.key(Key.Key_X)
    dm.click("Ogre")
    assert (dm["Vey"].this_round.deed, asked(dm)) == ("cast magic missile", None), log(dm)


def test_a_door_forced_is_one(start):
    dm = start(RATH, wall([15, 10], [15, 15], kind="door", stuck=True))
    dm.key(Key.Key_K, SHIFT)
    assert "force" in " ".join(log(dm)) and asked(dm) is None, log(dm)


def test_a_wandering_group_placed_is_one_and_its_note_does_not_cover_it(start):
    passage = wall([0, 0], [100, 0], [100, 10], [10, 10], [10, 100], [0, 100], [0, 0])
    wanderers = '[wandering]\ntable = "1-6 3 orcs"'
    dm = start("[map]\nwidth = 100\nheight = 100", wanderers, passage, hero("Rath", [2.5, 32.5]))
    window = dm.window
    window.menus.actions["wandering-roll"].trigger()
    dm.click(window.wandering.place)
    orcs = window.map.token_pixels()[1:]
    assert len(orcs) == 3 and all(pixel.y() < 80 for pixel in orcs) and window.banner.isVisible()
    assert window.banner.y() > window.map.height() / 2
