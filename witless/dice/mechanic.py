"""A mechanic: what is rolled or drawn, and the function that turns that into an outcome."""

import inspect
import re
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from witless.dice.calculation import outcome_odds
from witless.dice.distribution import Odds
from witless.dice.notation import parse
from witless.dice.sources import Cards, Drawn, Faces, Source, Total
from witless.errors import WitlessError, shown, unknown
from witless.jobs import Job
from witless.rules import Rules
from witless.words import count

# An expression, `Dice` or `Cards`; or a function of the rules and settings that returns one of those.
SourceSpec = str | Source | Callable[..., str | Source]

# A name starts with a letter, which tells {dice} from the listed faces of d{1,1,2}.
_FIELD = re.compile(r"\{([^\W\d][\w.-]*)\}")
_WANTS_A_NUMBER = {"total", "successes"}


class Result(NamedTuple):
    """One use of a mechanic: its outcome, the reason, what was drawn, and what the function was given."""

    outcome: Any
    why: str
    drawn: tuple[Drawn, ...]
    arguments: tuple[Any, ...]


def _named_arguments(function: Callable[..., Any], known: Mapping[str, Any]) -> dict[str, Any]:
    return {name: known[name] for name in inspect.signature(function).parameters if name in known}


def _fill_template(template: str, rules: Rules, settings: Mapping[str, Any]) -> str:
    def value(found: re.Match[str]) -> str:
        name = found[1]
        if name.startswith("rules."):
            return str(rules.value(name.removeprefix("rules.")))
        if name not in settings:
            raise unknown("setting", name, settings)
        return str(settings[name])

    return _FIELD.sub(value, template)


def _split(returned: Any) -> tuple[Hashable, str]:
    """Separate what a function returned into its outcome and its reason."""
    explained = type(returned) is tuple and len(returned) == 2 and isinstance(returned[1], str)
    outcome, why = returned if explained else (returned, "")
    if outcome is None or not isinstance(outcome, Hashable):
        raise WitlessError(
            f"The function returned {shown(outcome)}. For every roll it must return a word, a number, "
            "True or False, which may be followed by a sentence that says why."
        )
    return outcome, why


class Definition:
    """A mechanic's sources and function, apart from any widget.

    `function` takes what the `sources` give, in order, and by name `rules` and any of the `settings`.
    Without a function, the outcome is the total of the one expression.
    """

    def __init__(
        self,
        sources: Sequence[SourceSpec],
        function: Callable[..., Any] | None = None,
        outcomes: Sequence[Hashable] = (),
        settings: Collection[str] = (),
    ) -> None:
        if not sources:
            raise WitlessError('Say what the mechanic rolls or draws, such as "2d6" or Cards(3).')
        self.sources, self.function, self.outcomes = sources, function, tuple(outcomes)
        parameters = inspect.signature(function).parameters if function else {}
        self._inputs = [each for name, each in parameters.items() if name not in ("rules", *settings)]

    def resolve(self, rules: Rules, settings: Mapping[str, Any]) -> tuple[Source, ...]:
        """Return what is rolled and drawn under these rules and settings."""
        names = [each.name for each in self._inputs] if self.function else ["total"]
        sources: list[Source] = []
        taken = 0
        for spec in self.sources:
            source = spec
            if callable(spec):
                source = spec(**_named_arguments(spec, {**settings, "rules": rules}))
            if isinstance(source, str):
                expression = parse(_fill_template(source, rules, settings))
                words = names[taken].split("_") if taken < len(names) else ()
                source = Total(expression) if _WANTS_A_NUMBER.intersection(words) else Faces(expression)
            if not isinstance(source, Source):
                raise WitlessError(
                    f'A mechanic takes text such as "2d6", Dice or Cards, not {shown(source)}.'
                )
            sources.append(source)
            taken += len(source.hands) if isinstance(source, Cards) else 1
        self._check_inputs(sources, taken)
        return tuple(sources)

    def _check_inputs(self, sources: Sequence[Source], given: int) -> None:
        if self.function is None:
            if given > 1 or not isinstance(sources[0], Total):
                raise WitlessError("Only a single expression has an outcome of its own. Write a function.")
            return
        required = [each.name for each in self._inputs[given:] if each.default is each.empty]
        if required:
            raise WitlessError(f"Give the mechanic a setting for {required[0]}, as in {required[0]}=(1, 6).")
        if len(self._inputs) < given:
            raise WitlessError(
                f"The function needs {count(given, 'argument')} for what is rolled or drawn, "
                "such as `faces`, named differently from `rules` and the settings."
            )

    def bind(self, rules: Rules, settings: Mapping[str, Any]) -> Callable[..., tuple[Hashable, str]]:
        """Return the function with its rules and settings filled in. It gives the outcome and the reason."""
        function, names = self.function, [each.name for each in self._inputs]
        if function is None:
            return lambda total: (total, "")
        named = _named_arguments(function, {**settings, "rules": rules})
        return lambda *arguments: _split(function(**dict(zip(names, arguments, strict=False)), **named))

    def roll(self, rng: Random, rules: Rules, settings: Mapping[str, Any]) -> Result:
        drawn = tuple(source.draw(rng) for source in self.resolve(rules, settings))
        arguments = tuple(argument for each in drawn for argument in each.arguments)
        outcome, why = self.bind(rules, settings)(*arguments)
        steps = [step for each in drawn for step in _steps(each)]
        return Result(outcome, " ".join(filter(None, [*steps, why])), drawn, arguments)

    def odds(self, rules: Rules, settings: Mapping[str, Any]) -> Job[Odds]:
        function = self.bind(rules, settings)
        return outcome_odds(self.resolve(rules, settings), lambda *given: function(*given)[0], self.outcomes)


def _steps(drawn: Drawn) -> list[str]:
    """Explain what happened to the dice before the function saw them."""
    if drawn.roll is None:
        return []
    if isinstance(drawn.source, Total):
        return [drawn.roll.why]
    return [change for pool in drawn.roll.pools for change in pool.changes()]
