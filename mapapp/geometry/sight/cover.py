"""How much of a target is hidden from an eye, for many lines of sight at once.

The target's outline is cut into upright strips. A panel's shadow covers a run of strips, and within a strip
its height is exact. The eye tries several leans and keeps the best.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints, counting_up
from mapapp.geometry.base.bodies import Body
from mapapp.geometry.base.ground import Ground
from mapapp.geometry.base.obstacles import CRAG_VEIL, Obstacles
from mapapp.geometry.sight.figures_in_the_way import FigureOnLine
from mapapp.geometry.sight.murk import with_zones
from mapapp.geometry.sight.sightlines import (
    CLOSE_FT,
    FIGURE,
    Lines,
    Panels,
    between,
    in_the_cone,
    lines_of,
    only,
    panels_near,
    underfoot,
    with_figures,
    with_thickets,
)
from mapapp.model.space import HAIR, SPACE_FT

STRIPS = 100
# The leans that an eye tries, as shares of the farthest. They are fixed, so a new wall never opens a view.
LEANS = np.array([0.0, -0.5, 0.5, -1.0, 1.0])

_MIDDLE = slice(STRIPS // 2 - 1, STRIPS // 2 + 1)
_ASTRIDE_FT = 0.05
_FEW_LINES = 24


class View(NamedTuple):
    cover: float = 0.0
    concealment: float = 0.0
    visible: bool = True
    face_to_face: bool = True  # nothing that could hide either lies on the line between their centres
    hard: tuple[int, ...] = ()  # the panels that give the cover, the largest first
    soft: tuple[int, ...] = ()


CLEAR = View()


class _Shadows(NamedTuple):
    """Each shadow is one panel seen in one view. Positions on the target's outline are counted in strips."""

    panel: Ints
    view: Ints
    first: Ints
    strips: Ints
    near: Floats
    far: Floats


def views(
    obstacles: Obstacles,
    ground: Ground,
    pairs: Sequence[tuple[Body, Body]],
    lean_ft: float,
    obstructing: Sequence[FigureOnLine] = (),
) -> list[View]:
    """The best view that the first body of each pair has of the second."""
    if (
        len(pairs) <= _FEW_LINES
        and not obstructing
        and all(_is_open(obstacles, ground, *pair) for pair in pairs)
    ):
        return [CLEAR] * len(pairs)
    lines = lines_of(pairs)
    panels = panels_near(obstacles, lines, np.maximum(lines.half, lean_ft))
    panels, haze = with_thickets(obstacles, ground, lines, panels)
    within: list[int] = []
    if obstacles.zoned:
        touch = np.array([SPACE_FT[eye.space] + SPACE_FT[target.space] for eye, target in pairs]) / 2
        panels, murk, within = with_zones(obstacles, lines, panels, touch, lean_ft)
        haze = np.maximum(haze, murk)
    if obstructing:
        panels = with_figures(panels, obstructing)
    if obstacles.zoned and (glass := obstacles.glass[panels.number] & (panels.number != FIGURE)).any():
        found = _through_glass(lines, panels, glass, haze, lean_ft)
    else:
        found = _best_views(lines, panels, haze, lean_ft)
    for n in within:  # one may see without being seen
        found[n] = found[n]._replace(face_to_face=False)
    return found


def _through_glass(lines: Lines, panels: Panels, glass: Bools, haze: Floats, lean_ft: float) -> list[View]:
    """What a clear wall shields is still seen, so the lines beside one are also looked along without it."""
    count, twice = len(haze), np.zeros(len(haze), dtype=bool)
    twice[panels.line[glass]] = True
    (again,), (rest,) = twice.nonzero(), (twice[panels.line] & ~glass).nonzero()
    rows, both = np.append(np.arange(count), again), only(panels, np.append(np.arange(len(glass)), rest))
    both.line[len(glass) :] = count - 1 + twice.cumsum()[panels.line[rest]]
    found = _best_views(only(lines, rows), both, haze[rows], lean_ft)
    for n, seen in zip(again.tolist(), found[count:], strict=True):
        found[n] = seen._replace(cover=found[n].cover, hard=found[n].hard)
    return found[:count]


