"""What the DM is told of a move that the rules forbid."""

from mapapp.ui.dm.map.drag_label import describe_drag
from tests.fights import hero


def test_the_drag_of_the_helpless_is_previewed_says_why_and_is_not_made(start):
    dm = start("[map]\nwidth = 70\nheight = 40", hero("Ann", [27.5, 27.5], conditions=["held"]))
    workspace = dm.window.workspace
    dm.press("Ann")
    dm.point((42.5, 27.5))
    assert workspace.shown[1].at == (42.5, 27.5)
    assert "cannot move: Ann is held" in describe_drag(workspace, workspace.trial).lines
    dm.release((42.5, 27.5))
    assert dm["Ann"].at == (27.5, 27.5)
