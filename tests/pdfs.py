"""Small PDFs and traces for the tests. Places on a page are in points from its top left."""

from itertools import pairwise

import shapely
from PIL import Image, ImageDraw

from mapapp.formats.adventures.source import Cutting
from mapapp.formats.adventures.traced_scene import Upright, traced_scene
from mapapp.formats.tracing.draft import Area, Door, Doubt, FoundGrid, Trace

WIDTH, HEIGHT = 600, 500
SQUARE = 12
MAP_BOX = (0, 0, 240, 168)
# In squares: two halls, and the passage between them.
FLOORS = ((2, 2, 8, 12), (8, 6, 12, 7), (12, 2, 18, 12))
IN_DOUBT = Door((200, 120, 200, 140), sure=False)


def words(x, y, *rows, size=9):
    return "".join(
        f"BT 0 g /F {size} Tf {x} {HEIGHT - y - 1.25 * size * n} Td <{row.encode('cp1252').hex()}> Tj ET\n"
        for n, row in enumerate(rows)
    )


def dungeon(numbers=("1", "2")):
    """A ruled map in black rock, in MAP_BOX, with a number in each hall."""
    drawn = f"0 g 0 {HEIGHT - MAP_BOX[3]} {MAP_BOX[2]} {MAP_BOX[3]} re f 1 g 0.5 G 0.5 w\n"
    for left, top, right, bottom in FLOORS:
        for x in range(left, right):
            for y in range(top, bottom):
                drawn += f"{x * SQUARE} {HEIGHT - (y + 1) * SQUARE} {SQUARE} {SQUARE} re B\n"
    return drawn + "".join(words(x, 57, one, size=8) for x, one in zip((52, 172), numbers, strict=False))


KEY = words(
    20,
    200,
    "1. Guardroom. Dice lie on a table that has been",
    "kicked over, and the fire has long gone out.",
    "3 Orcs: AC 6; HD 1; hp 5; Dmg 1d8.",
    "2. Larder. Hams hang from hooks in the roof, out of",
) + words(
    300,
    200,
    "the reach of the rats that run along the shelves.",
    "Ogre: AC 5; HD 4+1; hp 19; Dmg 1d10.",
    "3. Well. It goes down to the level below this one,",
    "and nobody who has climbed into it has come back.",
)


def pdf(*pages, rotate=0, trailer=""):
    font = "<</Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding>>"
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    parts = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>", font]
    for n, page in enumerate(pages):
        parts.append(
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Rotate {rotate} "
            f"/Resources <</Font <</F 3 0 R>> >> /Contents {5 + 2 * n} 0 R>>"
        )
        parts.append(f"<</Length {len(page)}>> stream\n{page}\nendstream")
    body, index = "%PDF-1.4\n", f"xref\n0 {len(parts) + 1}\n0000000000 65535 f \n"
    for number, part in enumerate(parts, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj {part} endobj\n"
    ending = f"trailer <</Size {len(parts) + 1} /Root 1 0 R {trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    return (body + index + ending).encode()


def locked():
    keys = f"/O <{'11' * 32}> /U <{'22' * 32}>"
    return pdf(KEY, trailer=f"/ID [<00> <00>] /Encrypt <</Filter /Standard /V 1 /R 2 /P -4 {keys}>>")


def dungeon_picture(side=20):
    picture = Image.new("RGB", (20 * side, 14 * side))
    pen = ImageDraw.Draw(picture)
    for left, top, right, bottom in FLOORS:
        for x in range(left, right):
            for y in range(top, bottom):
                pen.rectangle((x * side, y * side, (x + 1) * side, (y + 1) * side), "white", "gray")
    return picture


def halls(doors=(IN_DOUBT,), picture=None, signs=(), doubts=()):
    """The scene of `dungeon_picture` at 4 pixels to the foot, with a closet that was taken for rock."""
    floors = [shapely.box(*(20 * side for side in box)) for box in FLOORS]
    floor, picture = shapely.union_all(floors), picture or dungeon_picture()
    walls = tuple((*a, *b) for a, b in pairwise(floor.exterior.coords))
    areas = (*(Area(one, True) for one in floors), Area(shapely.box(160, 200, 200, 240), False))
    trace = Trace(shapely.MultiPolygon([floor]), walls, doors, areas, tuple(Doubt(*one) for one in doubts))
    cutting = Cutting(1, (0, 0, *picture.size), 1, picture, picture, signs)
    return traced_scene(Upright(cutting, FoundGrid(20), 5), trace)
