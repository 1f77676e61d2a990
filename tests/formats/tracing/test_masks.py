import numpy as np

from mapapp.formats.tracing import masks


def mask(*rows):
    return np.array([[mark == "#" for mark in row] for row in rows])


def test_pieces_join_at_corners_only_when_asked():
    shapes = mask("#.#..", "###..", "...##")
    assert masks.Pieces(shapes).areas.tolist() == [0, 5, 2]
    assert masks.Pieces(shapes, corners=True).areas.tolist() == [0, 7]


def test_a_pixel_grows_into_a_disc():
    dot = np.zeros((11, 11), bool)
    dot[5, 5] = True
    rows, columns = np.indices(dot.shape)
    assert np.array_equal(masks.grown(dot, 3.5), np.hypot(rows - 5, columns - 5) <= 3.5)


def test_an_outline_keeps_its_hole():
    (ring,) = masks.outlines(mask("###", "#.#", "###"))
    assert (ring.area, len(ring.interiors)) == (8, 1)
