"""A move that a person is putting together, one tap at a time and in any order."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from witless import WitlessError
from witless.arena.cards import NAME
from witless.arena.engine import moves
from witless.arena.engine.choices import legal_moves
from witless.arena.engine.conditions import EVERY_CARD
from witless.arena.engine.hints import CardOdds, answer_hints, attack_hints
from witless.arena.engine.moves import Move
from witless.arena.engine.triggers import possible_triggers
from witless.arena.engine.view import View
from witless.arena.rule_text import action_text
from witless_widgets.kit import Child

# Each kind of move's name, and what to do once it is chosen.
ACTIONS = {
    moves.ATTACK: ("Attack", "Tap the card to attack with."),
    moves.MOVE_AND_ATTACK: ("Move and Attack", "Tap a card to pay with, and a lit square. Then you attack."),
    moves.ABILITY: ("★ Ability", "Choose the ability to use."),
    moves.MOVE: ("Move", "Tap a card to discard, and a lit square."),
    moves.WITHDRAW: (
        "Withdraw",
        "Both sides pull a card and add Agility. Win to move away; lose, and your turn ends.",
    ),
    moves.DEFEND: ("Defend", "Tap a card to discard, and the square to defend on."),
    moves.FOCUS: ("Focus", "Tap a card to set aside for later. You draw another."),
    moves.ASSESS: ("Assess", "Discard your hand and draw a new one."),
    moves.RESHUFFLE: ("Reshuffle", "Tap an Ace to shuffle your discards back into your deck."),
    moves.STAY: ("Stay", "You have broken free, but need not leave."),
    moves.ANSWER: ("Answer", "Tap the card to defend with."),
}
# These are played with a card. The others end with a button, so that no single tap gives up a turn.
_WITH_A_CARD = (
    moves.ATTACK,
    moves.ANSWER,
    moves.MOVE,
    moves.MOVE_AND_ATTACK,
    moves.FOCUS,
    moves.RESHUFFLE,
)
# A turn opens on one of these, so a tap on a starred card may be meant for its ability.
_OPENING = (moves.ATTACK, moves.MOVE)


class Draft:
    """The legal moves of one kind, narrowed by `picks`. It sees only its seat's view."""

    actions = ACTIONS
    kinds_by_phase: Mapping[str, Sequence[str]] = moves.KINDS_BY_PHASE
    # These are chosen by a button, and may then need a square.
    powers: tuple[str, ...] = (moves.ABILITY,)

    def __init__(self, view: View) -> None:
        self.view = view
        match, kinds = view.match, self.kinds_by_phase[view.turn.phase]
        invented = {
            key: (action.name, f"{action_text(action, match.arena)} Tap the card to pay with.")
            for key, action in match.arena.actions.items()
        }
        self.actions = self.actions | invented
        self.kinds = [kind for kind in dict.fromkeys((*kinds, *invented)) if any(self.legal(kind))]
        self.abilities = list(self.legal(moves.ABILITY)) * (moves.ABILITY in self.kinds)
        self.begin(next(kind for kind in (*_OPENING, *self.kinds) if kind in self.kinds))

    def legal(self, kind: str) -> Iterator[Move]:
        return legal_moves(self.view, {"kind": kind})

    def label(self, ending: Move) -> Child:
        """Label the button for a kind of move that only a subclass has."""
        return None

    def describe(self, move: Move) -> str:
        return move_text(self.view, move)

    def begin(self, kind: str) -> None:
        if kind not in self.kinds:
            raise WitlessError("You cannot take that action now.")
        self.kind = kind
        self.moves = list(self.legal(kind))
        self.picks: dict[str, Any] = {"cards": ()} if kind == moves.ASSESS else {}
        if kind == moves.ATTACK:
            self._aim(self.moves)
        elif self.is_aimed:
            self.picks = {"target": self.moves[0].target}

    @property
    def is_aimed(self) -> bool:
        """Whether this kind of move has a target that is chosen before its card."""
        action = self.view.match.actions.get(self.kind)
        return self.kind == moves.ATTACK or bool(action and action.ability.harms)

    def _aim(self, among: list[Move]) -> None:
        """Start on the weapon and target that promise the most Wounds, and then the most statuses."""
        view = self.view

        def promise(aim: tuple[int, int]) -> tuple[Fraction, Fraction, str]:
            cards = attack_hints(view, *aim).values()
            wounds = sum((odds.hit * odds.wounds for odds in cards), Fraction())
            statuses = sum((odds.hit * sum(odds.statuses.values()) for odds in cards), Fraction())
            return wounds, statuses, view.me.kit.weapons[aim[1]].name

        aims = list(dict.fromkeys((move.target, move.weapon) for move in among))
        target, weapon = max(aims, key=promise) if aims[1:] else aims[0]
        self.picks = {"target": target, "weapon": weapon}

    @property
    def takes_a_card(self) -> bool:
        return self.kind in _WITH_A_CARD or self.kind in self.view.match.actions

    def matching(self, *ignored: str) -> list[Move]:
        picks = [(field, value) for field, value in self.picks.items() if field not in ignored]
        return [move for move in self.moves if all(getattr(move, field) == value for field, value in picks)]

    def options(self, field: str) -> list[Any]:
        """List the values that a field can take now. A new target or weapon lets go of what came after it."""
        ignored = {"target": ("weapon", "card", "square"), "weapon": ("card",)}.get(field, ())
        return list(dict.fromkeys(getattr(move, field) for move in self.matching(field, *ignored)))

    def squares(self) -> list[int]:
        """List the squares to light."""
        if self.kind in self.powers and "combo" not in self.picks:
            return []
        squares = self.options("square")
        return [] if squares in ([moves.NOWHERE], [self.view.me.square]) else squares

    def endings(self) -> list[Move]:
        """List the moves to offer as buttons: a combo to declare or not, an ability, or a plain yes."""
        if self.takes_a_card:
            ways = self.matching() if "card" in self.picks and not self.squares() else []
            ways += self._abilities_of_the_card()
        else:
            ways = self.moves if self.kind in self.powers else self.matching()
        return list({move._replace(square=moves.NOWHERE): move for move in ways}.values())

    def _abilities_of_the_card(self) -> list[Move]:
        if self.kind not in _OPENING or "square" in self.picks:
            return []
        return [move for move in self.abilities if self.picks.get("card") in move.cards]

    def starred(self) -> set[int]:
        """List the cards of each combo that can be used now: with this attack or answer, or as an action."""
        declared = {move.card for move in self.matching("card") if move.combo and self.takes_a_card}
        return declared.union(*(move.cards for move in self.abilities))

    def card_rules(self) -> list[tuple[str, frozenset[int]]]:
        """List the rules that depend on the card chosen for this clash: each one's name, and its cards."""
        view, match = self.view, self.view.match
        if self.kind == moves.ATTACK:
            side, clash = "attack_card", (view.me, view.figures[self.picks["target"]], self.picks["weapon"])
        elif self.kind == moves.ANSWER:
            side, clash = "defense_card", (view.figures[view.turn.seat], view.me, view.turn.weapon)
        else:
            return []
        attacker, defender, _ = clash
        position = match.board.position(attacker.square, defender.square)
        rules = [(each.name, each.tests) for each in match.aim(*clash).by_clash]
        rules += [(each.rule.name, each.tests) for each, _ in possible_triggers(match, *clash, position)]
        return [(name, tests.cards[side]) for name, tests in rules if tests.cards[side] != EVERY_CARD]

    def pick(self, field: str, value: int) -> Move | None:
        """Take one tap, and return the move if that finishes it."""
        if field == "keep" and value in self.keepable():
            kept = set(self.picks["cards"]) ^ {value}
            wanted = tuple(card for card in self.view.hand if card in kept)
            self.picks["cards"] = wanted if wanted in self.options("cards") else (value,)
            return None
        if field == "ending" and value in range(len(self.endings())):
            move = self.endings()[value]
            if move.kind not in self.powers:
                return move
            self.begin(move.kind)
            self.picks = {"combo": move.combo, "cards": move.cards, "target": move.target}
            return None if self.squares() else move
        if value not in self._offered(field):
            raise WitlessError("That is not one of your choices now.")
        if field == "target" and self.kind == moves.ATTACK:
            self._aim([move for move in self.moves if move.target == value])
        elif field == "target":
            self.picks = {"target": value}
        elif field == "weapon":
            self.picks = {"target": self.picks["target"], "weapon": value}
        elif self.picks.pop(field, None) != value:
            self.picks[field] = value
        left = self.matching()
        waiting = (self.takes_a_card and "card" not in self.picks) or (
            self.squares() and "square" not in self.picks
        )
        return left[0] if len(left) == 1 and not waiting and not self._abilities_of_the_card() else None

    def _offered(self, field: str) -> list[int]:
        if field == "square":
            return self.squares()
        asked = (
            self.takes_a_card
            if field == "card"
            else self.is_aimed and (field == "target" or (field, self.kind) == ("weapon", moves.ATTACK))
        )
        return self.options(field) if asked else []

    def keepable(self) -> list[int]:
        return [card for move in self.moves for card in move.cards] if self.kind == moves.ASSESS else []

    def odds(self, combo: str = "") -> dict[int, CardOdds]:
        """Work out how each card would fare in this attack or answer."""
        if self.kind == moves.ATTACK:
            return attack_hints(self.view, self.picks["target"], self.picks["weapon"], combo)
        return answer_hints(self.view, combo) if self.kind == moves.ANSWER else {}


def move_text(view: View, move: Move) -> str:
    """Describe a move in a few words, as advice."""
    match, kit = view.match, view.me.kit
    name = match.actions[move.kind].rule.name if move.kind in match.actions else ACTIONS[move.kind][0]
    parts = [kit.abilities[move.combo].name if move.kind == moves.ABILITY else name]
    if move.target != moves.NOBODY:
        parts.append(f"{'at ' * (move.kind != moves.ATTACK)}{match.names[move.target]}")
    if move.kind == moves.ATTACK:
        parts.append(f"with the {kit.weapons[move.weapon].name}")
    if move.square != moves.NOWHERE:
        parts.append(f"to {match.board.label(move.square)}")
    text = " ".join(parts) + (f", playing {NAME[move.card]}" if move.card else "")
    if move.combo and move.kind != moves.ABILITY:
        return f"{text} and declaring {kit.abilities[move.combo].name}."
    kept = " ".join(NAME[card] for card in move.cards)
    return f"{text}, keeping {kept}." if move.kind == moves.ASSESS and kept else f"{text}."
