"""A case: its facts, a question, the steps to the answer, and the slips that lead to other answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from witless import Rules
from witless_widgets.kit import Child, Html, button, classes, tag

T = TypeVar("T")

# Numbers are offered in whole rows, so that the place of the right one gives nothing away.
_ROW = 6
_FARTHEST_SLIP = 12
_TRIES = 30


class Question(NamedTuple):
    """A question with its right answers. `options` maps each answer, in words, to what its button shows."""

    text: str
    options: Mapping[str, Child]
    right: Sequence[str]


class Step(NamedTuple):
    """One step of the working. Its `question` finds out whether the reader got this far."""

    title: str
    reason: str
    question: Question | None = None


class Slip(NamedTuple):
    """The answer that comes of going wrong at the step with this title, and a sentence that says how."""

    step: str
    answer: str
    how: str


class Case(NamedTuple):
    """One exercise: a situation, the question about it, and the working that answers it."""

    story: str
    facts: Mapping[str, Child]
    question: Question
    steps: Sequence[Step]
    slips: Sequence[Slip] = ()
    picture: Child = None

    def slip_behind(self, answer: str) -> Slip | None:
        """Return the slip that gives this wrong answer, unless slips at different steps both do."""
        slips = [slip for slip in self.slips if slip.answer == answer]
        return slips[0] if len({slip.step for slip in slips}) == 1 else None


# Deals a random case. It returns None under rules that leave it nothing to ask.
Dealer = Callable[[Rules, Random], Case | None]


def words_for(answer: object) -> str:
    """Write an answer as its button shows it."""
    if isinstance(answer, float):
        return f"{answer:.6g}".replace("-", "−")
    if isinstance(answer, bool):
        return "Yes" if answer else "No"
    return str(answer).replace("-", "−") if isinstance(answer, int) else str(answer)


def slip(step: str, answer: object, how: str) -> Slip:
    """Make a `Slip`, where `how` finishes the sentence "That is what you get if you…"."""
    return Slip(step, words_for(answer), f"That is what you get if you {how}.")


def one_of(text: str, options: Iterable[str], right: str) -> Question:
    return Question(text, {option: option for option in options}, [right])


def yes_or_no(text: str, right: bool) -> Question:
    return one_of(text, ["Yes", "No"], words_for(right))


def number_options(numbers: Sequence[int]) -> list[str]:
    """Return whole rows of numbers that cover `numbers`, the first of which is right.

    If they lie far apart, return only those numbers.
    """
    right, low, high = numbers[0], min(numbers), max(numbers)
    if max(high - right, right - low) > _FARTHEST_SLIP:
        return [*map(words_for, sorted(set(numbers)))]
    # A small count starts from none.
    low = min(low, 0) if 0 < right < 2 * _ROW else low
    return [*map(words_for, range(low // _ROW * _ROW, (high // _ROW + 1) * _ROW))]


def how_many(text: str, right: int, slips: Iterable[Slip] = ()) -> Question:
    """Ask for a number. The options include those that the `slips` give, unless they are far off."""
    slipped = (int(each.answer.replace("−", "-")) for each in slips)
    near = [right, *(number for number in slipped if abs(number - right) <= _FARTHEST_SLIP)]
    return one_of(text, number_options(near), words_for(right))


def telling(deal: Callable[[], T], worth_asking: Callable[[T], object]) -> T:
    """Call `deal` until its result is `worth_asking`. After `_TRIES` tries, return the last result."""
    dealt = deal()
    for _ in range(_TRIES):
        if worth_asking(dealt):
            break
        dealt = deal()
    return dealt


def facts_html(facts: Mapping[str, Child]) -> Html | None:
    rows = [tag("div", tag("dt", label), tag("dd", value)) for label, value in facts.items()]
    return tag("dl", rows, class_="y-facts") if rows else None


def question_html(
    question: Question, *call: object, wrong: Sequence[str] = (), settled: bool = False
) -> Html:
    """Render a question, whose buttons make the `call` with their answer until it is `settled`."""
    name, *arguments = call

    def option(answer: str, label: Child) -> Html:
        right = settled and answer in question.right
        return button(
            label,
            str(name),
            *arguments,
            answer,
            class_=classes(right and "y-right", answer in wrong and "y-wrong"),
            aria_disabled=settled or answer in wrong,
            aria_label=f"{answer}: {'right' if right else 'wrong'}" if right or answer in wrong else None,
        )

    numbers = all(answer.lstrip("−").isdigit() for answer in question.options)
    return tag(
        "div",
        tag("p", question.text, class_="y-ask"),
        tag(
            "div",
            (option(*each) for each in question.options.items()),
            class_=classes("y-options", numbers and "y-numbers"),
            data_arrows=True,
        ),
        class_="y-question",
        role="group",
        aria_label=question.text,
    )
