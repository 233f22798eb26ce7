"""A lesson for any game, written in a chapter as steps of text and exercises."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from witless import WitlessError
from witless.files.records import typed
from witless.lessons.model import MAX_STEPS, Lesson, Step
from witless_widgets.exercises.authoring import as_dealer
from witless_widgets.exercises.case import Case, question_html
from witless_widgets.kit import Child, action
from witless_widgets.kit.state import key_for
from witless_widgets.lessons.guided import LessonPanel

Task = Case | Callable[..., Case | None]


class GuidedLesson(LessonPanel[Lesson]):
    """Takes the reader through `steps`. A wrong answer is explained, and asked again.

    Each key is a step's title. Its value is text, an `exercise`, a function that deals one, or a pair of text
    and either of those.
    """

    title = "A lesson"

    def __init__(
        self, steps: Mapping[str, str | Task | tuple[str, Task]], ending: str = "", **options: Any
    ) -> None:
        if not isinstance(steps, Mapping) or not 1 <= len(steps) <= MAX_STEPS:
            raise WitlessError(
                f'Give GuidedLesson 1 to {MAX_STEPS} steps, as in {{"A title": "What to do."}}.'
            )
        parts = [_text_and_task(title, step) for title, step in steps.items()]
        self._tasks = [task if isinstance(task, Case | None) else as_dealer(task) for _, task in parts]
        texts = tuple(Step(title=title, say=text) for title, (text, _) in zip(steps, parts, strict=True))
        self.lesson = Lesson(title=self.title, ending=ending, step=texts)
        self.storage_key = key_for("own-lesson", {"titles": list(steps)})
        self._open(0)
        super().__init__(**options)

    @property
    def case(self) -> Case | None:
        """The current step's exercise. It is the same on every visit."""
        task = self._tasks[self.step]
        return task if isinstance(task, Case | None) else task(self.rules, Random(f"{self.seed} {self.step}"))

    def begin_step(self, progress: Any = None) -> None:
        self.answers = tuple(typed(answer, str) for answer in progress or ())

    def progress_made(self) -> Any:
        return self.answers

    def asks_nothing(self) -> bool:
        return self.case is None

    @property
    def done(self) -> bool:
        case = self.case
        return case is None or any(answer in case.question.right for answer in self.answers[-1:])

    def outcome(self) -> str:
        return f"Right. {case.steps[-1].reason}" if (case := self.case) else ""

    @action
    def answer(self, step: int, answer: str) -> None:
        case = self.case
        if case is None or step != self.step or self.done:
            return
        if answer not in case.question.options:
            raise WitlessError("That is not one of the answers on offer.")
        self.answers, self.correction = (*(each for each in self.answers if each != answer), answer), ""
        if not self.done:
            self.correct(slip.how if (slip := case.slip_behind(answer)) else "")

    def view(self) -> Child:
        if (case := self.case) is None:
            return self.teacher()
        wrong = [answer for answer in self.answers if answer not in case.question.right]
        asked = question_html(case.question, "answer", self.step, wrong=wrong, settled=self.done)
        return self.teacher(), case.picture, asked


def _text_and_task(title: str, step: Any) -> tuple[str, Task | None]:
    if isinstance(step, str):
        return step, None
    text, task = step if type(step) is tuple and len(step) == 2 else ("", step)
    if not (isinstance(text, str) and (isinstance(task, Case) or callable(task))):
        raise WitlessError(f"The step “{title}” must be text, an exercise, a function, or (text, exercise).")
    return text, task
