"""A lesson in the arena: two stacked decks, and the moves of both sides."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from witless.arena import Card, Duel, Match, Move, legal_moves, make_bot
from witless.arena.cards import NAME, NO_CARD
from witless.arena.commentary import tell
from witless.arena.engine import moves
from witless.arena.engine.legality import refusal
from witless.arena.engine.view import View
from witless.errors import WitlessError, unknown
from witless.files import slug
from witless.lessons.model import Lesson, Step, at
from witless.rules.reader import match as spelt_as

READER = 0
# It shuffles the cards that a lesson does not list.
SEED = 0

# What a scripted move of each action may say.
_KEYS = {
    moves.ATTACK: ("card", "weapon", "combo"),
    moves.ANSWER: ("card", "combo"),
    moves.ABILITY: ("combo", "square"),
    moves.ASSESS: ("keep",),
    **dict.fromkeys([moves.MOVE, moves.MOVE_AND_ATTACK, moves.DEFEND], ("card", "square")),
    **dict.fromkeys([moves.WITHDRAW, moves.STAY], ()),
    **dict.fromkeys([moves.FOCUS, moves.RESHUFFLE], ("card",)),
}


def _cards(text: str) -> list[int]:
    return [Card.parse(word).code for word in re.split(r"[\s,;]+", text) if word]


def _names(cards: list[int]) -> str:
    return " ".join(NAME[card] for card in cards)


@dataclass(frozen=True, kw_only=True)
class Side:
    """A fighter, and the top of its deck: the pull for initiative, the hand, and then the `deck`."""

    fighter: str
    initiative: str
    hand: str
    deck: str = ""

    def top_cards(self, hand_size: int) -> list[int]:
        hand = _cards(self.hand)
        if len(hand) != hand_size:
            raise WitlessError(f"The hand needs {hand_size} cards, not {len(hand)}.")
        cards = [Card.parse(self.initiative).code, *hand, *_cards(self.deck)]
        if twice := [card for card, times in Counter(cards).items() if times > 1]:
            raise WitlessError(f"A deck has one of each card, but this lists {_names(twice)} more than once.")
        return cards


@dataclass(frozen=True, kw_only=True)
class SetUp:
    map: str
    you: Side
    foe: Side


@dataclass(frozen=True, kw_only=True)
class ScriptedMove:
    """A move for whoever must decide. A weapon need only be named if more than one is in range."""

    action: str
    card: str = ""
    square: str = ""
    weapon: str = ""
    combo: str = ""
    keep: str = ""

    def _picks(self, view: View) -> dict[str, Any]:
        picks: dict[str, Any] = {"kind": self.action}
        if "combo" in _KEYS.get(self.action, ()):
            picks["combo"] = self.combo
        if self.action == moves.ASSESS:
            picks["cards"] = tuple(sorted(_cards(self.keep), key=lambda card: (*view.hand, card).index(card)))
        if self.card:
            picks["card"] = Card.parse(self.card).code
        if self.square:
            board = view.match.board
            squares = {board.label(square): square for square in range(board.size)}
            if slug(self.square) not in squares:
                raise WitlessError(
                    f"The map has squares a1 to {board.label(board.size - 1)}, not {self.square!r}."
                )
            picks["square"] = squares[slug(self.square)]
        if self.weapon:
            carried = view.me.kit.fighter.weapons
            if slug(self.weapon) not in carried:
                raise unknown("weapon", self.weapon, carried)
            picks["weapon"] = carried.index(slug(self.weapon))
        return picks

    def move(self, view: View) -> Move:
        """Return the one legal move that the script describes, or raise `WitlessError` to say why not."""
        keys = _KEYS | dict.fromkeys(view.match.actions, ("card", "square"))
        combos = view.match.arena.combos
        action, combo = spelt_as(self.action, keys), spelt_as(self.combo, combos) or ""
        if action is None:
            raise unknown("action", self.action, keys)
        if self.combo and not combo:
            raise unknown("combo", self.combo, combos)
        return replace(self, action=action, combo=combo)._move(view, keys[action])

    def _move(self, view: View, keys: tuple[str, ...]) -> Move:
        for key in "card", "square", "weapon", "combo", "keep":
            if getattr(self, key) and key not in keys:
                raise WitlessError(f"The action {self.action!r} takes no {key}.")
        picks = self._picks(view)
        found = list(legal_moves(view, picks))
        if not found:
            why = refusal(view, Move(**picks, target=view.foes[0].seat))
            if self.combo and why and (combo := view.match.arena.combos[self.combo].name) in why:
                why = f"You hold no {combo} for that."
            asked = " ".join(filter(None, [self.action, NAME[picks.get("card", NO_CARD)], self.square]))
            who = f"{view.match.names[view.seat]} is to move, and holds {_names(view.cards)}."
            raise WitlessError(f"{who} The rules refuse “{asked}”: {why}")
        names: dict[str, Callable[[int], str]] = {
            "card": NAME.__getitem__,
            "square": view.match.board.label,
            "weapon": view.me.kit.fighter.weapons.__getitem__,
        }
        for field, name in names.items():
            first, *others = dict.fromkeys(name(getattr(move, field)) for move in found)
            if others:
                raise WitlessError(
                    f'This move needs a {field}, such as {field} = "{first}" or "{others[-1]}".'
                )
        return found[0]


@dataclass(frozen=True, kw_only=True)
class DuelStep(Step):
    """`expect` is how its last clash must end. With a `bot` for the foe, the reader plays on freely."""

    moves: tuple[ScriptedMove, ...] = ()
    expect: Literal["hit", "miss"] | None = None
    bot: str = ""


@dataclass(frozen=True, kw_only=True)
class DuelLesson(Lesson):
    game = "arena"

    duel: SetUp
    step: tuple[DuelStep, ...]

    def deal(self) -> Duel:
        sides = {"you": self.duel.you, "foe": self.duel.foe}
        with at("duel"):
            match = Match(self.rules, [side.fighter for side in sides.values()], map_id=self.duel.map)
        tops = []
        for (name, side), kit in zip(sides.items(), match.kits, strict=True):
            with at("duel", name):
                tops.append(side.top_cards(kit.hand_size))
        duel = Duel(match, SEED, top_cards=tops)
        with at("duel", "foe", "initiative"):
            if duel.events[len(sides)].kind == "initiative":
                raise WitlessError("The two pulls tie, and would be made again. Change one.")
        return duel

    def rehearse(self) -> list[list[Move]]:
        """Play the script, and return each step's moves as the engine takes them."""
        duel, script = self.deal(), []
        for number, step in enumerate(self.step, 1):
            before, made = len(duel.events), []
            for place, scripted in enumerate(step.moves, 1):
                with at("step", number, "moves", place):
                    if duel.over:
                        raise WitlessError("The duel is already over.")
                    made.append(scripted.move(duel.view(duel.waiting)))
                    duel.play(made[-1])
            script.append(made)
            clashes = [each for each in duel.events[before:] if each.kind == "clash"]
            with at("step", number, "expect"):
                if step.expect and not clashes:
                    raise WitlessError(f"It expects a {step.expect}, but the step has no clash.")
                if step.expect and clashes[-1].success != (step.expect == "hit"):
                    raise WitlessError(f"It expects a {step.expect}, but {tell(clashes[-1], duel.match)}")
            with at("step", number, "bot"):
                if step.bot and make_bot(step.bot) and number < len(self.step):
                    raise WitlessError("Only the last step can be played against a bot.")
        return script

    def entries(self) -> set[str]:
        match = self.deal().match
        used = {f"{table}.{key}" for kit in match.kits for table, key in kit.entries()}
        return {f"maps.{match.map_id}", *used, *(f"combos.{combo}" for combo in match.arena.combos)}
