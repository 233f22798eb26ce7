"""The facts that the arena's conditions can ask about.

Each fact reads one `subject`, such as the attacker or the attack card. The engine tests a condition as soon
as its subject is known: the weapon and the range once for a match, and the cards when they are turned over.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from witless.arena.cards import CODES, DECK, IS_ACE, IS_FACE, IS_RED, SUIT_NAMES, card_kind_text, card_values
from witless.arena.schema.fighting import MAX_WOUNDS
from witless.arena.schema.invented import CLASH_OCCASIONS, HIT, PLAIN_FLOOR, WAS_HIT, WOUNDED
from witless.limits import MAX_BOARD
from witless.rules.conditions import Condition, Fact, Facts, When
from witless.words import listed

if TYPE_CHECKING:
    from witless.arena.schema import ArenaRules

CARD_SUBJECTS = "attack_card", "defense_card", "damage_card"
_MOST_ROUNDS = 500


@dataclass(frozen=True)
class ArenaFact(Fact):
    """A fact whose `read` takes one subject of the situation."""

    subject: str = ""


class _Distance(ArenaFact):
    """The squares between two figures. One square is told as "adjacent"."""

    def clause(self, condition: Condition) -> str:
        meeting = [distance for distance in self.values() if condition.accepts(distance)]
        if meeting == [1]:
            return self.words.replace("{} squares away", "adjacent")
        if meeting == [*self.values()[1:]]:
            return self.words.replace("{} squares away", "not adjacent")
        return super().clause(condition)


class CardFacts(NamedTuple):
    red: bool
    black: bool
    face: bool
    ace: bool
    suit: str
    value: int


def card_facts(rules: ArenaRules) -> list[CardFacts]:
    """List what a condition can read of each card, by code."""
    values = card_values(rules).alone
    return [
        CardFacts(IS_RED[c], not IS_RED[c], IS_FACE[c], IS_ACE[c], SUIT_NAMES[c % 4], values[c])
        for c in CODES
    ]


def _itself(subject: Any) -> Any:
    return subject


def _names(table: Mapping[str, Any], article: str = "") -> dict[str, str]:
    return {key: article + entry.name for key, entry in table.items()}


def _switch(name: str, subject: str, read: Callable[[Any], bool], thing_is: str, what: str) -> ArenaFact:
    return ArenaFact(name, "switch", f"{thing_is} {what}", read, f"{thing_is} not {what}", subject=subject)


def _number(
    name: str, subject: str, read: Callable[[Any], int], words: str, low: int, high: int
) -> ArenaFact:
    return ArenaFact(name, "number", words, read, low=low, high=high, subject=subject)


def _id(name: str, subject: str, read: Callable[[Any], str], words: str, ids: Mapping[str, str]) -> ArenaFact:
    return ArenaFact(name, "id", words, read, choices=ids, subject=subject)


def _fighter(rules: ArenaRules, who: str, you: str = "self") -> Iterator[ArenaFact]:
    """Yield the facts about one figure. Its sentences address it directly if it is `you`."""
    is_, has, its = (
        ("you are", "you have", "your") if who == you else (f"the {who}{s}" for s in (" is", " has", "'s"))
    )
    yield _number(f"{who}.wounds_left", who, attrgetter("wounds"), f"{has} {{}} Wounds left", 1, MAX_WOUNDS)
    yield _number(
        f"{who}.wounds_percent", who, attrgetter("wounds_percent"), f"{has} {{}}% of full Wounds", 1, 100
    )
    yield _id(f"{who}.status", who, attrgetter("status"), f"{is_} {{}}", _names(rules.statuses))
    yield _id(f"{who}.fighter", who, attrgetter("kit.id"), f"{is_} {{}}", _names(rules.fighters, "the "))
    yield _id(
        f"{who}.armor", who, attrgetter("kit.fighter.armor"), f"{its} armor is {{}}", _names(rules.armor)
    )
    squares = {PLAIN_FLOOR: "plain floor", **_names(rules.squares)}
    yield _id(f"{who}.square", f"{who}_square", _itself, f"{its} square is {{}}", squares)
    yield _switch(f"{who}.monster", who, attrgetter("kit.is_monster"), is_, "a monster")


def _card(rules: ArenaRules, card: str, yours: bool) -> Iterator[ArenaFact]:
    thing = f"{'your' if yours else 'the'} {card.replace('_', ' ')}"
    for name, what in {"red": "red", "black": "black", "face": "a Face card", "ace": "an Ace"}.items():
        yield _switch(f"{card}.{name}", card, attrgetter(name), f"{thing} is", what)
    suits = {suit: card_kind_text(suit) for suit in SUIT_NAMES}
    yield _id(f"{card}.suit", card, attrgetter("suit"), f"{thing} is {{}}", suits)
    values = [card_values(rules).alone[code] for code in DECK]
    yield _number(
        f"{card}.value", card, attrgetter("value"), f"{thing}'s value is {{}}", min(values), max(values)
    )


def _attack(rules: ArenaRules, you: str = "") -> Iterator[ArenaFact]:
    yield _id("weapon", "weapon", _itself, "the weapon is {}", _names(rules.weapons, "the "))
    for kind, what in {"melee": "a melee weapon", "ranged": "ranged", "spell": "a spell"}.items():
        yield _switch(f"weapon.{kind}", "weapon_kind", kind.__eq__, "the weapon is", what)
    yield from _card(rules, "attack_card", you == "attacker")
    yield from _card(rules, "defense_card", you == "target")


def _round(who: str) -> ArenaFact:
    return _number("round", who, attrgetter("round"), "the round's number is {}", 1, _MOST_ROUNDS)


def _distance(whom: str) -> ArenaFact:
    words = f"the {whom} is {{}} squares away"
    return _Distance("distance", "number", words, _itself, low=1, high=MAX_BOARD, subject="distance")


def modifier_facts(rules: ArenaRules, you: str = "") -> Facts:
    """Return the facts that a modifier can read: those of one attack.

    Their sentences speak to the "attacker" or the "target", if `you` names one.
    """
    defending = you == "target"
    return Facts(
        [
            *_fighter(rules, "attacker", you),
            *_fighter(rules, "target", you),
            _switch(
                "target.covered", "covered", _itself, "you are" if defending else "the target is", "in cover"
            ),
            *_attack(rules, you),
            *_card(rules, "damage_card", you == "attacker"),
            _distance("attacker" if defending else "target"),
            _round("attacker"),
        ]
    )


def action_facts(rules: ArenaRules) -> Facts:
    """Return the facts that an action can read: those of its user."""
    return Facts([*_fighter(rules, "self"), _round("self")])


def trigger_facts(rules: ArenaRules, on: str) -> Facts:
    """Return the facts that a trigger can read on one occasion."""
    facts = [*action_facts(rules).values()]
    if on in (*CLASH_OCCASIONS, WOUNDED):
        facts += [*_fighter(rules, "foe"), _distance("foe")]
    if on in CLASH_OCCASIONS:
        facts += [*_attack(rules), _number("margin", "margin", _itself, "the clash was won by {}", 0, 99)]
    if on in (HIT, WAS_HIT, WOUNDED):
        facts.append(_number("damage", "damage", _itself, "the damage was {}", on == WOUNDED, MAX_WOUNDS))
    return Facts(facts)


def condition_faults(rules: ArenaRules, facts: Facts, when: When) -> list[str]:
    """List what is wrong with some conditions, including any that no one card or weapon can meet."""
    if faults := list(facts.faults(when)):
        return faults
    cards = card_facts(rules)
    things: dict[str, list[dict[str, Any]]] = {
        **{name: [{name: cards[code]} for code in DECK] for name in CARD_SUBJECTS},
        "weapon": [{"weapon": key, "weapon_kind": weapon.kind} for key, weapon in rules.weapons.items()],
    }
    for name, options in things.items():
        about = [(each, facts[each.fact]) for each in when if each.fact.partition(".")[0] == name]
        if not any(all(c.accepts(f.read(option[subject_of(f)])) for c, f in about) for option in options):
            quoted = listed([f'"{each}"' for each, _ in about])
            faults.append(f"can never apply with {quoted}: no {name.rpartition('_')[2]} is like that.")
    return faults


def subject_of(fact: Fact) -> str:
    """Return the name of the subject that one of the arena's facts reads."""
    assert isinstance(fact, ArenaFact)
    return fact.subject
