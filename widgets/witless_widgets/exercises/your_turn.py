"""The panel that deals a case, takes an answer, and finds the step at which a wrong one went astray."""

import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import Any

from witless import Rules, WitlessError
from witless.errors import unknown
from witless.files.records import reading, typed, whole
from witless.rules.games import installed_games, load
from witless_widgets.exercises.authoring import as_dealer
from witless_widgets.exercises.case import Case, Dealer, Question, Step, facts_html, question_html
from witless_widgets.kit import (
    Child,
    Html,
    Panel,
    action,
    button,
    classes,
    hint,
    in_view,
    join,
    notice,
    row,
    tag,
)
from witless_widgets.kit.state import house_base

# In place of an answer: the reader asks to see the working.
_SHOW_ME = ""


def exercise_groups() -> dict[str, str]:
    """Return the groups of exercises that the games bring, each with the name of its `KINDS`."""
    return {group: kinds for game in installed_games().values() for group, kinds in game.exercises.items()}


def kinds_of(group: str) -> Mapping[str, Dealer]:
    """Import one group's exercises, and return the function that deals each kind."""
    groups = exercise_groups()
    if group not in groups:
        raise unknown("game", group, groups)
    kinds: Mapping[str, Dealer] = load(groups[group])
    return kinds


def _dealer(kind: str | Callable[..., Case | None]) -> Dealer:
    if callable(kind):
        return as_dealer(kind)
    if not isinstance(kind, str):
        raise WitlessError(
            "Give YourTurn the function that deals an exercise, and do not call it: YourTurn(deal)."
        )
    group, _, name = kind.partition(".")
    if name not in kinds_of(group):
        raise unknown("kind of case", kind, (f"{group}.{each}" for each in kinds_of(group)))
    return kinds_of(group)[name]


def _first_kind() -> str:
    """Name the exercise to deal when a chapter names none."""
    for group in exercise_groups():
        return f"{group}.{next(iter(kinds_of(group)))}"
    raise WitlessError("No game here has exercises.")


@lru_cache(maxsize=8)
def _deal_case(dealers: tuple[Dealer, ...], turn: int, rules: Rules, seed: int) -> tuple[int, Case | None]:
    """Return the index of the dealer that was used, and its case. One with nothing to ask is skipped."""
    for index in (each % len(dealers) for each in range(turn, turn + len(dealers))):
        if case := dealers[index](rules, Random(seed)):
            return index, case
    return 0, None


