"""Unarmoured is 9 [10], so the two Armor Classes add up to 19."""

import pytest

from mapapp.formats.groups.groups import make_groups
from mapapp.formats.groups.roster import read_creatures
from mapapp.formats.script.steps import run_step
from mapapp.model.errors import InputError
from tests.fights import fight, foe, hero
from tests.shell import answer, run

ASCENDING = 'ruleset = "swords-wizardry"\n[options]\narmor_class = "ascending"'
RATH = hero("Rath", [12.5, 12.5], class_="fighter", level=3, weapons=["long sword"])


def test_the_json_keeps_its_descending_keys_and_the_text_follows_the_option(tmp_path):
    path = tmp_path / "ford.toml"
    path.write_text("\n".join([ASCENDING, RATH, foe("Orc", [17.5, 12.5], aac=13)]))
    ruled = answer("explain", path, "Rath", "Orc")
    assert [ruled[key] for key in ("thac0", "ac", "aac", "needs")] == [18, 6, 13, 12]
    assert "base +1 against AC 13" in run("explain", path, "Rath", "Orc")[1]


def test_ac_descends_in_encounter_text_and_must_agree_with_aac():
    assert fight(ASCENDING, foe("Orc", [2.5, 2.5], ac=6, aac=13)).encounter.named("Orc").sheet.ac == 6
    with pytest.raises(InputError, match="aac: 14 means ac = 5, not 6"):
        fight(ASCENDING, foe("Orc", [2.5, 2.5], ac=6, aac=14))


def test_the_log_gives_the_dm_s_armor_class_ascending():
    session = fight(ASCENDING, RATH, foe("Guard", [17.5, 12.5], class_="fighter", ac=2))
    run_step(session, "attack Rath Guard roll=2")
    assert "the DM gives Guard AC 17, and the rules 10" in session.news[0].details


@pytest.mark.parametrize("printed", ["AC 6 [13]", "AC [13]", "AC 13", "AAC 13"])
@pytest.mark.parametrize("rules", [ASCENDING, 'ruleset = "swords-wizardry"', 'ruleset = "odnd"'])
def test_a_stat_block_may_print_either_or_both(printed, rules):
    ruleset = fight(rules).ruleset
    (orc,) = make_groups(read_creatures(f"Orc: HD 1; {printed}; Dmg 1d8", ruleset), ruleset, 1)
    assert orc.creatures[0].sheet.ac == 6
