"""After a duel: one person's costliest choices, and another try at each."""

from collections.abc import Iterator

from witless.arena import Duel, review
from witless.arena.cards import NAME
from witless.arena.engine import moves
from witless.arena.review import Finding, Gain
from witless.jobs import part
from witless.words import count
from witless_widgets.arena.table import screens
from witless_widgets.arena.table.draft import move_text
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import Child, Html, button, fold, hand_html, hint, in_view, notice, row, tag


def _points(gain: Gain) -> str:
    """Write a gain in points of chance, with tenths if rounding would hide whether it beats the noise."""
    points, noise = 100 * abs(gain.chance), 100 * gain.noise
    places = int(noise < 1 or abs(points - noise) < 1)
    return f"{points:.{places}f} points (± {noise:.{places}f})"


class Learning:
    """Reviews one seat's choices. `retry` replays finding number `trying`; `verdict` judges the new move."""

    def __init__(self, game: SharedScreen, seat: int) -> None:
        self.game, self.seat = game, seat
        self.choices = review.choices(game.match, game.duel.seed, [move for move, _ in game.moves], seat)
        self.findings: list[Finding] | None = None
        self.retry: SharedScreen | None = None
        self.trying = 0
        self.verdict = ""

    def study(self) -> Iterator[float]:
        self.findings = yield from review.review(self.choices)

    def try_again(self, place: int) -> None:
        game, choice = self.game, (self.findings or [])[place].choice
        self.retry = SharedScreen(Duel(game.match, game.duel.seed), game.players)
        for move, reason in game.moves[: choice.number]:
            self.retry.play(move, reason)
        self.retry.reveal()
        self.trying, self.verdict = place, ""

    @property
    def finding(self) -> Finding:
        return (self.findings or [])[self.trying]

    def better_text(self, finding: Finding) -> str:
        return f"The search bot's choice: {move_text(finding.choice.view, finding.better)}"

    def judge(self, retry: SharedScreen) -> Iterator[float]:
        """Compare the move just made with the first one, and with the bot's."""
        (move, _), (choice, better, cost) = retry.moves[-1], self.finding
        if move.kind == moves.ATTACK and retry.bot_is_next:
            yield from retry.bot_turn()
        retry.draft = None
        if move == choice.move:
            self.verdict = "That is the choice that you made."
        elif move == better:
            self.verdict = f"That is the search bot's choice too. {_against(cost, 'your first')}"
        else:
            first = yield from part(review.gain(choice.view, move, choice.move), 0, 0.5)
            bots = yield from part(review.gain(choice.view, move, better), 0.5, 1)
            self.verdict = f"{_against(first, 'your first choice')} {_against(bots, 'the search bot’s')}"

    def summary(self) -> str:
        if self.retry:
            return self.verdict or screens.prompt(self.retry)
        return " ".join(
            [self._headline(), *(f"{_situation(each)} {_cost(each)}" for each in self.findings or ())]
        )

    def _headline(self) -> str:
        made = count(len(self.choices), "choice")
        if self.findings is None:
            return f"Weighing your {made}."
        if clear := sum(each.gain.clear for each in self.findings):
            return f"Of your {made}, {'this one' if clear == 1 else 'these'} cost most."
        return f"None of your {made} was clearly worse than the search bot's."

    def view(self, progress: Child, *, show_odds: bool) -> Child:
        if self.retry:
            return self._retry_view(self.retry, progress, show_odds)
        method = hint(
            "Each choice is judged only on what you could see then, not on how the cards fell. Your move "
            f"and the search bot's are each played a few turns on, in {review.STUDY.worlds} imagined deals. "
            "A point is 1% on your chance to win, as that bot estimates it, and ± is the luck of those deals."
        )
        return tag(
            "div",
            tag("p", self._headline(), class_="w-result"),
            progress,
            (self._card(*each) for each in enumerate(self.findings or ())),
            method,
            row(button("Back to the result", "stop_learning", data_focus=not self.findings)),
            class_="w-stack",
            **in_view(self.findings is None),
        )

    def _card(self, place: int, finding: Finding) -> Html:
        view = finding.choice.view
        return tag(
            "div",
            tag("p", _situation(finding)),
            hand_html(NAME[card] for card in (*sorted(view.hand), *view.focus)),
            tag("p", tag("b", "You chose: "), move_text(view, finding.choice.move)),
            tag("p", _cost(finding), class_="a-cost" if finding.gain.clear else "w-hint"),
            row(
                button("Try it again", "try_again", place, primary=True, data_focus=not place),
                fold("A better move", tag("p", self.better_text(finding)), key=finding.choice.number),
            ),
            class_="a-finding",
        )

    def _retry_view(self, retry: SharedScreen, progress: Child, show_odds: bool) -> Child:
        choice, key = self.finding.choice, f"retry {self.trying}"
        back = button("Back to your choices", "try_again", None)
        if len(retry.moves) == choice.number:
            before = hint(f"Last time: {move_text(choice.view, choice.move)}")
            return (
                screens.game(key, screens.table(retry), screens.own_side(retry, show_odds=show_odds)),
                before,
                row(back),
            )
        after = (
            progress or notice(self.verdict),
            hint(
                "The table shows how the real cards would have fallen. The verdict takes no notice of that."
            ),
            row(button("Try another move", "try_again", self.trying, primary=True, data_focus=True), back),
        )
        return screens.game(f"{key} tried", screens.table(retry), after)


def _against(gain: Gain, other: str) -> str:
    if not gain.clear:
        return f"It is too close to {other} to call."
    return f"It is {'better' if gain.chance > 0 else 'worse'} than {other}, by about {_points(gain)}."


def _situation(finding: Finding) -> str:
    view = finding.choice.view
    names, turn = view.match.names, view.turn
    wounds = ", ".join(f"{names[foe.seat]} {foe.wounds}" for foe in view.foes if foe.wounds > 0)
    when = f"{names[turn.seat]} attacks you" if turn.phase == moves.ANSWERING else "your turn"
    return f"Round {turn.round}, {when}. Wounds: you {view.me.wounds}, {wounds}."


def _cost(finding: Finding) -> str:
    if finding.gain.clear:
        return f"It cost about {_points(finding.gain)} of your chance to win."
    return f"Too close to call: {_points(finding.gain)} is within the noise."
