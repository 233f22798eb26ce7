"""A move that a person is putting together in a dungeon: one of the duel's, or Shove, Use or Leave."""

from collections.abc import Iterator

from witless.arena.cards import NAME
from witless.arena.dungeon import LEAVE, SHOVE, USE, DelveView, legal_moves
from witless.arena.dungeon.describe import treasure_text
from witless.arena.dungeon.moves import KINDS_BY_PHASE
from witless.arena.dungeon.scoring import gold_held
from witless.arena.engine import moves
from witless.arena.engine.moves import Move
from witless_widgets.arena.table.draft import ACTIONS, Draft
from witless_widgets.dungeon import pieces
from witless_widgets.kit import Child, tag


class DelveDraft(Draft):
    view: DelveView
    actions = ACTIONS | {
        SHOVE: ("Shove", "Both sides pull a card and add Physique. Win, and you push your foe away."),
        USE: ("Use gear", "Gear is spent when you use it, and is then worth no gold."),
        LEAVE: ("Leave", "Go out with what you carry. You cannot come back."),
    }
    kinds_by_phase = KINDS_BY_PHASE
    powers = (moves.ABILITY, USE)

    def __init__(self, view: DelveView) -> None:
        super().__init__(view)
        # A phone may show only the first row of actions.
        self.kinds.sort(key=lambda kind: kind not in (moves.ATTACK, moves.MOVE, moves.WITHDRAW, LEAVE, USE))
        if self.kind == moves.ANSWER and view.turn.seat in view.match.monsters:
            words = f"That is net of your defense. Tap a card to meet its {NAME[view.table.omen]}."
            self.actions = self.actions | {moves.ANSWER: ("Answer", words)}
        # The seat on each square that can be tapped to aim at it.
        targets = self.options("target") if self.kind == moves.ATTACK else []
        self.foes_in_reach = {view.figures[seat].square: seat for seat in targets}
        # Something is nearly always in range of a bow, and walking on is the likelier wish.
        if targets and moves.MOVE in self.kinds and not view.engaged_with():
            self.begin(moves.MOVE)

    def legal(self, kind: str) -> Iterator[Move]:
        return legal_moves(self.view, {"kind": kind})

    def squares(self) -> list[int]:
        return [] if self.kind == LEAVE else super().squares()

    def endings(self) -> list[Move]:
        # Any exit in reach is as good as another.
        return self.moves[:1] if self.kind == LEAVE else super().endings()

    def pick(self, field: str, value: int) -> Move | None:
        if field == "foe" and value in self.foes_in_reach:
            self.begin(moves.ATTACK)
            field, value = "target", self.foes_in_reach[value]
        return super().pick(field, value)

    def label(self, ending: Move) -> Child:
        view, match = self.view, self.view.match
        if ending.kind == USE:
            treasure = match.dungeon_rules.treasures[ending.combo]
            words = tag("b", self.describe(ending)), tag("small", treasure_text(treasure, match.rules))
            return pieces.icon(pieces.treasure_token(ending.combo)), tag("span", words)
        if ending.kind == LEAVE:
            gold = gold_held(match, view.table.purses[view.seat], view.pack)
            return tag("b", f"Leave with {gold} gold")
        return tag("b", self.describe(ending)) if ending.kind == SHOVE else None

    def describe(self, move: Move) -> str:
        match = self.view.match
        target = "" if move.target == moves.NOBODY else match.names[move.target]
        if move.kind == SHOVE:
            return f"Shove {target}."
        if move.kind == LEAVE:
            return f"Leave by {match.board.label(move.square)}."
        if move.kind == USE:
            to = "" if move.square == moves.NOWHERE else f", going to {match.board.label(move.square)}"
            gear = match.dungeon_rules.treasures[move.combo].name
            return f"Use the {gear}{f' on {target}' * bool(target)}{to}."
        return super().describe(move)
