import pytest

from mapapp.model.errors import InputError
from tests.rules.duels import bonuses, ruled


@pytest.mark.parametrize(
    ("weapon", "feet", "strong", "weak"),
    [
        ("long sword", 5, (2, 4), (-2, -1)),
        ("spear", 5, (2, 4), (-2, -1)),
        ("spear", 20, (2, 4), (-2, -1)),
        ("dart", 20, (2, 4), (-2, -1)),
        ("long bow", 20, (0, 0), (-2, -1)),
        ("strength long bow", 20, (2, 4), (-2, -1)),
        ("light crossbow", 20, (0, 0), (0, 0)),
        ("sling", 20, (0, 0), (0, 0)),
    ],
)
def test_strength_on_each_kind_of_weapon(weapon, feet, strong, weak):
    assert bonuses(ruled({"str": "18/80", "weapons": [weapon]}, feet=feet)) == strong
    assert bonuses(ruled({"str": "5", "weapons": [weapon]}, feet=feet)) == weak


@pytest.mark.parametrize(
    ("scores", "bonus"),
    [
        (["1"], (-5, -4)),
        (["6", "7"], (-1, 0)),
        (["8", "15"], (0, 0)),
        (["16"], (0, 1)),
        (["17"], (1, 1)),
        (["18"], (1, 2)),
        (["18/01", "18/50"], (1, 3)),
        (["18/51", "18/75"], (2, 3)),
        (["18/76", "18/90"], (2, 4)),
        (["18/91", "18/99"], (2, 5)),
        (["18/00"], (3, 6)),
        (["19"], (3, 7)),
        (["25"], (7, 14)),
    ],
)
def test_the_edges_of_the_strength_table(scores, bonus):
    assert {bonuses(ruled({"str": score})) for score in scores} == {bonus}


@pytest.mark.parametrize(
    ("weapon", "feet", "aimed"),
    [
        ("sword", 5, 0),
        ("hand axe", 5, 0),
        ("hand axe", 20, 1),
        ("bow", 20, 1),
        ("crossbow", 20, 1),
        ("sling", 20, 1),
    ],
)
@pytest.mark.parametrize(("dex", "bonus"), [(17, 2), (4, -2)])
def test_dexterity_aims_missiles_only(weapon, feet, aimed, dex, bonus):
    assert bonuses(ruled({"dex": dex, "weapons": [weapon]}, feet=feet)) == (bonus * aimed, 0)


@pytest.mark.parametrize(
    ("weapon", "feet", "bonus"),
    [
        ("Longsword+1", 5, 1),
        ("sword, long -2", 5, -2),
        ("+3 dagger", 20, 3),
        ("long bow +1", 20, 1),
        ("heavy crossbow (+2)", 20, 2),
    ],
)
def test_magic_and_curses_count_to_hit_and_to_damage(weapon, feet, bonus):
    assert bonuses(ruled({"weapons": [weapon]}, feet=feet)) == (bonus, bonus)


@pytest.mark.parametrize(
    ("char_class", "penalty"), [("fighter", -2), ("cleric", -3), ("thief", -3), ("mage", -5)]
)
def test_an_untrained_weapon(char_class, penalty):
    assert bonuses(ruled({"class": char_class, "proficient": ["dagger"]})) == (penalty, 0)
    assert bonuses(ruled({"class": char_class, "proficient": ["Longsword"]})) == (0, 0)


def test_one_proficiency_covers_a_bows_kinds_of_arrow():
    assert bonuses(ruled({"weapons": ["long bow (sheaf)"], "proficient": ["long bow"]}, feet=50)) == (0, 0)


@pytest.mark.parametrize(
    ("weapon", "feet", "bonus"),
    [
        ("long sword", 5, (1, 2)),
        ("long bow", 5, (0, 0)),
        ("long bow", 30, (2, 0)),
        ("long bow", 35, (0, 0)),
        ("light crossbow", 60, (2, 0)),
        ("light crossbow", 65, (0, 0)),
    ],
)
def test_specialists(weapon, feet, bonus):
    specialist = {"class": "fighter", "weapons": [weapon], "specialized": [weapon], "proficient": []}
    assert bonuses(ruled(specialist, feet=feet)) == bonus


@pytest.mark.parametrize("size", "TSMLHG")
def test_damage_goes_by_the_targets_size(size):
    assert str(ruled({}, {"size": size}).damage) == ("1d8" if size in "TSM" else "1d12")


@pytest.mark.parametrize(("attack", "low", "high"), [("bite 2d6", 2, 12), ("1d4 +4 (claw)", 5, 8)])
def test_example_the_troll(attack, low, high):
    odds = ruled({"weapons": [], "attacks": [attack]}).damage.odds()
    assert sorted(odds) == list(range(low, high + 1))
    assert sum(odds.values()) == pytest.approx(1)


def test_a_hit_does_at_least_one_point():
    assert ruled({"str": "2", "weapons": ["dagger"]}).damage.odds() == {1: 0.75, 2: 0.25}


def test_an_unknown_weapon_is_offered_the_nearest():
    with pytest.raises(InputError, match='unknown weapon "halbred"; did you mean "halberd"'):
        ruled({"weapons": ["halbred"]})
