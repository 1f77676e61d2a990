"""What each window is given to draw. The table gets a PlayerView, and no other way leads to it."""

import math
from collections.abc import Iterable, Mapping

from mapapp.geometry.passages.footing import is_packed, is_tight
from mapapp.geometry.queries import areas
from mapapp.model.area import Area
from mapapp.model.creatures.creature import PARTY, Creature, split_number
from mapapp.model.encounter import Encounter
from mapapp.model.glass import Showing
from mapapp.model.records import Record, replace
from mapapp.model.remembering import while_in_use
from mapapp.model.scene import Scene
from mapapp.model.space import SPACE_FT, Size, angle_between, bearing
from mapapp.model.view import WOUND_ARCS, Likeness, PlayerView, Reach, Token
from mapapp.play.engine.referee import Referee
from mapapp.play.sight.exploring import explored, fog_of, raster_of
from mapapp.play.sight.known_map import known_scene, known_tiles
from mapapp.play.sight.naming import by_names, kind_of, table_names, unnumbered
from mapapp.play.sight.spotting import spotted
from mapapp.play.table.appearance import badges, disguised, likeness, outward_likeness
from mapapp.play.table.blast_shapes import seen_blast
from mapapp.play.table.glows import seen_glows
from mapapp.play.table.initials import told_apart
from mapapp.play.table.lying_weapons import seen_weapons
from mapapp.play.table.members import members
from mapapp.play.table.spotlight import spotlight
from mapapp.play.table.trap_shapes import seen_traps
from mapapp.play.table.zone_shapes import seen_zones
from mapapp.rules.ruleset.ruleset import Ruleset

_AHEAD_DEGREES = 67.5
# The word for a monster's wounds, from this share of its hit points up.
_WOUNDS = ((1.0, ""), (0.5, "hurt"), (0.25, "badly hurt"), (0.0, "near death"))


class Attention(Record):
    """The character whom the DM is moving, its target and the area that it is aiming."""

    creature: int | None = None
    target: int | None = None
    area: Area | None = None


_USUAL, _NOBODY = Showing(), Attention()


def dm_tokens(ruleset: Ruleset, encounter: Encounter) -> tuple[Token, ...]:
    labels = _dm_labels(encounter)
    return tuple(
        _token(ruleset, one, *labels[one.id], None if one.mount is None else encounter[one.mount].sheet.size)
        for one in encounter.creatures
    )


@by_names
def dm_initials(encounter: Encounter) -> Mapping[str, str]:
    """The letters on each of the DM's tokens, by the creature's true name."""
    labels = _dm_labels(encounter)
    return {creature.name: labels[creature.id][0] for creature in encounter.creatures}


@by_names
def _dm_labels(encounter: Encounter) -> Mapping[int, tuple[str, str]]:
    """Each token's letters and number. A bare number is the table's; an unseen creature's is in brackets."""
    names, shown, own = table_names(encounter.creatures, encounter.here.sightings), {}, {}
    for one in encounter.creatures:
        if name := names.get(one.id):
            shown[one.id] = str(name)
        else:
            own[one.id] = number = split_number(one.name)[1]
            shown[one.id] = f"{unnumbered(one.name)} {number}".strip()
    letters, labels = told_apart(tuple(shown.values())), {}
    for key, text in shown.items():
        initials, number = letters[text], split_number(text)[1][-3:]
        if own.get(key):
            initials, number = f"{initials.removesuffix(number)}({number})", f"({number})"
        labels[key] = initials, number
    return labels


def player_view(
    referee: Referee, encounter: Encounter, showing: Showing = _USUAL, attention: Attention = _NOBODY
) -> PlayerView:
    """What the table is shown. In a game being prepared, that is what the party would see now."""
    encounter = explored(referee, replace(encounter, preparing=False) if encounter.preparing else encounter)
    known = spotted(referee, encounter)
    turn = spotlight(referee, encounter, known)
    square = referee.board(encounter.scene).measured_on.kind == "square"
    # Told apart only from those whom the party can name, or "Go1" would hint at an unseen ghoul.
    named = (one for one in known.values() if one.side == PARTY or not referee.ruleset.is_invisible(one))
    letters = told_apart(tuple(one.name for one in named))
    tokens = tuple(
        _as_players_see(referee.ruleset, one, letters.get(one.name, "?"), _mount(one, known), showing.wounds)
        for one in known.values()
    )
    tokens = tuple(
        disguised(token, one, encounter) if one.seen_as else token
        for token, one in zip(tokens, known.values(), strict=True)
    )
    tiles, mark = known_tiles(referee, encounter), encounter.here.mark
    return PlayerView(
        _without_heights(known_scene(referee, encounter)),
        fog_of(encounter).cell,
        tiles,
        tokens,
        turn,
        _reach(referee.ruleset, known, turn.acting, attention, square) if showing.reach else None,
        members=members(referee.ruleset, encounter, known, tokens) if showing.strip else (),
        zones=seen_zones(referee, encounter, tiles, known),
        weapons=seen_weapons(referee.ruleset, encounter, tiles),
        traps=seen_traps(encounter),
        blast=seen_blast(raster_of(encounter), tiles, mark.element, mark.rings) if mark else None,
        glows=seen_glows(referee, encounter, tiles),
    )


