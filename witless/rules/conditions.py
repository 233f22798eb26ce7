"""The conditions under which an invented rule applies: how they are parsed, checked, tested and put in words.

A condition is `FACT`, `not FACT` or `FACT OP VALUE`. Each game lists its facts in a `Facts` table.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from witless.errors import WitlessError, shown, suggestion
from witless.files import slug
from witless.rules.reader import match
from witless.words import listed

MAX_CONDITIONS = 8

OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
OPERATOR_WORDS = {
    "<": "less than",
    "<=": "at most",
    "==": "exactly",
    "!=": "not",
    ">=": "at least",
    ">": "more than",
}
_TYPED_OPERATORS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "=<": "<=", "=>": ">="}
_CONDITION = re.compile(
    r"(?P<negated>not\s+)?(?P<fact>\w[\w.-]*)"
    r"(?:\s*(?P<op>[<>=!≤≥≠]{1,2})\s*['\"]?(?P<value>[+-]?\w[\w -]*)['\"]?)?"
)


def fact_id(typed: str) -> str:
    """Normalize the spelling of a fact's name.

    >>> fact_id("Target.Wounds-Left"), fact_id("armour.heavy")
    ('target.wounds_left', 'armor.heavy')
    """
    return typed.lower().replace("-", "_").replace("armour", "armor").replace("defence", "defense")


class Condition(str):
    """One item of a `when` list. It is its own normalized text, and has the parsed parts as attributes.

    `FACT` is parsed as `FACT == True`, and `not FACT` as `FACT == False`.

    >>> low = Condition("Attacker.wounds_left<=5")
    >>> low, low.fact, low.op, low.value
    ('attacker.wounds_left <= 5', 'attacker.wounds_left', '<=', 5)
    """

    fact: str
    op: str
    value: bool | int | str

    def __new__(cls, text: str) -> Condition:
        found = _CONDITION.fullmatch(text.strip().lower().replace("−", "-")) if len(text) <= 200 else None
        if not found or re.search(r"\s(and|or)\s", text.lower()):
            raise WitlessError(
                f"{shown(text)} is not a condition. Write FACT, not FACT, or FACT OP VALUE, "
                "and give each condition as its own item of the list."
            )
        fact, op, typed = fact_id(found["fact"]), found["op"] or "==", (found["value"] or "true").strip()
        op = _TYPED_OPERATORS.get(op, op)
        if op not in OPERATORS:
            raise WitlessError(f"{shown(op)} is not a comparison. Use one of {' '.join(OPERATORS)}.")
        value: bool | int | str
        if typed in ("true", "false") and op in ("==", "!="):
            op, value = "==", ((typed == "true") == (op == "==")) != bool(found["negated"])
            normalized = fact if value else f"not {fact}"
        elif found["negated"]:
            raise WitlessError(f'{shown(text)} has both "not" and a comparison. Use the opposite comparison.')
        else:
            value = int(typed) if re.fullmatch(r"[+-]?[0-9]+", typed) else slug(typed)
            normalized = f"{fact} {op} {value}"
        condition = super().__new__(cls, normalized)
        condition.fact, condition.op, condition.value = fact, op, value
        return condition

    def accepts(self, value: object) -> bool:
        """Return whether the condition holds when its fact has this value."""
        # An id may be all digits, as that of a .45 is, and then it has been parsed as a number.
        return OPERATORS[self.op](value, str(self.value) if isinstance(value, str) else self.value)


When = tuple[Condition, ...]


@dataclass(frozen=True)
class Fact:
    """Something that a condition can ask about.

    `words` is a whole clause for a switch ("the target is unaware"), and `negated` is its opposite. For a
    number or an id, `words` is a clause with `{}` for the value: "the attacker has {} wounds left", "the
    weapon is {}". A number lies from `low` to `high`. `choices` gives the name to print for each id. `read`
    takes the game's own record of the situation, and returns the fact's value in it.
    """

    name: str
    kind: Literal["switch", "number", "id"]
    words: str
    read: Callable[[Any], bool | int | str]
    negated: str = ""
    low: int = 0
    high: int = 999
    choices: Mapping[str, str] = field(default_factory=dict)

    def values(self) -> Sequence[bool | int | str]:
        """Return every value that the fact can have."""
        if self.kind == "number":
            return range(self.low, self.high + 1)
        return (False, True) if self.kind == "switch" else tuple(self.choices)

    def clause(self, condition: Condition) -> str:
        """Put a condition on this fact into words."""
        if self.kind == "switch":
            return self.words if condition.value else self.negated
        if self.kind == "id":
            name = self.choices[str(condition.value)]
            return self.words.replace("{}", name if condition.op == "==" else f"not {name}")
        return self.words.replace("{}", f"{OPERATOR_WORDS[condition.op]} {condition.value}")

    def fault(self, condition: Condition) -> str:
        """Return why the condition makes no sense for this fact, or "" if it does."""
        name, value = self.name, condition.value
        if self.kind == "switch":
            advice = f'{name} is true or false, so write "{name}" or "not {name}".'
            return "" if isinstance(value, bool) else advice
        if self.kind == "number":
            advice = f'{name} is a number, so compare it with one, as in "{name} >= {self.low + 1}".'
            return "" if type(value) is int else advice
        if isinstance(value, bool) or condition.op not in ("==", "!="):
            example = next(iter(self.choices), "ID")
            return f'{name} is a name, so compare it with == or !=, as in "{name} == {example}".'
        if str(value) not in self.choices:
            nearest = match(str(value), self.choices)
            advice = f"Did you mean {nearest!r}?" if nearest else suggestion(value, self.choices)
            return f"{name} is never {shown(value)}. {advice}"
        return ""


class Facts(dict[str, Fact]):
    """The facts that one kind of rule can read, by name."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        super().__init__((fact_id(fact.name), fact) for fact in facts)

    def faults(self, when: When) -> Iterator[str]:
        """Yield a message for each unknown fact or senseless comparison, and for what can never hold."""
        if len(when) > MAX_CONDITIONS:
            yield f"has {len(when)} conditions, and the limit is {MAX_CONDITIONS}."
            return
        for name in dict.fromkeys(condition.fact for condition in when):
            conditions = [condition for condition in when if condition.fact == name]
            if name not in self:
                yield f"{shown(name)} is not a fact that this rule can read. {suggestion(name, self)}"
            elif faults := [fault for each in conditions if (fault := self[name].fault(each))]:
                yield from faults
            elif not any(all(each.accepts(value) for each in conditions) for value in self[name].values()):
                fact = self[name]
                quoted = listed([f'"{each}"' for each in conditions])
                bounds = f"{name} is always from {fact.low} to {fact.high}"
                cause = "they cannot hold together" if conditions[1:] or fact.kind != "number" else bounds
                yield f"can never apply with {quoted}: {cause}."

    def holds(self, when: When, situation: Any) -> bool:
        """Return whether all of the conditions hold in a situation."""
        return all(each.accepts(self[each.fact].read(situation)) for each in when)

    def words(self, when: When) -> str:
        """Put conditions into words: "the target is unaware and the weapon is Rifle"."""
        return listed([self[each.fact].clause(each) for each in when])


def facts_read(conditions: Iterable[When]) -> frozenset[str]:
    """Return the names of the facts that some rules read. A cache of odds needs no others in its key."""
    return frozenset(condition.fact for when in conditions for condition in when)
