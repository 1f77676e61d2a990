"""Whatever a release stored opens whole, and plays on as it would have there."""

import json
import shutil
import zipfile

import msgspec
import pytest
from msgspec import inspect

from mapapp.formats.games import autosaves
from mapapp.formats.games.agenda import step_kinds
from mapapp.formats.games.games import open_game
from mapapp.formats.games.migrations import FORMAT
from mapapp.formats.games.save_writing import Saved, Undo
from mapapp.formats.io import folders
from mapapp.formats.script.steps import run_step
from mapapp.play.engine.context import Step
from mapapp.play.engine.questions import YES
from tests.reopening import reopened
from tests.shell import FIXTURES

FORMAT_1 = FIXTURES / "format-1"
# What the release that wrote each save asked, and did on answering and after three more turns.
PLAYED_ON = json.loads((FORMAT_1 / "played-on.json").read_text("utf-8"))
# In the turns after the answer, these meet a rule or a default that the release had wrong.
PLAYED_BY_OTHER_RULES = {
    "waiting-drain-level",
    "waiting-keep-seat",
    "waiting-offer-free-attack",
    "waiting-opportunity",
    "waiting-strike-first",
    "waiting-roll-onset",
    "waiting-turn-again",
}


def flattened(record, *parts):
    """A record as plain data, with the keys of its parts among its own."""
    plain = msgspec.json.decode(msgspec.json.encode(record))
    return plain | {key: value for part in parts for key, value in plain[part].items()}


def assert_holds(new, old, where):
    """Every value of the old document is in the new one."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value, f"{where}.{key}")
    elif isinstance(old, list):
        for number, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{where}[{number}]")
    else:
        assert new == old, where


@pytest.mark.parametrize("name", PLAYED_ON)
def test_a_save_of_format_1_opens_whole_and_plays_on(name, tmp_path):
    path, expected = FORMAT_1 / f"{name}.mapapp", PLAYED_ON[name]
    old, session = json.loads(zipfile.ZipFile(path).read("game.json")), open_game(path).session
    creatures = [
        flattened(one, "this_round", "this_fight", "injuries") for one in session.encounter.creatures
    ]
    creatures = [one | {"injuries": one["sustained"]} for one in creatures]
    game = flattened(session.encounter, "here") | {"creatures": creatures}
    kept = flattened(session.state) | {"encounter": game, "log": [flattened(one) for one in session.log]}
    assert_holds(kept, {key: old[key] for key in ("encounter", "seed", "rolls", "agenda", "log")}, name)

    session = reopened(session, tmp_path)
    written = len(session.log)
    assert (session.question and session.question.prompt) == expected["asks"]
    while session.question:
        session.answer(YES if name == "waiting-turn-again" and session.question.prompts_dm else None)

    def told():
        """The release left thrown weapons in the hand."""
        return [entry.text for entry in session.log[written:] if " lies at " not in entry.text]

    # The release left riders on fallen mounts.
    answered = [text for text in told() if not text.endswith("is on foot.")]
    assert answered == expected["log"][: len(answered)]
    for _ in range(3):
        run_step(session, "next")
    if name not in PLAYED_BY_OTHER_RULES:
        assert told() == expected["log"]
        assert {one.name: one.hp for one in session.encounter.creatures} == expected["hp"]


def test_there_is_such_a_save_from_every_demo():
    demos = {f"demo-{path.stem}" for path in folders.DEMO.parent.glob("*.toml")}
    assert len(demos & PLAYED_ON.keys()) == 6


def test_every_kind_of_step_that_format_1_could_wait_on_is_still_known():
    tags = {name.removeprefix("waiting-") for name in PLAYED_ON if name.startswith("waiting-")}
    assert len(tags) == 74 and all(step_kinds()[tag].ask is not Step.ask for tag in tags)


def test_an_autosave_of_format_1_is_recovered_with_its_pictures():
    shutil.copytree(FORMAT_1 / "autosaves", folders.autosaves())
    (sitting,) = autosaves.sittings()
    saved = open_game(FIXTURES / "format-1-campaign.mapapp").session
    assert any(place.scene.picture for place in saved.encounter.places)
    assert sitting.recover()[0].session.state == saved.state


def schema(shape, known):
    """A shape in words that name no class. A record is spelt out once, in `known`, under its keys."""
    match shape:
        case inspect.StructType(fields=fields):
            name = (
                "{"
                + " ".join(
                    [
                        *([shape.tag] if isinstance(shape.tag, str) and shape.tag.islower() else []),
                        *(one.name for one in fields),
                    ]
                )
                + "}"
            )
            if shape.cls not in known:
                known[shape.cls] = ""
                defaults = ("" if one.required else f" = {default_of(one)}" for one in fields)
                lines = (f"  {one.name}: {schema(one.type, known)}" for one in fields)
                known[shape.cls] = "\n".join([name, *map(str.__add__, lines, defaults)])
            return "{" + " ".join(one.name for one in fields[:3]) + " …}"
        case inspect.UnionType(types=types):
            return " | ".join(schema(one, known) for one in types)
        case inspect.TupleType(item_types=types):
            return f"[{', '.join(schema(one, known) for one in types)}]"
        case inspect.NamedTupleType(fields=fields):
            return f"[{', '.join(schema(one.type, known) for one in fields)}]"
        case inspect.CollectionType(item_type=item):
            return f"[{schema(item, known)}, …]"
        case inspect.DictType(value_type=value):
            return f"table of {schema(value, known)}"
        case inspect.LiteralType(values=values):
            return " | ".join(map(json.dumps, sorted(values)))
    return type(shape).__name__.removesuffix("Type").lower()


def default_of(field):
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    plain = isinstance(value, msgspec.Struct) and value == type(value)()
    return "{}" if plain else msgspec.json.encode(value).decode()


def test_the_schema_is_that_of_its_format(tmp_path):
    known = {}
    for shape in inspect.multi_type_info([Saved, Undo, *step_kinds().values()]):
        schema(shape, known)
    (tmp_path / "schema.txt").write_text(now := "\n".join(sorted(known.values())) + "\n", "utf-8")
    recorded = FIXTURES / f"format-{FORMAT}" / "schema.txt"
    assert recorded.exists() and now == recorded.read_text("utf-8"), (
        f"What is saved has changed. Add a migration, and keep {tmp_path / 'schema.txt'} with some saves of "
        "the new format in its folder of fixtures. See docs/reference/saved-games.md."
    )


def test_every_format_has_fixtures_that_open():
    for number in range(2, FORMAT + 1):
        saves = sorted((FIXTURES / f"format-{number}").glob("*.mapapp"))
        assert saves and all(open_game(path).session.undo_label for path in saves)
