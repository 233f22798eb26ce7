"""What the guided lessons share: the steps, the teacher's box, and the note on whose rules these are."""

import os
from typing import Any, Generic, TypeVar

from witless import WitlessError
from witless.files.records import reading, whole
from witless.lessons import load_lesson
from witless.lessons.model import Lesson
from witless.lessons.reading import lessons_by_game
from witless.rules import Difference, rules_toml
from witless.rules.wording import change_at
from witless.words import count
from witless_widgets.kit import Child, Html, Panel, action, button, classes, fold, in_view, notice, row, tag
from witless_widgets.kit.state import key_for

Script = TypeVar("Script", bound=Lesson)

_DIFFERENCES_LISTED = 8


class LessonPanel(Panel, Generic[Script]):
    """The base of every lesson's widget: it keeps the reader's place, and renders the teacher's box."""

    lesson: Script
    can_link = False

    def begin_step(self, progress: Any = None) -> None:
        """Set up the current step, and restore `progress`, a value from `progress_made`."""
        raise NotImplementedError

    def progress_made(self) -> Any:
        """Return how far the reader is in this step, as JSON data."""
        raise NotImplementedError

    @property
    def done(self) -> bool:
        """Whether the reader has done all that this step asks."""
        raise NotImplementedError

    def outcome(self) -> str:
        """Describe what the reader has just done, in the engine's words."""
        return ""

    def _open(self, step: int, progress: Any = None) -> None:
        self.step, self.wrong_tries, self.correction = step, 0, ""
        self.begin_step(progress)

    @property
    def finished(self) -> bool:
        return self.done and self.step == len(self.lesson.step) - 1

    def link_state(self) -> Any:
        return [self.step, self.progress_made()]

    def restore_link(self, state: Any) -> None:
        with reading("Your place in this lesson", "step"):
            step, progress = state
            self._open(whole(step, 0, len(self.lesson.step) - 1), progress)

    @action
    def go(self, step: int) -> None:
        """Go to the next step, or back to any that has been reached."""
        if step in range(min(self.step + self.done + 1, len(self.lesson.step))):
            if step < self.step - 1:
                self.undoable("Went back to the start of the lesson.")
            self._open(step)

    def correct(self, *sentences: str) -> None:
        """Count a wrong try, and show these sentences as the correction."""
        self.wrong_tries += 1
        self.correction = " ".join(filter(None, sentences)) or "Not that one."

    def _paragraphs(self) -> list[str]:
        step = self.lesson.step[self.step]
        if not self.done:
            return [step.say] if step.say else []
        said = [f"{self.outcome()} {step.after}".strip(), self.lesson.ending * self.finished]
        return [each for each in (step.say * self.asks_nothing(), *said) if each] or ["Done."]

    def asks_nothing(self) -> bool:
        """Tell whether this step is only text, with no move to make."""
        raise NotImplementedError

    def summary(self) -> str:
        return self.correction or " ".join([f"{self.lesson.step[self.step].title}.", *self._paragraphs()])

    def teacher(self) -> Html:
        """Render the box with the step's title, the progress so far, the instructions and Next."""
        steps = self.lesson.step
        pips = (tag("i", class_=classes(n < self.step + self.done and "t-past")) for n in range(len(steps)))
        title = tag(
            "p",
            tag("b", "Lesson complete" if self.finished else steps[self.step].title),
            tag("span", pips, role="img", aria_label=f"Step {self.step + 1} of {len(steps)}"),
            class_="t-title",
        )
        onward = button("Next", "go", self.step + 1, primary=True, data_focus=True)
        return tag(
            "div",
            title,
            (tag("p", words) for words in self._paragraphs()),
            tag("p", self.correction, class_="t-correction") if self.correction else None,
            onward if self.done and not self.finished else None,
            class_=classes("t-teacher", self.done and "t-done"),
            **in_view(self.step, self.done, self.wrong_tries),
        )

    def body(self) -> Child:
        back = button("Step back", "go", self.step - 1, class_="w-quiet") if self.step else None
        again = button("Start again", "go", 0, class_="w-quiet") if self.step > 1 or self.finished else None
        return self.view(), row(back, again) if back or again else None


class Guided(LessonPanel[Script]):
    """Plays a lesson, given by name or file, under the lesson's own rules. Each game subclasses it."""

    kind: type[Script]

    def __init__(self, lesson: str | os.PathLike[str] | None = None, **options: Any) -> None:
        script = load_lesson(lesson or lessons_by_game()[self.kind.game].ready[0])
        if not isinstance(script, self.kind):
            other = lessons_by_game()[script.game].widget.partition(":")[2]
            raise WitlessError(f"{lesson} is a lesson for {other}.")
        self.lesson = script
        # A lesson that has been edited starts afresh.
        self.storage_key = key_for("lesson", {"steps": repr(script.step), "rules": rules_toml(script.rules)})
        self.prepare()
        self._open(0)
        self.title = script.title
        super().__init__(**options, rules=script.rules)

    def prepare(self) -> None:
        """Work out whatever holds for the whole lesson."""

    def body(self) -> Child:
        return self._rules_notice(), super().body()

    def _rules_notice(self) -> Html | None:
        lesson = self.lesson

        def line(each: Difference) -> Html:
            _, title, here, yours = change_at(lesson.rules, self.reader_rules, each.key)
            return tag("li", f"{title}: {here or 'none'} here, {yours or 'none'} in yours")

        here, yours = (each.invented_rules(lesson.game) for each in (lesson.rules, self.reader_rules))
        others = [tag("li", f"{each.name}: in yours, but not here") for each in yours if each not in here]
        others += [tag("li", f"{each.name}: here, but not in yours") for each in here if each not in yours]
        others += map(line, lesson.differences(self.reader_rules))
        if not others:
            return None
        more = len(others) - _DIFFERENCES_LISTED
        listed = tag("ul", others[:_DIFFERENCES_LISTED], more > 0 and tag("li", f"and {more} more"))
        return notice(
            "This lesson keeps to the rules that it was written for.",
            fold(f"Yours differ in {count(len(others), 'place')}", listed, key="rules"),
            tone="warn",
        )
