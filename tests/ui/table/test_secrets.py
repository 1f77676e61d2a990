"""Two encounters that differ only in secrets put the same pixels on the table, whatever is done in them."""

import random
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from mapapp.geometry.editing.redrawing import redrawn
from mapapp.model.creatures.creature import Creature, Timer, replace_in_fight
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter, Mark, Place, replace_here
from mapapp.model.fog import TILE
from mapapp.model.glass import Glass
from mapapp.model.magic.kit import Kit, Stock
from mapapp.model.magic.source import Source
from mapapp.model.magic.zones import Look
from mapapp.model.records import replace
from mapapp.model.scene import LOOK_NAMES, Label, Light, Scene, Terrain, Wall
from mapapp.model.view import DAYLIGHT, Icon, Tile
from mapapp.play.combat.attacking import Attack
from mapapp.play.combat.group_attacks import AttackAll
from mapapp.play.effects.effects import Afflict
from mapapp.play.engine.context import Insist
from mapapp.play.engine.questions import Roll
from mapapp.play.magic.casting import Cast
from mapapp.play.movement.moving import Move
from mapapp.play.roster.declaring import Declare
from mapapp.play.roster.roster import Add, Edit, Hide, SetCondition
from mapapp.play.round.rounds import Initiative, Next
from mapapp.play.scenes.settings import SetDoor
from mapapp.play.scenes.tracing import Correct, open_queries, stand_in
from mapapp.play.session import LookRound
from mapapp.play.sight.spotting import spotted
from mapapp.play.table.news import news
from mapapp.play.table.zone_shapes import seen_zones
from mapapp.ui.application import application
from tests.fights import fight, foe, hero, table, wall
from tests.geometry.boards import box
from tests.pdfs import halls
from tests.portraits import magenta_pixels, picture
from tests.ui.table.screens import Table
from tests.zones import Lay, zone

SWORD, BOW = Sheet(weapons=("long sword",)), Sheet(weapons=("short bow",), infravision=30)
CLAWS = Sheet(hd="2", ac=6, attacks=("1d4",))


