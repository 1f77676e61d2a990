"""What lies under the pointer."""

from mapapp.model.scene import WallKind
from mapapp.play.scenes.settings import nearest_wall
from mapapp.play.table.views import dm_tokens
from mapapp.ui.board.tokens.sizes import token_at
from mapapp.ui.dm.core.tool import Pointer
from mapapp.ui.dm.core.workspace import Workspace

_DOOR_PX = 9


def creature_under(workspace: Workspace, pointer: Pointer) -> int | None:
    token = token_at(dm_tokens(workspace.session.ruleset, workspace.encounter), pointer.camera, pointer.pixel)
    return token.id if token else None


def wall_under(workspace: Workspace, pointer: Pointer, kinds: tuple[WallKind, ...]) -> int | None:
    return nearest_wall(
        workspace.encounter.scene, pointer.at, max(0.8, _DOOR_PX / pointer.camera.scale), kinds
    )
