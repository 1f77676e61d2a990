import pytest

from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.questions import Roll
from mapapp.play.roster.roster import Add, Edit
from mapapp.play.scenes.settings import SetOption
from mapapp.rules.schema.modifiers import Added, Overrides
from tests.fights import ruling, wall
from tests.rules.duels import X, duel


def overruled(session, **keys):
    return Attack(1, 2, overrides=Overrides(**keys)).ruling(session.referee, session.encounter)


def test_a_line_that_is_switched_off_stays_on_the_card():
    judged = overruled(duel(arc="rear"), off=("rear",))
    assert judged.needs == 10
    assert [(m.value, m.on, m.by_dm) for m in judged.modifiers if m.id == "rear"] == [(2, False, True)]


def test_a_spoiled_charge_can_be_allowed():
    assert overruled(duel({"action": "charge"}), on=("charge",)).needs == 8


@pytest.mark.parametrize(
    ("keys", "needs"), [({}, 14), ({"off": ("invisible",)}, 12), ({"on": ("cover",)}, 16)], ids=str
)
def test_lines_that_do_not_add_can_be_swapped_or_made_to(keys, needs):
    low = wall([X - 2.5, 0], [X - 2.5, 99], kind="low", height=2)
    session = duel({"weapons": ["bow"]}, {"conditions": ["invisible"]}, low, feet=50)
    assert overruled(session, **keys).needs == needs


def test_switching_a_line_back_withdraws_the_override():
    assert Overrides().switched("rear", False).switched("rear", True) == Overrides()


def test_added_lines_count_and_the_log_records_the_ruling():
    session = duel(arc="rear")
    overrides = Overrides(off=("rear",), added=(Added("bless", 1), Added("venom", 3, "damage")))
    session.do(Attack(1, 2, overrides=overrides, roll=Roll(9), damage=Roll(2)))
    assert session.encounter[2].hp == 45
    (noted,) = (entry.text for entry in session.news if entry.warning)
    assert all(word in noted for word in ("Rear attack is switched off", "bless", "venom"))


def test_an_option_takes_effect_at_once():
    session = duel(arc="flank")
    session.do(SetOption("flank_bonus", True))
    assert ruling(session, "A", "B").needs == 9


def test_editing_hit_points_kills_and_revives():
    session = duel()
    for hp, status in [(0, "dead"), (3, "ok")]:
        session.do(Edit(replace(session.encounter[2], hp=hp)))
        assert session.encounter[2].status == status


def test_names_stay_distinct():
    session = duel()
    session.do(Add(session.encounter[2]))
    assert [creature.name for creature in session.encounter.creatures] == ["A", "B", "B 2"]
    with pytest.raises(InputError, match="another creature"):
        session.do(Edit(replace(session.encounter[2], name="a")))
