from mapapp.play import (
    attacking,
    brawling,
    casting,
    charts,
    concentration,
    contests,
    effects,
    grappling,
    grenades,
    hits,
    meeting,
    morale,
    moving,
    parting,
    pursuit,
    recovery,
    rounds,
    undead,
    volleys,
    wounds,
)
from mapapp.play.subsystems.injuries import InjuryStep

AnyStep = (
    attacking.FindTarget
    | attacking.RollToHit
    | attacking.OfferFirstBlow
    | attacking.WhichWeapon
    | attacking.LandHit
    | brawling.Knockout
    | casting.FinishCasting
    | charts.RollChart
    | concentration.KeepSpell
    | contests.Strive
    | effects.RollEffect
    | effects.ResistMagic
    | effects.RollSave
    | effects.RollDuration
    | effects.DrainLevel
    | effects.OfferFall
    | grappling.Struggle
    | grenades.Throw
    | grenades.Scatter
    | grenades.Land
    | hits.RollDamage
    | hits.AfterHit
    | hits.FistBlow
    | hits.KeepSeat
    | hits.Entangle
    | hits.CheckFumble
    | InjuryStep
    | meeting.Surprise
    | meeting.RollDistance
    | morale.CheckMorale
    | moving.GoOn
    | parting.Dodge
    | parting.Lunge
    | parting.OfferFreeAttack
    | parting.FreeBlow
    | pursuit.WeighChase
    | recovery.RaiseDead
    | recovery.AbilityCheck
    | rounds.Advance
    | rounds.RollInitiative
    | rounds.RollQuickness
    | undead.TurnUndead
    | undead.CountTurned
    | undead.TimeTurning
    | volleys.NextBlow
    | volleys.TakeInHand
    | wounds.MassiveDamage
)
