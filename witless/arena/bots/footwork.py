"""Where to stand: the worth of each square against one foe, over the next few turns."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from math import fsum, prod
from typing import NamedTuple

from witless.arena.bots.payoffs import GRADE_CARDS, mean_value, usual_forecast, usual_payoffs
from witless.arena.bots.weights import Weights
from witless.arena.cards import DECK, Values
from witless.arena.engine.board import CLEAR
from witless.arena.engine.match import Kit, Match, Shot

# A fighter who can pay for Move and Attack gains only this share of an attack by it.
_CHARGE_GAIN = 0.8
_NO_ATTACK = -1
_MAX_KNOWN = 100_000


class Threat(NamedTuple):
    """The best weapon for one line of attack, and the Wounds that it deals in a usual turn."""

    wounds: float
    weapon: int


@lru_cache(maxsize=4096)
def _usual_wounds(values: Values, weights: Weights, edge: int, damage: float, per_margin: int) -> float:
    attacks = usual_forecast(values, weights.attack_lean, weights.ace_lean)
    answers = usual_forecast(values, weights.answer_lean, weights.ace_lean)
    wounds = usual_payoffs(values, answers, True, edge, damage, per_margin).wounds
    return fsum(
        share * (wounds[black] + wounds[black + 2]) / 2
        for share, black in zip(attacks, GRADE_CARDS, strict=True)
    )


@lru_cache(maxsize=64)
def _charge_chance(kit: Kit) -> float:
    cannot = prod([1 - sum(kit.charges_with) / len(DECK)] * kit.hand_size)
    return _CHARGE_GAIN * (1 - cannot)


class Footwork:
    """One seat's view of the ground against one foe. It depends on squares alone, and is remembered."""

    def __init__(self, match: Match, seat: int, foe: int, weights: Weights) -> None:
        self.match, self.seat, self.foe, self.weights = match, seat, foe, weights
        self._threats: dict[object, Threat] = {}
        self._worths: defaultdict[int, dict[int, tuple[float, Threat, int]]] = defaultdict(dict)
        self._worth = cache(self._weigh)
        self._close = self.threat(seat, foe, 1, CLEAR).wounds, self.threat(foe, seat, 1, CLEAR).wounds

    def threat(self, seat: int, target: int, distance: int, sight: str) -> Threat:
        key = seat, distance, sight
        if key not in self._threats:
            kits = self.match.kits
            options = [
                Threat(self._wounds(kits[seat], kits[target], weapon, shot), weapon)
                for weapon, shot in enumerate(self.match.shots_at(seat, target, distance, sight))
                if shot
            ]
            self._threats[key] = max(options, default=Threat(0.0, _NO_ATTACK))
        return self._threats[key]

    def standing(self, square: int, foe_square: int) -> tuple[float, Threat, int]:
        """The worth of ending a turn on a square, the best attack from it, and its walk to the foe."""
        board = self.match.board
        if len(self._worths) * board.size > _MAX_KNOWN:
            self._worths.clear()
        known = self._worths[foe_square]
        if square not in known:
            distance = board.distance(square, foe_square)
            mine = self.threat(self.seat, self.foe, distance, board.sight(square, foe_square))
            theirs = self.threat(self.foe, self.seat, distance, board.sight(foe_square, square))
            walk = board.walks(foe_square).get(square, board.size)
            known[square] = self._worth(mine.wounds, theirs.wounds, walk), mine, walk
        return known[square]

    def best_squares(self, start: int, foe_square: int, squares: Iterable[int]) -> tuple[int, int]:
        """The best square on which to end a turn, and the best from which to attack at once.

        Either is `start` if there is none. Hiding wins nothing, so a square must allow an attack or
        be nearer to the foe.
        """
        start_walk = self.standing(start, foe_square)[2]
        rest = strike = start
        best_rest = best_strike = float("-inf")
        known = self._worths[foe_square]
        for square in squares:
            worth, threat, walk = known.get(square) or self.standing(square, foe_square)
            armed = threat.weapon != _NO_ATTACK
            if square != start and (armed or walk < start_walk):
                if worth > best_rest:
                    rest, best_rest = square, worth
                if armed and worth + threat.wounds > best_strike:
                    strike, best_strike = square, worth + threat.wounds
        return rest, strike

    def _weigh(self, mine: float, theirs: float, walk: int) -> float:
        """My damage less the foe's over the horizon, if whoever gains by it closes in."""
        turns, caution = self.weights.horizon, self.weights.caution
        theirs *= caution
        mine_close, theirs_close = self._close[0], self._close[1] * caution
        apart, close = mine - theirs, mine_close - theirs_close
        if walk <= 1:
            return turns * apart
        me, foe = self.match.kits[self.seat], self.match.kits[self.foe]
        my_turns, my_charge = self._approach(me, walk)
        foe_turns, foe_charge = self._approach(foe, walk)
        i_close = -my_turns * theirs + my_charge * mine_close + (turns - my_turns) * close
        foe_closes = (foe_turns - 1) * mine + mine_close - foe_charge * theirs_close
        foe_closes += (turns - foe_turns) * close
        # Among equal squares, a fighter who does better at a distance takes the farthest.
        nudge = walk / 100 if mine and apart > close else -walk / 100
        return min(foe_closes, max(turns * apart, i_close)) + nudge

    def _approach(self, kit: Kit, walk: int) -> tuple[int, float]:
        """The turns that a fighter needs to close, and the chance that it attacks on the last."""
        turns = -((1 - walk) // kit.move)
        if turns > self.weights.horizon:
            return self.weights.horizon, 0.0
        return turns, _charge_chance(kit)

    def _wounds(self, kit: Kit, foe: Kit, weapon: int, shot: Shot) -> float:
        match = self.match
        damage = hit_damage(match, kit, foe, weapon, shot)
        edge = shot.attack - shot.defense
        return _usual_wounds(match.values, self.weights, edge, damage, match.arena.margin_adds_damage)


def hit_damage(match: Match, kit: Kit, foe: Kit, weapon: int, shot: Shot) -> float:
    """The mean damage of a hit, before the margin."""
    armor = max(0, foe.armor.value - kit.weapons[weapon].pierce)
    return max(0.0, mean_value(match.values) + shot.damage - armor)
