"""Seeded random rules that use every part of the mechanism."""

from typing import get_args

from tests.arena.helpers import BOOK
from witless import WitlessError
from witless.arena.schema.facts import action_facts, modifier_facts, trigger_facts
from witless.arena.schema.invented import CardKind, Occasion

SHAPES = [{"same_suit": 3}, {"same_suit": 4}, {"groups": [2, 2]}, {"run": 3}, {"run": 3, "same_suit": 3}]
BASE = {
    "statuses.dazed": {"name": "Dazed", "turns": 2, "extra_cards": -4},
    "statuses.alert": {"name": "Alert", "turns": 1, "extra_cards": 2},
    "squares.hill": {"name": "Hill", "symbol": "=", "attack": 2, "armor": -1},
    "squares.mud": {"name": "Mud", "symbol": ",", "defense": -1, "stops": True},
    "maps.open.rows": ["a.=,.c", "1=,.=2", "d.,=.b"],
    "round_limit": 15,
}


def conditions(rng, facts):
    def one(fact):
        if fact.kind == "switch":
            return rng.choice([fact.name, f"not {fact.name}"])
        if fact.kind == "id":
            return f"{fact.name} {rng.choice(['==', '!=', '!='])} {rng.choice(fact.values())}"
        most = 60 if "wounds" in fact.name else 6
        return f"{fact.name} {rng.choice(['<=', '>='])} {rng.randint(2, most)}"

    return [one(fact) for fact in rng.sample(list(facts.values()), rng.choice([0, 1, 1, 2]))]


def effects(rng):
    statuses = ["dazed", "alert", "poised", "stunned", "grappled", "poisoned"]
    every = {"damage": 9, "push": 2, "pull": 1, "discard": 2, "hazard": 3, "heal": 3, "cost": 2, "area": 1}
    every |= {"inflicts": rng.choice(statuses), "gains": rng.choice(statuses), "drain": True, "reflex": True}
    return {"reach": rng.randint(1, 4), "times": rng.choice(["none", 2])} | dict(
        rng.sample([*every.items()], 3)
    )


def one_rule(rng, arena, key):
    table = rng.choice(["modifiers", "modifiers", "triggers", "triggers", "actions", "combos"])
    if table == "modifiers":
        change = rng.choice(["attack", "defense", "damage", "armor", "critical"])
        by = rng.choice([-6, -2, 3]) * (change != "critical")
        rule = {"when": conditions(rng, modifier_facts(arena)), "change": change, "by": by}
    elif table == "triggers":
        on = rng.choice(get_args(Occasion))
        rule = {"on": on, "when": conditions(rng, trigger_facts(arena, on)), **effects(rng)}
    elif table == "actions":
        rule = rng.choice([effects(rng), effects(rng), {"step": 2}, {"heal": 2, "moves_with": "red"}])
        rule |= {"card": rng.choice(get_args(CardKind)), "quick": rng.random() < 0.4}
        rule |= {"when": conditions(rng, action_facts(arena))}
    else:
        bought = {f"fighters.{each}.{key}": rng.choice(list(arena.abilities)) for each in arena.fighters}
        return {f"combos.{key}": {"name": key, **rng.choice(SHAPES)}} | bought
    owner = rng.choice(["weapons.longsword", "constants.fury", "statuses.alert", "", "", "", ""])
    return {f"{table}.{key}": {"name": key, **rule}} | (
        {f"{owner}.{table}": [key]} if owner and table != "actions" else {}
    )


def random_rules(rng, count=10):
    """Rules with `count` invented ones. Any that the reader refuses is drawn again."""
    base = BASE | {
        "attack_ties": rng.choice(["red", "black"]),
        "clash_cards": rng.choice(["hand"] * 4 + ["top"]),
    }
    rules = BOOK.changed({f"arena.{key}": value for key, value in base.items()})
    while count:
        changes = one_rule(rng, rules.arena, f"rule{count}")
        try:
            rules, count = rules.changed({f"arena.{key}": value for key, value in changes.items()}), count - 1
        except WitlessError:
            continue
    return rules