def spot(chance, left, right):
    return 5 * chance.randrange(left // 5, right // 5) + 2.5, 5 * chance.randrange(1, 11) + 2.5


def open_part(chance):
    """A hall with a slanting east wall, and all that the players may know of it."""
    north, south = (60.0, 5.0), (chance.choice([60.0, 65.0, 72.5]), 55.0)
    walls = [Wall((north, (5, 5), (5, 55), south))]
    for _ in range(chance.randrange(4)):
        x, y = 5 * chance.randrange(2, 10), 5 * chance.randrange(2, 10)
        walls.append(
            Wall(((x, y), (x + 5, y + chance.choice([0, 5]))), chance.choice(["wall", "door", "curtain"]))
        )
    at = spot(chance, 10, 50)
    creatures = (
        Creature(1, "Rath", "party", at, SWORD, 30, 30, 90, light=chance.choice([15, 30])),
        Creature(2, "Wren", "party", spot(chance, 5, 55), BOW, 9, 9),
        Creature(3, "Ghoul", "monsters", (at[0] + 5, at[1]), CLAWS, 40, 40, 270),
    )
    return (
        Encounter(Place(Scene(120, 60, dark=chance.random() < 0.5, walls=tuple(walls)), creatures)),
        north,
        south,
    )


def with_secrets(chance, encounter, north, south):
    def along(share):
        return tuple(a + (b - a) * share for a, b in zip(north, south, strict=True))

    start = chance.uniform(0.1, 0.7)
    jambs, far = (along(start), along(start + 0.15)), chance.uniform(90, 115)
    behind = [
        Wall(((85, 10), (85, 15)), "door"),
        Wall((north, jambs[0])),
        Wall(jambs, "secret-door"),
        Wall((jambs[1], south)),
        Wall((jambs[0], (far, jambs[0][1]), (far, jambs[1][1]), jambs[1])),
        Wall((north, (far, 5))),
        Wall((along(0.95), (80, 40)), "window"),
    ]
    ghoul = encounter[3]
    numbers = replace(
        CLAWS, hd=str(chance.randint(1, 9)), ac=chance.randint(2, 9), special="It guards the key."
    )
    secrets = (
        replace_in_fight(
            replace(
                ghoul, sheet=numbers, hp=chance.randint(20, 39), kit=Kit((Stock("web"),), (Stock("wand"),))
            ),
            action=chance.choice(["set", "charge", "parry"]),
        ),
        Creature(4, "Wight", "dead", spot(chance, 5, 55), CLAWS, 9, 9, light=30, hidden=True),
        Creature(5, "Imp", "monsters", spot(chance, 5, 55), CLAWS, 9, 9, conditions=("invisible",), light=20),
        Creature(6, "Guard", "monsters", spot(chance, 80, 115), CLAWS, 9, 9, light=40),
    )
    scene = replace(
        encounter.scene,
        walls=(*behind, *encounter.scene.walls),
        lights=(Light(spot(chance, 80, 115), 50),),
        terrain=(Terrain((along(0.2), (100, 10), (100, 50), along(0.8)), difficult=True),),
    )
    mark = Mark("fireball", (((80, 10), (110, 10), (95, 40)),))
    zones = (
        zone("cloud", (along(0.5)[0] + 2, 30), 40, look="gas", stops=("sight",)),
        zone("glyph", ghoul.at, 15, look="ward", secret=True),
        zone("aura", secrets[1].at, 10, look="fire", bearer=4),
        zone("halo", secrets[2].at, 10, look="force", bearer=5),
    )
    zones = tuple(replace(one, id=number) for number, one in enumerate(zones, 1))
    return replace_here(encounter.having(*secrets), scene=scene, mark=mark, zones=zones)


@pytest.mark.parametrize("seed", range(25))
def test_secrets_change_no_pixel(qtbot, seed):
    application()
    chance = random.Random(seed)
    plain, north, south = open_part(chance)
    plain = replace_here(plain, scene=replace(plain.scene, look=[*LOOK_NAMES][seed % 3]))
    glass = Glass(square_mm=chance.choice([40, 70]), turns=chance.randrange(4))
    honest = Table(
        replace_here(plain, scene=replace(plain.scene, walls=(Wall((north, south)), *plain.scene.walls))),
        glass,
    )
    sly = Table(with_secrets(chance, plain, north, south), glass)
    behind_the_screen = [
        Move((6,), (spot(chance, 80, 115),)),
        Move((4,), (spot(chance, 5, 55),)),
        SetDoor(0, True),
        Declare((3,), "wait"),
        Edit(replace(sly.workspace.encounter[6], hp=1)),
        Add(Creature(0, "Cook", "monsters", spot(chance, 80, 115), CLAWS, 4, 4)),
    ]
    in_the_open = [
        Attack(1, 3, forced=True, roll=Roll(20), damage=Roll(5)),
        Attack(3, 1, forced=True, roll=Roll(1)),
        Move((1,), (spot(chance, 5, 55), (57.5, 27.5))),
        Move((2,), (spot(chance, 5, 55),)),
        Insist(Move((3,), (spot(chance, 5, 55),), facing=0)),  # though it may have declared a parry
        Initiative((("party", 1), ("monsters", 10))),
    ]
    seen = set()
    for public, secret in zip(in_the_open, chance.sample(behind_the_screen, 6), strict=True):
        frames = honest.after(public)
        assert sly.after(public) == frames, public
        if seed < 3:
            frames = honest.film()
            assert sly.film() == frames, public
        sly.workspace.select([4])
        assert sly.after(secret)[1] == frames[-1], secret
        seen.add(bytes(frames[-1].constBits()))
    assert len(seen) >= 4


def test_a_traced_map_shows_no_pixel_of_its_source_and_no_door_that_is_in_doubt(qtbot):
    application()
    rath = Creature(1, "Rath", "party", (22.5, 32.5), SWORD, 30, 30, 90)
    red = Image.new("RGB", (400, 280), "red")
    traced = halls(picture=red, signs=(Label((100, 100), "7"),), doubts=[((80, 200), "A gap?")])
    drawn = redrawn(replace(halls(()), original=None), [(None, Wall(((50, 30), (50, 35))))])
    honest, sly = (Table(Encounter(Place(scene, (rath,))), Glass(square_mm=40)) for scene in (drawn, traced))
    for walk in (Move((1,), ((47.5, 32.5),)), Move((1,), ((62.5, 32.5),))):
        frames = honest.after(walk)
        assert sly.after(walk) == frames
    assert sly.feed.view.scene == honest.feed.view.scene and sly.feed.view.scene.original is None
    query = next(one for one in open_queries(traced) if one.door)
    confirm = Correct(((stand_in(traced, query.door), query.door),), "confirms a door", (query,))
    assert sly.after(confirm)[1] != frames[1]


def round_on_the_table(ruleset, sequence, die, company, **declared):
    """Each different picture, from the roll of initiative to the end of the round."""
    session = fight(
        f'ruleset = "{ruleset}"',
        f'[options]\ninitiative = "{sequence}"',
        "[map]\nwidth = 80\nheight = 40",
        hero("Wren", [12.5, 12.5], class_="fighter", dex=9, weapons=["short bow"]),
        foe("Shaman", [52.5, 22.5], class_="magic-user", dex=12, weapons=["sling"], **declared),
        *([foe("Orc", [52.5, 12.5], hd="1", dex=12, weapons=["short bow"])] if company else []),
    )
    return pictures_of_a_round(session, die)


def pictures_of_a_round(session, die):
    screen, pictures = Table(session.encounter, Glass(), session), []
    command = Initiative((("party", 3), ("monsters", die)))
    while not pictures or screen.workspace.encounter.order:
        picture = screen.after(command)[1]
        if picture not in pictures[-1:]:
            pictures.append(picture)
        command = Next()
    return pictures


@pytest.mark.parametrize("company", [0, 1])
@pytest.mark.parametrize("die", [1, 3, 6])
@pytest.mark.parametrize(
    ("ruleset", "sequence"),
    [
        ("odnd", "phases"),
        ("odnd", "paired"),
        *(("swords-wizardry", one) for one in ("complete", "core", "holmes")),
    ],
)
def test_a_slinger_who_has_declared_a_spell_changes_no_pixel(qtbot, ruleset, sequence, die, company):
    application()
    honest = round_on_the_table(ruleset, sequence, die, company)
    assert len(honest) > 1
    assert round_on_the_table(ruleset, sequence, die, company, spell="sleep") == honest


@pytest.mark.parametrize(
    ("ruleset", "sequence"),
    [("odnd", "phases"), ("swords-wizardry", "holmes"), ("swords-wizardry", "complete")],
)
def test_nor_does_a_caster_in_melee(qtbot, ruleset, sequence):
    application()

    def pictures(**declared):
        rules = f'ruleset = "{ruleset}"\n[options]\ninitiative = "{sequence}"'
        shaman = foe("Shaman", [17.5, 12.5], class_="magic-user", dex=12, weapons=["staff"], **declared)
        return pictures_of_a_round(fight(rules, FIELD, hero("Wren", [12.5, 12.5], dex=9), shaman), 6)

    assert pictures(spell="sleep") == pictures()


FIELD = "[map]\nwidth = 80\nheight = 40"
RATH = hero("Rath", [12.5, 12.5], facing=90, hp=90)


def screen_of(*parts):
    application()
    session = fight(FIELD, *parts)
    return Table(session.encounter, Glass(), session)


def test_true_names_numbers_and_the_order_of_the_list_change_no_pixel(qtbot):
    north, south, behind = ({"at": at, "hd": "1", "hp": 9} for at in ([17.5, 7.5], [17.5, 17.5], [7.5, 12.5]))
    honest = screen_of(
        RATH, foe("Orc 1", **north), foe("Orc 2", **south), foe("Orc 3", **behind, hidden=True)
    )
    sly = screen_of(
        foe("Area 7b: Orc 2", **behind, hidden=True),
        foe("Orc 4", [72.5, 32.5], hidden=True),
        foe("Doppelganger", **south, seen_as="Orc"),
        RATH,
        foe("Orc #9 (room 4)", **north),
    )

    def game(screen):
        return screen.workspace.session.referee, screen.workspace.encounter

    def play(screen):
        at = {one.at: one.id for one in screen.workspace.encounter.creatures}
        rath, first, second, third = at[12.5, 12.5], at[17.5, 7.5], at[17.5, 17.5], at[7.5, 12.5]
        yield screen.after(Attack(rath, second, roll=Roll(20), damage=Roll(1)))
        yield screen.after(Hide((third,), False))
        yield screen.after(Attack(third, rath, roll=Roll(1)))
        yield screen.after(Initiative((("party", 9), ("monsters", 1))))
        assert screen.feed.view.spotlight.now == "Orc ×3"
        screen.workspace.do(AttackAll(tuple(sorted((first, second))), rath), True)
        yield [
            item.line
            for item in news(screen.workspace.session.cues, spotted(*game(screen)), False)
            if item.line
        ]

    assert list(play(honest)) == list(play(sly))


def test_the_next_round_does_not_show_while_an_unseen_monster_has_yet_to_act(qtbot):
    screen = screen_of(RATH, wall([40, 0], [40, 30]), foe("Orc", [52.5, 12.5]))
    ours = screen.after(Initiative((("party", 1), ("monsters", 9))))[1]
    assert screen.after(Next())[1] == ours
    assert screen.workspace.acting == (2,)
    screen.after(Move((2,), ((42.5, 37.5), (32.5, 37.5))))
    assert (screen.feed.view.spotlight.title, screen.feed.view.spotlight.now) == ("Round 1", "Orc")
    screen.after(Next())
    assert screen.feed.view.spotlight.title == "Round 2"


@pytest.mark.parametrize("look", LOOK_NAMES)
def test_no_look_shows_what_lies_behind_a_wall(qtbot, look):
    """The rock is drawn 3 ft deep, and so over all that is put behind this wall."""

    def picture(*parts, pool_ft=40):
        application()
        hall = table("room", polygon=box(5, 5, 40, 35))
        pool = table("terrain", polygon=box(30, 27, pool_ft, 33), water=True)
        session = fight(f'{FIELD}\nlook = "{look}"', hero("Rath", [32.5, 17.5]), hall, pool, *parts)
        return Table(session.encounter, Glass(), session).after(Move((1,), ((37.5, 22.5),)))

    door = [40, 16.3], [40, 21.1]
    passage = table("room", polygon=box(40, 16.3, 60, 21.1))
    behind = (
        table("room", polygon=box(41, 5, 60, 15)),
        table("room", polygon=box(42, 8, 44, 10), rock=True),
        table("terrain", polygon=box(41, 5, 50, 15), difficult=True),
        table("terrain", polygon=box(40.5, 16.5, 50, 21), water=True, elevation=5),
        wall([41, 12], [46, 12], kind="door"),
    )
    plain = picture()
    assert picture(passage, wall(*door, kind="secret-door"), *behind) == plain
    assert picture(pool_ft=60) == picture(pool_ft=50)
    found = picture(passage, wall(*door, kind="secret-door", found=True))
    assert plain != found != picture(passage, wall(*door, kind="door"))


def test_the_depth_of_a_pit_changes_no_pixel(qtbot):
    outline = [[20, 10], [30, 10], [30, 20], [20, 20]]
    shallow, deep, none = (
        screen_of(RATH, table("terrain", polygon=outline, elevation=feet)).after(Declare((1,), "parry"))
        for feet in (-10, -60, 0)
    )
    assert shallow == deep != none


def with_zones(*zones, parts=(), first=()):
    """The table's picture, once these commands have been given and these zones laid."""
    screen = screen_of(RATH, *parts)
    for command in first:
        screen.after(command)
    return screen.after(Lay(zones))[1]


def test_the_name_maker_and_time_of_a_monsters_zone_change_no_pixel(qtbot):
    web = zone("web", (40, 20), 10, look="web")
    other = replace(web, rounds=None, source=replace(web.source, effect="snare", by=1, level=9))
    ours = replace(web, source=replace(web.source, side="party"))
    assert with_zones() != with_zones(web) == with_zones(other) != with_zones(ours)


@pytest.mark.parametrize("traits", [{"stops": ("sight",)}, {"darkness": True}])
def test_a_secret_zone_casts_no_shadow(qtbot, traits):
    assert with_zones(zone("murk", (40, 20), 10, secret=True, **traits)) == with_zones()


def test_a_secret_zone_shows_only_if_the_party_made_it(qtbot):
    theirs, ours = (zone("hush", (40, 20), 10, secret=True, side=side) for side in ("monsters", "party"))
    assert with_zones(theirs) == with_zones() != with_zones(ours)


@pytest.mark.parametrize("stops", [(), ("sight",)])
def test_a_zone_in_a_remembered_room_changes_no_pixel(qtbot, stops):
    door = wall([40, 10], [40, 15], kind="door", open=True)
    room = {"parts": (door, wall([40, 0], [40, 10]), wall([40, 15], [40, 40]))}
    cloud = zone("cloud", (45, 12), 15, look="fog", stops=stops)
    assert with_zones(cloud, **room) != with_zones(**room)
    room["first"] = (SetDoor(0, False),)
    assert with_zones(cloud, **room) == with_zones(**room)


@pytest.mark.parametrize("look", get_args(Look))
def test_how_far_a_zone_runs_behind_a_wall_changes_no_pixel(qtbot, look):
    corner = (wall([30, 20], [80, 20]), wall([30, 20], [30, 26]), wall([0, 26], [20, 26]))
    short, long = (zone("wall", (22, 32), feet, "line", 90, look=look) for feet in (35, 55))
    assert with_zones(short, parts=corner) == with_zones(long, parts=corner) != with_zones(parts=corner)


@pytest.mark.parametrize("look", ["stone", "fog", "web", "silence"])
def test_a_zone_against_a_wall_does_not_show_a_secret_door(qtbot, look):
    door = wall([40, 15], [40, 20], kind="secret-door")
    plain, sly = [wall([40, 0], [40, 40])], [wall([40, 0], [40, 15]), door, wall([40, 20], [40, 40])]
    against = zone("cloud", (35, 20), 12, look=look)
    assert with_zones(against, parts=plain) == with_zones(against, parts=sly)


def test_a_zone_that_blocks_sight_shows_its_near_face_and_not_its_depth(qtbot):
    screen = screen_of(RATH)
    screen.after(Lay((zone("cloud", (40, 20), 30, "square", look="fog", stops=("sight",)),)))
    game = screen.workspace.session.referee, screen.workspace.encounter
    # The party sees the ground west of the cloud, which begins at 25 ft.
    west = np.tile(np.arange(TILE) * screen.feed.view.cell < 25, (TILE, 1)) * np.uint8(DAYLIGHT)
    (face,) = seen_zones(*game, [Tile(0, row, west.tobytes(), b"") for row in (0, 1)], {1})
    across = [x for ring in face.rings for x, _ in ring]
    assert (min(across), max(across)) == pytest.approx((25, 30), abs=0.3)


def test_a_zone_does_not_betray_a_bearer_round_a_corner(qtbot):
    parts = wall([40, 0], [40, 25]), foe("Orc", [47.5, 12.5])
    assert with_zones(parts=parts) == with_zones(zone("aura", (47.5, 12.5), 30, bearer=2), parts=parts)
    assert with_zones(parts=parts) != with_zones(zone("aura", (47.5, 12.5), 30), parts=parts)


def test_a_secret_condition_and_its_timer_show_on_nobody_when_set_by_hand(qtbot, tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text(
        'extends = "adnd2e"\nname = "Ours"\n[conditions.warded]\nsecret = true\n'
        '[conditions.lucky]\nicon = "mdi6.clover"\n[conditions."lost in thought"]\nicon = "no.such-icon"'
    )

    def after(who, condition, rounds=3):
        application()
        session = fight(f"ruleset = '{rules}'", FIELD, RATH, foe("Orc", [32.5, 12.5]))
        screen = Table(session.encounter, Glass(), session)
        picture = screen.after(SetCondition((who,), condition or "prone", bool(condition), rounds))[1]
        return picture, screen.feed.view.tokens[who - 1].badges

    assert after(2, "warded") == after(2, None)
    assert after(1, "warded") == after(1, None)
    assert after(2, "lucky") == after(2, "lucky", 9)
    assert after(2, "lucky")[1] == (Icon("mdi6.clover", "Lu"),)
    assert after(2, "lost in thought")[1] == (Icon("no.such-icon", "LT"),)


def _masquerade(*foes, portrait_of=None):
    """The table's picture of Rath and some foes, with the tokens that it was drawn from."""
    application()
    session = fight(FIELD, RATH, *foes)
    if portrait_of:
        session.do(Edit(replace(session.encounter.named(portrait_of), portrait=picture())))
    screen = Table(session.encounter, Glass(), session)
    return screen.after(LookRound())[1], screen.feed.view.tokens


@pytest.mark.parametrize("guise", ["Guard", "Chest", "Bartholomew"])
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("Vampire", {"kind": "undead"}),
        ("Mimic", {"figure": "mimic"}),
        ("Zed", {"class": "mage", "race": "elf"}),
    ],
)
def test_a_disguise_shows_the_figure_of_what_is_seen(qtbot, guise, name, keys):
    at = [22.5, 12.5]
    assert _masquerade(foe(name, at, seen_as=guise, **keys)) == _masquerade(foe(guise, at))


