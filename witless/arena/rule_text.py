"""Puts the arena's invented rules into sentences, from their data."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from witless.arena.cards import card_kind_text
from witless.arena.combos import ladder_of
from witless.arena.describe import (
    ability_text,
    combo_text,
    duration_text,
    modifier_text,
    status_text,
    times_text,
    trigger_text,
)
from witless.arena.in_force import defends
from witless.arena.schema import COMBOS, ArenaRules, Constant, Status, Weapon
from witless.arena.schema.facts import action_facts
from witless.arena.schema.fighting import Effects
from witless.arena.schema.invented import HIT, MISSED, NUMBERS, TURN_START, Action, Combo, SquareKind
from witless.rules import Rules, load_rules
from witless.rules.conditions import When
from witless.rules.invented import InventedRule, sentence
from witless.words import listed, signed

# The chapters that list invented rules, each by its own topic.
SETUP, ACTIONS, ATTACKS, COMBOS_TOPIC, STATUSES, TERRAIN, FIGHTERS = (
    "setup", "actions", "attacks", "combos", "statuses", "terrain", "fighters",
)  # fmt: skip
_SIZES = {2: "two", 3: "three", 4: "four"}

Entry = TypeVar("Entry")


def action_text(action: Action, rules: ArenaRules) -> str:
    """Describe an action: what it costs, and what it does."""
    if action.wording.strip():
        return action.wording.strip()
    cost = f"discard {card_kind_text(action.card)} as {'a quick action' if action.quick else 'your action'}"
    moves = action.moves_with and f"If it is {card_kind_text(action.moves_with)}, you may also move."
    parts = (
        sentence(f"you may {cost}", action_facts(rules).words(action.when)),
        ability_text(action.ability, rules),
        "You may also move." if action.moves_with == "any" else moves,
        times_text(action.times),
    )
    return " ".join(filter(None, parts))


def shape_text(combo: Combo) -> str:
    """Say which cards make a combo.

    >>> shape_text(Combo(name="Full House", groups=(3, 2)))
    'three cards of one rank and two of another'
    """
    if combo.groups:
        first, *rest = (_SIZES[size] for size in sorted(combo.groups, reverse=True))
        return listed([f"{first} cards of one rank", *(f"{size} of another" for size in rest)])
    if combo.run:
        return f"{combo.run} ranks in a row, in {'one suit' if combo.same_suit else 'any suits'}"
    return f"{combo.same_suit} cards of one suit"


def _combo_sentence(key: str, rules: ArenaRules) -> str:
    combo = ladder_of(rules).combos[key]
    buys = [
        f"{rules.abilities[fighter.combos[key]].name} for the {fighter.name}"
        for fighter in rules.fighters.values()
        if key in fighter.combos
    ]
    use = f" It buys {listed(buys)}." if buys else " No fighter has an ability for it yet."
    shape = sentence(f"{combo_text(combo.name)} is {shape_text(combo)}")
    return combo.wording.strip() or (shape if key in COMBOS else shape + use)


def square_text(square: SquareKind) -> str:
    """Describe what a kind of square does for whoever stands on it."""
    words = {
        "attack": "to hit",
        "defense": "defense",
        "damage": "damage on a hit",
        "armor": "armor against hits",
    }
    gives = [f"{signed(by)} {words[number]}" for number in NUMBERS if (by := getattr(square, number))]
    parts = [f"A fighter on it gets {listed(gives)}."] * bool(gives) + [
        "Stepping onto it ends a move."
    ] * square.stops
    return square.wording.strip() or " ".join([f"Maps draw this square as “{square.symbol}”.", *parts])


def _owners(rules: ArenaRules, table: str, key: str, who: str) -> str:
    """Say, as a condition, which weapons, constants and statuses own a rule. `who` bears the last two."""
    has, is_ = ("you have", "you are") if who == "you" else (f"{who} has", f"{who} is")
    weapon = f"{has} the" if who == "you" else "the weapon is the"
    leads = {Weapon: weapon, Constant: has, Status: is_}
    owners = [owner for owner in rules.owners() if key in getattr(owner, table)]
    return listed([f"{leads[type(owner)]} {owner.name}" for owner in owners], "or")


def _topics(
    rules: ArenaRules, table: str, key: str, when: When, effects: Effects | None = None
) -> Iterator[str]:
    """Yield the further topics that a rule touches through its owners, its conditions and its effects."""
    facts = {condition.fact.rpartition(".")[2] for condition in when}
    owned = table in ("modifiers", "triggers")
    if facts & {"square", "covered"} or (effects and effects.hazard):
        yield TERRAIN
    if "status" in facts or (effects and (effects.gains or effects.inflicts)):
        yield STATUSES
    if owned and any(key in getattr(status, table) for status in rules.statuses.values()):
        yield STATUSES
    gear = *rules.weapons.values(), *rules.constants.values()
    if facts & {"fighter", "weapon", "armor"} or (
        owned and any(key in getattr(each, table) for each in gear)
    ):
        yield FIGHTERS


def _added(table: Mapping[str, Entry], default: Mapping[str, Entry]) -> list[tuple[str, Entry]]:
    """List the entries that the default rules lack. Those that they have are the fighters' signatures."""
    return [(key, entry) for key, entry in table.items() if key not in default]


