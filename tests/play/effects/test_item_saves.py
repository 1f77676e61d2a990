import pytest

from mapapp.model.errors import InputError
from mapapp.play.combat.throwing import Throw
from mapapp.play.engine.questions import Roll
from tests.play.bouts import news, pair, play, who


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("metal acid roll=12", "fails to save against acid: rolled 12, needed 13"),
        ("metal acid roll=12 bonus=1", "saves against acid: rolled 12, needed 12"),
        ("cloth 'a fall'", "takes no harm"),
        ("rope lightning roll=11", "rolled 11, needed 12"),
        ("'thick wood' lightning roll=11", "rolled 11, needed 9"),
    ],
)
def test_an_item_saves_by_what_it_is_made_of(words, told):
    assert told in news(play(pair(), f"item {words}"))


def test_an_unknown_material_is_refused():
    with pytest.raises(InputError, match="material"):
        play(pair(), "item cheese acid")


@pytest.mark.parametrize(("die", "soaked"), [(17, True), (18, False)])
def test_with_the_option_a_pot_of_oil_may_stay_whole(die, soaked):
    session = pair(gap=2, sturdy_flasks="on")
    orc = who(session, "Orc")
    session.do(Throw(who(session, "Rath").id, "oil", orc.at, orc.id, given=Roll(20)))
    session.answer(Roll(die))
    assert ("oiled" in who(session, "Orc").conditions) == soaked
