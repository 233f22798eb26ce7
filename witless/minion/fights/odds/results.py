"""The odds of an encounter, however they were found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import fsum
from typing import Any, Literal

from witless.files import FORMAT
from witless.stats import wilson

MAX_ROUNDS = 100


@dataclass(frozen=True, kw_only=True)
class EncounterOdds:
    """How a fight may end.

    `wins` and `escapes` give each side's chance to end it that way, and `runaways` the average number
    who get away. `rounds[n]` is the chance that it is decided in round n, and `losses[side][n]` that
    the side ends with n fighters out. `unfinished` is the share of simulated fights that ran too long.
    """

    method: Literal["exact", "simulated"]
    wins: Mapping[str, float]
    stalemate: float
    losses: Mapping[str, tuple[float, ...]]
    rounds: Mapping[int, float]
    escapes: Mapping[str, float] = field(default_factory=dict)
    runaways: Mapping[str, float] = field(default_factory=dict)
    unfinished: float = 0.0
    trials: int = 0
    seed: int | None = None
    why_simulated: str = ""

    def interval(self, side: str) -> tuple[float, float]:
        """Return the 95% interval of a side's chance to win. An exact chance is its own interval."""
        chance = self.wins[side]
        return wilson(round(chance * self.trials), self.trials) if self.trials else (chance, chance)

    def mean_losses(self, side: str) -> float:
        """Return the average number of this side's fighters who end the fight out."""
        return fsum(lost * chance for lost, chance in enumerate(self.losses[side]))

    @property
    def median_rounds(self) -> int | None:
        """The round by which half of all fights are decided; None if `rounds` never gets that far."""
        done = 0.0
        for number, chance in self.rounds.items():
            done += chance
            if done >= 0.5:
                return number
        return None

    def to_data(self) -> dict[str, Any]:
        """Return the odds as `witless encounter --json` prints them."""
        data: dict[str, Any] = {
            "format": FORMAT,
            "method": self.method,
            "wins": dict(self.wins),
            "stalemate": self.stalemate,
            "escapes": dict(self.escapes),
            "runaways": dict(self.runaways),
            "rounds": {str(number): chance for number, chance in self.rounds.items()},
            "median_rounds": self.median_rounds,
            "losses": {side: list(chances) for side, chances in self.losses.items()},
        }
        if self.method == "simulated":
            data["intervals"] = {side: list(self.interval(side)) for side in self.wins}
            for name in "unfinished", "trials", "seed", "why_simulated":
                data[name] = getattr(self, name)
        return data