def test_a_folder_of_art_follows_the_disguise_and_not_the_truth(qtbot, tmp_path, art):
    at = [22.5, 12.5]
    (tmp_path / "vampire.png").write_bytes(picture())
    art(tmp_path)
    assert magenta_pixels(_masquerade(foe("Vampire", at))[0])
    assert not magenta_pixels(_masquerade(foe("Vampire", at, seen_as="Guard"))[0])
    assert not magenta_pixels(_masquerade(foe("Guard (vampire)", at))[0])
    assert magenta_pixels(_masquerade(foe("Guard", at, seen_as="Vampire"))[0])


@pytest.mark.parametrize("portrait_of", [None, "Guard 1"])
def test_an_impostor_looks_like_those_among_whom_it_hides(qtbot, portrait_of):
    guard = foe("Guard 1", [22.5, 12.5], figure="dwarf")
    impostor = foe("Doppelganger", [27.5, 12.5], seen_as="Guard")
    _, (_, first, second) = _masquerade(guard, impostor, portrait_of=portrait_of)
    assert (second.likeness, second.portrait) == (first.likeness, first.portrait)
    unmet = foe("Guard 1", [22.5, 12.5], figure="dwarf", hidden=True)
    assert _masquerade(impostor, unmet, portrait_of=portrait_of) == _masquerade(impostor)


