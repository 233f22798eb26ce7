"""Point-buy fighters: what a build costs, and the fighter that it makes."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from random import Random
from typing import NamedTuple

from witless.arena.balance.batches import Batch, trial
from witless.arena.engine.match import free_id
from witless.arena.schema import Fighter
from witless.arena.schema.pointbuy import PointBuy
from witless.errors import WitlessError, check_range, shown, unknown
from witless.rules import Rules
from witless.rules.pointbuy import BONUSES

STATS = ("physique", "skill", "agility", "will")
_MOST_DRAWS = 2_000
_BOUGHT = "Built from points"


@dataclass(frozen=True, kw_only=True)
class Build:
    """A player's choices. `abilities` names the fighter whose six abilities, and Move, are taken."""

    physique: int
    skill: int
    agility: int
    will: int
    wounds: int
    armor: str
    weapon: str
    abilities: str


class Line(NamedTuple):
    """One choice on a bill, and the field of `PointBuy` that prices it. `price` is None if that does not."""

    choice: str
    value: int | str
    priced_in: str
    price: int | None


def _abilities(fighter: Fighter) -> tuple[object, ...]:
    return fighter.constant, *sorted(fighter.abilities.items())


def is_bought(fighter: Fighter) -> bool:
    """Say whether a fighter was made by `fighter_of`, whatever has been edited since."""
    return fighter.style.startswith(_BOUGHT)


def ability_sets(rules: Rules) -> list[str]:
    """List the fighters whose abilities are on offer: all but those who repeat an earlier one's."""
    owners: dict[tuple[object, ...], str] = {}
    for key, fighter in rules.arena.fighters.items():
        if not (is_bought(fighter) and _lender(rules, fighter, owners.values())):
            owners.setdefault((fighter.move, *_abilities(fighter)), key)
    return list(owners.values())


def _lender(rules: Rules, fighter: Fighter, among: Iterable[str]) -> str | None:
    """Find whose abilities a fighter took: one who has the same, or else the one that its card names."""

    def likeness(key: str) -> tuple[bool, bool, bool]:
        other = rules.arena.fighters[key]
        same = _abilities(other) == _abilities(fighter)
        return same, same and other.move == fighter.move, fighter.style == _style(other)

    best = max(among, key=likeness, default=None)
    return best if best and any(likeness(best)) else None


def _style(lender: Fighter) -> str:
    return f"{_BOUGHT}, with the {lender.name}'s abilities."


def build_of(rules: Rules, key: str) -> Build:
    """Work out the choices behind a fighter. Later edits may have put them out of range."""
    fighter = rules.arena.fighters[key]
    bought = {name: getattr(fighter, name) for name in (*STATS, "wounds", "armor")}
    abilities = _lender(rules, fighter, ability_sets(rules)) or key
    return Build(**bought, weapon=fighter.weapons[0], abilities=abilities)


def check(build: Build, rules: Rules) -> None:
    arena, wounds = rules.arena, rules.arena.point_buy.wounds
    for stat in STATS:
        check_range(stat.capitalize(), getattr(build, stat), BONUSES[0], BONUSES[-1])
    check_range("Wounds", build.wounds, wounds[0], wounds[-1])
    for kind, name, known in (
        ("armor", build.armor, arena.armor),
        ("weapon", build.weapon, arena.weapons),
        ("set of abilities", build.abilities, arena.fighters),
    ):
        if name not in known:
            raise unknown(kind, name, known)


def lots_by_band(wounds: int, prices: PointBuy) -> list[int]:
    """Count the lots of Wounds that are bought in each band. Part of a lot counts as a whole one."""
    return [max(0, ceil((min(wounds, top) - bottom) / prices.lot)) for bottom, top in prices.bands]


def wounds_price(wounds: int, prices: PointBuy) -> int:
    return sum(n * price for n, price in zip(lots_by_band(wounds, prices), prices.lot_prices, strict=True))


