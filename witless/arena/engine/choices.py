"""Choosing a move in steps (kind, card, square, ...), so that no list of options is long.

An option is offered only if `refusal` allows some move that follows from it.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from witless.arena.cards import NO_CARD
from witless.arena.engine import moves
from witless.arena.engine.legality import refusal
from witless.arena.engine.moves import IllegalMoveError, Move
from witless.arena.engine.view import View
from witless.errors import unknown

Picks = Mapping[str, Any]

_FIELDS = {
    moves.ATTACK: ("target", "weapon", "card", "combo", "cards"),
    moves.ANSWER: ("card", "combo", "cards"),
    moves.ABILITY: ("combo", "cards", "target", "square"),
    moves.MOVE: ("card", "square"),
    moves.MOVE_AND_ATTACK: ("card", "square"),
    moves.DEFEND: ("card", "square"),
    moves.FOCUS: ("card",),
    moves.RESHUFFLE: ("card",),
    moves.ASSESS: ("cards",),
    moves.WITHDRAW: (),
    moves.STAY: (),
}
_TIMING = {moves.ATTACK: "attack", moves.ANSWER: "defense", moves.ABILITY: "action"}


class Step(NamedTuple):
    """The field of a `Move` to choose next, and its legal values."""

    field: str
    options: tuple[Any, ...]


class Choices:
    """The steps of a duel's moves. A game with more kinds of move adds to the tables and `candidates`."""

    kinds: Mapping[str, tuple[str, ...]] = moves.KINDS_BY_PHASE
    fields: Mapping[str, tuple[str, ...]] = _FIELDS

    def refusal(self, view: View, move: Move) -> str | None:
        return refusal(view, move)

    def candidates(self, view: View, picks: Picks, field: str) -> list[Any]:
        """List the values worth trying for a field. Some may be illegal."""
        if field != "kind":
            return _candidates(view, picks, field)
        phase = view.turn.phase
        return list(
            dict.fromkeys([*self.kinds[phase], *(view.match.actions if phase == moves.ACTING else ())])
        )

    def fields_of(self, view: View, kind: str) -> tuple[str, ...]:
        """List the fields that a kind of move needs, in the order in which they are chosen."""
        if (action := view.match.actions.get(kind)) is None:
            return self.fields[kind]
        return (
            "card",
            *["target"] * action.ability.harms,
            *["square"] * bool(action.moves or action.ability.step),
        )

    def next_step(self, view: View, picks: Picks) -> Step | Move:
        """Return the next field to choose with its options, or the move once every field is picked.

        A step with one option is skipped, except for the card and the kind of a turn's action.
        """
        picks = dict(picks)
        for name in picks:
            if name not in Move._fields:
                raise unknown("field of a move", name, Move._fields)
        if "cards" in picks:
            picks["cards"] = tuple(picks["cards"])
        if next(self.legal_moves(view, picks), None) is None:
            raise IllegalMoveError("No legal move follows from those choices.")
        while field := self._next_field(view, picks):
            options = tuple(
                option
                for option in self.candidates(view, picks, field)
                if next(self.legal_moves(view, {**picks, field: option}), None)
            )
            if len(options) > 1 or field == "card" or (field, view.turn.phase) == ("kind", moves.ACTING):
                return Step(field, options)
            picks[field] = options[0]
        return Move(**picks)

    def legal_moves(
        self, view: View, picks: Picks | None = None, shuffle: Callable[[list[Any]], None] | None = None
    ) -> Iterator[Move]:
        """Yield the legal moves that agree with `picks`, with one choice of suits for each combo."""
        picks = picks or {}
        if "kind" in picks and picks["kind"] not in self.fields and picks["kind"] not in view.match.actions:
            return
        field = self._next_field(view, picks)
        if field is None:
            move = Move(**picks)
            if self.refusal(view, move) is None:
                yield move
            return
        options = self.candidates(view, picks, field)
        if shuffle:
            shuffle(options)
        for option in options:
            yield from self.legal_moves(view, {**picks, field: option}, shuffle)

    def _next_field(self, view: View, picks: Picks) -> str | None:
        if "kind" not in picks:
            return "kind"
        for field in self.fields_of(view, picks["kind"]):
            if field not in picks:
                return field
        return None


_DUEL = Choices()
next_step, legal_moves = _DUEL.next_step, _DUEL.legal_moves


def _candidates(view: View, picks: Picks, field: str) -> list[Any]:
    kind, kit = picks["kind"], view.me.kit
    ability = kit.abilities.get(picks.get("combo", "")) if kind == moves.ABILITY else None
    if kind in view.match.actions and not view.match.actions[kind].moves:
        ability = view.match.actions[kind].ability
    match field:
        case "target":
            return [moves.NOBODY] if ability and not ability.harms else [*view.match.foes[view.seat]]
        case "weapon":
            return list(range(len(kit.weapons)))
        case "card" if kind in _TIMING and view.match.blind:
            return [NO_CARD]
        case "card" if kind == moves.MOVE_AND_ATTACK:
            return [card for card in view.cards if kit.charges_with[card]]
        case "card":
            return view.cards
        case "square" if ability and not ability.step:
            return [moves.NOWHERE]
        case "square":
            return list(view.routes(ability.step if ability else 0))
        case "combo":
            held = [combo for combo, _ in _usable_combos(view, picks)]
            return [""] * (kind != moves.ABILITY) + [combo for combo in kit.abilities if combo in held]
    return _card_sets(view, picks)


def _usable_combos(view: View, picks: Picks) -> Iterator[tuple[str, tuple[int, ...]]]:
    abilities = view.me.kit.abilities
    for combo, cards in view.match.ladder.ways(view.cards, picks.get("card", NO_CARD)):
        if combo in abilities and abilities[combo].when == _TIMING[picks["kind"]]:
            yield combo, cards


def _card_sets(view: View, picks: Picks) -> list[tuple[int, ...]]:
    if picks["kind"] == moves.ASSESS:
        sizes = range(view.me.kit.keeps + 1)
        return [kept for size in sizes for kept in combinations(view.hand, size)]
    if not picks["combo"]:
        return [()]
    return [cards for combo, cards in _usable_combos(view, picks) if combo == picks["combo"]]
