"""Where the map meets the rules: it has an encounter measured, and has the facts ruled on."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from mapapp.geometry.board import Board
from mapapp.geometry.footing import is_tight
from mapapp.geometry.survey import Survey
from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.records import by_identity
from mapapp.model.scene import Scene
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, HEIGHT_FT, SPACE_FT, Size
from mapapp.rules.attack import STRIKE, Attacker, Manner, bar_among
from mapapp.rules.modifiers import Overrides
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.ruling import Ruling

_LYING_SHARE = 0.25
_KEPT = 4
_FIGURES = 20_000
_NO_OVERRIDES = Overrides()


@dataclass(slots=True)
class _Known:
    """What has been worked out about one encounter."""

    encounter: Encounter
    figures: list[Figure]
    survey: Survey
    attackers: dict[tuple[int, Manner], Attacker] = field(default_factory=dict)
    rulings: dict[tuple[Attacker, int, bool], Ruling] = field(default_factory=dict)
    in_reach: dict[int, list[Creature]] = field(default_factory=dict)


class Referee:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._boards: list[Board] = []
        self._known: list[_Known] = []  # a drag asks of the game and of its preview in turn
        # Equal figures are one object, since the board remembers its answers by Figure.
        self._shared_figure = lru_cache(_FIGURES)(Figure)
        self._on_foot = by_identity(lambda creature: self._make_figure(creature, creature.sheet.size))
        self._measures = [replace(ruleset.book.measures, figures_give_cover=on) for on in (False, True)]

    def over(self, encounter: Encounter, ruleset: Ruleset | None = None) -> "Referee":
        """One whose rules are set for this encounter's options and scene. It keeps the measured boards."""
        ruleset = (ruleset or self.ruleset).under(encounter.options, encounter.scene.outdoors)
        if ruleset is self.ruleset:
            return self
        other = Referee(ruleset)
        other._boards = self._boards
        return other

    def board(self, scene: Scene) -> Board:
        # Boards are handed on from a referee whose options may have set another spacing.
        tight = is_tight(self.ruleset.book.measures)
        board = next((one for one in self._boards if one.scene is scene and one.tight == tight), None)
        if board is None:
            board = Board(scene, next(iter(self._boards), None), tight)
            self._boards = [board, *self._boards][:_KEPT]
        return board

    def survey(self, encounter: Encounter) -> Survey:
        return self._of(encounter).survey

    def figure(self, encounter: Encounter, creature: Creature) -> Figure:
        if creature.mount is None:
            return self._on_foot(creature)
        return self._make_figure(creature, encounter.carrier(creature).sheet.size)

    def ruling(
        self,
        encounter: Encounter,
        attacker: int,
        target: int,
        overrides: Overrides | None = None,
        in_flight: bool = False,
        manner: Manner = STRIKE,
    ) -> Ruling:
        known = self._of(encounter)
        survey, judge = known.survey, self._judge(known, attacker, manner)
        usual, key = overrides is None or overrides == _NO_OVERRIDES, (judge, target, in_flight)
        if usual and key in known.rulings:
            return known.rulings[key]
        situation = survey.situation(survey.figures[attacker], survey.figures[target])
        ruling = judge.against(encounter[target], situation, overrides or _NO_OVERRIDES, in_flight)
        if usual:
            known.rulings[key] = ruling
        return ruling

    def rulings_in_sight(
        self, encounter: Encounter, attacker: int, manner: Manner = STRIKE
    ) -> dict[int, Ruling]:
        """Against every foe that is still up and that no wall wholly hides."""
        survey, creature = self.survey(encounter), encounter[attacker]
        foes = {foe.id: foe for foe in encounter.creatures if foe.is_foe_of(creature) and not foe.down}
        targets = [survey.figures[foe] for foe in foes]
        situations = survey.situations(survey.figures[attacker], targets, in_sight_only=True)
        judge = self._judge(self._of(encounter), attacker, manner)
        return {foe: judge.against(foes[foe], situation) for foe, situation in situations.items()}

    def pressing(self, encounter: Encounter, creature: int) -> list[Creature]:
        survey = self.survey(encounter)
        return [encounter[foe.id] for foe in survey.pressing(survey.figures[creature])]

    def in_reach(self, encounter: Encounter, creature: Creature) -> list[Creature]:
        """The foes who are up and not hidden, and whom it could strike from where it stands."""
        known = self._of(encounter)
        if creature.id not in known.in_reach:
            known.in_reach[creature.id] = self._in_reach(encounter, creature)
        return list(known.in_reach[creature.id])

    def _of(self, encounter: Encounter) -> _Known:
        if self._known and self._known[0].encounter is encounter:
            return self._known[0]
        found = next((one for one in self._known if one.encounter is encounter), None) or self._measured(
            encounter
        )
        self._known = [found, *[one for one in self._known if one is not found]][:_KEPT]
        return found

    def _measured(self, encounter: Encounter) -> _Known:
        """A change of hit points or of whose turn it is leaves the survey as it was."""
        last, board = self._known[0] if self._known else None, self.board(encounter.scene)
        measures = self._measures[bool(self.ruleset.settings(encounter.options).get("figures_give_cover"))]
        if last and len(last.figures) == len(encounter.creatures):
            figures = [
                figure if now is then and now.mount is None else self.figure(encounter, now)
                for now, then, figure in zip(
                    encounter.creatures, last.encounter.creatures, last.figures, strict=True
                )
            ]
        else:
            figures = [self.figure(encounter, creature) for creature in encounter.creatures]
        for one in self._known:
            if one.figures == figures and one.survey.board is board and one.survey.measures is measures:
                return _Known(encounter, figures, one.survey)
        return _Known(encounter, figures, Survey(board, figures, measures, last and last.survey))

    def _judge(self, known: _Known, attacker: int, manner: Manner = STRIKE) -> Attacker:
        judge = known.attackers.get((attacker, manner))
        if judge is None:
            judge = known.attackers[attacker, manner] = Attacker(
                self.ruleset, known.encounter, attacker, manner
            )
        return judge

    def _in_reach(self, encounter: Encounter, creature: Creature) -> list[Creature]:
        survey = self.survey(encounter)
        own = survey.figures[creature.id]
        near = (one for one in survey.near(own) if one.side != own.side and one.piece != own.piece)
        foes = (encounter[one.id] for one in near if survey.reaches(own, one, own.reach))
        up = [foe for foe in foes if not foe.down and not foe.hidden]
        screened = self._screened(encounter, creature, up) if self.ruleset.has_bars else ()
        return [foe for foe in up if foe.id not in screened]

    def _screened(self, encounter: Encounter, creature: Creature, foes: list[Creature]) -> set[int]:
        """Those whom a rank or a gap keeps from it. A secret figure is left out, or it would show."""
        survey = self.survey(encounter)
        own, figures = survey.figures[creature.id], (survey.figures[foe.id] for foe in foes)
        far = [f for f in figures if survey.board.melee_distance(own, f) > CELL_FT or survey.between(own, f)]
        if not far:
            return set()
        judge, screened = self._judge(self._of(encounter), creature.id), set()
        for key, situation in survey.situations(own, far).items():
            seen = tuple(one for one in situation.in_the_way if not self.ruleset.is_secret(encounter[one]))
            ruling = judge.against(encounter[key], replace(situation, in_the_way=seen))
            if ruling.kind != "melee" or bar_among(ruling.modifiers):
                screened.add(key)
        return screened

    def _make_figure(self, creature: Creature, space: Size) -> Figure:
        sheet = creature.sheet
        lying = creature.down or any(state.lying for state in self.ruleset.states(creature))
        return self._shared_figure(
            id=creature.id,
            side=creature.side,
            at=creature.at,
            facing=creature.facing,
            space=space,
            width=SPACE_FT[sheet.size] / 2,
            height=(sheet.height or HEIGHT_FT[sheet.size]) * (_LYING_SHARE if lying else 1),
            altitude=creature.altitude,
            reach=self.ruleset.arm(creature).reach,
            path=creature.path,
            mount=creature.mount,
            can_fight=not self.ruleset.unable(creature),
            standing=not lying,
            invisible=self.ruleset.is_invisible(creature),
            sees_invisible=self.ruleset.sees_invisible(creature),
            all_round=sheet.all_round,
            infravision=sheet.infravision,
            light=creature.light,
        )