class YourTurn(Panel):
    """Deals each kind in turn. A kind is a function that returns an `exercise`, or a "GROUP.KIND"."""

    title = "Try a case"

    def __init__(self, *kinds: str | Callable[..., Case | None], **options: Any) -> None:
        self._kinds = kinds or (_first_kind(),)
        self._dealers = tuple(map(_dealer, self._kinds))
        # The answer to the case, and then to the question of each step.
        self.answers: tuple[str, ...] = ()
        # A checksum of the answered case. If a change of rules alters the case, the answers are dropped.
        self._case_checksum = 0
        self.turn = self.asked = self.correct = 0
        # In a book with playtests, this hands the last answer to the page.
        self._marker: Child = None
        super().__init__(**options)

    @property
    def case(self) -> Case | None:
        return _deal_case(self._dealers, self.turn, self.rules, self.seed)[1]

    def _checksum(self) -> int:
        if (case := self.case) is None:
            return 0
        situation = case.story or (case.question.text, case.picture)
        return zlib.crc32(join(situation, facts_html(case.facts), case.question.right).encode()) >> 4

    def changed(self, name: str | None) -> None:
        if self.answers and self._case_checksum != self._checksum():
            self.answers = ()

    def link_state(self) -> Any:
        return [self.turn, self.asked, self.correct, self._case_checksum, *self.answers]

    def restore_link(self, state: Any) -> None:
        with reading("The link", "case"):
            self.turn, self.asked, self.correct, self._case_checksum = map(whole, state[:4])
            self.answers = tuple(typed(answer, str) for answer in state[4:])

    def _open_question(self, case: Case) -> Question | None:
        """Return the case's question, or after a wrong answer that no slip explains, each step's in turn."""
        if not self.answers:
            return case.question
        first, *later = self.answers
        if first in (*case.question.right, _SHOW_ME) or case.slip_behind(first):
            return None
        questions = [step.question for step in case.steps if step.question]
        if any(answer not in each.right for answer, each in zip(later, questions, strict=False)):
            return None
        return next(iter(questions[len(later) :]), None)

    def _find_mistake(self, case: Case) -> tuple[Step | None, str]:
        """Return the step at which a wrong answer went astray, and a sentence on how that is known."""
        first, *later = self.answers
        if slip := case.slip_behind(first):
            return next(step for step in case.steps if step.title == slip.step), slip.how
        if _SHOW_ME in later:
            return None, ""
        for answer, step in zip(later, (step for step in case.steps if step.question), strict=False):
            if step.question and answer not in step.question.right:
                return step, f"It went astray at “{step.title}”: you said {answer}."
        return case.steps[-1], "Those were right, so it went astray at the last step." * bool(later)

    @action
    def answer(self, number: int, answer: str) -> None:
        case = self.case
        if case is None or number != len(self.answers) or not (question := self._open_question(case)):
            return
        if answer not in (*question.options, _SHOW_ME):
            raise WitlessError("That is not one of the answers on offer.")
        if not self.answers and answer != _SHOW_ME:
            self.asked += 1
            self.correct += answer in question.right
            if house_base(self).playtests:
                self._marker = self._mark_answer(answer in question.right)
        self.answers, self._case_checksum = (*self.answers, answer), self._checksum()

    def _mark_answer(self, right: bool) -> Html:
        from witless_widgets.playtests.markers import answer_marker

        kind = self._kinds[_deal_case(self._dealers, self.turn, self.rules, self.seed)[0]]
        return answer_marker(f"{self._checksum():x}", getattr(kind, "__name__", str(kind)), right)

    @action
    def another(self) -> None:
        self.reseed()
        self.turn, self.answers = self.turn + 1, ()

    def _verdict(self, case: Case) -> tuple[str, Step | None]:
        right = " or ".join(case.question.right)
        if self.answers[0] in case.question.right:
            return "Right.", None
        if self.answers[0] == _SHOW_ME:
            return f"The answer is “{right}”.", None
        step, how = self._find_mistake(case)
        return f"Not quite. {how} The answer is “{right}”.", step

    def summary(self) -> str:
        case = self.case
        if case is None:
            return ""
        if question := self._open_question(case):
            return f"{'Not quite.' if self.answers else case.story} {question.text}"
        verdict, step = self._verdict(case)
        return f"{verdict} {(step or case.steps[-1]).reason}"

    def view(self) -> Child:
        case = self.case
        if case is None:
            return hint("These rules leave nothing to ask here.")
        question, number = self._open_question(case), len(self.answers)
        wrong = [answer for answer in self.answers[:1] if answer not in case.question.right]
        setting = case.story and tag("p", case.story), case.picture, facts_html(case.facts)
        asked = question_html(case.question, "answer", 0, wrong=wrong, settled=not question)
        if question and number:
            asked = join(
                notice("Not quite. Take it a step at a time.", tone="warn"),
                question_html(question, "answer", number),
            )
        buttons = row(
            button("Another case", "another", primary=not question, data_focus=not question),
            button("Show me", "answer", number, _SHOW_ME, class_="w-quiet") if question else None,
            hint(f"{self.correct} of {self.asked} right") if self.asked else None,
        )
        return tag(
            "div",
            setting,
            tag("div", asked, class_="w-stack", data_key=number, data_focus=bool(question)),
            tag(
                "div", None if question else self._working(case), buttons, class_="w-stack", **in_view(number)
            ),
            self._marker,
            class_="y-case",
            **in_view(self.seed),
        )

    def _working(self, case: Case) -> Child:
        verdict, astray = self._verdict(case)
        right = self.answers[0] in case.question.right

        def line(step: Step) -> Html:
            here = tag("span", "Your slip", class_="y-here") if step is astray else None
            title = tag("b", step.title, " ", here)
            return tag("li", title, tag("span", step.reason), class_=classes(step is astray and "y-astray"))

        return (
            notice(verdict, tone="good" if right else "info" if self.answers[0] == _SHOW_ME else "warn"),
            # An author's exercise has one step, with no title.
            tag("ol", map(line, case.steps), class_="y-working", aria_label="The working")
            if case.steps[0].title
            else case.steps[0].reason and tag("p", case.steps[0].reason),
        )
