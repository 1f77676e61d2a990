"""How few gestures the common acts take, under every ruleset. A click, a drag or a key is one."""

import pytest

from mapapp.formats.io import folders
from tests.fights import foe, hero
from tests.gestures import CTRL, Key, asked, log, palette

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
