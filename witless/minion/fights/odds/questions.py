"""What a GM asks next: what gambits buy, how many minions make it even, and which rulings matter."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import hypot
from typing import NamedTuple, TypeVar

from witless.errors import WitlessError
from witless.jobs import Job, part
from witless.limits import MAX_FIGHTERS
from witless.minion.fights.combatant import Combatant, new_combatant
from witless.minion.fights.engine import Fight
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.results import EncounterOdds
from witless.minion.fights.roster.model import Fighter, Roster
from witless.minion.ranks import effective_rank
from witless.rules import Rules, Setting

# Rulings that only the tracker or another tactic calls on.
_OUTSIDE_THE_FIGHT = ("minion.death_check_step",)
_DRAMA = ("minion.drama_dice", "minion.drama_healing")
_TOO_SMALL_TO_SHOW = 0.0005
_Key = TypeVar("_Key")


def minion_side(roster: Roster) -> str:
    """Return the players' side, whose chance the questions follow."""
    if not (side := roster.players):
        raise WitlessError("The roster does not say which side is the players'.")
    return side


def adversary_row(roster: Roster) -> int:
    """Return the index of the row that gambits are played on: the minions' first foe of the highest rank."""
    rows, side = roster.fighters, minion_side(roster)
    return max((row for row, each in enumerate(rows) if each.side != side), key=lambda row: rows[row].rank)


class GambitStep(NamedTuple):
    """The odds with this many gambits on the adversary, who then fights at `rank`."""

    gambits: int
    rank: int
    odds: EncounterOdds


def gambit_ladder(
    roster: Roster, rules: Rules, method: Method, known: EncounterOdds | None = None
) -> Job[list[GambitStep]]:
    """Find the odds for each number of gambits that can count. `known` saves finding the roster's own."""
    row = adversary_row(roster)
    adversary = roster.fighters[row]
    ranks = [effective_rank(adversary.rank, n, rules) for n in range(rules.minion.max_gambits + 1)]
    by_rank = {effective_rank(adversary.rank, adversary.gambits, rules): known} if known else {}
    played = {
        rank: _played_on(roster, row, replace(adversary, gambits=ranks.index(rank)))
        for rank in ranks
        if rank not in by_rank
    }
    by_rank |= yield from _odds_of_each(played, rules, method)
    return [GambitStep(gambits, rank, by_rank[rank]) for gambits, rank in enumerate(ranks)]


def power_gambits(roster: Roster, rules: Rules, method: Method) -> Job[dict[str, EncounterOdds]]:
    """Find the odds with each of the adversary's working powers switched off in turn, by the power's name."""
    row = adversary_row(roster)
    adversary, played = roster.fighters[row], {}
    for power, label in _power_labels(new_combatant(adversary, rules), rules).items():
        weakened = replace(adversary, powers_off=(*adversary.powers_off, power))
        played[label] = _played_on(roster, row, weakened)
    return _odds_of_each(played, rules, method)


def next_gambits(fight: Fight, crew: str, method: Method) -> Job[dict[str, EncounterOdds]]:
    """Find the odds from here for each use of one more gambit on the crew's foe of the highest rank."""
    foe, rules = max(fight.foes(crew), key=lambda each: each.benefits.rank, default=None), fight.rules
    if foe is None or fight.ending:
        return {}
    played = {}
    if rank := foe.rank_after_gambit(rules):
        played[f"{foe.name} down to rank {rank}"] = after = fight.copy()
        after.set_gambits(after.named(foe.name), foe.gambits + 1)
    for power, label in _power_labels(foe, rules).items():
        played[f"{foe.name} without {label}"] = after = fight.copy()
        after.switch_off(after.named(foe.name), power)
    return (yield from _odds_of_each(played, rules, method))


def _power_labels(fighter: Combatant, rules: Rules) -> dict[str, str]:
    """Return the name of each working power, by id. Powers that share a name have their ids added to it."""
    names = {key: rules.minion.abilities[key].name for key in fighter.powers(rules)}
    uses = Counter(names.values())
    return {key: f"{name} ({key})" if uses[name] > 1 else name for key, name in names.items()}


def _odds_of_each(
    cases: Mapping[_Key, Roster | Fight], rules: Rules, method: Method
) -> Job[dict[_Key, EncounterOdds]]:
    odds = {}
    for number, (key, case) in enumerate(cases.items()):
        job = method.odds(case, rules, rounds=False)
        odds[key] = yield from part(job, number / len(cases), (number + 1) / len(cases))
    return odds