def _best_views(lines: Lines, panels: Panels, haze: Floats, lean_ft: float) -> list[View]:
    found = [View(concealment=share, visible=share < 1) if share else CLEAR for share in haze.tolist()]
    # No lean betters a view that is clear without one.
    doubtful = np.zeros(len(haze), dtype=bool)
    doubtful[panels.line[in_the_cone(lines, panels) & ~underfoot(lines, panels)]] = True
    if len(busy := doubtful.nonzero()[0]):
        panels = only(panels, doubtful.take(panels.line).nonzero()[0])
        renumbered = (doubtful.cumsum() - 1).take(panels.line)
        shaded = _shade(only(lines, busy), panels._replace(line=renumbered), LEANS * lean_ft, haze[busy])
        for line, view in zip(busy.tolist(), shaded, strict=True):
            found[line] = view
    return found


def walled_off(
    obstacles: Obstacles, pairs: Sequence[tuple[Body, Body]], lean_ft: float, within: float
) -> list[bool]:
    """Whether the walls near the eye already hide the whole target. Farther ones can only hide more."""
    lines = lines_of(pairs)
    near = lines._replace(end=lines.start + lines.heading * np.minimum(lines.length, within)[:, None])
    panels = panels_near(obstacles, near, np.maximum(lines.half, lean_ft))
    walls = (panels.veil == 0) & np.isinf(panels.top)
    if obstacles.zoned:
        walls &= obstacles.screens[panels.number]
    panels = between(only(panels, np.flatnonzero(walls)), lines.length)
    if not len(panels.line):
        return [False] * len(pairs)
    shadows = _cast(lines, panels, LEANS * lean_ft)
    clear = _unshadowed(shadows.view * STRIPS + shadows.first, shadows.strips, len(pairs) * len(LEANS))
    return [not showing for showing in clear.reshape(len(pairs), -1).sum(axis=1).tolist()]


def _is_open(obstacles: Obstacles, ground: Ground, eye: Body, target: Body) -> bool:
    """A quick test. True means that nothing hides the target from the eye; False proves nothing."""
    if obstacles.panels_beside(eye.at, target.at, target.width / 2 + CLOSE_FT, CLOSE_FT, 0) != []:
        return False
    if obstacles.veils and (
        obstacles.veils.at(target.at, target.feet) or obstacles.veils.at(eye.at, eye.eye)
    ):
        return False
    return not any(shapely.contains_xy(area, *target.at) for _, area in ground.thickets)


def _unshadowed(starts: Ints, strips: Ints, views: int) -> Bools:
    edges = np.zeros(views * STRIPS + 1, dtype=np.int32)
    np.add.at(edges, starts, np.int32(1))
    np.add.at(edges, starts + strips, np.int32(-1))
    clear: Bools = np.cumsum(edges[:-1], dtype=np.int32) == 0
    return clear


def _room_across(
    panels: Panels, solid: Bools, depth: Floats | float, count: int, least: float
) -> tuple[Floats, Floats]:
    """How far each line is clear to its left and its right, at a depth."""
    left, right = np.full(count, -np.inf), np.full(count, np.inf)
    near, far = panels.depth[:, 0] - depth, panels.depth[:, 1] - depth
    crosses = np.flatnonzero(solid & (np.minimum(near, far) <= HAIR) & (np.maximum(near, far) >= -HAIR))
    if not len(crosses):
        return left, right
    near, far, line, ends = near[crosses], far[crosses], panels.line[crosses], panels.side[crosses]
    flat = np.abs(far - near) <= 2 * HAIR
    share = np.clip(near / np.where(flat, 1.0, near - far), 0, 1)
    nearest = np.clip(0.0, ends.min(axis=1), ends.max(axis=1))
    side = np.where(flat, nearest, ends[:, 0] + share * (ends[:, 1] - ends[:, 0]))
    np.maximum.at(left, line[side <= -least], side[side <= -least])
    np.minimum.at(right, line[side >= least], side[side >= least])
    return left, right


