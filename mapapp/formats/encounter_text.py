"""Encounter text: a fight as a DM types it in TOML."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field

from mapapp.formats import maps, rulesets, text
from mapapp.formats.checking import (
    Extent,
    FileName,
    Length,
    Number,
    Place,
    TextTable,
    Whole,
    one_of,
    validated,
)
from mapapp.formats.creature_text import CreatureText, make_creature, read_creature
from mapapp.formats.files import named_in_file, read_bytes
from mapapp.formats.spell_text import read_spell
from mapapp.geometry import ground
from mapapp.geometry.rooms import walled
from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter, OptionValue
from mapapp.model.errors import InputError, located
from mapapp.model.fog import COVERED, EXPLORED, REVEALED, UNKNOWN
from mapapp.model.limits import (
    LONGEST_LABEL,
    MOST_CREATURES,
    MOST_SEGMENTS,
    MOST_THINGS,
    check_count,
    check_scene,
)
from mapapp.model.names import folded, quoted
from mapapp.model.scene import (
    WALL_NAMES,
    Diagonals,
    GridKind,
    Label,
    Light,
    Room,
    Scene,
    Terrain,
    Wall,
    WallKind,
)
from mapapp.model.space import CELL_FT, FARTHEST_FT, Point
from mapapp.play.exploring import all_over
from mapapp.play.roster import check_name_is_free, facing_their_foes
from mapapp.rules.notation import Notation
from mapapp.rules.ruleset import Ruleset

_SMALLEST_MAP_FT = 100.0
_LOW_WALL_FT = 3.0
_FOGS = {"sight": UNKNOWN, "explored": EXPLORED, "revealed": REVEALED, "hidden": COVERED}
Tables = Annotated[list[Any], BeforeValidator(lambda value: [value] if isinstance(value, dict) else value)]


class _Document(TextTable):
    spellings: ClassVar[Mapping[str, str]] = {
        f"{key}s": key for key in ("wall", "creature", "light", "spell", "room", "label")
    }

    ruleset: FileName = rulesets.DEFAULT
    options: dict[str, Any] = Field(default_factory=dict)
    map: dict[str, Any] = Field(default_factory=dict)
    wall: Tables = Field(default_factory=list)
    room: Tables = Field(default_factory=list)
    label: Tables = Field(default_factory=list)
    terrain: Tables = Field(default_factory=list)
    light: Tables = Field(default_factory=list)
    spell: Tables = Field(default_factory=list)
    creature: Tables = Field(default_factory=list)


class _Map(TextTable):
    width: Annotated[Number, Field(ge=1)] | None = None
    height: Annotated[Number, Field(ge=1)] | None = None
    file: FileName | None = None
    grid: Annotated[GridKind, one_of("grid", get_args(GridKind), {"gridless": "none"})] = "square"
    diagonals: Annotated[Diagonals, one_of("diagonals", get_args(Diagonals))] = "true"
    light: Annotated[Literal["bright", "dark"], one_of("light", ("bright", "dark"))] = "bright"
    outdoors: bool = False
    fog: Annotated[str, one_of("fog", _FOGS)] = "sight"


class _Wall(TextTable):
    points: Annotated[tuple[Place, ...], Field(min_length=2)]
    kind: Annotated[WallKind, one_of("kind of wall", WALL_NAMES, {"low wall": "low"})] = "wall"
    open: bool = False
    height: Length = _LOW_WALL_FT


class _Terrain(TextTable):
    polygon: Annotated[tuple[Place, ...], Field(min_length=3)]
    elevation: Number = 0
    difficult: bool = False
    concealment: Annotated[Number, Field(ge=0, le=1)] = 0


class _Light(TextTable):
    at: Place
    radius: Extent


class _Room(TextTable):
    polygon: Annotated[tuple[Place, ...], Field(min_length=3)]
    rock: bool = False


def _words(value: object) -> object:
    """A room's number needs no quotes."""
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else value


class _Label(TextTable):
    at: Place
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL), BeforeValidator(_words)]
    secret: bool = False


class _ArmorClass(TextTable):
    ac: Whole | None = None
    aac: Whole