def bill(build: Build, rules: Rules) -> list[Line]:
    """List each choice with its price."""
    check(build, rules)
    prices = rules.arena.point_buy
    casts = rules.arena.weapons[build.weapon].kind == "spell"
    lines = []
    for stat in STATS:
        bonus = getattr(build, stat)
        priced_in = f"spell_{stat}" if casts and getattr(prices, f"spell_{stat}", None) else stat
        price = getattr(prices, priced_in)[BONUSES.index(bonus)]
        if stat == "skill":
            price = prices.skill_price(bonus, build.abilities)
        lines.append(Line(stat, bonus, priced_in, price))
    return [
        *lines,
        Line("wounds", build.wounds, "five_wounds", wounds_price(build.wounds, prices)),
        Line("armor", build.armor, "armor", prices.armor.get(build.armor)),
        Line("weapon", build.weapon, "weapons", prices.weapon_price(build.weapon, build.abilities)),
        Line("abilities", build.abilities, "ability_sets", prices.ability_sets.get(build.abilities)),
    ]


def cost(build: Build, rules: Rules) -> int:
    """Return the points that a build costs. It is refused if a house rule added a choice without a price."""
    total = 0
    for line in bill(build, rules):
        if line.price is None:
            raise WitlessError(
                f"{shown(line.value)} has no price yet: give it one under [arena.point_buy.{line.priced_in}]."
            )
        total += line.price
    return total


def spend_on_wounds(build: Build, rules: Rules) -> Build:
    """Return the build with the most Wounds that the budget allows, or with the fewest if it allows none."""
    prices = rules.arena.point_buy
    left = prices.budget - cost(replace(build, wounds=prices.free_wounds), rules)
    affordable = bisect_right(prices.wounds, left, key=lambda wounds: wounds_price(wounds, prices))
    return replace(build, wounds=prices.wounds[max(0, affordable - 1)])


def any_builds(rules: Rules, rng: Random, *, priced: bool = True) -> Iterator[Build]:
    """Yield random builds without end, at any cost. Every value of every choice is equally likely."""
    arena, prices = rules.arena, rules.arena.point_buy
    armor = [key for key in arena.armor if not priced or key in prices.armor]
    weapons = [key for key in arena.weapons if not priced or key in prices.weapons]
    sets = [key for key in ability_sets(rules) if not priced or key in prices.ability_sets]
    while True:
        yield Build(
            physique=rng.choice(BONUSES),
            skill=rng.choice(BONUSES),
            agility=rng.choice(BONUSES),
            will=rng.choice(BONUSES),
            wounds=rng.choice(prices.wounds[:: prices.lot]),
            armor=rng.choice(armor),
            weapon=rng.choice(weapons),
            abilities=rng.choice(sets),
        )


def random_build(rules: Rules, rng: Random) -> Build:
    """Draw evenly from all the builds that cost exactly the budget."""
    budget = rules.arena.point_buy.budget
    for _, drawn in zip(range(_MOST_DRAWS), any_builds(rules, rng), strict=False):
        if cost(build := spend_on_wounds(drawn, rules), rules) == budget:
            return build
    raise WitlessError(f"No build was found that costs exactly the budget of {budget:,} points.")


def fighter_of(build: Build, rules: Rules, name: str) -> Fighter:
    check(build, rules)
    arena, prices = rules.arena, rules.arena.point_buy
    sidearm = prices.ranged_sidearm if arena.weapons[build.weapon].kind == "melee" else prices.melee_sidearm
    return replace(
        arena.fighters[build.abilities],
        name=name,
        style=_style(arena.fighters[build.abilities]),
        portrait="",
        wounds=build.wounds,
        armor=build.armor,
        weapons=tuple(dict.fromkeys((build.weapon, sidearm))),
        **{stat: getattr(build, stat) for stat in STATS},
    )


def with_build(rules: Rules, build: Build, name: str, key: str | None = None) -> tuple[Rules, str]:
    """Return the rules with the build as one more fighter, and its id. Given a `key`, it takes that place."""
    key = key or free_id(name, rules)
    return rules.changed({f"arena.fighters.{key}": fighter_of(build, rules, name)}), key


def gauntlet(build: Build, rules: Rules, duels: int, seed: int = 0) -> list[tuple[str, Batch]]:
    """Describe a build's duels against each fighter, labelled by that foe."""
    joined, key = with_build(rules, build, "Build")
    return [(foe, trial(joined, (key, foe), duels, seed)) for foe in rules.arena.fighters]