def _shade(lines: Lines, panels: Panels, leans: Floats, haze: Floats) -> list[View]:
    count, tries = len(lines.length), len(leans)
    can_lean, this_side = _room_to_lean(lines, panels, leans)
    panels = between(panels, lines.length)
    shadows = _cast(lines, panels, leans)
    if (crags := panels.veil == CRAG_VEIL).any():
        panels, shadows = panels._replace(veil=panels.veil * ~crags), _past_one_crag(panels, shadows)
    whole = (panels.veil == 0)[shadows.panel] & np.isinf(panels.top)[shadows.panel]

    # Walls first: most views have nothing else in them. A view is one line from one lean.
    clear = _unshadowed((shadows.view * STRIPS + shadows.first)[whole], shadows.strips[whole], count * tries)
    clear = (clear.reshape(count, tries, STRIPS) & this_side[:, None]).reshape(-1, STRIPS)
    showing = clear.sum(axis=1, dtype=np.int16) / STRIPS
    concealment = np.repeat(haze, tries)
    visible = (showing > 0) & (concealment < 1)
    face_to_face = np.asarray(clear[:, _MIDDLE].all(axis=1))
    weight = shadows.strips.astype(float)

    (partial,) = np.nonzero(~whole & (showing > 0)[shadows.view])
    weight[partial] = 0
    partial = partial[~underfoot(lines, panels).take(shadows.panel.take(partial))]
    if len(partial):
        mixed, slot = np.unique(shadows.view[partial], return_inverse=True)
        left, veils, weight[partial] = _partial(lines, panels, only(shadows, partial), slot, len(mixed))
        left *= clear[mixed]
        face_to_face[mixed] = ((left[:, _MIDDLE] == 1) & (veils[:, _MIDDLE] < 1)).all(axis=1)
        veils = np.maximum(veils, concealment[mixed, None])
        showing[mixed], concealment[mixed] = left.mean(axis=1), veils.mean(axis=1)
        visible[mixed] = ((left > HAIR) & (veils < 1)).any(axis=1)

    cover = np.round(1 - showing, 6).reshape(count, tries)
    veiled = np.round(concealment, 6).reshape(count, tries)
    best = np.lexsort((veiled, np.where(can_lean, cover, 2.0)), axis=1)[:, 0] + np.arange(count) * tries
    facts = zip(
        cover.ravel()[best].tolist(),
        veiled.ravel()[best].tolist(),
        (visible.reshape(count, tries) & can_lean).any(axis=1).tolist(),
        face_to_face[::tries].tolist(),
        _causes(panels, shadows, weight, best),
        strict=True,
    )
    return [View(hidden, veil, seen, direct, *causes) for hidden, veil, seen, direct, causes in facts]


def _past_one_crag(panels: Panels, shadows: _Shadows) -> _Shadows:
    """Cuts the shadows of crags down to the strips on which two of them fall."""
    of_crag = (panels.veil == CRAG_VEIL)[shadows.panel]
    # A panel may be listed twice for one line.
    named = np.stack([shadows.view, panels.number[shadows.panel]])[:, of_crag]
    crags = np.flatnonzero(of_crag)[np.unique(named, axis=1, return_index=True)[1]]
    row = np.repeat(crags, shadows.strips[crags])
    strip = shadows.first[row] + counting_up(shadows.strips[crags])
    cell = shadows.view[row] * STRIPS + strip
    twice, others = np.bincount(cell)[cell] > 1, np.flatnonzero(~of_crag)
    return only(shadows, np.append(others, row[twice]))._replace(
        first=np.append(shadows.first[others], strip[twice]),
        strips=np.append(shadows.strips[others], np.ones_like(strip[twice])),
    )


def _room_to_lean(lines: Lines, panels: Panels, leans: Floats) -> tuple[Bools, Bools]:
    """Which leans no wall prevents, and which strips of the target are on its own side of any wall."""
    count, eye, hard = (
        len(lines.length),
        lines.eye[panels.line],
        (panels.veil == 0) | (panels.veil == CRAG_VEIL),
    )
    at_eye = hard & ((panels.top > eye) | (panels.lintel < eye))
    left, right = _room_across(panels, at_eye, 0.0, count, -HAIR)
    can_lean = (leans == 0) | ((leans > left[:, None] + HAIR) & (leans < right[:, None] - HAIR))
    walls = (panels.veil == 0) & np.isinf(panels.top)
    left, right = _room_across(panels, walls, lines.length[panels.line], count, _ASTRIDE_FT)
    across = ((np.arange(STRIPS) + 0.5) / STRIPS * 2 - 1) * lines.half[:, None]
    return can_lean, (across > left[:, None]) & (across < right[:, None])


