"""Death's door, coma, disease, poison and exhaustion."""

from collections.abc import Mapping

from mapapp.rules.subsystem import Subsystem

SUBSYSTEMS: Mapping[str, Subsystem] = {}
