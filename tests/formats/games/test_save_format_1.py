"""format-1.mapapp stands for the saves on users' disks. Never rewrite it: a new format gets a new file."""

import base64
import json

from mapapp.formats.games.games import open_game
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.creatures.state import ThisFight, ThisRound
from mapapp.model.dice import Dice
from mapapp.model.scene import Grid, Light, Scene, Terrain, Wall
from mapapp.play.combat.attacking import Attack, FindTarget, RollToHit
from mapapp.play.combat.hits import RollDamage
from mapapp.play.engine.context import Entry
from mapapp.play.engine.questions import Roll
from mapapp.rules.ruling import Damage
from mapapp.rules.schema.modifiers import Added, Overrides
from tests.shell import FIXTURES

RULESET = {"extends": "adnd2e", "name": "Cellar rules", "modifiers": {"rear": {"value": 4}}}
OPTIONS = {"flank_bonus": True, "initiative": "group"}
SCENE = Scene(
    width=80,
    height=60,
    grid=Grid(kind="hex", origin=(1.25, 2.5)),
    diagonals="5-10-5",
    dark=True,
    outdoors=True,
    walls=(
        Wall(points=((60, 0), (60, 10), (70, 10))),
        Wall(points=((70, 10), (75, 10)), kind="secret-door", open=True),
        Wall(points=((60, 40), (60, 50)), kind="low", height=4),
    ),
    terrain=(Terrain(polygon=((0, 50), (10, 50), (10, 60)), elevation=2, difficult=True, concealment=0.25),),
    lights=(Light(at=(30, 20), radius=40, color="#eccd8b"),),
    picture=base64.b64decode(json.loads((FIXTURES / "cellar.dd2vtt").read_text())["image"]),
)
SHEET = Sheet(
    size="S",
    char_class="fighter",
    level=7,
    race="halfling",
    hd="7",
    strength="18/80",
    dexterity=17,
    constitution=16,
    intelligence=15,
    wisdom=14,
    charisma=13,
    armor="chain mail +1",
    shield="shield",
    ac=3,
    thac0=13,
    move=6,
    weapons=("short sword +1", "short bow"),
    attacks=("bite 1d2",),
    proficient=("short bow",),
    specialized=("short sword",),
    reach=6,
    height=3.5,
    all_round=True,
    infravision=30,
    morale=15,
    undead="wight",
)
ALOFT = {"at": (10, 20), "facing": 90, "this_round": ThisRound(path=((5, 20),)), "altitude": 10}
CREATURES = (
    Creature(
        id=1,
        name="Zoë",
        side="party",
        sheet=SHEET,
        hp=40,
        max_hp=50,
        conditions=("hasted", "invisible"),
        in_hand=1,
        mount=2,
        light=15,
        **ALOFT,
        this_fight=ThisFight(action="charge"),
    ),
    Creature(id=2, name="Griffon", side="party", sheet=Sheet(size="L"), hp=30, max_hp=30, **ALOFT),
    Creature(id=4, name="Orc", side="monsters", at=(40, 20), sheet=Sheet(), hp=20, max_hp=20, hidden=True),
    Creature(id=7, name="Pim", side="party", at=(45, 20), sheet=Sheet(), hp=-2, max_hp=6, status="dying"),
)
SHOT = Attack(
    attacker=1,
    target=4,
    arm=1,
    overrides=Overrides(off=("rear",), on=("flank",), added=(Added("Bless", 1, applies_to="damage"),)),
    forced=True,
    roll=Roll(shown=19, typed=False),
    damage=Roll(shown=3),
    struck=4,
)
AGENDA = (
    RollDamage(
        target=4,
        damage=Damage(dice=Dice(count=2, sides=4, plus=1), times=2, bonus=3, least=2),
        called_bonus=4,
        reasons=("×2 Lance",),
    ),
    RollDamage(target=4, damage=Damage(Dice(1, 6)), called_bonus=0, given=Roll(1)),
    RollToHit(attack=SHOT, in_flight=True),
    FindTarget(attack=SHOT, shares=((4, 2), (7, 1))),
)
LOG = [Entry(text="Zoë hits Orc.", details=("d20: 19",)), Entry(text="The DM allows it.", warning=True)]


def test_every_field_is_read():
    opened = open_game(FIXTURES / "format-1.mapapp")
    session, state = opened.session, opened.session.state
    assert opened.is_save and not opened.notices
    assert session.ruleset.source == RULESET
    assert session.encounter.scene == SCENE
    assert session.encounter.creatures == CREATURES
    assert (session.encounter.options, session.encounter.round) == (OPTIONS, 3)
    assert (state.seed, state.rolls, state.agenda) == (2**47 + 1, 5, AGENDA)
    assert session.log == LOG


def test_its_waiting_roll_can_be_answered():
    session = open_game(FIXTURES / "format-1.mapapp").session
    session.answer(Roll(2))
    # The dice doubled, plus 1 and 3.
    assert session.log[2].text.startswith("Orc takes 8 damage")
