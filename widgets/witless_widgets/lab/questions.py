"""The sketch's questions: their answers as tables and sentences, and a widget that measures one again."""

from collections.abc import Iterator
from typing import Any

from witless import Rules
from witless.arena.balance import questions
from witless.arena.balance.questions import QUESTIONS, WINS, Answer, Effect, answering
from witless.arena.engine import moves
from witless.arena.names import fighter_names
from witless.files import csv_text
from witless.rules.changes import rule_text
from witless.words import listed
from witless_widgets.arena.table.invented import blind_spots
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Panel,
    action,
    button,
    classes,
    fold,
    hint,
    percent,
    row,
    stack,
    table,
    tag,
)
from witless_widgets.lab.heatmap import BATCH_DUELS, NEW_LUCK

DUEL_COUNTS = questions.DUELS, questions.DUELS * 4, questions.DUELS * 16
_COUNTS = {
    questions.ROUNDS: "Rounds in a duel",
    questions.COMBOS_SHOWN: "Combos in a duel",
    questions.GOOD_PLAY: "Good play's lead, in Wounds",
    moves.FOCUS: "Focus actions in a duel",
    moves.ASSESS: "Assess actions in a duel",
    moves.DEFEND: "Defend actions in a duel",
}
_RATES = {
    questions.DRAWS: "Draws",
    questions.FIRST: "First player wins",
}


def _label(figure: str, rules: Rules) -> str:
    return (_COUNTS | _RATES).get(figure) or f"{fighter_names(rules)[figure.removeprefix(WINS)]} wins"


def _amount(figure: str, value: float) -> str:
    return f"{value:.2f}" if figure in _COUNTS else percent(value)


def _gap(figure: str, value: float) -> str:
    return f"{abs(value):.2f}" if figure in _COUNTS else f"{abs(value) * 100:.1f}"


def _cell(figure: str, effect: Effect) -> Html:
    noise = f"±{_gap(figure, effect.noise)}"
    way = "up" if effect.change > 0 else "down"
    verdict = f"{way} {_gap(figure, effect.change)} {noise}" if effect.real else f"noise {noise}"
    style = classes("l-effect", effect.real and "l-real")
    return tag("span", tag("span", _amount(figure, effect.after)), " ", tag("small", verdict), class_=style)


def answer_table(answer: Answer, rules: Rules) -> Html:
    """Tabulate each figure under the value in force and under the others, and mark those within the noise."""
    key, columns = answer.question.key, list(answer.effects.values())
    headers = [f"Now: {rule_text(rules.value(key))}", *(f"If {rule_text(value)}" for value in answer.effects)]

    def rows(of_fighters: bool) -> Iterator[list[Child]]:
        for figure, effect in columns[0].items():
            if figure.startswith(WINS) == of_fighters:
                others = (_cell(figure, column[figure]) for column in columns)
                yield [_label(figure, rules), _amount(figure, effect.before), *others]

    caption = f"{rules.note(key).title}: {answer.duels:,} duels for each column"
    fighters = table(["Fighter", *headers], rows(True), "Against all the others")
    moved = any(each.real for column in columns for figure, each in column.items() if figure.startswith(WINS))
    return stack(
        table(["Average", *headers], rows(False), caption),
        fold("Fighter by fighter", fighters, opened=moved, key=f"{key} {moved}"),
    )


def effect_text(answer: Answer, figure: str, column: int = -1) -> str:
    """Say what one of the other values does to a figure, as the end of a sentence about that figure."""
    effect = list(answer.effects.values())[column][figure]
    before, after = _amount(figure, effect.before), _amount(figure, effect.after)
    if not effect.real:
        return f"stays within the noise ({before}, then {after})"
    return f"{'rises' if effect.change > 0 else 'falls'} from {before} to {after}"


def shifts_text(answer: Answer, rules: Rules, column: int = -1) -> str:
    """Say which fighters one of the other values helps or hurts, as a sentence."""
    effects = list(answer.effects.values())[column]
    shifts = [
        f"the {name} {'gains' if effect.change > 0 else 'loses'} {abs(effect.change) * 100:.0f}"
        for key, name in fighter_names(rules).items()
        if (effect := effects[WINS + key]).real
    ]
    if not shifts:
        noise = max(each.noise for figure, each in effects.items() if figure.startswith(WINS))
        return f"No fighter's wins move beyond the noise, though that could hide {noise * 100:.0f} points."
    return f"In points of win rate, {listed(shifts)}."


class QuestionLab(Panel):
    """Measures one `question` on request. With the chapter's duels and seed, it gives the chapter's table."""

    title = "Run it again"
    _asked = False

    def controls(self) -> list[Control]:
        return [
            Choice("question", "Question", "margin", {name: each.text for name, each in QUESTIONS.items()}),
            Choice("duels", "Duels a column", DUEL_COUNTS[0], {n: f"{n:,}" for n in DUEL_COUNTS}),
        ]

    def changed(self, name: str | None) -> None:
        self.answer: Answer | None = None
        self.job = None
        if self._asked:
            self.start(self._measure(), "Duelling")

    def _measure(self) -> Iterator[float]:
        name, duels = self.values["question"], self.values["duels"]
        steps = answering(self.rules, name, duels=duels, seed=self.seed, workers=1, batch_size=BATCH_DUELS)
        self.answer = (yield from steps)[name]

    @action
    def run(self) -> None:
        self._asked = True
        self.changed(None)

    @action
    def again(self) -> None:
        self.undoable(NEW_LUCK)
        self.reseed()
        self.run()

    @action
    def export(self) -> None:
        if answer := self.answer:
            rows = (
                [answer.question.key, rule_text(value), figure, *(round(n, 4) for n in effect), effect.real]
                for value, effects in answer.effects.items()
                for figure, effect in effects.items()
            )
            headers = ["key", "value", "figure", "before", "after", "noise", "beyond_noise"]
            self.download(f"{self.values['question']}.csv", csv_text([headers, *rows]))

    def link_state(self) -> Any:
        return self._asked

    def restore_link(self, state: Any) -> None:
        self._asked = bool(state)

    def summary(self) -> str:
        if not self.answer:
            return ""
        moved = [
            _label(figure, self.rules)
            for effects in self.answer.effects.values()
            for figure, effect in effects.items()
            if effect.real
        ]
        return (
            f"Beyond the noise: {'; '.join(dict.fromkeys(moved))}."
            if moved
            else "It is all within the noise."
        )

    def body(self) -> Child:
        return tag("div", self.first_controls(), class_="l-question"), self.view(), self.more_controls()

    def view(self) -> Child:
        if self.job:
            return self.progress()
        if not self.answer:
            return button("Run the duels", "run", primary=True, data_focus=True)
        return (
            tag("p", self.summary(), class_="l-verdict"),
            answer_table(self.answer, self.rules),
            blind_spots(self.rules),
            hint(
                f"± is how far luck alone could move a figure. These duels were dealt from seed {self.seed}."
            ),
            row(button("Run again with new luck", "again", data_focus=True), button("Export CSV", "export")),
        )
