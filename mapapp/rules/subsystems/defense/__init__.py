"""The Defense Pool, parries and fatigue."""

from collections.abc import Mapping

from mapapp.rules.subsystem import Subsystem

SUBSYSTEMS: Mapping[str, Subsystem] = {}
