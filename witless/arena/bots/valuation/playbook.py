"""One seat's cached valuations for a match. Situations recur, so each is weighed only once."""

from functools import cache, cached_property, lru_cache
from operator import attrgetter

from witless.arena.bots.valuation.abilities import status_worth
from witless.arena.bots.valuation.clashes import Stakes, WeighedClash
from witless.arena.bots.valuation.footwork import Footwork
from witless.arena.bots.valuation.hands import combo_finder
from witless.arena.bots.valuation.payoffs import (
    Forecast,
    every_payoff,
    keep_worths,
    usual_forecast,
)
from witless.arena.bots.valuation.stances import NEVER, Stance
from witless.arena.bots.valuation.threats import threats_for
from witless.arena.bots.valuation.weights import Weights
from witless.arena.cards import CODES, NO_CARD
from witless.arena.combos import FOUR_OF_A_KIND, FULL_HOUSE
from witless.arena.engine import moves
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, Aim, ability_reaches
from witless.arena.engine.match import Match
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View
from witless.arena.schema import Weapon

_CACHE_SIZE = 20_000
# Without a limit, more Focus cards than this only thin the deck.
_USEFUL_FOCUS = 3
_BY_STATUS = attrgetter(*Figure.BY_STATUS)
_TYPICAL_AIM = Aim(Weapon(name="", kind="melee"), attack=1, defense=0, damage=2, armor=0)


