"""Keeping note of a called shot, which leaves no other attack in its round."""

from dataclasses import replace

from mapapp.play.attacking import Attack
from mapapp.play.hooks import Hooks
from mapapp.play.turn import Turn
from mapapp.rules.ruling import Ruling
from mapapp.rules.subsystems.injuries.called_shots import has_aimed


class CalledShots(Hooks):
    def attack_begun(self, turn: Turn, attack: Attack, ruling: Ruling) -> None:
        if not attack.free:
            aimed = turn.encounter.order is not None and (bool(ruling.way.part) or has_aimed(ruling.attacker))
            turn.change(replace(turn.encounter[attack.attacker], aimed=aimed))
