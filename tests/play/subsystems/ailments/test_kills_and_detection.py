import pytest

from mapapp.model.errors import InputError
from mapapp.model.view import Icon, Likeness
from mapapp.play.engine.questions import Roll
from mapapp.play.sight.spotting import spotted
from mapapp.play.table.news import news
from mapapp.play.table.views import player_view
from mapapp.rules.round.circumstances import total
from mapapp.rules.subsystems.ailments.detection import detection_number
from mapapp.rules.subsystems.ailments.kills import kill_chance
from tests.dice import begin, one, said, steps, typed, warnings
from tests.fights import ruling, wall
from tests.play.subsystems.ailments.ward import monster, rath, state, ward
from tests.reopening import reopened

HELD = {"conditions": ["held"], "ac": 6}


@pytest.mark.parametrize(
    ("killer", "victim", "chance"),
    [
        ({}, {}, 65 + 10 + 10 + 6),
        ({"class_": "thief", "level": 9, "int": 14}, {"hd": "7"}, 65 + 14 + 15 + 6),
        ({"class_": "mage", "level": 1}, {"hd": "11", "size": "S"}, 1 + 10 - 20 + 6 + 5),
        ({"class_": "cleric", "level": 20}, {"hd": "19", "size": "G", "ac": -3}, 45 + 10 - 3 - 40),
        ({}, {"size": "L", "conditions": ["sleeping"]}, 91 - 10 - 15),
        ({}, {"size": "H", "conditions": ["stunned", "paralyzed"]}, 91 - 20),
        ({}, {"dex": 18, "shield": True, "ac": 4}, 65 + 10 + 10 + 5),
        ({}, {"hd": "14"}, 0),
    ],
)
def test_the_chance_of_an_instant_kill(killer, victim, chance):
    game = ward("instant_kills", rath(**killer), monster(column=20, **HELD | victim))
    assert total(kill_chance(game.ruleset, one(game, "Rath"), one(game, "Orc"), 0)) == chance


def gaol(**keys):
    orcs = (monster(name, row=row, **HELD) for name, row in (("A", 4), ("B", 5)))
    game = ward("instant_kills", rath(**keys), *orcs, monster("C", row=6))
    return steps(game, "initiative party=1 monsters=9")


def test_one_victim_is_certain_and_takes_the_round():
    game = gaol(level=13)
    typed(game, "kill Rath A")
    assert (state(game, "A")[0], len(one(game, "Rath").this_round.strikes), warnings(game)) == ("dead", 2, [])


def test_several_are_rolled_for_and_each_is_harder():
    game = gaol()
    begin(game, "kill Rath A,B")
    for needs, die in ((91, 91), (86, 87)):
        game = reopened(game)
        assert game.question.prompt.endswith(f"on {needs} or less")
        game.answer(Roll(die))
    assert (state(game, "A")[0], state(game, "B")[0]) == ("dead", "ok")
    assert "with 1 attack left" in warnings(game)[0]


def test_one_who_has_attacked_must_roll_and_the_able_are_safe():
    game = steps(gaol(level=13), "attack Rath C roll=2")
    typed(game, "kill Rath A", 50)
    with pytest.raises(InputError, match="C is not helpless"):
        steps(game, "kill Rath C")


@pytest.mark.parametrize(
    ("keys", "number"),
    [
        ({"hd": "6", "int": 18}, 0),
        ({"hd": "7+3", "int": 17}, 1),
        ({"hd": "10", "int": 14}, 3),
        ({"hd": "10+1", "int": 14}, 5),
        ({"hd": "14+2", "int": 18}, 15),
        ({"hd": "20", "int": 1}, 1),
        ({"hd": "4+4", "int": 1, "keen_senses": True}, 4),
        ({"hd": "12", "int": 9, "keen_senses": True}, 3 + 12),
    ],
)
def test_the_number_that_detects(keys, number):
    game = ward("detect_invisible", monster(**keys))
    assert detection_number(game.ruleset, one(game, "Orc")) == number


def stalked(*more, **keys):
    stalker = monster("Stalker", **{"conditions": ["invisible", "slowed"], "max_hp": 400, **keys})
    return ward("detect_invisible", rath(level=15, int=13, armor="plate mail"), stalker, *more)


@pytest.mark.parametrize(
    ("before", "told", "needs"),
    [
        ([], "", 13 - 1 - 2),
        ([], "with=alerted,observation,alertness,tracking", 10 + 6),
        ([], 'with="normally invisible,silent,noisy ground"', 10 - 5),
        (["move Stalker 97.5,27.5"], 'with="noisy ground"', 13 - 1 + 1 + 1),
        (["move Stalker 157.5,27.5"], "", 13 - 1 + 2),
        (["move Stalker 257.5,27.5"], "", 13 - 1 + 4),
        (["move Rath 52.5,92.5"], "", 10 - 2),
    ],
)
def test_the_modifiers_of_detection(before, told, needs):
    game = steps(
        stalked(),
        "initiative",
        *before,
        f"detect Rath roll={needs + 1} {told}",
        f"detect Rath roll={needs} {told} force=yes",
    )
    assert f"does not detect Stalker: rolled {needs + 1}, needed {needs}" in said(game)
    assert one(game, "Stalker").this_fight.detected_by == ("party",)
    assert "second try" in warnings(game)[-1]


def test_the_table_sees_a_nameless_mark_until_the_fight_ends():
    game = steps(stalked(), "initiative party=9 monsters=1")
    assert len(player_view(game.referee, game.encounter).tokens) == 1
    begin(game, "detect Rath")
    game = reopened(game)
    game.answer(Roll(1))
    view = player_view(game.referee, game.encounter)
    mark = view.tokens[1]
    assert (mark.initials, mark.ghostly, mark.wounds, mark.health, mark.badges) == (
        "?",
        True,
        "",
        None,
        (Icon("mdi6.eye-outline", "In"),),
    )
    assert mark.likeness == Likeness()
    assert "Stalker" not in repr(view)
    assert [(m.label, m.value) for m in ruling(game, "Rath", "Stalker").modifiers if m.on and m.value] == [
        ("Target unseen", -4)
    ]
    steps(game, "attack Stalker Rath roll=2")
    assert news(game.cues, spotted(game.referee, game.encounter), False)[0].text == "Something misses Rath"
    assert len(player_view(game.referee, steps(game, "end").encounter).tokens) == 1


def test_nothing_is_found_through_a_wall_or_while_hidden():
    for game in (stalked(wall([55, 0], [55, 100])), stalked(hidden=True)):
        assert "finds nothing" in said(steps(game, "detect Rath roll=1"))
