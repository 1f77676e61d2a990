import pytest

from mapapp.formats.games.games import open_game
from mapapp.model.scene import Label
from tests.fights import fight, foe, hero, ruling, table, wall
from tests.geometry.boards import box
from tests.shell import refusal


def test_rooms_merge_and_their_walls_leave_a_gap_for_a_door():
    rooms = table("room", polygon=box(10, 10, 30, 30)), table("room", polygon=box(30, 10, 150, 30))
    pair = hero("A", [12.5, 12.5], weapons=["long bow"]), foe("B", [12.5, 2.5])
    for open_ in (True, False):
        session = fight(*rooms, wall([10, 10], [15, 10], kind="door", open=open_), *pair)
        assert ruling(session, "A", "B").possible == open_
    scene = session.encounter.scene
    assert scene.width == 160
    (rim,) = (set(one.points) for one in scene.walls if one.of_rooms)
    assert rim == {(15, 10), (150, 10), (150, 30), (10, 30), (10, 10)}


def test_labels_and_notes(write):
    text = table("labels", at=[5, 5], text=12), table("label", at=[9, 9], text="Piège\nsud", secret=True)
    assert open_game(write(text[0])).session.encounter.scene.labels == (Label((5, 5), "12"),)
    assert open_game(write(text[1])).session.encounter.scene.labels == (Label((9, 9), "Piège\nsud", True),)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (table("room", polygon=[[0, 0], [5, 5], [9, 9]]), "line 2, room 1: polygon: its points enclose no"),
        (table("label", at=[0, 0], text=" "), "line 3, label 1: text: must not be empty"),
        (table("label", at=[0, 0], text="a", secert=True), 'did you mean "secret"?'),
        ("[[creature]]\n" * 2001, "2,001 creatures are more than the 2,000"),
        ("[[room]]\n" * 10_001, "10,001 rooms are more than the 10,000"),
    ],
    ids=["flat", "blank", "misspelt", "creatures", "rooms"],
)
def test_refusals(write, text, complaint):
    assert complaint in refusal("info", write(text))
