"""The text's three rounds against the orcs and trolls, and Tables 55 and 56."""

import pytest

from tests.fights import fight, foe, hero, table
from tests.geometry.boards import box, cell
from tests.play.bouts import FIELD, SWORD, now, order, pair, play, rest_of_round, warnings, who

TROLL = {"size": "L", "hd": "6+6", "attacks": ["claw 1d4+4", "claw 1d4+4", "bite 1d8+4"], "facing": 270}
TROLLS, ORCS = ["Troll 1", "Troll 2", "Troll 3"], ["Orc 1", "Orc 2"]


@pytest.fixture
def corridor():
    """Each troll has one of the party in reach."""
    fighter = {"class_": "fighter", "level": 5, "hp": 40, "facing": 90}
    return fight(
        FIELD,
        hero("Rath", cell(1, 0), weapons=["war hammer +4"], **fighter),
        hero("Rupert", cell(1, 4), weapons=["two-handed bastard sword +1", "long bow"], **fighter),
        hero("Delsenora", cell(1, 8), class_="mage", level=6, hp=20, facing=90),
        *(foe(name, [15, 5 + 20 * n], **TROLL) for n, name in enumerate(TROLLS)),
        *(foe(name, cell(8, n), hd="1", **SWORD) for n, name in enumerate(ORCS)),
    )


def test_the_first_round_goes_to_the_party_on_7_against_10(corridor):
    play(corridor, "declare Rath charge", "declare Delsenora cast acid arrow")
    play(corridor, "initiative party=7 monsters=10")
    assert order(corridor) == [(7, ["Delsenora", "Rath", "Rupert"]), (10, ORCS + TROLLS)]


def test_the_second_round_under_group_initiative(corridor):
    play(corridor, "option initiative group", "declare Rath item", "declare Delsenora cast haste")
    play(corridor, "initiative party=6 monsters=5")
    assert order(corridor) == [(9, ["Delsenora", "Rath"]), (10, ORCS), (11, TROLLS), (13, ["Rupert"])]
    play(corridor, "damage 'Orc 1,Orc 2' 20")
    assert rest_of_round(corridor) == [["Delsenora", "Rath"], TROLLS, ["Rupert"]]


def test_the_third_round_under_individual_initiative(corridor):
    play(corridor, "option initiative individual", "remove 'Orc 1,Orc 2'", "condition party hasted")
    play(corridor, "declare Delsenora cast burning hands")
    play(corridor, "initiative Rath=2 'Troll 1'=1 Rupert=2 'Troll 2'=5 Delsenora=9 'Troll 3'=1")
    assert order(corridor) == [
        (0, ["Rath"]),
        (7, ["Rupert", "Troll 1", "Troll 3"]),
        (10, ["Delsenora"]),
        (11, ["Troll 2"]),
        (0, ["Rath"]),
        (7, ["Rupert"]),
    ]
    play(corridor, "attack Rath 'Troll 1' roll=1", "next", "attack Rupert 'Troll 2' roll=20 damage=2")
    play(corridor, "attack 'Troll 1' Rath roll=1", "attack 'Troll 3' Delsenora roll=20 damage=1")
    assert "loses the burning hands spell" in warnings(corridor)
    assert rest_of_round(corridor)[-3:] == [["Troll 2"], ["Rath"], ["Rupert"]]


def moment(session, die=5):
    """When Rath first acts."""
    play(session, f"initiative party={die} monsters=10")
    return next(at for at, names in order(session) if "Rath" in names)


@pytest.mark.parametrize(
    ("condition", "modifier"),
    [
        ("hasted", -2),
        ("slowed", 2),
        ("wading", 2),
        ("deep-water", 4),
        ("foreign-environment", 6),
        ("hindered", 3),
        ("held", 3),
    ],
)
def test_table_55(condition, modifier):
    assert moment(pair({"conditions": [condition]})) == 5 + modifier


@pytest.mark.parametrize(
    ("own", "foes", "modifier"),
    [("wait", "attack", 1), ("set", "charge", -2), ("set", "attack", 0), ("attack", "charge", 0)],
)
def test_waiting_and_setting(own, foes, modifier):
    assert moment(pair({"action": own}, {"action": foes})) == 5 + modifier


@pytest.mark.parametrize(("friend", "modifier"), [(cell(29, 5), -1), (cell(10, 5), 0)])
def test_a_side_has_high_ground_only_if_all_of_it_has(friend, modifier):
    dais = table("terrain", polygon=box(140, 0, 155, 50), elevation=5)
    assert moment(pair(SWORD, SWORD, dais, hero("Friend", friend))) == 5 + modifier


def test_one_hasted_member_speeds_himself_and_not_his_side():
    parts = {"conditions": ["hasted"], "weapons": ["long sword"]}, SWORD, hero("Friend", cell(0, 0))
    assert moment(pair(*parts)) == 5
    assert moment(pair(*parts, initiative="group")) == 5 + 5 - 2


@pytest.mark.parametrize(
    ("weapon", "speed"),
    [
        ("long sword", 5),
        ("long sword +3", 2),
        ("dagger +4", 0),
        ("long sword -1", 5),
        ("two-handed sword", 10),
    ],
)
def test_magic_takes_from_weapon_speed_down_to_0(weapon, speed):
    assert moment(pair({"weapons": [weapon]}, initiative="group")) == 5 + speed


def test_weapon_speed_is_an_option_and_never_standard():
    assert moment(pair(initiative="group", weapon_speed="off")) == moment(pair()) == 5


@pytest.mark.parametrize(("size", "modifier"), list(zip("TSMLHG", [0, 3, 3, 6, 9, 12], strict=True)))
def test_size_counts_only_with_natural_weapons(size, modifier):
    assert moment(pair({"size": size, "attacks": ["bite 1d6"]}, gap=9, initiative="group")) == 5 + modifier
    assert moment(pair({"size": size, **SWORD}, gap=9, initiative="group")) == 5 + 5


@pytest.mark.parametrize(
    ("action", "modifier"),
    [
        ("breath", 1),
        ("innate", 3),
        ("item", 3),
        ("potion", 4),
        ("ring", 3),
        ("rod", 1),
        ("stave", 2),
        ("wand", 3),
        ("scroll fireball", 3),
        ("cast magic missile", 1),
    ],
)
def test_table_56(action, modifier):
    assert moment(play(pair(initiative="group"), f"declare Rath {action}")) == 5 + modifier


def test_a_spell_of_one_round_comes_after_everything_else():
    session = pair({}, {"class_": "fighter", "level": 13, **SWORD})
    play(session, "declare Rath cast bless", "initiative party=1 monsters=9")
    assert rest_of_round(session) == [["Orc"], ["Orc"], ["Rath"]]


def test_a_lost_spell_of_one_round_is_not_called_for():
    session = play(pair(), "declare Rath cast bless", "initiative party=1 monsters=9")
    assert now(session) == ["Orc"]
    play(session, "attack Orc Rath roll=20 damage=1")
    assert who(session, "Rath").this_round.spell_spent == "lost"
    assert rest_of_round(session) == [["Orc"]]
