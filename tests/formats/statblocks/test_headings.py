"""The name and number that stand before a stat block."""

import pytest

from mapapp.formats.statblocks.headings import read_heading


@pytest.mark.parametrize(
    ("lead", "name", "count"),
    [
        ("Area 7b: Doppelganger (disguised as a merchant): ", "Doppelganger", ""),
        ("Room 14 - Guard Barracks. Hobgoblins (3): ", "Hobgoblins", "3"),
        ("Room 3: Guard post: Orc: ", "Orc", ""),
        ("Rooms 3-4 Orcs (6): ", "Orcs", "6"),
        ("Level 2, Room Four: 6 orcs: ", "Orcs", "6"),
        ("Cave K. Ogre: ", "Ogre", ""),
        ("7b: Ogre: ", "Ogre", ""),
        ("AB12 - Ogre: ", "Ogre", ""),
        ("12. Orcs (6): ", "Orcs", "6"),
        ("Ogre\nArea 7b\n", "Ogre", ""),
        ("Area 7b\nOgre\n", "Ogre", ""),
        ("Area 7b: ", "", ""),
        ("Cave bear: ", "Cave bear", ""),
        ("Level 5 fighter: ", "Level 5 fighter", ""),
        ("2-8 orcs: ", "Orcs", "2-8"),
    ],
)
def test_a_rooms_key_is_never_the_name(lead, name, count):
    heading = read_heading(lead)
    assert (heading.name, heading.count) == (name, count)
