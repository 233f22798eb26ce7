"""A short balance run that shows what an invented rule does, and the duel in which a reader tries it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import sqrt
from statistics import fmean

from witless import Rules
from witless.arena.balance.batches import pairings, play_batch, trial
from witless.arena.balance.tally import Pairing, Tally
from witless.arena.bots.blind_spots import unweighed_rules
from witless.arena.names import fighter_names
from witless.compare.changes import Change, Section, noise_factor
from witless.stats import wilson
from witless_widgets.arena.duel.play import PlayDuel
from witless_widgets.arena.inventing.forms import PLAIN_MAP, map_with
from witless_widgets.kit import Panel, hint, notice, percent, stat, stats, tag
from witless_widgets.workshop.effects import change_stat, in_brief, section_view
from witless_widgets.workshop.rule_forms import Preview, Trial

DUELS = 300

# One duel on the same cards, without the rule and with it.
Pair = tuple[Tally, Tally]


@lru_cache(maxsize=4 * DUELS)
def _duel(rules: Rules, pairing: Pairing, number: int, map_id: str | None) -> Tally:
    """Play one duel. Those without the rule are the same after every edit, so they are cached."""
    return play_batch(trial(rules, pairing, number + 1, played=number, map_id=map_id))


def _paired(values: Sequence[tuple[float, float]], among: int, *, is_chance: bool = True) -> Change:
    """Compare the means of paired values. One more pair that differs by 1 keeps a few from looking sure."""
    before, after = (fmean(side) for side in zip(*values, strict=True))
    squares = sum((new - old - (after - before)) ** 2 for old, new in values)
    noise = noise_factor(among) * sqrt(squares + 1) / len(values)
    return Change(before, after, noise * any(old != new for old, new in values), is_chance)


def _report(rule: Trial, played: Sequence[tuple[Pairing, Pair]], done: float) -> Preview:
    duels, names = [both for _, both in played], fighter_names(rule.before)
    wins: dict[str, list[tuple[float, float]]] = {name: [] for name in names}
    for (first, second), (old, new) in played:
        wins[first].append((old.rate, new.rate))
        wins[second].append((1 - old.rate, 1 - new.rate))
    cases = {names[name]: {"wins": _paired(each, len(wins))} for name, each in wins.items() if each}
    rounds = _paired([(old.median_rounds, new.median_rounds) for old, new in duels], 1, is_chance=False)
    differed = percent(fmean(old != new for old, new in duels), 0)
    note = f"Bots played {len(duels)} deals both ways. The pale band, and ±, is the reach of luck."
    spots = [spot.why for spot in unweighed_rules(rule.after) if spot not in unweighed_rules(rule.before)]
    headline = f"It changes {differed} of duels. Rounds\N{NO-BREAK SPACE}{in_brief(rounds)}."
    if done < 1:
        interval = wilson(sum(old != new for old, new in duels), len(duels))
        reach = " to ".join(percent(each, 0) for each in interval)
        headline = f"After {len(duels)} deals so far, it changes {reach} of duels."
    return Preview(
        headline,
        (
            stats(
                stat(
                    "Duels changed", tag("span", differed, class_="k-change"), "in winner, length or combos"
                ),
                change_stat("Average rounds", rounds),
            ),
            notice(" ".join(spots), tone="warn") if spots else None,
            section_view(Section("Each fighter's wins", "Fighter", {"wins": "Wins"}, note, cases)),
        ),
        done,
    )


def preview(rule: Trial) -> Iterator[Preview | None]:
    """Play the pairings in turn, without the rule and with it, and report after each round of them."""
    form, entry = rule.draft
    if form == "without":
        left = len(rule.after.arena.fighters)
        yield Preview(f"{left} fighters are left.", hint("Duels between the others are played as before."))
        return
    maps = (PLAIN_MAP, map_with(entry)) if form == "square" else (None, None)
    # A combo is one fighter's, so the other pairings cannot change.
    pairs = [pair for pair in pairings(rule.after) if entry.get("fighter", pair[0]) in pair]
    laps, played = max(1, DUELS // len(pairs)), []
    for lap in range(laps):
        for pair in pairs:
            both = _duel(rule.before, pair, lap, maps[0]), _duel(rule.after, pair, lap, maps[1])
            played.append((pair, both))
            yield None
        yield _report(rule, played, (lap + 1) / laps)


def try_out(rule: Trial) -> tuple[str, Callable[[], Panel]]:
    """Set up a duel against a bot, with the fighter or on the map that the rule is about."""
    form, entry = rule.draft
    lineup = (
        {"a": entry["fighter"]} if form == "combo" else {"map": map_with(entry)} if form == "square" else {}
    )
    return "Try a duel", partial(PlayDuel, rules=rule.after, **lineup)
