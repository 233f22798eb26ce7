"""Finds the modifiers of an attack, and sorts their conditions by when they can be tested."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from witless.arena.engine.conditions import EVERY_CARD, Test, Tests, both
from witless.arena.engine.figures import Figure
from witless.arena.in_force import common_modifiers, defends, own_modifiers
from witless.arena.schema import ArenaRules, Constant, Weapon
from witless.arena.schema.facts import modifier_facts
from witless.arena.schema.invented import NUMBERS, Modifier
from witless.rules.conditions import Facts

FiguresTest = Callable[[Figure, Figure], bool]


class ActiveModifier:
    """A modifier, compiled. With `statuses`, it holds only while its side bears one of them.

    `attack`, `defense`, `damage` and `armor` are what it adds. `on_figures(attacker, target)` tests what can
    change during a game, and is None if nothing can. The three sets of cards are those that it allows.
    """

    def __init__(
        self, rules: ArenaRules, facts: Facts, modifier: Modifier, statuses: tuple[str, ...]
    ) -> None:
        self.name = modifier.name
        self.key = next((key for key, each in rules.modifiers.items() if each == modifier), "")
        self.invented = bool(self.key) or any(square.name == self.name for square in rules.squares.values())
        self.attack, self.defense, self.damage, self.armor = (
            modifier.by * (modifier.change == number) for number in NUMBERS
        )
        self.critical = modifier.change == "critical"
        self.tests = Tests(rules, facts, modifier.when)
        self.attack_cards, self.defense_cards, self.damage_cards = self.tests.cards.values()
        self.reads_clash = not self.attack_cards == self.defense_cards == EVERY_CARD
        self.reads_pull = self.critical or self.damage_cards != EVERY_CARD
        sides = {side: self.tests.by_subject.get(side) for side in ("attacker", "target")}
        if statuses:
            side = "target" if defends(modifier.change) else "attacker"
            sides[side] = both(sides[side], lambda figure: figure.bears(statuses))
        self.on_figures = _of_two(sides["attacker"], sides["target"])


def _of_two(first: Test | None, second: Test | None) -> FiguresTest | None:
    if first and second:
        return lambda attacker, target: first(attacker) and second(target)
    if first:
        return lambda attacker, target: first(attacker)
    return (lambda attacker, target: second(target)) if second else None


class ModifierBook:
    """The compiled modifiers of one set of rules. Matches share them, and so share the bots' tables."""

    def __init__(self, rules: ArenaRules) -> None:
        self._rules = rules
        self._common = list(common_modifiers(rules))
        self._by_status: dict[int, tuple[Modifier, tuple[str, ...]]] = {}
        for key, status in rules.statuses.items():
            for modifier in own_modifiers(rules, status):
                _, others = self._by_status.get(id(modifier), (modifier, ()))
                self._by_status[id(modifier)] = modifier, (*others, key)
        self._compiled = cache(partial(ActiveModifier, rules, modifier_facts(rules)))
        self.between = lru_cache(maxsize=256)(self._between)

    def _between(self, constant: Constant, weapon: Weapon, foes: Constant) -> list[ActiveModifier]:
        """List each modifier that could hold in an attack with a weapon, given each side's constant."""
        rules = self._rules
        always = [
            *(each for each in own_modifiers(rules, constant) if not defends(each.change)),
            *(each for each in own_modifiers(rules, foes) if defends(each.change)),
            *own_modifiers(rules, weapon),
            *self._common,
        ]
        # A modifier with two owners in the same attack still counts once.
        found = self._by_status | {id(each): (each, ()) for each in always}
        return [self._compiled(*rule) for rule in found.values()]


modifier_book = lru_cache(maxsize=16)(ModifierBook)