def test_a_stranger_s_figure_tells_neither_its_class_nor_that_it_is_undead():
    secrets = ({"class_": "mage", "level": 9}, {"class_": "thief", "level": 9}, {"undead": "vampire"})
    first, *others = (_masquerade(foe("Orlanne", [27.5, 12.5], hp=20, **secret)) for secret in secrets)
    assert others == [first, first]


def with_strip(*parts, **changes):
    """The table with the players' strip on it, once Rath has been changed in these ways."""
    screen = screen_of(RATH, *parts)
    screen.feed.show(strip=True)
    return screen, screen.after(Edit(replace(screen.workspace.encounter[1], **changes)))[1]


def test_the_strip_and_the_token_have_no_effect_that_the_character_would_not_know_of(qtbot):
    def cursed_by(side):
        timer = Timer("condition", "cursed", 9, source=Source("bestow curse", side=side))
        return with_strip(conditions=("cursed",), timers=(timer,))

    plain = with_strip()[1]
    assert cursed_by("monsters")[1] == cursed_by("")[1] == plain != cursed_by("party")[1]
    assert [name for name, _ in cursed_by("party")[0].feed.view.members[0].effects] == ["cursed"]
    assert with_strip(conditions=("diseased",))[0].feed.view.members[0].effects == ()
    assert with_strip(timers=(Timer("onset", "poison A", 9),))[1] == plain


