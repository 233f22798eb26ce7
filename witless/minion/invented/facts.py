"""The facts that Witless Minion's invented rules can read, and the situation that they are read from."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from witless.minion.invented.records import Conditional, Event, Modifier, Trigger
from witless.rules.conditions import Fact, Facts

FEWEST_WOUNDS, LAST_ROUND = -20, 99
CHARACTERISTICS = ("physique", "agility", "combat", "social", "willpower", "smarts")

# What a rule is about decides which facts it can read.
Scope = Literal["attack", "test", Event]


class Party(NamedTuple):
    """One fighter, as a rule sees them. The rank is the effective one."""

    rank: int = 1
    wounds_left: int = 0
    abilities: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()


class Situation(NamedTuple):
    """An attack, a test or an event. `own` is the fighter who makes the test, or whose trigger it is."""

    attacker: Party = Party()
    target: Party = Party()
    weapon: str = ""
    ranged: bool = False
    armor: str = ""
    heavy: bool = False
    defense: str = ""  # empty for an unaware target
    for_damage: bool = False
    round: int = 1
    circumstances: tuple[str, ...] = ()
    own: Party = Party()
    wounds: int = 0
    test: str = ""
    escape: bool = False


def scope_of(rule: Conditional) -> Scope:
    """Return what a rule is about: its event, a test, or an attack."""
    if isinstance(rule, Trigger):
        return rule.on
    return "test" if isinstance(rule, Modifier) and rule.change == "test_dice" else "attack"


@lru_cache(maxsize=64)
def facts_for(scope: Scope, game: Any) -> Facts:
    """Return the facts that a rule with this scope can read, under `game`, which is a `rules.minion`.

    >>> facts_for("attack", rules.minion)["weapon.ranged"].words
    'the weapon is ranged'
    """
    if scope == "test":
        return Facts([*_test_facts(), *_held_facts("self", "abilities", game)])
    parties = {
        "attack": ("attacker", "target"),
        "turn-start": ("self",),
        "knocked-out-foe": ("self", "target"),
    }
    names = parties.get(scope, ("self", "attacker", "target"))
    facts = [fact for name in names for fact in _number_facts(name, game)]
    if scope in ("hit", "was-hit"):
        facts.append(Fact("hit.wounds", "number", "the hit does {} wounds", attrgetter("wounds"), high=99))
    if "attacker" in names:
        facts += _attack_facts(game)
    facts.append(Fact("round", "number", "the round is {}", attrgetter("round"), low=1, high=LAST_ROUND))
    for name in names:
        facts += *_held_facts(name, "abilities", game), *_held_facts(name, "conditions", game)
    return Facts(facts)


def applies(key: str, rule: Conditional, situation: Situation, facts: Facts) -> bool:
    """Return whether the rule with this id applies in a situation."""
    return (not rule.ticked or key in situation.circumstances) and facts.holds(rule.when, situation)


# For each prefix of a fact's name: the field of `Situation`, and the words for that fighter.
_PARTIES = {
    "attacker": ("attacker", "the attacker"),
    "target": ("target", "the target"),
    "self": ("own", "the fighter"),
}
_VERBS = {"abilities": ("has", "lacks"), "conditions": ("is", "is not")}


def _switch(name: str, words: str, negated: str, read: Callable[[Situation], bool]) -> Fact:
    return Fact(name, "switch", words, read, negated=negated)


def _lists(field: str, key: str) -> Callable[[Situation], bool]:
    read = attrgetter(field)
    return lambda situation: key in read(situation)


def _number_facts(party: str, game: Any) -> Iterator[Fact]:
    field, who = _PARTIES[party]
    top = len(game.ranks)
    yield Fact(
        f"{party}.rank", "number", f"{who}'s rank is {{}}", attrgetter(f"{field}.rank"), low=1, high=top
    )
    yield Fact(
        f"{party}.wounds_left",
        "number",
        f"{who} has {{}} wounds left",
        attrgetter(f"{field}.wounds_left"),
        low=FEWEST_WOUNDS,
        high=game.wounds + game.wounds_per_rank * (top - 1),
    )


def _held_facts(party: str, table: str, game: Any) -> Iterator[Fact]:
    """Yield a switch for each entry of the `abilities` or the `conditions` that a fighter may have."""
    (field, who), (verb, negated) = _PARTIES[party], _VERBS[table]
    for key, name in getattr(game, table).names().items():
        read = _lists(f"{field}.{table}", key)
        yield _switch(f"{party}.{verb}.{key}", f"{who} {verb} {name}", f"{who} {negated} {name}", read)


def _attack_facts(game: Any) -> Iterator[Fact]:
    yield _switch(
        "target.unaware", "the target is unaware", "the target is aware", lambda now: not now.defense
    )
    yield Fact("weapon", "id", "the weapon is {}", attrgetter("weapon"), choices=game.weapons.names())
    yield _switch("weapon.ranged", "the weapon is ranged", "the weapon is not ranged", attrgetter("ranged"))
    yield Fact("armor", "id", "the target's armor is {}", attrgetter("armor"), choices=game.armor.names())
    yield _switch(
        "armor.heavy", "the target's armor is heavy", "the target's armor is not heavy", attrgetter("heavy")
    )
    defenses = {"dodge": "a Dodge", "parry": "a Parry"}
    yield Fact("defense", "id", "the defense is {}", attrgetter("defense"), choices=defenses)
    yield _switch(
        "for_damage",
        "the attacker saves abilities for the damage",
        "the attacker uses abilities on the attack roll",
        attrgetter("for_damage"),
    )


def _test_facts() -> Iterator[Fact]:
    names = {each: each.capitalize() for each in CHARACTERISTICS}
    yield Fact("test", "id", "the characteristic is {}", attrgetter("test"), choices=names)
    yield _switch(
        "test.escape",
        "the fighter runs away or gives chase",
        "the fighter is not running away or giving chase",
        attrgetter("escape"),
    )
