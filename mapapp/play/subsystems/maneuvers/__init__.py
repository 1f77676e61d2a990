"""Criticals by margin, reach, knockdowns and attacks of opportunity."""

from collections.abc import Mapping

from mapapp.play.hooks import Hooks

HOOKS: Mapping[str, Hooks] = {}
