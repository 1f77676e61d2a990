import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.groups.groups import make_groups
from mapapp.formats.groups.roster import read_creatures, roster_csv
from mapapp.formats.groups.sources import checked_groups
from mapapp.formats.io import folders
from mapapp.formats.io.text import decode
from mapapp.formats.rules import rulesets
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.records import replace
from tests.shell import answer, refusal, run

RULES = rulesets.load("adnd2e", Path())
ROWS = [
    ["Name", "Count", "AC", "HD", "HP", "Move", "Damage"],
    ["Newts", "2", "7", "1-1", "3", "6", "1d4"],
    ["Bête noire", "", "-1", "4+1", "20", "7.5", "1-3/1-3/2-8"],
]
READ = [
    ("Newt 1", 7, "1-1", 3, 6, ["1d4"]),
    ("Newt 2", 7, "1-1", 3, 6, ["1d4"]),
    ("Bête noire", -1, "4+1", 20, 7.5, ["1d3", "1d3", "2d4"]),
]


def sheet(delimiter=",", rows=ROWS):
    return "".join(delimiter.join(row) + "\r\n" for row in rows)


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8", name="mes bêtes.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return saved


def figures(path):
    keys = ("name", "ac", "hd", "hp", "move", "attacks")
    return [tuple(one[key] for key in keys) for one in answer("statblock", path)["creatures"]]