def test_the_strip_does_not_tell_how_long_an_effect_will_last(qtbot):
    short, long = (
        with_strip(conditions=("slowed",), timers=(Timer("condition", "slowed", rounds),))[1]
        for rounds in (2, 9)
    )
    assert short == long != with_strip()[1]


@pytest.mark.parametrize("die", [1, 5, 9])
def test_the_strip_never_shows_the_turn_of_an_unseen_monster(qtbot, die):
    def round_with(*lurkers):
        rules = '[options]\ninitiative = "individual"'
        application()
        session = fight(rules, FIELD, RATH, hero("Wren", [12.5, 17.5]), wall([40, 0], [40, 40]), *lurkers)
        screen, seen = Table(session.encounter, Glass(), session), []
        screen.feed.show(strip=True)
        command = Initiative(((1, 3), (2, 7), *((3, die) for _ in lurkers)))
        while not seen or screen.workspace.encounter.order:
            picture, turn = screen.after(command)[1], screen.feed.view.spotlight
            if (shown := (turn.acting, turn.coming, picture)) not in seen[-1:]:
                seen.append(shown)
            command = Next()
        return seen

    honest = round_with()
    assert [shown[:2] for shown in honest] == [((1,), (2,)), ((2,), ()), ((), ())]
    assert round_with(foe("Orc", [52.5, 12.5])) == honest


