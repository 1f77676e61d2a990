"""What tokens look like."""

from pathlib import Path

import pytest

from mapapp.formats.creatures.token_figures import TokenFigure, figure_names
from mapapp.formats.rules import rulesets
from mapapp.model.view import Likeness
from mapapp.play.table.views import player_view
from mapapp.ui.board.tokens.art_folder import ArtFolder
from mapapp.ui.board.tokens.figures import figure_image, glyph_path
from mapapp.ui.board.tokens.painting import mark_of
from mapapp.ui.render import rendered
from tests.fights import fight, foe, hero
from tests.portraits import picture

FIELD = "[map]\nwidth = 40\nheight = 20"
RATH = hero("Rath", [7.5, 7.5])


def test_every_figure_is_drawn_and_unlike_the_rest(qapp):
    pictures = [bytes(figure_image(TokenFigure(name), 24).constBits()) for name in figure_names()]
    assert len(set(pictures)) == len(pictures)
    assert all(sum(alpha > 128 for alpha in one[3::4]) > 24 * 24 / 8 for one in pictures)


@pytest.mark.parametrize("rules", rulesets.built_in())
def test_every_condition_has_an_icon(qapp, rules):
    conditions = rulesets.load(rules, Path()).book.conditions
    assert [name for name, state in conditions.items() if glyph_path(state.icon) is None] == []


def test_a_mark_says_what_the_figure_does_not():
    names = "Orc 1", "Orc 2", "Orc archer 1", "Orc archer 2", "Goblin"
    foes = [foe(name, [12.5 + 5 * n, 2.5]) for n, name in enumerate(names)]
    game = fight(FIELD, RATH, *foes, foe("Young white dragon", [30, 15], size="L"))
    tokens = sorted(player_view(game.referee, game.encounter).tokens, key=lambda token: token.id)
    assert list(map(mark_of, tokens)) == ["Ra", "1", "2", "OA1", "OA2", "", ""]


def test_the_fallen_lie_beneath_the_living(qapp):
    def middle(*foes):
        image = rendered(fight(FIELD, *foes), "dm", 400, 200)
        return image.copy(192, 92, 16, 16)

    troll, orc = foe("Troll", [20, 10], size="L", hp=0), foe("Orc", [20, 10], facing=0)
    assert middle(orc, troll) == middle(orc) != middle(troll)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Orc", "Orcs_02"),
        ("Orc chief", "OrcChief token"),
        ("Orc archer", "Orcs_02"),
        ("Adult red dragon", "red-dragon"),
        ("Blue dragon", None),
        ("Goblin", "goblin warrior"),
        ("Giant rat", None),
        ("Éowyn", "eowyn"),
        ("Troll", None),
    ],
)
def test_a_folder_is_matched_by_name(qapp, tmp_path, name, expected):
    stems = ["Orcs_02", "OrcChief token", "red-dragon", "goblin warrior", "giant", "eowyn"]
    (tmp_path / "pack").mkdir()
    for side, stem in enumerate(stems, 1):
        (tmp_path / "pack" / f"{stem}.PNG").write_bytes(picture((side, side)))
    (tmp_path / "troll.png").write_bytes(b"torn")
    found = ArtFolder(str(tmp_path)).picture_for(Likeness(name, (name,)))
    # A PNG gives its width in these bytes.
    assert (found and stems[int.from_bytes(found[16:20]) - 1]) == expected
