"""Exercises that a book's author writes: `exercise`, and the adapter for a function that deals them."""

import inspect
import random
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

from witless import Rules, WitlessError
from witless_widgets.exercises.case import Case, Dealer, Question, Slip, Step, number_options, words_for
from witless_widgets.kit import Child

# How often a function that returns None is asked again.
_DEALS = 50


def _buttons(answer: object, others: list[Any]) -> list[str]:
    """Return the answers to offer, in an order that does not give away the right one."""
    offered: list[Any] = [answer, *others]
    if all(isinstance(each, bool) for each in offered):
        return ["Yes", "No"]
    if all(type(each) is int for each in offered):
        return number_options(offered)
    if all(isinstance(each, Real) for each in offered):
        return [*map(words_for, sorted(offered))]
    return sorted(map(words_for, offered), key=str.casefold)


def exercise(
    question: str,
    answer: object,
    why: str = "",
    *,
    wrong: Mapping[Any, str] | Iterable[tuple[Any, str]] = (),
    options: Iterable[Any] = (),
    show: Child = None,
) -> Case:
    """Return one case for `YourTurn` or `GuidedLesson`.

    `wrong` gives each likely wrong answer its explanation; one that equals `answer` is passed over.
    `options` lists the answers to offer, in order. `show` is drawn above the question, such as dice.

    >>> case = exercise("Two dice show 3 and 5. What is the total?", 8, wrong={5: "Add both."})
    >>> case.question.right, case.slip_behind("5").how
    (['8'], 'Add both.')
    """
    right = words_for(answer)
    try:
        likely = [(each, str(how)) for each, how in (wrong.items() if isinstance(wrong, Mapping) else wrong)]
    except (TypeError, ValueError):
        raise WitlessError('Give each wrong answer its explanation, as in wrong={3: "A 4 fails."}.') from None
    others = [each for each, _ in likely]
    listed = [*map(words_for, options)]
    if listed and right not in listed:
        raise WitlessError(f"The answer, {right}, is not among the options: {', '.join(listed)}.")
    buttons = dict.fromkeys([*listed, *map(words_for, others)] if listed else _buttons(answer, others))
    if len(buttons) < 2:
        raise WitlessError(
            f"{right} is the only answer on offer. Give the exercise `options` or `wrong` answers."
        )
    slips = [Slip("", words_for(each), how) for each, how in likely if words_for(each) != right]
    return Case(
        "", {}, Question(question, {each: each for each in buttons}, [right]), [Step("", why)], slips, show
    )


def as_dealer(function: Callable[..., Case | None]) -> Dealer:
    """Adapt an author's function, which may take `rules` and `rng`, and may use the `random` module."""
    name = getattr(function, "__name__", "The function")
    parameters = inspect.signature(function).parameters
    for key, parameter in parameters.items():
        if key not in ("rules", "rng") and parameter.default is parameter.empty:
            raise WitlessError(f"{name} may take `rules` and `rng`, but nothing gives it `{key}`.")

    def deal(rules: Rules, rng: random.Random) -> Case | None:
        arguments = {key: value for key, value in (("rules", rules), ("rng", rng)) if key in parameters}
        outside = random.getstate()
        # A link or a reload must deal the same case again.
        random.seed(rng.random())
        try:
            case = next((each for _ in range(_DEALS) if (each := function(**arguments)) is not None), None)
        finally:
            random.setstate(outside)
        if not isinstance(case, Case | None):
            raise WitlessError(
                f"{name} must return exercise(question, answer, why), not {type(case).__name__}."
            )
        return case

    return deal