def introduced(referee: Referee, encounter: Encounter, creature: Creature) -> tuple[Token, str]:
    """How a creature that the DM shows looks to the players, and its name if they can see it on the map."""
    name = kind_of(creature) if creature.id in spotted(referee, encounter) else ""
    own = None if creature.seen_as and creature.side != PARTY else creature.portrait
    token = Token(
        creature.id, "", creature.side, (0, 0), 0, creature.sheet.size, creature.side == PARTY, None
    )
    token = replace(token, portrait=own, likeness=outward_likeness(creature))
    return disguised(token, creature, encounter) if creature.seen_as else token, name


def shown_reach(ruleset: Ruleset, creature: Creature, others: Iterable[Creature]) -> float:
    """The reach that a creature's ring shows. A second-rank weapon shows it all only behind a rank."""
    arm, melee_ft = ruleset.arm(creature), ruleset.book.measures.melee_ft
    if set(arm.weapon.tags).isdisjoint(ruleset.book.attack.second_rank):
        return arm.reach
    friends = (one for one in others if not one.down and not one.is_foe_of(creature))
    ranked = any(
        0 < math.dist(creature.at, one.at) <= arm.reach
        and angle_between(bearing(creature.at, one.at), creature.facing) <= _AHEAD_DEGREES
        for one in friends
    )
    return arm.reach if ranked else min(arm.reach, melee_ft)


def _mount(rider: Creature, known: Mapping[int, Creature]) -> Size | None:
    mount = known.get(rider.mount or -1)
    return mount.sheet.size if mount else None


def _without_heights(scene: Scene) -> Scene:
    """The party sees that ground is raised or sunken, and is not told by how much."""
    flat = (
        replace(one, elevation=one.elevation and math.copysign(1, one.elevation)) for one in scene.terrain
    )
    return replace(scene, terrain=tuple(flat))


@while_in_use(4096)
def _token(ruleset: Ruleset, creature: Creature, initials: str, number: str, riding: Size | None) -> Token:
    return Token(
        id=creature.id,
        initials=initials,
        side=creature.side,
        at=creature.at,
        facing=creature.facing,
        size=creature.sheet.size,
        in_party=creature.side == PARTY,
        health=min(1.0, max(0.0, creature.hp / creature.max_hp)),
        down=creature.down,
        badges=badges(ruleset, creature, for_dm=True),
        altitude=creature.altitude,
        riding=riding,
        ghostly=creature.hidden or ruleset.is_invisible(creature),
        portrait=creature.portrait,
        number=number,
        tight=is_tight(ruleset.book.measures),
        lit=creature.light > 0,
        likeness=likeness(creature),
    )


@while_in_use(4096)
def _as_players_see(
    ruleset: Ruleset, creature: Creature, initials: str, riding: Size | None, wounds: bool
) -> Token:
    facing = creature.facing if creature.seems_to_face is None else creature.seems_to_face
    number = split_number(creature.name)[1][-3:]
    token = _token(ruleset, creature, initials, number, riding)
    token = replace(token, facing=facing, badges=badges(ruleset, creature, for_dm=False))
    if token.in_party:
        return token
    token = replace(token, likeness=outward_likeness(creature))
    if ruleset.is_invisible(creature):
        return replace(token, initials="?", health=None, likeness=Likeness())
    word = next(word for least, word in _WOUNDS if (token.health or 0) >= least)
    if token.tight and is_packed(token.size):  # a word would hide the next in the rank
        return replace(token, health=WOUND_ARCS.get(word) if wounds else None)
    return replace(token, health=None, wounds=word if wounds and not token.down else "")


def _reach(
    ruleset: Ruleset,
    known: Mapping[int, Creature],
    acting: tuple[int, ...],
    attention: Attention,
    square: bool,
) -> Reach | None:
    """Plain rings and an uncut template: trimming them to the walls would trace rooms under the fog."""
    ours = [known[key] for key in (known if attention.area else acting) if known[key].side == PARTY]
    actor = next((one for one in ours if one.id == attention.creature or len(ours) == 1), None)
    if actor is None:
        return None
    chosen = actor.id == attention.creature
    arm, size = ruleset.arm(actor), known.get(actor.mount or -1, actor).sheet.size
    target = known.get(attention.target or -1) if chosen else None
    armed = not ruleset.declared(actor).casts  # its weapon's rings would pass for the spell's range
    strikes = armed and arm.weapon.melee
    return Reach(
        actor.at,
        SPACE_FT[size] / 2 + shown_reach(ruleset, actor, known.values()) if strikes else 0.0,
        ruleset.ranges_ft(arm) if armed else (),
        target.at if target else None,
        tuple(areas.corners(attention.area)) if chosen and attention.area else (),
        square,
    )
