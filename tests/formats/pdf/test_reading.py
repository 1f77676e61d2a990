import pytest

from mapapp.formats.pdf.book import Book
from mapapp.formats.pdf.prose import prose_of, whole_text
from mapapp.model.errors import InputError
from tests.pdfs import HEIGHT, KEY, WIDTH, dungeon, locked, pdf, words
from tests.shell import answer, refusal

LEFT, RIGHT = ([f"{side} column, and its line number {n}" for n in range(4)] for side in ("Left", "Right"))


def read(*pages, **how):
    book = Book(pdf(*pages, **how))
    return [line.text for line in prose_of(book, range(1, book.pages + 1))]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_columns_that_are_written_row_by_row_are_read_downwards(rotate):
    rows = "".join(words(200, 60 + 11 * n, RIGHT[n]) + words(20, 60 + 11 * n, LEFT[n]) for n in (3, 1, 2, 0))
    title = words(20, 40, "A title that runs across both of the columns", size=16)
    assert read(rows + title, rotate=rotate) == [
        "A title that runs across both of the columns",
        *LEFT,
        *RIGHT,
    ]


def test_a_heading_across_the_page_ends_the_columns_above_it():
    across = "A heading that runs right across the middle of the page, from side to side"
    page = words(20, 40, *LEFT[:2]) + words(20, 140, *LEFT[2:]) + words(20, 100, across)
    page += words(200, 40, *RIGHT[:2]) + words(200, 140, *RIGHT[2:])
    assert read(page) == [*LEFT[:2], *RIGHT[:2], across, *LEFT[2:], *RIGHT[2:]]


def test_a_hanging_number_stays_with_its_paragraph():
    page = words(40, 40, "Hall. It is bare.", "Cell. It is damp.") + words(20, 40, "1.", "2.")
    assert read(page) == ["1. Hall. It is bare.", "2. Cell. It is damp."]


def test_running_heads_page_numbers_and_the_maps_numbers_are_no_prose():
    pages = (
        words(300, 20, f"The Caves, page {n}") + words(20, 200, *rows) + words(290, 480, str(n)) + dungeon()
        for n, rows in ((1, LEFT), (2, RIGHT))
    )
    assert read(*pages) == LEFT + RIGHT


def test_a_word_that_is_broken_over_a_line_is_whole():
    rows = "The door is opened by a hidden counter-", "weight that hangs in the shaft."
    assert "counterweight" in whole_text(pdf(words(20, 40, *rows)))


@pytest.mark.parametrize(
    ("rotate", "turns", "at"),
    [(0, 0, (54, 54)), (90, 3, (HEIGHT - 54, 54)), (180, 2, (WIDTH - 54, HEIGHT - 54))],
)
def test_a_turned_page_is_measured_as_it_is_shown(rotate, turns, at):
    book = Book(pdf(dungeon(["1"]), rotate=rotate))
    assert book.turns_to_read(1) == turns
    assert book.lines([1])[0][0].at == pytest.approx(at, abs=2)


def test_text_can_be_left_off_a_page_and_is_there_again_afterwards():
    book = Book(pdf(KEY))
    darkest = [book.picture(1, 1, text=text).convert("L").getextrema()[0] for text in (False, True)]
    assert darkest[0] == 255 and darkest[1] < 128


def test_a_page_that_is_not_there():
    with pytest.raises(InputError, match="there is no page 3; the PDF has 2 pages"):
        Book(pdf(KEY, KEY)).size(3)


def test_statblock_reads_a_pdf(tmp_path):
    (path := tmp_path / "keep.pdf").write_bytes(
        pdf(dungeon() + KEY, words(20, 40, "A wolf (HD2 AC7 1d4+1) howls."))
    )
    found = answer("statblock", path)["creatures"]
    assert found.pop()["attacks"][0].endswith("1d4+1")
    found = [(one["name"], one["ac"], one["hp"]) for one in found]
    assert found == [("Orc 1", 6, 5), ("Orc 2", 6, 5), ("Orc 3", 6, 5), ("Ogre", 5, 19)]


@pytest.mark.parametrize("command", ["statblock", "trace"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (locked(), "is locked"),
        (pdf(KEY)[:90], "damaged or cut short"),
        (b"", "not a PDF"),
        (b"<html>", "not a PDF"),
    ],
    ids=["locked", "cut short", "empty", "a web page"],
)
def test_a_bad_pdf_says_what_is_wrong(tmp_path, command, data, cause):
    (path := tmp_path / "keep.pdf").write_bytes(data)
    assert "keep.pdf: " in (said := refusal(command, path)) and cause in said


def test_a_scan_says_that_it_has_no_text_and_other_commands_point_to_trace(tmp_path):
    (path := tmp_path / "scan.pdf").write_bytes(pdf(dungeon(())))
    assert "has no text" in refusal("statblock", path)
    assert "mapapp trace" in refusal("info", path)
