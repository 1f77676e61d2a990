"""`monster = "..."` in encounter text."""

import pytest

from mapapp.model.errors import InputError
from tests.fights import fight, table


def made(*creatures, game="adnd2e"):
    parts = (table("creature", at=[10 + 20 * n, 10], **keys) for n, keys in enumerate(creatures))
    return fight(f'ruleset = "{game}"', *parts).encounter.creatures


@pytest.mark.parametrize(
    "typed", ["young white dragon", "Young-White DRAGON", "Dragon, young white", "young white dragons"]
)
def test_any_spelling_gives_the_whole_monster(typed):
    (dragon,) = made({"monster": typed})
    assert (dragon.name, dragon.side, dragon.sheet.hd, dragon.sheet.fly) == (
        "Young white dragon",
        "monsters",
        "9",
        40,
    )
    assert [one.name for one in dragon.kit.powers] == ["cold breath"]


@pytest.mark.parametrize(
    ("game", "figures"),
    [("adnd2e-tactics", ("12+1", 3, 13)), ("odnd", ("8", 4, 8)), ("swords-wizardry", ("8+2", 4, 8))],
)
def test_each_game_has_its_own_figures(game, figures):
    sheet = made({"monster": "hill giant"}, game=game)[0].sheet
    assert (sheet.hd, sheet.ac, sheet.morale) == figures


def test_a_key_beside_it_overrules():
    (wyvern,) = made({"Monster": "wyvern", "Attack": "bite 1d4", "HD": "2", "side": "party", "stats": "AC 9"})
    sheet = wyvern.sheet
    assert (sheet.attacks, sheet.on_hit, sheet.ac, wyvern.hp, wyvern.side) == (
        ("bite 1d4",),
        (),
        9,
        9,
        "party",
    )


def test_those_with_no_name_are_numbered_round_those_with_one():
    orc, ogre = {"monster": "orc"}, {"monster": "ogre"}
    names = [one.name for one in made(orc, orc, orc | {"name": "orc 2"}, ogre, ogre)]
    assert names == ["Orc 1", "Orc 3", "orc 2", "Ogre", "Ogre 2"]


@pytest.mark.parametrize(
    ("typed", "told"), [("gobln", 'did you mean "Goblin"'), (3, "monster"), ("", "monster")]
)
def test_a_mistake_has_its_line_and_the_nearest_name(typed, told):
    with pytest.raises(InputError, match=f"line 4, creature 1: .*{told}"):
        made({"monster": typed})
