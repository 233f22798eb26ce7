"""What several attacks in a row do to one fighter, as chances by the damage taken before them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from math import fsum
from operator import mul


@dataclass(slots=True, eq=False)
class Barrage:
    """The innermost lists give a chance for each damage taken before the attacks.

    `leaves[n]` is the chance to be left standing with damage n, `fells` that the last attack puts the fighter
    out, and `harms` that any attack wounds them.
    """

    leaves: list[list[float]]
    fells: list[float]
    harms: list[float]
    _longer: dict["Barrage", "Barrage"] = field(default_factory=dict)

    def after(self, before: Sequence[float]) -> list[float]:
        """The chance to be left standing with each damage, from the chance of each before the attacks."""
        if len(before) == 1:
            return [before[0] * column[0] for column in self.leaves]
        return [sum(map(mul, before, column), 0.0) for column in self.leaves]

    def then(self, attack: "Barrage") -> "Barrage":
        """These attacks, followed by a single one."""
        if attack not in self._longer:
            rows = [row[at:] for at, row in enumerate(zip_longest(*self.leaves))]

            def before(after: list[float]) -> list[float]:
                return [sum(map(mul, rows[at], after[at:]), 0.0) for at in range(len(after))]

            harms = [early + (1 - early) * late for early, late in zip(self.harms, attack.harms, strict=True)]
            self._longer[attack] = Barrage(list(map(before, attack.leaves)), before(attack.fells), harms)
        return self._longer[attack]


def one_attack(wounds: list[tuple[float, ...]]) -> Barrage:
    """`wounds` gives the chance of each number of wounds, at each damage that the fighter can bear."""
    levels = len(wounds)
    rows = [(0.0,) * damage + chances + (0.0,) * levels for damage, chances in enumerate(wounds)]
    return Barrage(
        leaves=[[row[damage] for row in rows[: damage + 1]] for damage in range(levels)],
        fells=[fsum(row[levels:]) for row in rows],
        harms=[fsum(chances[1:]) for chances in wounds],
    )
