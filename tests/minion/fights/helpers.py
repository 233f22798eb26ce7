from math import sqrt
from random import Random

from witless import load_rules
from witless.minion.fights import Fighter, Roster, Tracker, from_cast

RULES = load_rules()
WAREHOUSE = Roster([from_cast("rifleman", count=5), from_cast("vigilante")])


def fighter(side, name="Someone", **changes):
    stats = {"combat": 6, "agility": 5, "physique": 4, "weapon": "heavy-ranged", "armor": "jacket"}
    return Fighter(side=side, name=name, **(stats | changes))


def random_fight(seed):
    """A small roster of mixed fighters, under random readings of the rules."""
    rng = Random(seed)
    rules = RULES.changed(
        {
            "minion.gang_up_from": rng.choice(["same", "same-or-higher"]),
            "minion.rank_bonuses": rng.choice(["carried", "named-rank", "summed"]),
            "minion.hit_difficulty": rng.choice(["successes", "die-number"]),
            "minion.tens_double_on_tests": rng.random() < 0.3,
            "minion.wounds": rng.choice([1, 4, 10]),
        }
    )
    rows = [
        fighter(
            side,
            f"{side}{number}",
            count=rng.randint(1, 2),
            combat=rng.randint(6, 9),
            agility=rng.randint(2, 6),
            physique=rng.randint(0, 5),
            weapon=rng.choice(list(rules.minion.weapons)),
            armor=rng.choice(list(rules.minion.armor)),
            rank=rng.choice([1, 1, 2, 2, 3]),
            gambits=rng.choice([0, 0, 1]),
            fast=rng.randint(0, 3),
        )
        for number in range(2)
        for side in "ab"
    ]
    return Roster(rows), rules


def table(*rows, rules=RULES):
    """A tracker in which the sides act in the order listed."""
    roster = Roster(rows or WAREHOUSE)
    return Tracker(roster, rules, seed=1, initiative=[10, 5, 1][: len(roster.sides)])


def type_in(tracker, *faces):
    """Give each waiting roll a pool that shows one face throughout."""
    for face in faces:
        tracker.give([face] * tracker.waiting.dice)


def agrees(sampled, exact, trials):
    return abs(sampled - exact) <= 4 * sqrt(max(0, exact * (1 - exact)) / trials) + 2 / trials
