"""Actions and triggers, compiled for a match: who has each, and whether it can be used now."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from witless.arena import in_force
from witless.arena.cards import IS_KIND
from witless.arena.engine.board import Board
from witless.arena.engine.conditions import Tests
from witless.arena.engine.figures import Figure, Kit
from witless.arena.schema import ArenaRules
from witless.arena.schema.facts import action_facts, trigger_facts
from witless.arena.schema.invented import HIT, MISSED, Action, Trigger


class _Limited:
    """A rule that may limit how often each fighter uses it."""

    key: str
    rule: Action | Trigger

    def used_up(self, figure: Figure) -> bool:
        times = self.rule.times
        return times is not None and figure.uses.count(self.key) >= times


class ActiveAction(_Limited):
    """An action, compiled. `pays` and `moves` say, by card, whether it pays and whether it moves."""

    rule: Action

    def __init__(self, rules: ArenaRules, key: str, rule: Action) -> None:
        self.key, self.rule, self.ability = f"actions.{key}", rule, rule.ability
        self.pays = IS_KIND[rule.card]
        self.moves = IS_KIND[rule.moves_with] if rule.moves_with else None
        self.tests = Tests(rules, action_facts(rules), rule.when)

    def holds(self, board: Board, figure: Figure) -> bool:
        """Tell whether the action's conditions hold for a figure."""
        return not self.rule.when or self.tests.allow(
            {"self": figure, "self_square": board.ground[figure.square]}
        )


class ActiveTrigger(_Limited):
    """One fighter's trigger, compiled. It may need one of `statuses`, or an attack with one of `weapons`."""

    rule: Trigger

    def __init__(
        self, rules: ArenaRules, key: str, statuses: tuple[str, ...], weapons: tuple[str, ...]
    ) -> None:
        self.key, self.rule = f"triggers.{key}", rules.triggers[key]
        self.ability, self.statuses, self.weapons = self.rule.ability, statuses, weapons
        self.tests = Tests(rules, trigger_facts(rules, self.rule.on), self.rule.when)

    def holds(self, board: Board, figure: Figure, foe: Figure, facts: Mapping[str, Any]) -> bool:
        """Tell whether the trigger can fire, given the two figures and what else is known of the occasion."""
        if figure.uses and self.used_up(figure):
            return False
        if (self.statuses or self.weapons) and not (
            figure.bears(self.statuses) or facts.get("weapon") in self.weapons
        ):
            return False
        for subject, test in self.tests.by_subject.items():
            if subject in facts:
                passes = test(facts[subject])
            elif subject in _OF_THE_FIGURES:
                passes = test(_OF_THE_FIGURES[subject](board, figure, foe))
            else:
                continue
            if not passes:
                return False
        return True


_OF_THE_FIGURES: dict[str, Any] = {
    "self": lambda board, figure, foe: figure,
    "foe": lambda board, figure, foe: foe,
    "self_square": lambda board, figure, foe: board.ground[figure.square],
    "foe_square": lambda board, figure, foe: board.ground[foe.square],
    "distance": lambda board, figure, foe: board.distance(figure.square, foe.square),
}

_compiled = lru_cache(maxsize=256)(ActiveTrigger)


def triggers_of(rules: ArenaRules, kit: Kit) -> dict[str, tuple[ActiveTrigger, ...]]:
    """Return the triggers that a fighter has or can come to have, by occasion.

    A weapon's trigger on a hit or a miss needs an attack with that weapon. Its others need only be carried.
    """
    found: dict[str, tuple[ActiveTrigger, ...]] = {}
    common: Mapping[str, Trigger] = in_force.common_triggers(rules) if rules.triggers else {}
    for key, trigger in rules.triggers.items():
        statuses = tuple(name for name, status in rules.statuses.items() if key in status.triggers)
        weapons = tuple(name for name in kit.fighter.weapons if key in rules.weapons[name].triggers)
        if key in common or key in kit.constant.triggers or (weapons and trigger.on not in (HIT, MISSED)):
            statuses = weapons = ()
        elif not (statuses or weapons):
            continue
        found[trigger.on] = (*found.get(trigger.on, ()), _compiled(rules, key, statuses, weapons))
    return found


@lru_cache(maxsize=16)
def actions_of(rules: ArenaRules) -> dict[str, ActiveAction]:
    """Return the actions in force, by id."""
    return {key: ActiveAction(rules, key, rule) for key, rule in in_force.actions(rules).items()}
