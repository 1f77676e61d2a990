"""Every optional subsystem, by the name that an option `runs`. Their procedures are in play/subsystems."""

from collections.abc import Mapping

from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems import ailments, defense, encumbrance, injuries, kin, maneuvers

SUBSYSTEMS: Mapping[str, Subsystem] = {
    kin.NAME: kin.Kin(),
    encumbrance.NAME: encumbrance.Encumbrance(),
    **maneuvers.SUBSYSTEMS,
    **defense.SUBSYSTEMS,
    **injuries.SUBSYSTEMS,
    **ailments.SUBSYSTEMS,
}
