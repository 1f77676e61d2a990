import pytest

from mapapp.rules.creatures import movement
from tests.fights import fight, foe, hero, ruling, table, wall
from tests.geometry.boards import box
from tests.rules.duels import X, Y, duel, ruled


def run(feet, **keys):
    return {"action": "charge", "path": [[X - 5 - feet, Y]], **keys}


@pytest.mark.parametrize(("feet", "charge"), [(5, False), (10, True), (180, True), (185, False)])
def test_a_charge_runs_from_ten_feet_to_a_move_and_a_half(feet, charge):
    judged = ruled(run(feet))
    assert (judged.charge, judged.needs) == (charge, 8 if charge else 10)


def test_a_run_that_qualifies_is_offered_and_earns_nothing_until_declared():
    judged = ruled({"path": [[X - 35, Y]]})
    assert (judged.could_charge, judged.charge, judged.needs) == (True, False, 10)


@pytest.mark.parametrize(
    ("attacker", "parts", "fault"),
    [
        (run(30, path=[[X - 35, Y - 20], [X - 35, Y]]), [], "bends"),
        (run(30), [wall([X - 20, 0], [X - 20, 99])], "wall"),
        (run(30), [foe("Guard", [X - 20, Y])], "foe"),
        (run(30), [table("terrain", polygon=box(X - 20, 0, X - 15, 99), difficult=True)], "difficult"),
        (run(30), [wall([X - 20, 0], [X - 20, Y - 1.5]), wall([X - 20, Y + 1.5], [X - 20, 99])], "squeezes"),
    ],
)
def test_a_spoiled_charge_stays_on_the_card_with_its_reason(attacker, parts, fault):
    judged = ruled(attacker, {}, *parts)
    (line,) = judged.modifiers
    assert (judged.could_charge, judged.needs, line.id, line.on) == (False, 10, "charge", False)
    assert fault in line.why


def test_a_thrown_spear_is_no_charge():
    judged = ruled(run(60, weapons=["spear"]), feet=20)
    assert (judged.charge, judged.needs) == (False, 10)


@pytest.mark.parametrize(("arc", "needs"), [("front", 20 - 6), ("rear", 20 - 6 - 2)])
def test_a_charger_loses_its_dexterity_once_and_a_point_of_armor(arc, needs):
    assert ruled({}, {"armor": "chain mail", "dex": 17, "action": "charge"}, arc=arc).needs == needs


def test_a_lance_doubles_its_dice_and_nothing_else():
    damage = ruled(run(30, str="18/80", weapons=["heavy lance +1"])).damage
    assert damage.total(5) == 5 * 2 + 1 + 4 + 1


@pytest.mark.parametrize("attacker", [run(30), run(5, weapons=["lance"]), {"weapons": ["lance"]}])
def test_nothing_is_doubled_without_both_lance_and_charge(attacker):
    assert ruled(attacker).damage.times == 1


@pytest.mark.parametrize(
    ("weapon", "action", "meets", "times"),
    [
        ("spear", "set", "charge", 2),
        ("halberd", "set", "charge", 2),
        ("sword", "set", "charge", 1),
        ("spear", "attack", "charge", 1),
        ("spear", "set", "attack", 1),
    ],
)
def test_a_set_spear_or_polearm_doubles_against_a_charge(weapon, action, meets, times):
    runner = {"action": meets, "path": [[X + 30, Y]]}
    assert ruled({"weapons": [weapon], "action": action}, runner).damage.times == times


@pytest.mark.parametrize("declarer", ["Knight", "Horse"])
def test_rider_and_mount_charge_as_one_at_the_mounts_pace(declarer):
    charge = {declarer: {"action": "charge"}}
    session = fight(
        hero("Horse", [210, 10], size="L", move=18, path=[[10, 10]], **charge.get("Horse", {})),
        hero("Knight", [210, 10], mount="Horse", move=6, weapons=["lance"], **charge.get("Knight", {})),
        foe("Pikeman", [222.5, 12.5], weapons=["pike"], action="set"),
    )
    blow = ruling(session, "Knight", "Pikeman")
    assert (blow.charge, blow.needs, blow.damage.times) == (True, 8, 2)
    for charger in ("Knight", "Horse"):
        met = ruling(session, "Pikeman", charger)
        assert (met.needs, met.damage.times) == (9, 2)


@pytest.mark.parametrize(
    ("move", "action", "allowed", "and_attack"),
    [
        (9, None, 90, 45),
        (12, None, 120, 60),
        (12, "charge", 180, 180),
        (12, "withdraw", 40, 40),
        (12, "parry", 0, 0),
    ],
)
def test_example_movement_in_a_round(move, action, allowed, and_attack):
    session = duel({"move": move})
    mover = session.encounter.named("A")
    assert movement.allowance(session.ruleset, mover, action) == pytest.approx(allowed)
    assert movement.attack_allowance(session.ruleset, mover, mover, action) == pytest.approx(and_attack)
