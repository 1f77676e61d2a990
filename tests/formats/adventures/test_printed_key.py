from pathlib import Path

import pytest

from mapapp.formats.adventures.key_monsters import monsters_text, read_monsters
from mapapp.formats.adventures.printed_key import key_pages, printed_key, read_pages
from mapapp.formats.adventures.source import Source
from mapapp.formats.pdf.book import Book
from mapapp.formats.rules import rulesets
from mapapp.model.dungeon.room_key import KeyedRoom
from mapapp.model.errors import InputError
from mapapp.model.scene import Label
from tests.conftest import SAMPLES
from tests.pdfs import KEY, dungeon, pdf, words

FILLER = "and the dust of many years lies thick on everything that was left behind here"


def level(name, numbers, stop="."):
    return words(
        20, 40, *(row for n in numbers for row in (f"{n}{stop} {name} {n}. It is cold,", FILLER, FILLER))
    )


def on_the_map(*numbers):
    return [Label((10.0 * n, 5.0), str(n)) for n in numbers]


def monsters(*key):
    found = read_monsters(monsters_text(key, key[1:]), rulesets.load(rulesets.DEFAULT, Path()))
    return [(room, draft.cells["name"], draft.cells.get("count", "1")) for room, draft in found]


def test_a_room_runs_on_into_the_next_column_and_the_maps_numbers_choose_and_place_the_rooms():
    rooms = printed_key(Book(pdf(KEY)), [1], on_the_map(1, 2))
    assert [(room.heading, room.at) for room in rooms] == [("1. Guardroom", (10, 5)), ("2. Larder", (20, 5))]
    assert rooms[1].text.startswith("Hams hang from hooks in the roof, out of the reach of the rats")


def test_a_number_that_the_map_lacks_between_two_that_it_has_waits_for_a_click():
    rooms = printed_key(Book(pdf(level("Cave", range(1, 7)))), [1], on_the_map(2, 4))
    assert [(room.number, room.wants_a_place) for room in rooms] == [("2", False), ("3", True), ("4", False)]


def test_bare_numbers_head_rooms_only_in_their_order():
    page = level("Cave", (1, 2), "") + words(20, 107.5, "12 Orcs sleep here.", "3 Pit. It is deep.")
    rooms = printed_key(Book(pdf(page)), [1], [])
    assert [room.title for room in rooms] == ["Cave 1", "Cave 2", "Pit"]
    assert "12 Orcs" in rooms[1].text


def test_the_key_is_told_from_a_table_of_rumours_and_from_another_levels_key():
    rumours = words(20, 40, *(f"{n}. Gold." for n in range(1, 13)))
    book = Book(
        pdf(rumours, level("Upper", (1, 2, 3)), level("Lower", (1, 2, 3)), level("Lower", (4, 5)), dungeon())
    )
    assert key_pages(book, 5, {"1", "2", "3", "4", "5"}) == range(3, 5)
    assert printed_key(book, [1, 2], [])[-1].title == "Upper 3"
    assert [room.title for room in printed_key(book, [2, 3, 4], on_the_map(1, 5))[1:3]] == [
        "Lower 1",
        "Lower 2",
    ]


def test_pages_as_they_are_typed():
    book = Book(pdf(*[""] * 9))
    assert read_pages(" 2–4, 9,3", book) == [2, 3, 4, 9]
    for typed in ("two", "1-", "0", "3-10"):
        with pytest.raises(InputError):
            read_pages(typed, book)


def test_stat_blocks_are_taken_out_of_their_rooms_prose():
    assert monsters(
        KeyedRoom("Notes"),
        KeyedRoom("1", text="The door sticks. 2 Wolves: AC 7; HD 2; Dmg 1d6. hp 9, 8. They bark."),
        KeyedRoom(
            "2", text="It is guarded by 4 skeletons (AC 7, HD 1, Dmg 1d6) and 2 ghouls (AC 6, HD 2, Dmg 1d3)."
        ),
        KeyedRoom("3", text="Troll\nAC 4\nHD 6+6\nIt sleeps.\n1d6 Wandering Orcs: AC 6, HD 1"),
    ) == [("1", "Wolves", "2"), ("2", "Skeletons", "4"), ("2", "Ghouls", "2"), ("3", "Troll", "1")]


def test_monsters_that_are_counted_in_a_room_take_their_figures_from_the_notes():
    assert monsters(
        KeyedRoom("Notes", text="Orcs: HD1 AC6 1d6. Giant Boar: HD3 AC6 1d8."),
        KeyedRoom("1", text="Three orcs tend 4 war boars."),
        KeyedRoom("2", "Orc cook", "He sings."),
        KeyedRoom("3", text="It is foul if you are not an orc. The orc in #2 made it. All orcs like it."),
    ) == [("1", "Orcs", "3"), ("1", "Giant Boar", "4"), ("2", "Orc", "1")]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are not beside the checkout")
def test_a_real_one_page_dungeon():
    source = Source.read(SAMPLES / "pictures" / "darkloch.pdf")
    key = printed_key(source.book, [1], source.cut(1, (0, 260, 283, 592)).signs)
    assert [room.number for room in key if room.at] == [str(n) for n in range(1, 11)]
    assert sum(int(count) for _, _, count in monsters(*key)) == 3 + 4 + 2 + 1 + 4 + 1 + 2
