"""Being hurt: the last wound, staying awake, death checks and healing."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from witless.errors import WitlessError, unknown
from witless.minion import words
from witless.minion.dice import Roll, die_for_tests, roll_pool
from witless.minion.odds import best_score, pool_odds
from witless.minion.ranks import on_last_wound, rank_benefits
from witless.rules import Rules

__all__ = ["check_chance", "check_needs"]

CheckKind = Literal["stay-awake", "strain", "wake", "death"]
State = Literal["in", "out", "dead"]

_OUTCOMES: dict[CheckKind, tuple[str, str]] = {
    "stay-awake": ("stays awake", "passes out"),
    "strain": ("bears the strain", "passes out"),
    "wake": ("wakes up", "stays unconscious"),
    "death": ("survives", "dies"),
}


def must_stay_awake(wounds_left: int) -> bool:
    """Return whether each of the character's turns starts with a test to stay awake."""
    return wounds_left <= 0


def check_needs(kind: CheckKind, wounds_left: int, rules: Rules) -> int:
    """Return the successes that a check needs, for a character with this many wounds left.

    >>> check_needs("stay-awake", -2, rules)
    3
    """
    if kind not in _OUTCOMES:
        raise unknown("check", kind, _OUTCOMES)
    past_zero = max(0, -wounds_left)
    if kind == "strain":
        return 1
    if kind == "death":
        return 1 + past_zero // rules.minion.death_check_step
    return 1 + past_zero


def check_chance(kind: CheckKind, dice: int, wounds_left: int, rules: Rules) -> Fraction:
    """Return the exact chance to pass a check.

    >>> check_chance("stay-awake", 2, 0, rules)
    Fraction(3, 4)
    """
    return pool_odds(dice, rules).at_least(check_needs(kind, wounds_left, rules))


@lru_cache(maxsize=4096)
def awake_chance(physique: int, wounds_left: int, rules: Rules) -> float:
    """Return the chance to be awake after the start of a turn, which is 1 while no test is due."""
    if not must_stay_awake(wounds_left):
        return 1.0
    return float(check_chance("stay-awake", physique, wounds_left, rules))


def can_stay_awake(physique: int, wounds_left: int, rules: Rules) -> bool:
    """Return False once even a perfect roll would fail the test to stay awake."""
    best = physique * best_score(die_for_tests(rules.minion))
    return not must_stay_awake(wounds_left) or best >= check_needs("stay-awake", wounds_left, rules)


def checks_due(physique: int, wounds_left: int, rules: Rules, *, awake: bool) -> tuple[CheckKind, ...]:
    """Return the checks that a living character in this state can be asked to make."""
    due: dict[CheckKind, bool] = {
        "stay-awake": awake and must_stay_awake(wounds_left),
        "strain": awake and on_last_wound(wounds_left),
        "wake": not awake and can_stay_awake(physique, wounds_left, rules),
        "death": not awake,
    }
    return tuple(kind for kind in due if due[kind])


class Check(NamedTuple):
    """A rolled check, with its outcome."""

    kind: CheckKind
    roll: Roll
    needed: int

    @property
    def passed(self) -> bool:
        return self.roll.successes >= self.needed

    @property
    def outcome(self) -> str:
        """What the character does: ``stays awake``, ``dies`` and so on."""
        return _OUTCOMES[self.kind][not self.passed]

    @property
    def state_after(self) -> State:
        """The character's state after the check. Surviving a death check leaves them unconscious."""
        if self.kind == "death":
            return "out" if self.passed else "dead"
        return "in" if self.passed else "out"

    @property
    def reason(self) -> str:
        return f"{words.successes(self.roll.successes)}, needing {self.needed}: {self.outcome}."


def roll_check(kind: CheckKind, dice: int, wounds_left: int, rules: Rules, rng: Random) -> Check:
    """Roll Physique (or a medic's pool, to wake someone). Wounds take no dice off these rolls."""
    needed = check_needs(kind, wounds_left, rules)
    return Check(kind, roll_pool(dice, rules, rng), needed)


@dataclass(frozen=True, kw_only=True)
class Health:
    """A character's wounds. The damage is stored, so a gambit moves only the maximum.

    `rested` is how much of the easy healing is used up.
    """

    rank: int = 1
    gambits: int = 0
    damage: int = 0
    rested: int = 0

    def __post_init__(self) -> None:
        _check_wounds(self.damage)
        _check_wounds(self.rested)

    def maximum(self, rules: Rules) -> int:
        return rank_benefits(self.rank, self.gambits, rules).wounds

    def left(self, rules: Rules) -> int:
        return self.maximum(rules) - self.damage

    def hurt(self, wounds: int) -> "Health":
        _check_wounds(wounds)
        return replace(self, damage=self.damage + wounds)

    def healed(self, wounds: int) -> "Health":
        """Heal this many wounds. Healing in full renews the easy healing."""
        _check_wounds(wounds)
        damage = max(0, self.damage - wounds)
        return replace(self, damage=damage, rested=self.rested if damage else 0)

    def easy_wounds(self, rules: Rules) -> int:
        """Return the wounds that a rest would heal now."""
        return max(0, min(self.damage, rules.minion.easy_healing - self.rested))

    def after_rest(self, rules: Rules) -> "Health":
        easy = self.easy_wounds(rules)
        return replace(self, rested=self.rested + easy).healed(easy)

    def after_care(self, physique: Roll) -> "Health":
        return self.healed(physique.successes)

    def after_drama_point(self, rules: Rules) -> "Health":
        return self.healed(rules.minion.drama_healing)


def _check_wounds(wounds: int) -> None:
    if type(wounds) is not int or wounds < 0:
        raise WitlessError(f"Wounds must be a whole number, 0 or more, not {wounds!r}.")
