"""The accounts of a fight."""

from mapapp.play.round.aftermath import Account, accounts
from tests.dice import steps
from tests.fights import fight, foe, hero
from tests.reopening import reopened


def skirmish():
    mage = hero("Ysolde", [2.5, 2.5], class_="mage", level=1, hp=9, weapons=["dagger"])
    game = fight(mage, hero("Idle", [2.5, 22.5], hp=5), foe("Orc", [7.5, 2.5], hp=4, weapons=["club"]))
    steps(game, "initiative", "attack Orc Ysolde roll=20 damage=6", "initiative", "heal Ysolde 2")
    return steps(game, "cast Ysolde 'magic missile' Orc roll=4", "remove Orc")


def test_spells_count_and_those_who_have_left_the_map_are_kept(tmp_path):
    game = steps(skirmish(), "end", "heal Ysolde 4")
    assert accounts(reopened(game, tmp_path).encounter) == [
        Account("Ysolde", "party", (9, 3, 5), 5, 6),
        Account("Idle", "party", (5, 5, 5), 0, 0),
        Account("Orc", "monsters", (4, 4, -1), 6, 5),
    ]


def test_the_next_fight_starts_a_new_ledger():
    assert accounts(steps(skirmish(), "end", "initiative").encounter) == []