def test_the_strip_leaves_out_a_companion_who_is_hidden_or_in_disguise(qtbot):
    spy, scout = hero("Dragon", [22.5, 12.5], hp=88, seen_as="Guide"), hero("Pim", [7.5, 7.5], hidden=True)
    assert [one.name for one in with_strip(spy, scout)[0].feed.view.members] == ["Rath"]


def filmed(command, *parts):
    return screen_of(RATH, *parts).film(Insist(command))


def moves(frames):
    return len({bytes(frame.constBits()) for frame in frames}) > 2


def test_no_arrow_points_back_to_an_unseen_archer(qtbot):
    def shot(at, weapon, die=20, **keys):
        archer = foe("Orc", at, weapons=[weapon], **keys)
        return filmed(Attack(2, 1, roll=Roll(die), damage=Roll(3)), archer)

    east = shot([62.5, 12.5], "short bow", conditions=["invisible"])
    assert moves(east) and east != shot([62.5, 12.5], "short bow")
    assert shot([42.5, 37.5], "long bow", conditions=["invisible"]) == east
    assert not moves(shot([62.5, 12.5], "short bow", 1, conditions=["invisible"]))


def test_no_blow_or_bolt_points_to_an_unseen_target(qtbot):
    dart = Effect("dart", damage="3", range=100)
    for command in (Attack(1, 2, roll=Roll(20), damage=Roll(3)), Cast(1, dart, (17.5, 12.5), 2)):
        assert moves(filmed(command, foe("Orc", [17.5, 12.5], hp=9)))
        assert not moves(filmed(command, foe("Orc", [17.5, 12.5], hp=9, conditions=["invisible"])))


