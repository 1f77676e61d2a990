"""The Defense Pool, parries and fatigue."""

from collections.abc import Mapping

from mapapp.play.hooks import Hooks

HOOKS: Mapping[str, Hooks] = {}