def _played_on(roster: Roster, row: int, weakened: Fighter) -> Roster:
    """Return the roster with one fighter of a row `weakened`, since a gambit affects only one."""
    before = roster.fighters[row]
    others = [replace(before, count=before.count - 1)] if before.count > 1 else []
    return roster.with_row(row, replace(weakened, count=1), *others)


class EvenFight(NamedTuple):
    """How many of `fighter` are `needed` to come nearest to an even chance, and each count tried.

    `needed` is None when the largest roster allowed still falls short.
    """

    fighter: Fighter
    needed: int | None
    tried: dict[int, EncounterOdds]


def even_fight(roster: Roster, rules: Rules, method: Method) -> Job[EvenFight]:
    """Search for the number of minions that makes the fight even, assuming that more never do worse.

    The row that grows is the largest of the lowest rank on their side.
    """
    rows, side = roster.fighters, minion_side(roster)
    ours = [row for row, each in enumerate(rows) if each.side == side]
    row = min(ours, key=lambda row: (rows[row].rank, -rows[row].count))
    minion = rows[row]
    most = MAX_FIGHTERS - roster.size() + minion.count
    tried: dict[int, EncounterOdds] = {}
    too_few, enough = 0, most + 1
    while enough - too_few > 1:
        count = min(most, max(1, 2 * too_few)) if enough > most else (too_few + enough) // 2
        job = method.odds(roster.with_row(row, replace(minion, count=count)), rules, rounds=False)
        tried[count] = yield from part(job, 1 - 0.8 ** len(tried), 1 - 0.8 ** (len(tried) + 1))
        too_few, enough = (too_few, count) if tried[count].wins[side] >= 0.5 else (count, enough)
    either = [count for count in (too_few, enough) if count in tried]
    nearest = min(either, key=lambda count: abs(tried[count].wins[side] - 0.5))
    return EvenFight(minion, nearest if enough <= most else None, dict(sorted(tried.items())))


class RulingEffect(NamedTuple):
    """A side's `chance` when one ruling takes another `value`. `noise` means that luck could explain it."""

    key: str
    title: str
    value: bool | int | str
    chance: float
    change: float
    noise: bool


def ruling_effects(roster: Roster, rules: Rules, method: Method) -> Job[list[RulingEffect]]:
    """Find the other readings of each ruling that move the minions' chance, the largest move first."""
    side = minion_side(roster)
    readings = [(setting, value) for setting in _rulings(roster, rules) for value in _other_values(setting)]
    step = 1 / (len(readings) + 1)
    base = yield from part(method.odds(roster, rules, rounds=False), 0, step)
    effects = []
    for number, (setting, value) in enumerate(readings, 1):
        job = method.odds(roster, rules.changed({setting.key: value}), rounds=False)
        odds = yield from part(job, number * step, (number + 1) * step)
        change = odds.wins[side] - base.wins[side]
        if abs(change) >= _TOO_SMALL_TO_SHOW:
            reach = hypot(*((high - low) / 2 for low, high in (base.interval(side), odds.interval(side))))
            effects.append(
                RulingEffect(
                    setting.key, setting.note.title, value, odds.wins[side], change, abs(change) < reach
                )
            )
    return sorted(effects, key=lambda effect: -abs(effect.change))


def _rulings(roster: Roster, rules: Rules) -> Iterator[Setting]:
    weapons = {row.equipped(rules).weapon for row in roster}
    idle = _OUTSIDE_THE_FIGHT + (() if any(row.drama for row in roster) else _DRAMA)
    for setting in rules.settings():
        game, table, *entry = setting.key.split(".")
        unused = setting.key in idle or (table == "weapons" and entry[0] not in weapons)
        if game == "minion" and setting.note.origin == "ruling" and not unused:
            yield setting


def _other_values(setting: Setting) -> list[bool | int | str]:
    """Return every other value of a switch or choice, or a number's two neighbours."""
    if isinstance(setting.value, bool):
        return [not setting.value]
    if isinstance(setting.value, int) and setting.low is not None and setting.high is not None:
        return [n for n in (setting.value - 1, setting.value + 1) if setting.low <= n <= setting.high]
    return [choice for choice in setting.choices if choice != setting.value]
