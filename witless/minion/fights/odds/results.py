"""The odds of an encounter, however they were found."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import fsum
from typing import Any, Literal

from witless.files import FORMAT
from witless.minion.fights.engine import Ending, Fight
from witless.stats import wilson

MAX_ROUNDS = 100

# Maps a kind of event and its detail, such as ("round", 3), to its exact chance or its number of trials.
Tally = defaultdict[tuple[str, Any], float]


@dataclass(frozen=True, kw_only=True)
class EncounterOdds:
    """How a fight may end.

    `wins` and `escapes` give each side's chance to end it that way, and `runaways` the average number
    who get away. `rounds[n]` is the chance that it is decided in round n, and `losses[side][n]` that
    the side ends with n fighters out. `unfinished` is the share of simulated fights that ran too long.
    """

    wins: Mapping[str, float]
    stalemate: float
    losses: Mapping[str, tuple[float, ...]]
    rounds: Mapping[int, float]
    escapes: Mapping[str, float]
    runaways: Mapping[str, float]
    unfinished: float
    trials: int = 0
    seed: int | None = None
    why_simulated: str = ""

    @property
    def method(self) -> Literal["exact", "simulated"]:
        return "simulated" if self.trials else "exact"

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
        decided = zip(self.rounds, accumulate(self.rounds.values()), strict=True)
        return next((number for number, share in decided if share >= 0.5), None)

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


def count_ending(
    tally: Tally, ending: Ending | None, fight: Fight, further_losses: Mapping[str, int], weight: float
) -> None:
    """Add one way for `fight` to end, with any losses beyond those that it shows. None is unfinished."""
    tally["ending", ending] += weight
    lost = dict.fromkeys(fight.sides, 0) | dict(further_losses)
    for fighter in fight.fighters:
        if fighter.status == "escaped":
            tally["escaped", fighter.side] += weight
        elif fighter.status != "in":
            lost[fighter.side] += 1
    for side, number in lost.items():
        tally["lost", (side, number)] += weight


def odds_from(tally: Tally, fight: Fight) -> EncounterOdds:
    """Turn the weights of a fight's endings and rounds into chances."""
    endings, escaped, lost, rounds = (
        {key: weight for (kind, key), weight in tally.items() if kind == wanted}
        for wanted in ("ending", "escaped", "lost", "round")
    )
    total, sizes = fsum(endings.values()), Counter(each.side for each in fight.fighters)
    runners = [side for side in sizes if side in escaped]

    def losses(side: str) -> tuple[float, ...]:
        weights = [lost.get((side, number), 0) for number in range(sizes[side] + 1)]
        whole = fsum(weights)
        return tuple(weight / whole for weight in weights)

    return EncounterOdds(
        wins={side: endings.get(Ending(side, None), 0) / total for side in sizes},
        stalemate=endings.get(Ending(None, None), 0) / total,
        unfinished=endings.get(None, 0) / total,
        escapes={
            side: fsum(weight for end, weight in endings.items() if end and end.escaped == side) / total
            for side in runners
        },
        runaways={side: escaped[side] / total for side in runners},
        losses={side: losses(side) for side in sizes},
        rounds={number: rounds[number] / total for number in sorted(rounds)},
    )