def _invented_entries(arena: ArenaRules, book: ArenaRules) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
    if arena.attack_ties != book.attack_ties:
        text = f"A tied attack hits if the attack card is {arena.attack_ties}, and otherwise misses."
        yield "attack_ties", f"{arena.attack_ties.capitalize()} wins ties", text, (ATTACKS,)
    for key, modifier in _added(arena.modifiers, book.modifiers):
        owners = _owners(
            arena, "modifiers", key, "the target" if defends(modifier.change) else "the attacker"
        )
        topics = ATTACKS, *_topics(arena, "modifiers", key, modifier.when)
        yield f"modifiers.{key}", modifier.name, modifier_text(modifier, arena, owners), topics
    for key, trigger in _added(arena.triggers, book.triggers):
        topic = ACTIONS if trigger.on == TURN_START else ATTACKS
        owners = _owners(arena, "triggers", key, "you")
        if trigger.on in (HIT, MISSED):
            owners = owners.replace("you have the ", "you attacked with the ")
        topics = topic, *_topics(arena, "triggers", key, trigger.when, trigger)
        yield f"triggers.{key}", trigger.name, trigger_text(trigger, arena, owners), topics
    for key, action in arena.actions.items():
        topics = ACTIONS, *_topics(arena, "actions", key, action.when, action)
        yield f"actions.{key}", action.name, action_text(action, arena), topics
    for key, combo in arena.combos.items():
        if combo != book.combos.get(key):
            yield f"combos.{key}", combo.name, _combo_sentence(key, arena), (COMBOS_TOPIC, FIGHTERS)
    for key, square in arena.squares.items():
        topics = TERRAIN, *[ATTACKS] * any(getattr(square, number) for number in NUMBERS)
        yield f"squares.{key}", square.name, square_text(square), topics
    for key, status in arena.statuses.items():
        if key not in book.statuses or status.extra_cards != book.statuses[key].extra_cards:
            text = status.wording.strip() or f"{status_text(status, arena)} It lasts {duration_text(status)}."
            yield f"statuses.{key}", status.name, text, (STATUSES,)
    for key, fighter in book.fighters.items():
        if key not in arena.fighters:
            text = f"This table plays without the {fighter.name}."
            yield f"fighters.{key}", f"No {fighter.name}", text, (SETUP, FIGHTERS)


def invented_rules(rules: Rules) -> list[InventedRule]:
    """List each invented rule in force in the arena, with its sentence and the topics that it touches."""
    return [
        InventedRule(f"arena.{key}", name, text, tuple(dict.fromkeys(topics)))
        for key, name, text, topics in _invented_entries(rules.arena, load_rules().arena)
    ]