def test_what_a_blast_does_in_the_dark_changes_no_pixel(qtbot):
    """Rath's torch lights 20 ft, and the breath comes down a corridor that is narrower than it."""

    def breathed(length, *others):
        application()
        session = fight(
            FIELD + "\nlight = 'dark'",
            hero("Rath", [12.5, 12.5], hp=90, light=20),
            foe("Wyrm", [length, 12.5]),
            wall([0, 10], [80, 10]),
            wall([0, 15], [80, 15]),
            *others,
        )
        breath = Effect("breath", damage="7", type="cold", shape="line", size=length, width=20)
        return Table(session.encounter, Glass(), session).film(Insist(Cast(2, breath, (0, 12.5))))

    assert moves(near := breathed(47.5))
    assert breathed(72.5, foe("Orc", [57.5, 12.5], hp=3)) == near


def test_an_unseen_victim_of_a_blast_gets_no_number(qtbot):
    ball = Cast(1, Effect("ball", damage="7", type="fire", shape="circle", size=15, range=99), (50, 20))
    lurker = foe("Orc", [52.5, 22.5], hp=20, conditions=["invisible"])
    assert filmed(ball, lurker) == filmed(ball)


def test_a_monsters_quiet_spell_shows_neither_its_kind_nor_its_caster(qtbot):
    pair = foe("Old man", [62.5, 7.5]), foe("Old woman", [62.5, 32.5])
    lull, scare = (Effect(tag, tags=(tag,), shape="circle", size=8, range=99) for tag in ("charm", "fear"))
    assert filmed(Cast(2, lull, (40, 20)), *pair) == filmed(Cast(2, scare, (40, 20)), *pair)
    screen = screen_of(RATH, *pair)
    screen.after(Insist(Cast(2, lull, (40, 20))))
    (seen,) = screen.feed.shot.happenings
    assert (seen.blows, [(blast.element, blast.origin) for blast in seen.blasts]) == ((), [("magic", None)])
    charm = Effect("charm", conditions=("charmed",), tags=("charm",), range=99)
    assert not moves(filmed(Cast(2, charm, (62.5, 32.5), 3), *pair))


