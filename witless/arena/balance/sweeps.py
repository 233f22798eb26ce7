"""One number of the rules, turned through its values, and a fighter's duels at each."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Unpack

from witless.arena.balance.batches import MAX_DUELS, Batch, tally_all, trial
from witless.arena.balance.tally import Tally
from witless.arena.engine.match import free_id
from witless.errors import WitlessError, check_range, unknown
from witless.jobs import Pool
from witless.rules import Rules


def spaced(first: int, last: int, most: int) -> list[int]:
    """Return at most `most` evenly spaced whole numbers from `first` to `last`, both included."""
    low, high = sorted((first, last))
    steps = max(1, min(high - low, most - 1))
    return sorted({low + round((high - low) * step / steps) for step in range(steps + 1)})


def sweep_trials(
    rules: Rules, key: str, values: Iterable[Any], fighter: str, against: str | None, duels: int, seed: int
) -> list[tuple[Any, Batch]]:
    """Describe the duels for each value.

    They are shared evenly among the foes, and rounded up to allow that.
    """
    if not rules.setting(key).key.startswith("arena."):
        raise WitlessError(f"A sweep plays duels, so it needs a key under arena, not {key!r}.")
    fighters = rules.arena.fighters
    for name in fighter, against:
        if name is not None and name not in fighters:
            raise unknown("fighter", name, fighters)
    foes = [foe for foe in fighters if foe != fighter] if against is None else [against]
    each = -(-check_range("The number of duels", duels, 1, MAX_DUELS) // len(foes))
    variants = {value: rules.changed({key: value}) for value in values}
    return [
        (value, trial(changed, (fighter, foe), each, seed))
        for value, changed in variants.items()
        for foe in foes
    ]


def sweep(
    rules: Rules,
    key: str,
    values: Iterable[Any],
    fighter: str,
    *,
    against: str | None = None,
    duels: int = 2_000,
    seed: int = 0,
    **pool: Unpack[Pool],
) -> dict[Any, Tally]:
    """Measure `fighter` at each value of the rule at `key`, against one foe or against all the others."""
    return tally_all(sweep_trials(rules, key, values, fighter, against, duels, seed), **pool)


def mirror_gain(
    rules: Rules,
    fighter: str,
    gains: dict[str, int],
    *,
    duels: int = 2_000,
    seed: int = 0,
    **pool: Unpack[Pool],
) -> dict[str, Tally]:
    """Measure a fighter with each of `gains`, such as `{"skill": 1}`, against a twin without it."""
    twin, trials = free_id("twin", rules), []
    for field, gain in gains.items():
        setting = rules.setting(f"arena.fighters.{fighter}.{field}")
        if setting.kind != "number":
            raise WitlessError(f"{setting.key} is not a number, so nothing can be added to it.")
        _, _, original, name = setting.key.split(".")
        # A fighter already at the top of a range stays there, and its twin is lowered instead.
        best: Any = setting.value + gain if setting.high is None else min(setting.value + gain, setting.high)
        better = replace(rules.arena.fighters[original], **{name: best})
        joined = rules.changed({f"arena.fighters.{twin}": better, setting.key: best - gain})
        trials.append((field, trial(joined, (twin, original), duels, seed)))
    return tally_all(trials, **pool)