class EncounterText:
    """Reads one file. What it repairs or passes over goes into `notices`."""

    def __init__(self, source: str, folder: Path, notices: list[str]) -> None:
        self._source, self._folder, self._notices = source, folder, notices
        table = text.parse_toml(source)
        with self._at(None):
            self._document = validated(_Document, table)
        self._check_counts()

    @property
    def names_ruleset(self) -> bool:
        return "ruleset" in self._document.model_fields_set

    def ruleset(self) -> Ruleset:
        with self._at(None), located("ruleset"):
            return rulesets.load(self._document.ruleset, self._folder)

    def encounter(self, ruleset: Ruleset) -> Encounter:
        options = dict(self._option(ruleset, *item) for item in self._document.options.items())
        encounter, unfaced = self._creatures(ruleset.under(options))
        encounter = self._with_spells(ruleset, encounter)
        with self._at("map"):
            typed = validated(_Map, self._document.map)
        scene = self._scene(typed, [creature.at for creature in encounter.creatures])
        fog = None if typed.fog == "sight" else all_over(scene, _FOGS[typed.fog])
        self._notices += [f"{c.name} is off the map" for c in encounter.creatures if not scene.holds(c.at)]
        return facing_their_foes(ruleset, replace(encounter, scene=scene, options=options, fog=fog), unfaced)

    @contextmanager
    def _at(self, table: str | None, index: int = 0, title: str = "") -> Iterator[None]:
        """Name the line and the table in any error. The key is the first word of the error's message."""
        try:
            yield
        except InputError as error:
            key = re.match(r"[\w -]+", str(error))
            line = text.line_of(self._source, table, index, key[0] if key else None)
            place = ", ".join(filter(None, [f"line {line}" if line else "", title or table]))
            raise InputError(f"{place}: {error}" if place else str(error)) from None

    def _check_counts(self) -> None:
        """Before any table is looked into, so that too large a file is refused at once."""
        document = self._document
        check_count("creatures", len(document.creature), MOST_CREATURES)
        check_count("wall segments", _listed(document.wall, "points") - len(document.wall), MOST_SEGMENTS)
        corners = _listed([*document.room, *document.terrain], "polygon")
        check_count("corners of rooms and terrain", corners, MOST_SEGMENTS)
        check_count("pieces of terrain", len(document.terrain), MOST_THINGS)
        for what in ("room", "light", "label"):
            check_count(f"{what}s", len(getattr(document, what)), MOST_THINGS)

    def _option(self, ruleset: Ruleset, name: str, value: object) -> tuple[str, OptionValue]:
        with self._at("options"), located(name):
            return ruleset.checked_option(name.replace("armour", "armor"), value)

    def _with_spells(self, ruleset: Ruleset, encounter: Encounter) -> Encounter:
        for index, table in enumerate(self._document.spell):
            with self._at("spell", index, f"spell {index + 1}"):
                spell = read_spell(ruleset, table)
                if any(folded(other.name) == folded(spell.name) for other in encounter.spells):
                    raise InputError(f"name: there is already a spell called {quoted(spell.name)}")
                encounter = replace(encounter, spells=(*encounter.spells, spell))
        for index, creature in enumerate(encounter.creatures):
            if creature.spell is not None:
                with self._at("creature", index, quoted(creature.name)), located("spell"):
                    encounter = encounter.having(
                        replace(creature, spell=ruleset.effect(encounter, creature.spell).name)
                    )
        return encounter

    def _scene(self, typed: _Map, places: list[Point]) -> Scene:
        walls = [self._wall(index, table) for index, table in enumerate(self._document.wall)]
        terrain = [self._terrain(index, table) for index, table in enumerate(self._document.terrain)]
        lights = [self._light(index, table) for index, table in enumerate(self._document.light)]
        rooms = [self._room(index, table) for index, table in enumerate(self._document.room)]
        labels = [self._label(index, table) for index, table in enumerate(self._document.label)]
        places += [point for room in rooms for point in room.polygon] + [label.at for label in labels]
        places += [point for wall in walls for point in wall.points]
        places += [point for patch in terrain for point in patch.polygon]
        with self._at("map"):
            base = self._base(typed, places)
        scene = replace(
            base,
            grid=replace(base.grid, kind=typed.grid),
            diagonals=typed.diagonals,
            dark=typed.light == "dark",
            outdoors=typed.outdoors,
            walls=(*base.walls, *walls),
            terrain=(*base.terrain, *terrain),
            lights=(*base.lights, *lights),
            rooms=(*base.rooms, *rooms),
            labels=(*base.labels, *labels),
        )
        check_scene(scene)
        if scene.rooms:
            check_scene(scene := walled(scene))
        return scene

    def _base(self, typed: _Map, places: list[Point]) -> Scene:
        if typed.file is None:
            width, height = (
                max([_SMALLEST_MAP_FT, *((math.ceil(at[axis] / CELL_FT) + 2) * CELL_FT for at in places)])
                for axis in (0, 1)
            )
            return Scene(typed.width or min(width, FARTHEST_FT), typed.height or min(height, FARTHEST_FT))
        if typed.width or typed.height:
            self._notices.append("the map has the size of its file, so width and height are not used")
        with located("file"):
            path = named_in_file(self._folder, typed.file)
        with located("file"), located(path):
            data = read_bytes(path)
            if path.suffix.lower() in (".toml", ".mapapp"):
                raise InputError(f"not a map ({', '.join(maps.SUFFIXES)})")
            return maps.read_map(path, data, self._notices)

    def _wall(self, index: int, table: object) -> Wall:
        with self._at("wall", index, f"wall {index + 1}"):
            typed = validated(_Wall, table)
            if len(set(typed.points)) < 2:
                raise InputError("points: a wall needs two different points")
        wall = Wall(typed.points, typed.kind, typed.open, typed.height)
        # A forgotten `kind` would leave a solid wall where the DM meant a door or a parapet.
        if wall.open and not wall.is_door:
            self._notices.append(f'wall {index + 1} stays shut: only kind = "door" or "secret-door" opens')
        if wall.height != _LOW_WALL_FT and wall.kind != "low":
            self._notices.append(f'the height of wall {index + 1} is not used: only kind = "low" has one')
        return wall

    def _terrain(self, index: int, table: object) -> Terrain:
        with self._at("terrain", index, f"terrain {index + 1}"):
            typed = validated(_Terrain, table)
            self._check_outline(typed.polygon, f"terrain {index + 1}")
        return Terrain(typed.polygon, typed.elevation, typed.difficult, typed.concealment)

    def _room(self, index: int, table: object) -> Room:
        with self._at("room", index, f"room {index + 1}"):
            typed = validated(_Room, table)
            self._check_outline(typed.polygon, f"room {index + 1}")
        return Room(typed.polygon, typed.rock)

    def _check_outline(self, polygon: tuple[Point, ...], name: str) -> None:
        if len(set(polygon)) < 3 or ground.region(polygon).is_empty:
            raise InputError("polygon: its points enclose no ground")
        if ground.crosses_itself(polygon):
            self._notices.append(f"the polygon of {name} crosses itself; each of its loops counts")

    def _label(self, index: int, table: object) -> Label:
        with self._at("label", index, f"label {index + 1}"):
            typed = validated(_Label, table)
        return Label(typed.at, typed.text, typed.secret)

    def _light(self, index: int, table: object) -> Light:
        with self._at("light", index, f"light {index + 1}"):
            typed = validated(_Light, table)
        return Light(typed.at, typed.radius)

    def _creatures(self, ruleset: Ruleset) -> tuple[Encounter, set[int]]:
        """Also the ids of those that were given no facing."""
        read: list[tuple[CreatureText, Creature]] = []
        sides: dict[str, str] = {}
        for index, table in enumerate(self._document.creature):
            with self._at("creature", index, _title(index, table)):
                typed = read_creature(_descending(table, ruleset.notation), self._notices)
                creature = make_creature(ruleset, typed, index + 1)
                check_name_is_free(creature, (other for _, other in read))
            # "Monsters" and "monsters" are not at war.
            read.append(
                (typed, replace(creature, side=sides.setdefault(creature.side.casefold(), creature.side)))
            )
        encounter = Encounter(
            Scene(_SMALLEST_MAP_FT, _SMALLEST_MAP_FT), tuple(creature for _, creature in read)
        )
        faced = {creature.id for typed, creature in read if typed.facing is not None}
        for index, (typed, rider) in enumerate(read):
            if typed.mount is not None:
                with self._at("creature", index, quoted(typed.name)), located("mount"):
                    mount = encounter.named(typed.mount)
                    if mount.id == rider.id:
                        raise InputError(f"{rider.name} cannot be its own mount")
                    if read[mount.id - 1][0].mount is not None:
                        raise InputError(f"{mount.name} is a rider too")
                # A path or facing written for the rider is the mount's, where that has none.
                if rider.id in faced and mount.id not in faced:
                    mount = replace(mount, facing=rider.facing)
                    faced.add(mount.id)
                encounter = encounter.having(
                    replace(rider, mount=mount.id), replace(mount, path=mount.path or rider.path)
                )
        return encounter, {one.id for one in encounter.creatures} - faced


def _descending(table: object, notation: Notation) -> object:
    """A [[creature]] table with `ac` in place of `aac`."""
    if not isinstance(table, dict) or "aac" not in map(folded, table):
        return table
    given = {key: value for key, value in table.items() if folded(key) in _ArmorClass.model_fields}
    typed = validated(_ArmorClass, given)
    ac = notation.twin(typed.aac)
    if typed.ac not in (None, ac):
        raise InputError(f"aac: {typed.aac} means ac = {ac}, not {typed.ac}; keep to one of them")
    return {key: value for key, value in table.items() if key not in given} | {"ac": ac}


def _title(index: int, table: object) -> str:
    name = table.get("name") if isinstance(table, dict) else None
    return quoted(name) if isinstance(name, str) and name.strip() else f"creature {index + 1}"


def _listed(tables: list[Any], key: str) -> int:
    """How many items the tables have under a key."""
    values = (table.get(key) for table in tables if isinstance(table, dict))
    return sum(len(value) if isinstance(value, list) else 2 for value in values)