@pytest.mark.parametrize(
    "text",
    [
        sheet(),
        sheet("\t"),
        sheet(";").replace("7.5", "7,5").replace(";20;", ";20,0;"),
        sheet().replace("7.5", "7.50E+00").replace(",6,", ",6.00E+00,").replace("ê", "e\u0302"),
        "sep=;\n" + sheet(";"),
        "The marsh, level 2,,,\n\n" + sheet().replace("\r\n", "\r\n,,,,,,\r\n\r\n"),
        sheet(", ", [[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
        sheet(rows=[["Monster", "Qty", "Armour Class", "Hit Dice", "Hit points", "MV", "Dmg"], *ROWS[1:]]),
        sheet(rows=[[f'"{cell}"' for cell in row] for row in ROWS]),
        sheet(rows=[*ROWS[:2], ["Deeper in", "", ""], ROWS[0], ROWS[2], ["Total", "3"]]),
        sheet(" | ", [ROWS[0], ["---"] * 7, *ROWS[1:]]),
    ],
)
def test_a_roster_however_it_was_laid_out(saved, text):
    assert figures(saved(text)) == READ


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_roster_however_it_was_encoded(saved, encoding):
    assert figures(saved(sheet(), encoding)) == READ


def one_row(**cells):
    cells = {"name": "Newt", "ac": "7", "hd": "1"} | cells
    (group,) = checked_groups(sheet(";", [cells, cells.values()]), RULES, True)
    return group


@pytest.mark.parametrize(
    ("key", "cell", "meant"),
    [
        *(("hd", cell, "1-1") for cell in ("1-Jan", "01. Jan", "01/01/2026", "2026-01-01 00:00:00", "46023")),
        *(("hd", cell, "1/2") for cell in ("2-Jan", "01-Feb", "1/2/26", "01.02.2026")),
        ("attacks", "8-Feb", "2-8"),
        ("str", "18-Mar", "18/03"),
        ("str", "0,36", "18/50"),
    ],
)
def test_a_cell_that_a_spreadsheet_mangled_is_recovered_and_told(key, cell, meant):
    group = one_row(**{key: cell})
    assert group.draft.cells[key] == meant and group.ready
    assert any(doubt.weight == "check" and cell in doubt.text for doubt in group.doubts)


def test_a_date_with_several_meanings_is_asked_about():
    group = one_row(hd="4-Jan")
    assert not group.ready and group.creatures[0].sheet.hd is None
    assert group.told(group.doubts[0]).startswith('row 2, column "hd": ')
    assert "1/4 or 4+1" in group.doubts[0].text


def test_cells_in_the_words_of_a_stat_block():
    newt = one_row(ac="5 [14]", move="90' (30')", attacks="2 claws/1 bite", damage="1-2/1-6", hidden="WAHR")
    made = newt.creatures[0]
    assert (made.sheet.ac, made.sheet.move, made.hidden) == (5, 9, True)
    assert made.sheet.attacks == ("claw 1d2", "claw 1d2", "bite 1d6")


def test_a_column_that_is_not_read_is_told():
    assert '"player"' in " ".join(doubt.text for doubt in one_row(player="Ann").doubts)


def test_a_column_that_numbers_the_rows_is_no_count():
    groups = checked_groups("No.,Name,AC,HD\n1,Newt,7,1\n2,Toad,7,1\n", RULES, True)
    assert [len(group.creatures) for group in groups] == [1, 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Title\n\nName,Armour Class,HD\nNewt,7,1\nToad,thick,1\n",
            ['row 5, column "Armour Class"', '"thick"'],
        ),
        ("name,class,weapons\nOsk,fighter,longswrod\n", ['row 2, column "weapons"', '"long sword"']),
        ("name,ac,hd,hp\nNewt,7,1,lots\n", ['row 2, column "hp"', '"lots"']),
        ("name,ac,hd\nRat, giant,7,1\n", ["row 2", "column 4"]),
        ('name,ac,hd\n"Newt,7,1\nToad,7,1\n', ["row 2", "quote"]),
        ("name,ac,hd\nNewt,1-,1\n", ['row 2, column "ac"', '"1-"']),
        ("name,ac,hd\n", ["no creatures"]),
        ("Newt,7,1\n", ["headings"]),
        ("PK\x03\x04", ["save the sheet as CSV"]),
    ],
)
def test_errors_name_the_row_and_column(saved, text, words):
    message = refusal("statblock", saved(text))
    assert all(word in message for word in ["mes bêtes.csv", *words]), message


ODD = [
    Creature(1, "=1+1", "@home", (0, 0), Sheet(ac=-2, hit_only_by="+1", special='-2 to hit; "shy"'), 3, 9),
    Creature(
        2,
        "'=Twig (2)",
        "party",
        (0, 0),
        Sheet(proficient=(), move=120, strength="18/50"),
        -3,
        4,
        status="dead",
    ),
    Creature(
        3, "-", "party", (0, 0), Sheet(hd="1/2", weapons=("long sword +1, +3 vs undead",)), 2, 2, hidden=True
    ),
    Creature(4, "Total", "party", (0, 0), Sheet(char_class="fighter/mage", level=2, other_levels=(1,)), 5, 5),
]


@pytest.mark.parametrize("demo", [None, *sorted(folders.DEMO.parent.glob("*.toml"))])
def test_an_export_reads_back_the_same(demo):
    def roster(creatures):
        keys = ("name", "side", "sheet", "hp", "max_hp", "conditions", "light", "altitude", "hidden", "ammo")
        return [[getattr(one, key) for key in keys] for one in creatures]

    session = open_game(demo).session if demo else None
    creatures, rules = (session.encounter.creatures, session.ruleset) if session else (ODD, RULES)
    groups = checked_groups(decode(roster_csv(creatures)), rules, True)
    assert all(group.ready for group in groups)
    assert roster(one for group in groups for one in group.creatures) == roster(creatures)


@pytest.mark.parametrize("name", ["=A1", "+A1", "-A1", "@SUM(A1)", "\t=A1", " =A1", "-1+A1"])
def test_no_exported_cell_is_a_formula(name):
    header, row = csv.reader(io.StringIO(decode(roster_csv([replace(ODD[0], name=name)]))))
    assert [key for key, cell in zip(header, row, strict=True) if cell[:1] in tuple("=+-@\t ")] == ["ac"]
    assert row[header.index("ac")] == "-2"


def test_the_command_gives_the_figures_and_leaves_out_what_it_must_ask(saved):
    path = saved("Newts (2): MV 9; hp 4, 5; Dmg 1-6 (spear) or 1d4 (dagger); SZ S; ML 8", name="newts.txt")
    found = answer("statblock", path)
    wanted = {"name": "Newt 2", "ac": None, "hd": None, "hp": 5, "thac0": None, "move": 9, "size": "S"}
    assert found["creatures"][1].items() >= (wanted | {"morale": 8, "attacks": ["spear 1d6"]}).items()
    assert found["creatures"][1]["other_attacks"] == ["dagger 1d4"]
    assert [doubt["key"] for doubt in found["doubts"] if doubt["kind"] == "missing"] == ["ac", "hd"]
    code, out, err = run("statblock", path)
    assert code == 0 and out.splitlines()[2].split()[:6] == ["Newt", "2", "-", "-", "5", "-"]
    assert "mapapp: note: Newts: It needs an Armor Class." in err


def test_the_command_refuses_text_with_no_stat_block(saved):
    assert "no stat block" in refusal("statblock", saved("A damp cellar.", name="cellar.txt"))


def test_the_command_reads_standard_input_without_qt():
    script = (
        "import sys; from mapapp.cli import main; main(['statblock', '-']); print('PySide6' in sys.modules)"
    )
    text, root = "Bête: AC –1; HD ½".encode("cp1252"), Path(__file__).parents[3]
    done = subprocess.run(
        [sys.executable, "-c", script], input=text, capture_output=True, cwd=root, check=True
    )
    assert done.stdout.splitlines()[1].split()[1:3] == [b"-1", b"1/2"]
    assert done.stdout.splitlines()[-1] == b"False"


def test_a_race_brings_what_the_roster_has_no_column_for():
    def sheets(text):
        return [group.creatures[0] for group in make_groups(read_creatures(text, RULES), RULES, 1)]

    osk, pip = sheets("Name,Class,Race\nOsk,fighter,dwarf\nPip,thief,halfling")
    assert (osk.sheet.move, osk.sheet.infravision, pip.sheet.size) == (6, 60, "S")
    blind = replace(osk, sheet=replace(osk.sheet, infravision=0, move=9))
    assert sheets(roster_csv([blind]).decode())[0].sheet == blind.sheet
