"""The `play` steps of the optional subsystems."""

from mapapp.formats.script.subsystem_steps import ailments, defense, injuries, maneuvers

SUBSYSTEM_STEPS = {**maneuvers.STEPS, **defense.STEPS, **injuries.STEPS, **ailments.STEPS}