def test_a_disguised_monster_shows_no_claws(qtbot):
    blow, arms = Attack(2, 1, roll=Roll(1)), ({"attacks": ["1d8"]}, {"weapons": ["long sword"]})
    clawed, armed = (filmed(blow, foe("Hag", [17.5, 12.5], seen_as="Old woman", **arm)) for arm in arms)
    assert moves(clawed) and clawed == armed


def test_a_coloured_lamp_does_not_shine_or_flicker_through_a_wall(qtbot):
    def lit(*lamps):
        application()
        torch, parting = hero("Rath", [32.5, 12.5], light=30), wall([40, 0], [40, 40])
        session = fight(FIELD + "\nlight = 'dark'", torch, parting, *lamps)
        return Table(session.encounter, Glass(), session).film()

    behind = (table("light", at=[42, 12], radius=30, color=color) for color in ("blue", "red"))
    assert moves(lit())
    assert lit(*behind) == lit() != lit(table("light", at=[38, 12], radius=30, color="blue"))


def test_no_word_names_a_curse_as_it_falls_on_a_character(qtbot):
    def words(condition):
        screen = screen_of(RATH)
        screen.workspace.do(Afflict(Effect(conditions=(condition,)), (1,)), True)
        assert screen.workspace.encounter[1].conditions == (condition,)
        return repr((screen.feed.shot.happenings, screen.feed.shot.news))

    assert "slowed" in words("slowed") and "cursed" not in words("cursed")
