"""Cheap strategies: simple habits that would spoil the game if they beat careful play.

Apart from the two passive bots, each is the heuristic bot with one habit added or one action taken away, so
any change in results is due to that alone.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from witless.arena.bots import plays
from witless.arena.bots.base import Bot
from witless.arena.bots.game_theory.card_rules import CARD_RULES, CardRule
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.probes.passive import Runner, Waiter
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.playbook import Playbook
from witless.arena.bots.valuation.stances import NEVER, Stance
from witless.arena.bots.valuation.threats import NO_WEAPON
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import IS_ACE
from witless.arena.engine import moves
from witless.arena.engine.board import COVERED
from witless.arena.engine.figures import Figure
from witless.arena.engine.legality import refusal
from witless.arena.engine.match import Match
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View

_HIGH_CARD = 10
# A quitter runs once it has less than this share of its foe's Wounds.
_LOSING = 0.5
_COLLECTOR = replace(WEIGHTS, hope_groups=0.5, hope_set=1.0, hope_suit=1.0)

# Given the move that the heuristic bot would make, the move to make in its place, if any.
Habit = Callable[[View, Playbook, Move], Move | None]


class Habitual(HeuristicBot):
    """Follows its habit whenever the rules allow that."""

    def __init__(self, habit: Habit) -> None:
        super().__init__()
        self._habit, self._followed = habit, False

    def choose(self, view: View) -> Move:
        usual = super().choose(view)
        move = self._habit(view, self.playbook, usual) or usual
        self._followed = move != usual and not refusal(view, move)
        return move if self._followed else usual

    def explain(self, view: View, move: Move) -> str:
        return "That is my habit." if self._followed else super().explain(view, move)


def _by_rule(rule: CardRule, kinds: Collection[str], view: View, _: Playbook, usual: Move) -> Move | None:
    if usual.kind not in kinds or usual.combo:
        return None
    return usual._replace(card=max(view.hand, key=rule.key(view.match.values, usual.kind == moves.ATTACK)))


def _hoard(view: View, playbook: Playbook, usual: Move) -> Move | None:
    if view.me.focus_count >= playbook.focus_limit:
        return None
    combos = playbook.finder.read(view)
    return plays.focus(view, combos, plays.worst_card(view, playbook.keep, combos.saved))


def _bide(view: View, playbook: Playbook, usual: Move) -> Move | None:
    if usual.kind != moves.ATTACK or usual.combo or view.match.values.alone[usual.card] >= _HIGH_CARD:
        return None
    return _hoard(view, playbook, usual) or plays.assess(view, playbook.keep)


def _reshuffle(view: View, playbook: Playbook, usual: Move) -> Move | None:
    richer = sum(playbook.keep[card] for card in view.me.discards) > playbook.weights.action
    return Move(moves.RESHUFFLE, min(view.hand)) if richer and IS_ACE[min(view.hand)] else None


def _walk(view: View, playbook: Playbook, liking: Callable[[int, int, float], object]) -> Move | None:
    """Go to the square that is best by `liking(square, its walk to the foe, the attack from there)`."""
    foe = view.figures[playbook.stance(view).foe]
    footwork = playbook.footwork[foe.seat, False]

    def worth(square: int) -> object:
        _, threat, walk = footwork.standing(square, foe.square)
        return liking(square, walk, threat.wounds if threat.weapon != NO_WEAPON else -1.0)

    square = max(view.routes(), key=worth)  # type: ignore[arg-type]
    if square == view.me.square:
        return None
    return plays.go(moves.MOVE, plays.worst_card(view, playbook.keep, ()), square)


def _kite(view: View, playbook: Playbook, usual: Move) -> Move | None:
    if view.turn.phase == moves.ACTING and view.engaged_with():
        return plays.WITHDRAW
    if view.turn.phase != moves.ESCAPING and usual.kind not in (moves.MOVE, moves.MOVE_AND_ATTACK):
        return None
    move = _walk(view, playbook, lambda square, walk, attack: (attack >= 0, walk))
    stance = playbook.stance(view)
    if move is None and stance.armed:
        clash = playbook.clash(view.me, view.figures[stance.foe], stance.weapon)
        return clash.moves[max(view.hand, key=clash.score.__getitem__)]
    charge = move and move._replace(kind=moves.MOVE_AND_ATTACK, card=plays.charge_card(view, playbook.keep))
    return charge if charge and not refusal(view, charge) else move


def _take_cover(view: View, playbook: Playbook, usual: Move) -> Move | None:
    sight = partial(view.match.board.sight, view.foes[0].square)
    if usual.kind != moves.MOVE:
        return None
    move = _walk(view, playbook, lambda square, walk, attack: (sight(square) == COVERED, attack, -walk))
    return move if move and sight(move.square) == COVERED != sight(view.me.square) else None


def _rush(view: View, playbook: Playbook, usual: Move) -> Move | None:
    if view.turn.phase != moves.ACTING or usual.kind == moves.MOVE_AND_ATTACK or view.engaged_with():
        return None
    return _walk(view, playbook, lambda square, walk, attack: -walk)


def _quit(view: View, playbook: Playbook, usual: Move) -> Move | None:
    losing = view.me.wounds < _LOSING * max(foe.wounds for foe in view.foes)
    return Runner().take_turn(view) if losing and view.turn.phase != moves.ANSWERING else None


class _RestrictedPlaybook(Playbook):
    """A playbook in which some kinds of move are worth nothing."""

    def __init__(self, match: Match, seat: int, banned: Collection[str]) -> None:
        super().__init__(match, seat, WEIGHTS)
        self._banned = banned
        if moves.FOCUS in banned:
            self.focus_limit = 0
        if moves.ABILITY in banned:
            self.hopes = dict.fromkeys(self.hopes, 0.0)

    def stance(self, view: View) -> Stance:
        stance, banned = super().stance(view), self._banned
        stance.armed &= moves.ATTACK not in banned
        if moves.MOVE in banned:
            stance.walk_worth = NEVER
        if moves.MOVE_AND_ATTACK in banned:
            stance.charge_worth = NEVER
        if moves.WITHDRAW in banned:
            stance.withdraw_worth = NEVER
        if moves.ABILITY in banned:
            stance.abilities = {}
        return stance

    def clash(self, attacker: Figure, defender: Figure, weapon: int) -> WeighedClash:
        clash = super().clash(attacker, defender, weapon)
        if moves.ABILITY in self._banned:
            clash.combos = {}
        return clash


_restricted_playbook = lru_cache(maxsize=64)(_RestrictedPlaybook)


class Forbidden(HeuristicBot):
    """Makes the best of what is left without some kinds of move. With nothing left, it Assesses."""

    def __init__(self, *banned: str) -> None:
        super().__init__()
        self._banned = banned

    def load_playbook(self, view: View) -> Playbook:
        self._kit, self.playbook = view.me.kit, _restricted_playbook(view.match, view.seat, self._banned)
        return self.playbook

    def _assess_worth(self, view: View, keep: Sequence[float]) -> float:
        return NEVER if moves.ASSESS in self._banned else super()._assess_worth(view, keep)


class Strategy(NamedTuple):
    """`words` say what it does, and `make` gives a bot that does it.

    What a strategy of `footwork` gains depends on who the foe is, so it is worth trying against each.
    """

    words: str
    make: Callable[[], Bot]
    footwork: bool = False


def _card_strategies() -> Iterator[tuple[str, Strategy]]:
    both = moves.ATTACK, moves.ANSWER
    for name, rule in CARD_RULES.items():
        yield name, Strategy(f"{rule.words}, always", partial(Habitual, partial(_by_rule, rule, both)))
    for name in "highest", "ace-first":
        for kind in both:
            habit = partial(_by_rule, CARD_RULES[name], (kind,))
            yield f"{name}-{kind}", Strategy(f"{CARD_RULES[name].words}, to {kind}", partial(Habitual, habit))


def _never(words: str, *banned: str) -> Strategy:
    return Strategy(f"Never {words}", partial(Forbidden, *banned), footwork=moves.MOVE in banned)


STRATEGIES = {
    "wait": Strategy("Stand still and only Assess", Waiter),
    "stand": _never("leave your square", moves.MOVE, moves.MOVE_AND_ATTACK, moves.WITHDRAW),
    "run": Strategy("Only run", Runner),
    "quit": Strategy("Run for a draw when losing", partial(Habitual, _quit)),
    "kite": Strategy("Keep your distance and shoot", partial(Habitual, _kite), footwork=True),
    "cover": Strategy("Head for cover", partial(Habitual, _take_cover), footwork=True),
    "rush": Strategy("Always close in", partial(Habitual, _rush), footwork=True),
    "hoard": Strategy("Keep your Focus full", partial(Habitual, _hoard)),
    "collect": Strategy("Hold out for the rarest combos", partial(HeuristicBot, weights=_COLLECTOR)),
    "bide": Strategy("Attack only with a high card or a combo", partial(Habitual, _bide)),
    "reshuffle": Strategy("Reshuffle whenever the discards are rich", partial(Habitual, _reshuffle)),
    **dict(_card_strategies()),
    "no-attack": _never("attack with a weapon", moves.ATTACK, moves.MOVE_AND_ATTACK),
    "no-move": _never("take the Move action", moves.MOVE),
    "no-move-and-attack": _never("Move and Attack", moves.MOVE_AND_ATTACK),
    "no-withdraw": _never("Withdraw", moves.WITHDRAW),
    "no-ability": _never("use a combo", moves.ABILITY),
    "no-focus": _never("Focus", moves.FOCUS),
    "no-assess": _never("Assess", moves.ASSESS),
}
