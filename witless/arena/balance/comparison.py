"""What `witless compare` measures in the arena: every pairing, played on the same seeds under both rules."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace

from witless.arena.balance.batches import pairings, play_batch, rules_affecting, run_trials, trial
from witless.arena.balance.tally import Pairing, Tally, reversed_tally
from witless.arena.bots.blind_spots import unweighed_rules
from witless.arena.names import fighter_names
from witless.compare.changes import Change, Estimate, Sampling, Section, change_between, estimate_rate
from witless.jobs import Batching
from witless.rules import Rules

# A pairing's tally under the rules before (0) and after (1). One is missing where those rules lack a fighter.
Sides = dict[int, Tally]


def measure(before: Rules, after: Rules, sampling: Sampling) -> Iterator[tuple[dict[str, Section], float]]:
    """Yield the sections that are ready, with the share done.

    No pairing is judged until it is complete, since looking early would raise false alarms.
    """
    pairs = pairings(before)
    pairs += [(a, b) for a, b in pairings(after) if (a, b) not in pairs and (b, a) not in pairs]
    unreached = [pair for pair in pairs if _plays_the_same(pair, before, after)]
    trials = [
        ((pair, side), trial(rules, pair, sampling.duels, sampling.seed))
        for pair in pairs
        for side, rules in enumerate([before] if pair in unreached else [before, after])
        if _has(rules, pair)
    ]
    # Later labels overwrite earlier ones, so this maps each pairing to the side that is played last.
    last_side = dict(label for label, _ in trials)
    note = f"The first fighter's wins in {sampling.duels:,} duels between bots; a draw is half a win."
    note += " The dungeon is not measured." * (before.arena.dungeon != after.arena.dungeon)
    note += "".join(f" {name}: {why}" for _, name, why in unweighed_rules(after))
    names = fighter_names(before) | fighter_names(after)
    labels = {f"{a} v {b}": f"{names[a]} v {names[b]}" for a, b in pairs}
    matchups = Section("Match-ups", "Pairing", {"wins": "Wins", "rounds": "Average rounds"}, note, {}, labels)
    tallies: dict[Pairing, Sides] = {}
    how = Batching(executor=sampling.executor, workers=sampling.workers, batch_size=sampling.batch_size)
    with closing(run_trials(play_batch, trials, **how)) as run:
        for (pair, side), tally, done in run:
            sides = tallies.setdefault(pair, {})
            sides[side] = sides.get(side, Tally()) + tally
            if side == last_side[pair] and sides[side].duels == sampling.duels:
                if pair in unreached:
                    sides[1] = sides[0]
                figures = _figures(sides, among=2 * max(1, len(pairs) - len(unreached)))
                matchups = matchups._replace(cases={**matchups.cases, " v ".join(pair): figures})
            yield {"matchups": matchups} if matchups.cases else {}, 0.99 * done
    yield {"fighters": _fighters(tallies)._replace(labels=names), "matchups": matchups}, 0.99


def _has(rules: Rules, pair: Pairing) -> bool:
    return all(fighter in rules.arena.fighters for fighter in pair)


def _plays_the_same(pair: Pairing, before: Rules, after: Rules) -> bool:
    """Say whether both sets have this pairing, and agree on every rule that can affect its duels."""
    return (
        _has(before, pair)
        and _has(after, pair)
        and rules_affecting(before, pair) == rules_affecting(after, pair)
    )


def _mean_rounds(tally: Tally) -> Estimate:
    duels, total = tally.duels, sum(rounds * times for rounds, times in tally.lengths.items())
    squares = sum(rounds**2 * times for rounds, times in tally.lengths.items())
    # A few duels say little about their own spread, so one that is as far off as it is long is added.
    deviations = squares - total**2 / duels + (total / duels) ** 2
    return Estimate(total / duels, deviations / duels**2)


def _figures(sides: Sides, among: int) -> dict[str, Change]:
    wins = {side: estimate_rate(tally.rate, tally.duels) for side, tally in sides.items()}
    rounds = {side: _mean_rounds(tally) for side, tally in sides.items()}
    figures = {
        "wins": change_between(wins.get(0), wins.get(1), among),
        "rounds": change_between(rounds.get(0), rounds.get(1), among, is_chance=False),
    }
    # Both sets play the same seeds, so a rule that never comes into play leaves equal tallies.
    same = sides.get(0) == sides.get(1)
    return {key: replace(change, noise=0.0) if same else change for key, change in figures.items()}


def _fighters(tallies: Mapping[Pairing, Sides]) -> Section:
    """Pool each fighter's pairings, which shows a smaller change than any one of them can."""
    pooled: dict[str, Sides] = {}
    for (a, b), sides in tallies.items():
        for side, tally in sides.items():
            for fighter, its in (a, tally), (b, reversed_tally(tally)):
                own = pooled.setdefault(fighter, {})
                own[side] = own.get(side, Tally()) + its
    cases = {fighter: {"wins": _figures(sides, len(pooled))["wins"]} for fighter, sides in pooled.items()}
    return Section("Fighters", "Fighter", {"wins": "Wins"}, "Over all of each fighter's pairings.", cases)
