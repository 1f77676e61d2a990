"""Every kind of step that can wait on the agenda, and so be saved."""

from mapapp.play.analysis import plans
from mapapp.play.combat import attacking, brawling, grappling, grenades, group_attacks, hits, misses, morale
from mapapp.play.creatures import abilities, draining, wounds
from mapapp.play.effects import charts, clock, effects, item_saves, onset, recovery
from mapapp.play.magic import casting, concentration, contests, turning_undead
from mapapp.play.movement import free_attacks, moving, pursuit
from mapapp.play.round import rounds, surprise
from mapapp.play.subsystems.ailments import AilmentStep
from mapapp.play.subsystems.defense import DefenseStep
from mapapp.play.subsystems.injuries import InjuryStep
from mapapp.play.subsystems.maneuvers import ManeuverStep

AnyStep = (
    abilities.AbilityCheck
    | attacking.FindTarget
    | attacking.RollToHit
    | attacking.OfferFirstBlow
    | attacking.WhichWeapon
    | attacking.LandHit
    | brawling.Knockout
    | casting.FinishCasting
    | charts.RollChart
    | clock.PassTime
    | concentration.KeepSpell
    | contests.Strive
    | DefenseStep
    | draining.DrainLevel
    | effects.RollEffect
    | effects.ResistMagic
    | effects.RollSave
    | effects.RollDuration
    | effects.OfferFall
    | grappling.Struggle
    | grenades.Throw
    | grenades.Scatter
    | grenades.Shatter
    | grenades.Land
    | hits.RollDamage
    | hits.AfterHit
    | hits.FistBlow
    | hits.KeepSeat
    | hits.Entangle
    | InjuryStep
    | item_saves.ItemSave
    | surprise.Surprise
    | surprise.RollDistance
    | misses.CheckFumble
    | morale.CheckMorale
    | moving.GoOn
    | onset.RollOnset
    | free_attacks.Dodge
    | free_attacks.Lunge
    | free_attacks.OfferFreeAttack
    | free_attacks.FreeBlow
    | free_attacks.Opportunity
    | ManeuverStep
    | plans.FollowPlan
    | pursuit.WeighChase
    | recovery.RaiseDead
    | recovery.Recover
    | AilmentStep
    | rounds.Advance
    | rounds.RollInitiative
    | rounds.RollQuickness
    | turning_undead.TurnUndead
    | turning_undead.TurnAgain
    | turning_undead.CountTurned
    | turning_undead.TimeTurning
    | group_attacks.NextBlow
    | group_attacks.TakeInHand
    | wounds.MassiveDamage
)
