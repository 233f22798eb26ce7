"""Where to stand: the worth of each square against one foe, over the next few turns."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from math import prod

from witless.arena.bots.valuation.threats import NO_WEAPON, Threat, threats_for
from witless.arena.bots.valuation.weights import Weights
from witless.arena.cards import DECK
from witless.arena.chase import solved
from witless.arena.engine.board import CLEAR, COVERED, Position
from witless.arena.engine.figures import Kit
from witless.arena.engine.match import Match
from witless.arena.schema.invented import PLAIN_FLOOR

# A fighter who can pay for Move and Attack gains only this share of an attack by it.
_CHARGE_GAIN = 0.8
# A hunter counts so many attacks from a square, and so many Wounds for each step to the foe.
_SHOTS, _CLOSING = 2.0, 0.3
_LONGEST_CHASE = 12.0
# On a board of more squares than this, solving the chase would keep a player waiting.
_LARGEST_SOLVED = 400
_CACHE_SIZE = 100_000


@lru_cache(maxsize=64)
def _charge_chance(kit: Kit) -> float:
    cannot = prod([1 - sum(kit.charges_with) / len(DECK)] * kit.hand_size)
    return _CHARGE_GAIN * (1 - cannot)


class Footwork:
    """Caches the worth of each square to one seat, against one foe.

    When `hunting`, it ignores what the foe could do in return.
    """

    def __init__(self, match: Match, seat: int, foe: int, weights: Weights, hunting: bool) -> None:
        self.match, self.seat, self.foe, self.weights, self.hunting = match, seat, foe, weights, hunting
        threats = threats_for(match, seat, foe, weights)
        self.appraiser, self._mine = threats.appraisers[True], threats.best
        self._theirs = threats_for(match, foe, seat, weights).best
        self._worths: defaultdict[int, dict[int, tuple[float, Threat, int]]] = defaultdict(dict)
        self._by_lines = cache(self._value_square)

    @cached_property
    def _cornering(self) -> float:
        """The cost to a hunter of each move still needed to corner the foe. It is 0 for an archer."""
        close = self._mine(1, CLEAR).wounds
        return _SHOTS * close * (close > self._mine(2, CLEAR).wounds)

    def standing(self, square: int, foe_square: int) -> tuple[float, Threat, int]:
        """Return the worth of ending a turn on a square, its best attack, and its steps to the foe."""
        known = self._worths[foe_square]
        if square not in known:
            self._survey(foe_square, (square,))
        return known[square]

    def _survey(self, foe_square: int, squares: Iterable[int]) -> None:
        """Compute and cache the `standing` of these squares."""
        board, known = self.match.board, self._worths[foe_square]
        if len(self._worths) * board.size > _CACHE_SIZE:
            self._worths = defaultdict(dict, {foe_square: known})
        line, walks, far = board.position, board.walks(foe_square), board.size
        for square in squares:
            found = self._by_lines(line(square, foe_square), line(foe_square, square), walks.get(square, far))
            if self.hunting:
                _, mine, walk = found
                found = self._chase(mine.wounds, walk, square, foe_square), mine, walk
            known[square] = found

    def best_squares(self, start: int, foe_square: int, squares: Collection[int]) -> tuple[int, int]:
        """Return the best square to end a turn on, and the best to attack from at once.

        Either is `start` if there is none. Hiding wins nothing, so a square must allow an attack or
        be nearer to the foe, unless it is a hunter's way to cut the foe off.
        """
        start_walk = self.standing(start, foe_square)[2]
        rest = strike = start
        best_rest = best_strike = float("-inf")
        known = self._worths[foe_square]
        self._survey(foe_square, filterfalse(known.__contains__, squares))
        for square in squares:
            worth, threat, walk = known[square]
            armed = threat.weapon != NO_WEAPON
            if square != start and (armed or walk < start_walk or self.hunting):
                if worth > best_rest:
                    rest, best_rest = square, worth
                if armed and worth + threat.wounds > best_strike:
                    strike, best_strike = square, worth + threat.wounds
        return rest, strike

    def _value_square(self, line: Position, back: Position, walk: int) -> tuple[float, Threat, int]:
        """Compute `standing` from the line to the foe, the line back, and the walking distance."""
        mine = self._mine(*line)
        lasting = self._despite_shelter(self._mine, *line) if line[1] == COVERED else mine.wounds
        return self._weigh(lasting, self._despite_shelter(self._theirs, *back), walk, *line[2:]), mine, walk

    def _despite_shelter(
        self, threat: Callable[..., Threat], distance: int, sight: str, *ground: str
    ) -> float:
        """Return an attack's usual worth along a line. Shelter counts in part, as a step can undo it."""
        bare = threat(distance, CLEAR, *ground).wounds
        return bare - self.weights.shelter * (bare - threat(distance, sight, *ground).wounds)

    def _weigh(self, mine: float, theirs: float, walk: int, here: str, there: str) -> float:
        """Return my threat less the foe's over the horizon, assuming that whoever gains by it closes in."""
        turns, caution = self.weights.horizon, self.weights.caution
        theirs *= caution
        apart = mine - theirs
        if walk <= 1:
            return turns * apart
        me, foe = self.match.kits[self.seat], self.match.kits[self.foe]
        my_turns, my_charge = self._approach(me, walk)
        foe_turns, foe_charge = self._approach(foe, walk)
        mine_close, theirs_close, close = self._up_close(PLAIN_FLOOR, there)
        i_close = -my_turns * theirs + my_charge * mine_close + (turns - my_turns) * close
        # Whoever waits for the other to close keeps its ground.
        mine_close, theirs_close, close = self._up_close(here, PLAIN_FLOOR)
        foe_closes = (foe_turns - 1) * mine + mine_close - foe_charge * theirs_close
        foe_closes += (turns - foe_turns) * close
        # Among equal squares, a fighter who does better at a distance takes the farthest.
        nudge = walk / 100 if mine and apart > close else -walk / 100
        return min(foe_closes, max(turns * apart, i_close)) + nudge

    def _up_close(self, here: str, there: str) -> tuple[float, float, float]:
        """Return my threat side by side on these kinds of square, the foe's, and the difference."""
        mine = self._mine(1, CLEAR, here, there).wounds
        theirs = self._theirs(1, CLEAR, there, here).wounds * self.weights.caution
        return mine, theirs, mine - theirs

    def _chase(self, mine: float, walk: int, square: int, foe_square: int) -> float:
        """Value a square for a hunter, by its attack from there and how soon it can corner the foe."""
        board, kits = self.match.board, self.match.kits
        moves = _LONGEST_CHASE
        if self._cornering and board.size <= _LARGEST_SOLVED:
            chase = solved(board, kits[self.seat].move, kits[self.foe].move)
            moves = min(moves, chase.moves_needed(square, foe_square, runner_first=True))
        return _SHOTS * mine - moves * self._cornering - walk * _CLOSING

    def _approach(self, kit: Kit, walk: int) -> tuple[int, float]:
        """Return the turns that a fighter needs to close, and the chance that it attacks on the last."""
        turns = -((1 - walk) // kit.move)
        if turns > self.weights.horizon:
            return self.weights.horizon, 0.0
        return turns, _charge_chance(kit)