def _cast(lines: Lines, panels: Panels, leans: Floats) -> _Shadows:
    per_foot = STRIPS / 2 / lines.half[panels.line]
    scale = lines.length[panels.line, None] / panels.depth
    near, far = (
        (leans[:, None] + (panels.side[:, end] - leans[:, None]) * scale[:, end]) * per_foot
        + (STRIPS - 1) / 2
        for end in (0, 1)
    )
    first = np.maximum(np.ceil(np.minimum(near, far) - HAIR), 0)
    strips = np.minimum(np.floor(np.maximum(near, far) + HAIR), STRIPS - 1) + 1 - first
    falls = np.flatnonzero(strips > 0)
    lean, panel = np.divmod(falls, len(per_foot))
    return _Shadows(
        panel,
        panels.line[panel] * len(leans) + lean,
        first.take(falls).astype(np.intp),
        strips.take(falls).astype(np.intp),
        near.take(falls),
        far.take(falls),
    )


def _partial(
    lines: Lines, panels: Panels, shadows: _Shadows, slot: Ints, slots: int
) -> tuple[Floats, Floats, Floats]:
    """For low and soft obstacles: what each strip shows, how veiled it is, and what each shadow hides."""
    veil, veils = panels.veil[shadows.panel], np.zeros(slots * STRIPS)
    weight = veil * shadows.strips
    if veil.any():
        # A soft obstacle veils whole strips. The thickest comes last, and so counts.
        for share in np.unique(veil[veil > 0]).tolist():
            soft = veil == share
            veils[~_unshadowed((slot * STRIPS + shadows.first)[soft], shadows.strips[soft], slots)] = share
    (hard,) = (veil == 0).nonzero()
    left = np.ones(slots * STRIPS)
    if len(hard):
        left, weight[hard] = _above_and_below(lines, panels, only(shadows, hard), slot[hard], slots)
    return left.reshape(slots, STRIPS), veils.reshape(slots, STRIPS), weight


def _above_and_below(
    lines: Lines, panels: Panels, shadows: _Shadows, slot: Ints, slots: int
) -> tuple[Floats, Floats]:
    """What each strip shows over low obstacles and under lintels, and what each shadow hides."""
    own = only(panels, shadows.panel)
    eye, feet, height = lines.eye[own.line], lines.feet[own.line], (lines.top - lines.feet)[own.line]
    # The scale of a straight panel's shadow is linear along the outline.
    near_scale, far_scale = (lines.length[own.line, None] / own.depth).T
    run = shadows.far - shadows.near
    row = np.repeat(np.arange(len(slot)), shadows.strips)
    strip = shadows.first[row] + counting_up(shadows.strips)
    share = ((strip - shadows.near[row]) / np.where(run == 0, 1.0, run)[row]).clip(0, 1)
    scale = near_scale[row] + share * (far_scale - near_scale)[row]
    level, cell = ((eye - feet) / height)[row], slot[row] * STRIPS + strip

    hidden = (level + ((own.top - eye) / height)[row] * scale).clip(0, 1)
    left = np.ones(slots * STRIPS)
    np.minimum.at(left, cell, 1 - hidden)
    if np.isfinite(own.lintel).any():
        above = 1 - (level + ((own.lintel - eye) / height)[row] * scale).clip(0, 1)
        from_above = np.zeros(len(left))
        np.maximum.at(from_above, cell, above)
        left, hidden = np.maximum(left - from_above, 0), hidden + above
    return left, np.bincount(row, hidden, len(slot)).astype(float)


def _causes(
    panels: Panels, shadows: _Shadows, weight: Floats, best: Ints
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The hard and the soft panels in each line's best view, the largest first."""
    (shown,) = np.nonzero((shadows.view == best[panels.line[shadows.panel]]) & (weight > HAIR))
    panel = shadows.panel[shown]
    number, group = panels.number[panel], panels.line[panel] * 2 + (panels.veil[panel] > 0)
    # Equal shadows go by the scene's order, figures last, so that turning the board blames the same one.
    order = np.lexsort((number, number == FIGURE, -np.round(weight[shown], 4), group))
    numbers = tuple(number[order].tolist())
    cuts = np.searchsorted(group[order], np.arange(2 * len(best) + 1)).tolist()
    return [
        (numbers[cuts[n] : cuts[n + 1]], numbers[cuts[n + 1] : cuts[n + 2]])
        for n in range(0, len(cuts) - 1, 2)
    ]
