"""A lesson in the arena, at the same table as a real duel. A tap that leaves the script gets a hint."""

from typing import Any

from witless.arena import Move
from witless.arena.commentary import outcome, tell
from witless.arena.engine import moves
from witless.arena.engine.view import View
from witless.arena.lesson import READER, DuelLesson
from witless.files.records import whole
from witless_widgets.arena.table import player_controls, screens
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.playback import PACES
from witless_widgets.arena.table.seats import PERSON
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import Child, action, button
from witless_widgets.lessons.guided import Guided

# What the foe's seat says, while the lesson makes its moves.
_SCRIPTED = "scripted"


class _Narrowed(Draft):
    """A draft that opens as any turn does, but offers no other action or square than the lesson's."""

    def __init__(self, view: View, wanted: Move) -> None:
        self.wanted = wanted
        super().__init__(view)
        self.kinds = [kind for kind in self.kinds if kind in (self.kind, wanted.kind)]

    def squares(self) -> list[int]:
        squares = super().squares()
        return (
            [self.wanted.square]
            if self.wanted.square in squares and self.kind == self.wanted.kind
            else squares
        )

    def strays(self, field: str, value: int) -> bool:
        wanted = self.wanted
        if field == "card" and wanted.kind == moves.ABILITY:
            return value not in wanted.cards
        if field == "ending":
            return False
        return self.kind != wanted.kind or (field in ("card", "square") and value != getattr(wanted, field))

    def matches(self, move: Move) -> bool:
        """Tell whether a move is the lesson's. Any cards will do for a combo."""
        return move == (self.wanted._replace(cards=move.cards) if self.wanted.combo else self.wanted)


class GuidedDuel(Guided[DuelLesson]):
    kind = DuelLesson
    _seated = False

    def prepare(self) -> None:
        self._script = self.lesson.rehearse()

    def begin_step(self, progress: Any = None) -> None:
        made, free = progress or (0, ())
        bot = self.lesson.step[self.step].bot
        self.game = SharedScreen(self.lesson.deal(), (PERSON, bot or "plain"))
        self.game.players = PERSON, bot or _SCRIPTED
        self.job = None
        earlier = [move for step in self._script[: self.step] for move in step]
        self._first = len(earlier)
        for move in earlier:
            self.game.play(move)
        self._foe_moves()
        self._asks = not self.done
        while self._left() and len(self.game.moves) - self._first < whole(made):
            self.game.play(self._left()[0])
            self._foe_moves()
        for *fields, cards in free if self._free else ():
            self.game.play(Move._make([*fields, tuple(cards)]))

    def progress_made(self) -> Any:
        made, scripted = [move for move, _ in self.game.moves[self._first :]], len(self._script[self.step])
        return [min(len(made), scripted), made[scripted:]]

    def _left(self) -> list[Move]:
        return self._script[self.step][len(self.game.moves) - self._first :]

    def _foe_moves(self) -> None:
        """Make the script's moves, up to the reader's next."""
        game = self.game
        while (left := self._left()) and game.duel.waiting != READER:
            game.play(left[0])
        if left:
            game.draft = _Narrowed(game.duel.view(READER), left[0])
        elif not self._free:
            game.draft = None

    @property
    def _free(self) -> bool:
        return bool(self.lesson.step[self.step].bot) and not self._left()

    @property
    def done(self) -> bool:
        return self.game.duel.over if self._free else not self._left()

    def asks_nothing(self) -> bool:
        return not self._asks

    def outcome(self) -> str:
        duel = self.game.duel
        return outcome(duel.winners, duel.round, duel.match) if duel.over else ""

    @action
    def sit_down(self) -> None:
        """Scroll the table and the hand into view together."""
        self._seated = True

    @action
    def begin(self, serial: int, kind: str) -> None:
        if serial == self.game.serial and self.game.draft:
            self.game.draft.begin(kind)

    @action
    def pick(self, serial: int, field: str, value: int) -> None:
        game, draft = self.game, self.game.draft
        if serial != game.serial or draft is None:
            return
        if not isinstance(draft, _Narrowed):
            if move := draft.pick(field, value):
                game.play(move)
        elif draft.strays(field, value) or ((move := draft.pick(field, value)) and not draft.matches(move)):
            hint = self.lesson.step[self.step].hint
            told = f"The move is: {draft.describe(draft.wanted)}"
            self.correct(hint, told if self.wrong_tries or not hint else "")
        elif move:
            self.correction = ""
            game.play(draft.wanted)
            self._foe_moves()

    def wake_after(self) -> int | None:
        if not (self._free and self.game.bot_is_next):
            return None
        return PACES["slow" if any(event.kind == "clash" for event in self.game.news) else "quick"]

    def wake(self) -> None:
        self.start(self.game.bot_turn(), "Thinking", can_cancel=False)

    def summary(self) -> str:
        news = "" if self.correction else " ".join(tell(event, self.game.match) for event in self.game.news)
        return f"{news} {super().summary()}".strip()

    def _prompt(self) -> str:
        draft = self.game.draft
        if self._free:
            return screens.prompt(self.game)
        if draft is None:
            return ""
        if "card" in draft.picks and draft.squares():
            return "Now tap the lit square."
        return screens.prompt(self.game) if draft.kind != moves.ANSWER else draft.actions[draft.kind][1]

    def view(self) -> Child:
        game = self.game
        desk = player_controls.desk(
            game.duel.view(READER),
            game.draft,
            game.serial,
            prompt=self._prompt(),
            show_odds=self._free,
        )
        needs_a_square = bool(game.draft and game.draft.squares() and game.draft.picks)
        point = self._seated, self.step, self.done, self.wrong_tries, needs_a_square
        arriving = not (self._seated or self.step or self.done)
        return (
            button("Begin", "sit_down", primary=True) if arriving else None,
            screens.game(point, screens.table(game), self.teacher(), None if game.duel.over else desk),
        )
