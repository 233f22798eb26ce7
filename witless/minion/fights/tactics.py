"""How a side fights when nobody is choosing for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from witless.errors import unknown
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.engine import Fight
from witless.minion.fights.roster.model import side_named

Targeting = Literal["first", "spread", "weakest"]
Spending = Literal["keep", "attack", "heal"]
Escaping = Literal["never", "last-wound", "half-wounds", "ally-lost", "at-once"]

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
ESCAPING: dict[Escaping, str] = {
    "never": "Never",
    "last-wound": "On the last wound",
    "half-wounds": "At half their wounds",
    "ally-lost": "Once an ally is gone",
    "at-once": "At once",
}


@dataclass(frozen=True, kw_only=True)
class Tactics:
    """Whom a side attacks, what it does with drama points, and when its fighters run.

    The defaults are the standard tactics.
    """

    target: Targeting = "first"
    drama: Spending = "keep"
    escape: Escaping = "never"

    def __post_init__(self) -> None:
        for name, known in ("target", TARGETING), ("drama", SPENDING), ("escape", ESCAPING):
            if getattr(self, name) not in known:
                raise unknown(f"{name} tactic", getattr(self, name), known)

    def choose(self, foes: Sequence[Combatant], attacks_made: int) -> Combatant:
        """Pick the foe to attack, given how many attacks the side has made so far."""
        if self.target == "first":
            return foes[0]
        if self.target == "spread":
            return foes[attacks_made % len(foes)]
        return min(foes, key=lambda foe: foe.left)

    def runs(self, fighter: Combatant, fight: Fight) -> bool:
        """Return whether this fighter spends their actions on escaping."""
        if self.escape == "never":
            return False
        if self.escape == "last-wound":
            return fighter.on_last_wound
        if self.escape == "half-wounds":
            return 2 * fighter.left <= fighter.benefits.wounds
        if self.escape == "ally-lost":
            return any(each.side == fighter.side and each.status != "in" for each in fight.fighters)
        return True


# One set of tactics for everyone, or some for each named side.
Plan = Tactics | Mapping[str, Tactics] | None


def tactics_by_side(sides: Sequence[str], plan: Plan) -> dict[str, Tactics]:
    """Expand a plan into tactics for every side."""
    if plan is None or isinstance(plan, Tactics):
        return dict.fromkeys(sides, plan or Tactics())
    chosen = {side_named(name, sides): tactics for name, tactics in plan.items()}
    return {side: chosen.get(side, Tactics()) for side in sides}


def caught_with(target: Combatant, foes: Sequence[Combatant], most_targets: int) -> list[Combatant]:
    """Return who else an area attack on `target` strikes: the first of the other foes, as listed."""
    return [foe for foe in foes if foe is not target][: most_targets - 1]


def are_standard(fight: Fight, plan: Plan) -> bool:
    """Return whether the plan plays as the standard tactics do, ignoring choices that never arise."""
    earned = any(rule.drama for rule in fight.rules.minion.triggers.values())
    for side, tactics in tactics_by_side(fight.sides, plan).items():
        if tactics.escape != "never" or (tactics.target != "first" and len(fight.foes(side)) > 1):
            return False
        if tactics.drama != "keep" and (earned or any(fighter.drama for fighter in fight.members(side))):
            return False
    return True
