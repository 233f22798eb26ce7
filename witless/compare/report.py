"""Run each game's comparisons on two sets of rules, and gather them into one report."""

from collections import deque
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from typing import Any, Unpack

from witless.compare.changes import Cases, Change, Sampling, Section
from witless.errors import check_range
from witless.files import FORMAT
from witless.jobs import Batching
from witless.rules import Difference, Rules, differences
from witless.rules.games import installed_games, load

DUELS, MAX_DUELS = 2_000, 1_000_000
MAX_SEED = 2**63 - 1


def _section_names() -> list[str]:
    return [name for game in installed_games().values() for name in game.compared]


@dataclass(frozen=True)
class Comparison:
    """What has been measured so far. A section's cases are also an attribute, such as `report.attacks`.

    A game whose rules are equal is not measured, and has no cases.
    """

    before: Rules
    after: Rules
    differences: Sequence[Difference]
    duels: int
    seed: int
    sections: Mapping[str, Section]
    done: float

    def __getattr__(self, name: str) -> Cases:
        if name not in _section_names():
            raise AttributeError(name)
        return self.sections[name].cases if name in self.sections else {}

    @property
    def changes(self) -> list[list[Change]]:
        """The figures of each case, over all sections."""
        return [list(case.values()) for section in self.sections.values() for case in section.cases.values()]

    def to_data(self) -> dict[str, Any]:
        def figure(change: Change) -> dict[str, Any]:
            return {name: getattr(change, name) for name in ("before", "after", "noise", "verdict")}

        def listed(cases: Cases) -> list[dict[str, Any]]:
            return [{"name": name} | {key: figure(case[key]) for key in case} for name, case in cases.items()]

        return {
            "format": FORMAT,
            "finished": self.done == 1,
            "duels": self.duels,
            "seed": self.seed,
            "differences": [asdict(difference) for difference in self.differences],
        } | {name: listed(getattr(self, name)) for name in _section_names()}


def compare(before: Rules, after: Rules, **how: Any) -> Comparison:
    """Compare two sets of rules. `how` holds the keyword arguments of `comparing`."""
    return deque(comparing(before, after, **how), maxlen=1)[0]


def comparing(
    before: Rules, after: Rules, *, duels: int = DUELS, seed: int = 0, **how: Unpack[Batching]
) -> Generator[Comparison, None, None]:
    """Yield the report as it fills in. Closing the generator cancels the rest.

    Games are played on `executor`, or else in a local process for each core.
    """
    check_range("The number of duels", duels, 1, MAX_DUELS)
    check_range("The seed", seed, 0, MAX_SEED)
    sampling = Sampling(duels, seed, **how)
    report = Comparison(before, after, differences(before, after), duels, seed, {}, 0.0)
    yield report
    changed = {difference.key.partition(".")[0] for difference in report.differences}
    measures = [game.compare for game in installed_games().values() if game.compare and game.name in changed]
    for number, measure in enumerate(measures):
        with closing(load(measure)(before, after, sampling)) as steps:
            for sections, done in steps:
                found = {**report.sections, **sections}
                merged = {name: found[name] for name in _section_names() if name in found}
                yield (report := replace(report, sections=merged, done=(number + done) / len(measures)))
    yield replace(report, done=1.0)
