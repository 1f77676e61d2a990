"""Criticals by margin, reach, knockdowns and attacks of opportunity."""

from collections.abc import Mapping

from mapapp.rules.subsystem import Subsystem

SUBSYSTEMS: Mapping[str, Subsystem] = {}
