"""What the window says of a zone, and which spells it offers."""

import pytest

from mapapp.ui.dm.actions.magic.spell_picker import all_spells
from mapapp.ui.dm.map.zone_words import described
from tests.dice import steps
from tests.fights import fight, hero

MIRA = hero("Mira", [12.5, 12.5], class_="mage", level=8)


def test_a_zone_gives_its_figures_at_its_makers_level():
    session = steps(fight(MIRA), "cast Mira 'wall of fire' 40,10 to=40,40")
    lines = described(session.ruleset, session.encounter, session.encounter.here.zones[0])
    assert "On entering:\n2d6+8 fire damage\nundead only: 4d6+16 fire damage" in lines


@pytest.mark.parametrize("game", ["odnd", "swords-wizardry"])
def test_one_magic_missile_is_offered(start, game):
    offered = all_spells(start(f'ruleset = "{game}"', MIRA).window.workspace)
    assert [name for name in offered if name.startswith("magic missile")] == ["magic missile"]
