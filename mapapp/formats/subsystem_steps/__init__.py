"""The `play` steps of the optional subsystems."""

from mapapp.formats.subsystem_steps import ailments, defense, injuries, maneuvers

SUBSYSTEM_STEPS = {**maneuvers.STEPS, **defense.STEPS, **injuries.STEPS, **ailments.STEPS}
