"""How a side fights when nobody is choosing for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from witless.errors import unknown
from witless.minion.fights.engine import Combatant
from witless.minion.fights.roster.model import Roster

Targeting = Literal["first", "spread", "weakest"]
Spending = Literal["keep", "attack", "heal"]

TARGETING: dict[Targeting, str] = {
    "first": "First listed foe",
    "spread": "Spread fire",
    "weakest": "Weakest first",
}
SPENDING: dict[Spending, str] = {
    "keep": "Keep them",
    "attack": "Add dice to attacks",
    "heal": "Heal on the last wound",
}


@dataclass(frozen=True, kw_only=True)
class Tactics:
    """Whom a side attacks, and what it does with drama points. The defaults are the standard tactics."""

    target: Targeting = "first"
    drama: Spending = "keep"

    def __post_init__(self) -> None:
        if self.target not in TARGETING:
            raise unknown("target tactic", self.target, TARGETING)
        if self.drama not in SPENDING:
            raise unknown("drama tactic", self.drama, SPENDING)

    def choose(self, foes: Sequence[Combatant], attacks_made: int) -> Combatant:
        """The foe to attack, given how many attacks the side has made so far."""
        if self.target == "first":
            return foes[0]
        if self.target == "spread":
            return foes[attacks_made % len(foes)]
        return min(foes, key=lambda foe: foe.left)


# One set of tactics for everyone, or some for each named side.
Plan = Tactics | Mapping[str, Tactics] | None


def tactics_by_side(roster: Roster, plan: Plan) -> dict[str, Tactics]:
    if plan is None or isinstance(plan, Tactics):
        return dict.fromkeys(roster.sides, plan or Tactics())
    chosen = {roster.side_named(name): tactics for name, tactics in plan.items()}
    return {side: chosen.get(side, Tactics()) for side in roster.sides}


def are_standard(roster: Roster, plan: Plan) -> bool:
    """Whether the plan plays as the standard tactics do. A choice that never arises changes nothing."""
    for side, tactics in tactics_by_side(roster, plan).items():
        if tactics.target != "first" and roster.size() - roster.size(side) > 1:
            return False
        if tactics.drama != "keep" and any(row.drama for row in roster if row.side == side):
            return False
    return True
