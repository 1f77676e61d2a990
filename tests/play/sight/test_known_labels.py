from mapapp.model.fog import COVERED, REVEALED
from mapapp.play.scenes.settings import SetDoor
from mapapp.play.sight.exploring import PaintFog
from mapapp.play.table.views import player_view
from tests.fights import fight, hero, table, wall
from tests.geometry.boards import box


def test_the_table_gets_a_label_once_its_ground_is_known_and_never_a_note_or_a_room():
    session = fight(
        table("room", polygon=box(10, 20, 60, 25)),
        wall([30, 20], [30, 25], kind="door"),
        table("label", at=[20, 22], text="Porch"),
        table("label", at=[50, 22], text="Crypt"),
        table("label", at=[15, 22], text="Pit trap", secret=True),
        hero("Rath", [12.5, 22.5]),
    )

    def known():
        view = player_view(session.referee, session.encounter)
        assert view.scene.rooms == () and "Pit trap" not in repr(view)
        assert not any(one.of_rooms for one in view.scene.walls)
        return [label.text for label in view.scene.labels]

    assert known() == ["Porch"]
    session.do(SetDoor(0, True))
    assert known() == ["Porch", "Crypt"]
    session.do(PaintFog(COVERED))
    assert known() == []
    session.do(PaintFog(REVEALED))
    assert known() == ["Porch", "Crypt"]
