import tomllib
from pathlib import Path
from random import Random

from witless import WitlessError, load_rules
from witless.minion import Attack

RULES = load_rules()
HERE = Path(__file__).parent
TEN = tomllib.loads((HERE / "ten-rules.toml").read_text(encoding="utf-8"))["minion"]

CHANGES = [
    *("attack_dice", "defense_dice", "damage_dice", "attack_number"),
    *("defense_number", "wound_number", "successes", "reduction"),
]
CONDITIONS = [
    *("attacker.rank == 1", "target.rank >= 2", "attacker.wounds_left <= 2", "target.wounds_left > 3"),
    *(
        "weapon.ranged",
        "not armor.heavy",
        "weapon != unarmed",
        "round == 1",
        "round >= 3",
        "defense == dodge",
    ),
]


def invented(**tables):
    return RULES.changed({f"minion.{name}": table for name, table in tables.items()})


def only(key):
    """The book's rules with one of the ten in force."""
    return invented(**{table: {key: entries[key]} for table, entries in TEN.items() if key in entries})


def shot(**changes):
    return Attack(**{"dice": 3, "defense": 2, "weapon": "light-ranged", "armor": "jacket"} | changes)


def random_dice(rng):
    faces = {"reroll": [[1], [1, 2], [10]], "explode": [[10], [9, 10], [1]], "cancel": [[1], [1, 2], [10]]}
    rule = {key: rng.choice(choices) for key, choices in faces.items() if rng.random() < 0.6}
    return rule | {"explode_limit": rng.randint(1, 2)}


def random_rules(seed, base=RULES):
    """Random dice rules and modifiers, some of them with conditions."""
    rng = Random(f"rules {seed}")
    dice = {roll: random_dice(rng) for roll in rng.sample(["all", "attack", "defense", "damage", "test"], 2)}
    dice["own"] = random_dice(rng) | {"rolls": ["attack", "damage"], "when": rng.sample(CONDITIONS, 1)}
    modifiers = {
        f"rule-{number}": {
            "name": f"Rule {number}",
            "when": rng.sample(CONDITIONS, rng.randint(0, 2)),
            "change": rng.choice(CHANGES),
            "by": rng.choice([-1, 1, 2]),
        }
        for number in range(3)
    }
    try:
        return base.changed({"minion.dice": dice, "minion.modifiers": modifiers})
    except WitlessError:  # two conditions that cannot hold together
        return random_rules(f"{seed} again", base)


def random_triggers(seed, base=RULES):
    """Three random triggers, on top of random dice rules and modifiers."""
    rng = Random(f"triggers {seed}")
    triggers = {}
    for event in rng.sample(["hit", "missed", "was-hit", "dodged", "knocked-out-foe", "turn-start"], 3):
        effects = [{"heal": 1}, {"cost": 1}, {"drama": 1}, {"gains": "blinded"}]
        if event not in ("knocked-out-foe", "turn-start"):
            effects += {"damage": 2}, {"inflicts": "winded"}
        when = rng.sample(["self.wounds_left <= 3", "round >= 2", "self.rank == 1"], rng.randint(0, 1))
        triggers[event] = {"name": event, "on": event, "when": when, "times": rng.choice([1, 2, "none"])}
        triggers[event] |= rng.choice(effects)
    return random_rules(seed, base).changed({"minion.triggers": triggers})