class Playbook:
    def __init__(self, match: Match, seat: int, weights: Weights) -> None:
        arena, kit = match.arena, match.kits[seat]
        self.match, self.seat, self.kit, self.weights = match, seat, kit, weights
        foes = match.foes[seat]
        self.keep = (0.0,) * len(CODES) if match.blind else keep_worths(match.values, weights)
        self.relief = -min(self.keep)
        # By card, the most that Assess can be worth to a hand that holds it.
        self.assess_ceilings = tuple(
            weights.assess_gain
            * ((kit.hand_size - 1) * self.relief - (min(0.0, kept) if kit.keeps else kept))
            + kit.constant.assess_heal
            for kept in self.keep
        )
        self.usual_attack, self.usual_answer = (
            usual_forecast(match.values, 0.0 if match.blind else lean, weights.ace_lean)
            for lean in (weights.attack_lean, weights.answer_lean)
        )
        timings = tuple(ability.when for ability in kit.abilities.values())
        self.finder = combo_finder(timings, arena.straight_length, arena.ace_high_straights, self.keep)
        self.focus_limit = (
            _USEFUL_FOCUS if arena.focus_limit is None else min(arena.focus_limit, _USEFUL_FOCUS)
        )
        self.footwork = {
            (foe, hunting): Footwork(match, seat, foe, weights, hunting)
            for foe in foes
            for hunting in (False, True)
        }
        appraiser = self.footwork[foes[0], False].appraiser
        self.worths = {
            combo: max(0.0, appraiser.one_use(ability)) for combo, ability in kit.abilities.items()
        }
        self.hopes = {
            FULL_HOUSE: weights.hope_full_house * self.worths[FULL_HOUSE],
            FOUR_OF_A_KIND: weights.hope_four * self.worths[FOUR_OF_A_KIND],
        }
        braced = arena.statuses[arena.defend_status]
        self.defend_worth = status_worth(braced, weights) if arena.defend_action else NEVER
        self.pays = any(ability.cost for ability in kit.abilities.values())
        self._pace = 2 / arena.round_limit
        self._simple = len(match.seats) == 2 and not match.has_hazards
        self._line = match.board.line
        self._stances: dict[object, Stance] = {}
        self._by_line: dict[object, WeighedClash] = {}
        self._by_numbers = lru_cache(maxsize=2048)(self._weigh)

    @cached_property
    def typical(self) -> tuple[list[float], list[float]]:
        """Each card's score in a typical answer, and in a typical attack."""
        foe = self.match.foes[self.seat][0]
        hit_value = threats_for(self.match, self.seat, foe, self.weights).hit_value(_TYPICAL_AIM, beside=True)

        def scores(usual: Forecast, attacking: bool) -> list[float]:
            table = every_payoff(self.match.values, usual, attacking, _TYPICAL_AIM.edge(), hit_value)
            return [gain - kept for gain, kept in zip(table.wounds, self.keep, strict=True)]

        return scores(self.usual_attack, False), scores(self.usual_answer, True)

    def stance(self, view: View) -> Stance:
        """Return the options of the seat whose turn it is, against its best target."""
        me = view.me
        others: object = None
        if self._simple:
            foe = view.foes[0]
        else:
            foe = self._target(view)
            others = (
                foe.seat,
                *[(each.square, each.armor, each.wounds > 0, each.hazard) for each in view.figures],
            )
        # It hunts when the foe has stopped fighting, or the duel is too slow to end in half of its rounds.
        waited = view.turn.round - self.weights.patience
        hunting = waited > 0 and (
            foe.attacked_in < waited
            or (
                foe.wounds > (on_time := 1 - waited * self._pace) * foe.kit.wounds
                and me.wounds > on_time * me.kit.wounds
            )
        )
        key = me.square, foe.square, foe.armor, me.move, me.held, hunting, others
        try:
            return self._stances[key]
        except KeyError:
            if len(self._stances) >= _CACHE_SIZE:
                self._stances.clear()
            stance = self._stances[key] = Stance(view, foe, self.footwork[foe.seat, hunting])
            spare = max(stance.walk_worth, self.weights.focus_gain, self.defend_worth) + self.relief
            stance.spare_ceiling = max(spare, stance.withdraw_worth)
            return stance

    def _target(self, view: View) -> Figure:
        """Pick the foe against whom a turn does the most, as a share of the Wounds that it has left."""

        def promise(foe: Figure) -> tuple[bool, float]:
            _, threat, walk = self.footwork[foe.seat, False].standing(view.me.square, foe.square)
            pressing = threat.weapon >= 0 if view.turn.phase == moves.STRIKING else walk == 1
            return pressing, (1 + threat.wounds) / (foe.wounds * (self.kit.move + walk))

        return max((foe for foe in view.foes if foe.wounds > 0), key=promise)

    def answer(self, view: View) -> WeighedClash:
        """Weigh the attack that this seat must now answer."""
        return self.clash(view.figures[view.turn.seat], view.me, view.turn.weapon)

    def clash(self, attacker: Figure, defender: Figure, weapon: int) -> WeighedClash:
        """Weigh an attack that this seat makes or answers, for each card."""
        line = self._line(attacker.square, defender.square)
        key: object = attacker.seat, defender.seat, weapon, line, attacker.damage_bonus()
        if attacker.conditions or defender.conditions:
            key = key, _BY_STATUS(attacker), _BY_STATUS(defender)
        try:
            return self._by_line[key]
        except KeyError:
            if len(self._by_line) >= _CACHE_SIZE:
                self._by_line.clear()
        timing = "attack" if attacker.seat == self.seat else "defense"
        usable = tuple(
            [
                c
                for c, ability in self.kit.abilities.items()
                if ability.when == timing and ability_reaches(ability, *line)
            ]
        )
        aim = self.match.aim(attacker, defender, weapon)
        numbers = attacker.seat, defender.seat, weapon, aim, attacker.armor, line[0] == 1, usable
        clash = self._by_line[key] = self._by_numbers(*numbers)
        return clash

    def _weigh(
        self, seat: int, target: int, weapon: int, aim: Aim, armor: int, beside: bool, usable: tuple[str, ...]
    ) -> WeighedClash:
        """Weigh a clash from its numbers. `armor` is the attacker's, for defense abilities that hit back."""
        match, weights, attacking = self.match, self.weights, seat == self.seat
        foe = target if attacking else seat
        threats = threats_for(match, seat, target, weights)
        appraiser = threats_for(match, self.seat, foe, weights).appraisers[beside]
        combos = []
        for combo in usable:
            ability = self.kit.abilities[combo]
            shown = (ability, NO_ABILITY) if attacking else (NO_ABILITY, ability)
            extra = appraiser.harm(ability, armor) + appraiser.effects_on_user(ability) + ability.heal
            combos.append((combo, aim.edge(*shown), threats.hit_value(aim, beside, *shown), extra))
        aimed = (moves.ATTACK, target, weapon) if attacking else (moves.ANSWER, moves.NOBODY, 0)
        return WeighedClash(
            Stakes(
                match=match,
                weights=weights,
                usual=self.usual_answer if attacking else self.usual_attack,
                keep=self.keep,
                foe=foe,
                weapon=weapon,
                attacking=attacking,
                edge=aim.edge(),
                hit_value=threats.hit_value(aim, beside),
                combos=tuple(combos),
                moves=_ready_moves(*aimed, match.blind),
            )
        )


@cache
def _ready_moves(kind: str, target: int, weapon: int, blind: bool) -> tuple[Move, ...]:
    return tuple(Move(kind, NO_CARD if blind else card, moves.NOWHERE, target, weapon) for card in CODES)


playbook_for = lru_cache(maxsize=64)(Playbook)
