"""Called shots, confirmed criticals, injuries and bleeding."""

from collections.abc import Mapping

from mapapp.play.hooks import Hooks

HOOKS: Mapping[str, Hooks] = {}
