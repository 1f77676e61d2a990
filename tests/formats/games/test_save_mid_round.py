"""format-1-mid-round.mapapp has the fields that a round under way adds to format 1. Never rewrite it."""

from mapapp.formats.games.games import open_game
from mapapp.model.creatures.creature import Timer
from mapapp.model.creatures.state import Hold
from mapapp.model.effect import Effect
from mapapp.model.order import Order, Slot
from mapapp.play.effects.blows import Blow
from mapapp.play.effects.effects import ResistMagic
from mapapp.play.engine.questions import Roll
from tests.dice import finish_round, hp, one
from tests.shell import FIXTURES

PATH = FIXTURES / "format-1-mid-round.mapapp"
RAY = Effect(
    "frost ray",
    damage="2d6",
    type="cold",
    save=("spell",),
    half=True,
    tags=("magic",),
    spell=True,
    time=2,
    range=60,
)
ORDER = Order(
    (Slot((1,), 3), Slot((2,), 8), Slot((3, 4), 12), Slot((2,), 8, 1, "second attack", ("attack",))),
    now=0,
    dice=(("side party", 1), ("side monsters", 9)),
)


def test_the_round_is_read():
    opened = open_game(PATH)
    encounter = opened.session.encounter
    mage, rath, orc, troll = encounter.creatures
    assert opened.is_save and not opened.notices
    assert (encounter.round, encounter.order, encounter.spells) == (1, ORDER, (RAY,))
    assert (mage.this_fight.action, mage.this_fight.spell, mage.this_round.spell_spent) == (
        "cast",
        "frost ray",
        "cast",
    )
    assert (mage.light, mage.timers) == (15, (Timer("light", "torch", 30),))
    assert (rath.this_fight.hold, orc.conditions) == (Hold(orc.id, "arm lock", 1), ("grappled",))
    assert (rath.timers, rath.this_round.strikes) == ((Timer("condition", "blessed", 3),), (0,))
    assert (rath.ammo, rath.sheet.save_bonus) == ((("short bow", 12),), 1)
    sheet = troll.sheet
    assert (troll.hp, troll.lasting_damage, sheet.regeneration, sheet.magic_resistance) == (29, 4, 3, 20)
    assert (sheet.hit_only_by, sheet.resists, sheet.immune) == ("silver", ("cold",), ("sleep",))
    assert (sheet.on_hit, sheet.xp) == (("bite: weak poison",), 1400)
    details = ("frost ray 2d6: the dice show 9, rolled at the table",)
    assert opened.session.state.agenda == (ResistMagic(Blow(RAY, troll.id, 5, 0, 9, details)),)


def test_the_round_goes_on():
    session = open_game(PATH).session
    session.answer(Roll(21))
    session.answer(Roll(1))
    # Half of 9, since it resists cold.
    assert hp(session, "Troll") == 25
    finish_round(session)
    assert (hp(session, "Troll"), one(session, "Mage").timers[0].rounds) == (28, 29)
