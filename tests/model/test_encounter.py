from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Encounter, Place, replace_here
from mapapp.model.records import replace
from mapapp.model.scene import Scene

ORC = Creature(1, "Orc", "monsters", (5, 5), Sheet(), hp=4, max_hp=4)
GAME = Encounter(Place(Scene(20, 20), (ORC,)))


def test_a_change_that_changes_nothing_gives_the_same_object():
    assert replace_in_fight(ORC, action=None) is ORC
    assert replace_here(GAME, mark=None) is GAME
    assert GAME.having(replace(ORC, hp=4)) is GAME


def test_the_last_of_two_changes_to_one_creature_counts():
    assert GAME.having(replace(ORC, hp=1), replace(ORC, hp=4))[1].hp == 4
    assert GAME.having(replace(ORC, hp=4), replace(ORC, hp=1))[1].hp == 1
