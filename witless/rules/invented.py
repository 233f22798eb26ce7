"""What the invented rules of every game have in common: their keys, their limit, and their sentence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from witless.rules.notes import Mark
from witless.words import capitalized

MAX_INVENTED_RULES = 50


@dataclass(frozen=True, kw_only=True)
class Authored:
    """The optional keys with which an author gives an entry a mark, a reason and wording of their own."""

    mark: Mark | None = None
    reason: str = ""
    wording: str = ""


@dataclass(frozen=True)
class InventedRule:
    """An invented rule in force, in words.

    `key` is its table in a rules file. `topics` names the parts of the game that it touches, such as
    "damage", so that each chapter can list its own.
    """

    key: str
    name: str
    sentence: str
    topics: tuple[str, ...] = ()


def sentence(effect: str, conditions: str = "", event: str = "", wording: str = "") -> str:
    """Put a rule into one sentence, from clauses in lower case. An author's own `wording` takes its place.

    >>> sentence("the attack rolls 2 more dice", "the target is unaware")
    'If the target is unaware, the attack rolls 2 more dice.'
    >>> sentence("they regain 5 Wounds", "they have at most 20 Wounds left", event="a fighter is hit")
    'When a fighter is hit, if they have at most 20 Wounds left, they regain 5 Wounds.'
    """
    text = ", ".join(filter(None, [event and f"when {event}", conditions and f"if {conditions}", effect]))
    return wording.strip() or f"{capitalized(text)}."


def count_faults(tables: Mapping[str, Mapping[str, object]]) -> Iterator[tuple[str, str]]:
    """Yield a fault for each table of rules, given by its key, that holds more entries than the limit."""
    for key, table in tables.items():
        if len(table) > MAX_INVENTED_RULES:
            yield key, f"holds {len(table):,} rules, and the limit is {MAX_INVENTED_RULES}."
