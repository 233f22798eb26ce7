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
    """`options` maps each answer, in words, to what its button shows."""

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
    story: str
    facts: Mapping[str, Child]
    question: Question
    steps: Sequence[Step]
    slips: Sequence[Slip] = ()
    picture: Child = None

    def slip_behind(self, answer: str) -> Slip | None:
        """The slip that gives this wrong answer, unless slips at different steps both do."""
        slips = [slip for slip in self.slips if slip.answer == answer]
        return slips[0] if len({slip.step for slip in slips}) == 1 else None


# It gives None under rules that leave it nothing to ask.
Dealer = Callable[[Rules, Random], Case | None]


def words_for(answer: object) -> str:
    if isinstance(answer, bool):
        return "Yes" if answer else "No"
    return str(answer).replace("-", "−") if isinstance(answer, int) else str(answer)


def slip(step: str, answer: object, how: str) -> Slip:
    """`how` finishes the sentence "That is what you get if you…"."""
    return Slip(step, words_for(answer), f"That is what you get if you {how}.")


def one_of(text: str, options: Iterable[str], right: str) -> Question:
    return Question(text, {option: option for option in options}, [right])


def yes_or_no(text: str, right: bool) -> Question:
    return one_of(text, ["Yes", "No"], words_for(right))


def how_many(text: str, right: int, slips: Iterable[Slip] = ()) -> Question:
    """The numbers on offer take in those that the `slips` give."""
    slipped = (int(each.answer.replace("−", "-")) for each in slips)
    near = [right, *(number for number in slipped if abs(number - right) <= _FARTHEST_SLIP)]
    # A small count starts from none.
    near += [0] * (0 < right < 2 * _ROW)
    numbers = range(min(near) // _ROW * _ROW, (max(near) // _ROW + 1) * _ROW)
    return one_of(text, map(words_for, numbers), words_for(right))


def telling(deal: Callable[[], T], worth_asking: Callable[[T], object]) -> T:
    """Deal until something worth asking about comes up. Some house rules allow none, and then any will do."""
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
    """Each button makes the `call` with its answer. Once `settled`, they only show which were right."""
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
