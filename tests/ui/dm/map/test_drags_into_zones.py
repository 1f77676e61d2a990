"""What a drag says of zones, and where it ends."""

from mapapp.model.effect import Effect
from mapapp.model.magic.zones import ZoneTraits
from mapapp.model.own_magic import OwnMagic
from mapapp.play.magic.casting import Cast
from mapapp.play.magic.inventing import Invent
from mapapp.ui.dm.map.drag_label import describe_drag
from tests.fights import hero

MAP = "[map]\nwidth = 70\nheight = 40"


def dragged_east(start, traits):
    dm = start(MAP, hero("Ann", [12.5, 27.5]))
    workspace = dm.window.workspace
    workspace.do(Invent(OwnMagic((Effect("snare", conditions=("stuck",)),))))
    barrier = Effect("barrier", range=90, shape="line", size=40, zone=traits)
    workspace.do(Cast(1, barrier, (32.5, 0), to=(32.5, 40)))
    dm.press("Ann")
    dm.point((52.5, 27.5))
    lines = describe_drag(workspace, workspace.trial).lines
    dm.release((52.5, 27.5))
    return lines, dm["Ann"].at


def test_a_drag_says_that_it_enters_a_zone_and_is_stopped_there(start):
    lines, at = dragged_east(start, ZoneTraits(on_enter="snare"))
    assert ("enters the barrier" in lines, at) == (True, (32.5, 27.5))


def test_a_drag_ends_before_a_solid_zone(start):
    lines, at = dragged_east(start, ZoneTraits(stops=("feet",)))
    assert ("stopped by a barrier" in lines, at) == (True, (27.5, 27.5))
