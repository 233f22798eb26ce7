"""Duels set up card by card."""

from collections import deque
from dataclasses import replace

from witless import load_rules
from witless.arena import Card, Duel, Match, Move
from witless.arena.cards import DECK
from witless.arena.combo_odds import collecting
from witless.arena.combos import COMBOS
from witless.arena.engine import moves
from witless.arena.first_release import first_release_rules

# Tests of a mechanism play the first release's fighters, whose numbers never change. What must hold of the
# fighters that the book has today is tested on `BOOK`.
RULES = first_release_rules()
BOOK = load_rules()

# A fighter with nothing special, so that a test shows one rule and survives any retuning.
_BLANK = {
    "arena.armor.skin": {"name": "Skin", "value": 0},
    "arena.weapons.stick": {"name": "Stick", "kind": "melee"},
    "arena.weapons.bow": {
        "name": "Bow",
        "kind": "ranged",
        "short_range": 4,
        "long_range": 6,
        "long_penalty": 2,
    },
    "arena.constants.plain": {"name": "Plain"},
    "arena.abilities.nothing": {"name": "Nothing", "when": "action"},
}
_DUMMY = {
    "name": "Dummy",
    **dict.fromkeys(("physique", "skill", "agility", "will"), 0),
    "move": 3,
    "wounds": 100,
    "armor": "skin",
    "weapons": ["stick", "bow"],
    "constant": "plain",
    **{combo.replace("-", "_"): "nothing" for combo in COMBOS},
}


def code(text):
    return Card.parse(text).code


def codes(text):
    return tuple(code(card) for card in text.split())


class Bout:
    """Dummies side by side, with seat 0 to act. `a` and `b` change the first two; the rest changes rules."""

    def __init__(self, a=None, b=None, *, at=((2, 2), (3, 2)), rows=None, teams=None, base=RULES, **changes):
        changes = {f"arena.{key.replace('__', '.')}": value for key, value in changes.items()}
        if rows:
            changes["arena.maps.open.rows"] = rows
        ids = ["a", "b", "c", "d"][: len(at)]
        fighters = {f"arena.fighters.{i}": _DUMMY | ({"a": a, "b": b}.get(i) or {}) for i in ids}
        self.rules = base.changed(_BLANK | fighters | changes)
        self.duel = Duel(Match(self.rules, ids, teams=teams), 0)
        self.state = state = self.duel._state
        self.figures = state.figures
        self.board = state.match.board
        seats = tuple(range(len(at)))
        state.turn.order, state.turn.after = seats, (*seats[1:], 0)
        state.turn.seat = state.turn.waiting = 0
        for seat, xy in enumerate(at):
            self.figures[seat].square = self.board.square(*xy)
            self.deal(seat, "")

    def deal(self, seat, hand, top=""):
        """Give a seat these cards, filled up with low spades, and put `top` on its deck in that order."""
        size = self.figures[seat].kit.hand_size
        hand, top = list(codes(hand)), codes(top)
        hand += [card for card in codes("2S 4S 6S 8S 10S QS 3S 5S 7S") if card not in (*hand, *top)]
        del hand[size:]
        self.state.hands[seat][:] = hand
        self.state.decks[seat][:] = [card for card in DECK if card not in (*hand, *top)] + list(top[::-1])
        self.figures[seat].discards.clear()

    def play(self, kind, card="", to=None, cards="", **fields):
        square = self.board.square(*to) if to else moves.NOWHERE
        self.duel.play(Move(kind, code(card) if card else 0, square, cards=codes(cards), **fields))

    def attack(self, card, answer, pull="5C", weapon=0):
        """Seat 0 attacks seat 1 with `pull` as its damage card. Returns the Wounds lost."""
        self.deal(0, card, f"9D {pull}" if pull != "9D" else f"8D {pull}")
        self.deal(1, answer)
        before = self.figures[1].wounds
        self.play(moves.ATTACK, card, target=1, weapon=weapon)
        self.play(moves.ANSWER, answer)
        return before - self.figures[1].wounds

    def wait(self):
        """The waiting seat spends its turn standing still."""
        view = self.duel.view(self.duel.waiting)
        self.duel.play(Move(moves.MOVE, view.hand[0], view.me.square))

    def xy(self, seat):
        return self.board.xy[self.figures[seat].square]

    def statuses(self, seat):
        return [held.status for held in self.figures[seat].statuses]

    def last(self, kind):
        return next(event for event in reversed(self.duel.events) if event.kind == kind)


def snapshot(view):
    """Everything in a duel's or a dungeon's view that can change, copied so that two can be compared."""
    figures = [figure.copy() for figure in view.figures]
    public = [[getattr(each, name) for name in each.__slots__ if name != "kit"] for each in figures]
    dungeon = (view.table.copy(), list(view.pack)) if hasattr(view, "table") else ()
    return list(view.hand), list(view.focus), view.turn.copy(), public, dungeon


def secrets(duel):
    """Everything about a duel, hidden cards included."""
    state = duel._state
    views = [snapshot(duel.view(seat)) for seat in duel.match.seats]
    return views, [deck[:] for deck in state.decks], state.committed, state.rng.getstate(), list(duel.events)


def only(*keys):
    """Rules with fewer fighters, and so fewer duels."""
    fighters = type(RULES.arena.fighters)((key, RULES.arena.fighters[key]) for key in keys)
    prices = RULES.arena.point_buy
    prices = replace(prices, ability_sets=type(fighters)((key, prices.ability_sets[key]) for key in keys))
    return RULES.with_game("arena", replace(RULES.arena, fighters=fighters, point_buy=prices))


def turns_to_collect(cards, rules, **how):
    """The result of `collecting`, once it has run to its end."""
    return deque(collecting(cards, rules, **how), maxlen=1).pop()
