"""Called shots, confirmed criticals, injuries and bleeding."""

from collections.abc import Mapping

from mapapp.rules.subsystem import Subsystem

SUBSYSTEMS: Mapping[str, Subsystem] = {}
