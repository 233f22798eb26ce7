"""Compiles the conditions of invented rules into quick tests, grouped by the subject that each reads."""

from collections.abc import Callable, Mapping
from typing import Any

from witless.arena.cards import DECK
from witless.arena.schema import ArenaRules
from witless.arena.schema.facts import CARD_SUBJECTS, card_facts, subject_of
from witless.rules.conditions import OPERATORS, Condition, Fact, Facts, When

Test = Callable[[Any], bool]
EVERY_CARD = frozenset(DECK)


def _test(fact: Fact, condition: Condition) -> Test:
    read, compare = fact.read, OPERATORS[condition.op]
    value = str(condition.value) if fact.kind == "id" else condition.value
    return lambda subject: compare(read(subject), value)


def both(first: Test | None, second: Test) -> Test:
    """Join two tests of one subject."""
    return second if first is None else lambda subject: first(subject) and second(subject)


class Tests:
    """Some conditions, as one test for each subject. `cards` holds the cards that pass, by subject."""

    def __init__(self, rules: ArenaRules, facts: Facts, when: When) -> None:
        self.by_subject: dict[str, Test] = {}
        for condition in when:
            fact = facts[condition.fact]
            subject = subject_of(fact)
            self.by_subject[subject] = both(self.by_subject.get(subject), _test(fact, condition))
        self.cards = dict.fromkeys(CARD_SUBJECTS, EVERY_CARD)
        for subject in self.by_subject.keys() & self.cards:
            passes, described = self.by_subject[subject], card_facts(rules)
            self.cards[subject] = frozenset(card for card in DECK if passes(described[card]))
            self.by_subject[subject] = self.cards[subject].__contains__

    def allow(self, known: Mapping[str, Any]) -> bool:
        """Tell whether the conditions hold of the subjects that are `known`. The rest are not tested."""
        for subject, test in self.by_subject.items():
            if subject in known and not test(known[subject]):
                return False
        return True
