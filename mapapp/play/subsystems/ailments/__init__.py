"""Death's door, coma, disease, poison and exhaustion."""

from collections.abc import Mapping

from mapapp.play.hooks import Hooks

HOOKS: Mapping[str, Hooks] = {}
