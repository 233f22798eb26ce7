"""Puts each invented rule into words, and says which chapters it touches."""

from collections.abc import Iterator, Mapping, Sequence

from witless.minion import words
from witless.minion.invented.faces import FACE_KEYS, combine, dice_rule_name, rules_that_set
from witless.minion.invented.facts import facts_for, scope_of
from witless.minion.invented.records import (
    ATTACK_EVENTS,
    ROLL_KINDS,
    Change,
    Conditional,
    DiceRule,
    Event,
    Modifier,
    RollKind,
    Trigger,
    basic_roll,
    every_rule,
    rolls_of,
)
from witless.minion.schema import MinionRules
from witless.rules import Rules
from witless.rules.invented import InventedRule, sentence

# Labels for menus.
CHANGE_NAMES: Mapping[Change, str] = {
    "attack_dice": "Attack dice",
    "defense_dice": "Defense dice",
    "damage_dice": "Damage dice",
    "attack_number": "Face that the attack needs",
    "defense_number": "Face that the defense needs",
    "wound_number": "Face that wounds",
    "successes": "Successes needed to hit",
    "reduction": "Wounds that armor stops",
    "force_field": "Wounds that a force field stops",
    "test_dice": "Dice on a test",
}
EVENT_WORDS: Mapping[Event, str] = {
    "hit": "a fighter hits",
    "missed": "a fighter misses",
    "was-hit": "a fighter is hit",
    "dodged": "a fighter dodges or parries an attack",
    "knocked-out-foe": "a fighter takes a foe out",
    "turn-start": "a fighter's turn starts",
}

_ROUNDS = {
    "<": "it is before round {}",
    "<=": "it is round {} or earlier",
    "==": "it is round {}",
    "!=": "it is not round {}",
    ">=": "it is round {} or later",
    ">": "it is after round {}",
}
_SUBJECTS: Mapping[Change, str] = {
    "attack_dice": "the attack",
    "defense_dice": "the defense",
    "test_dice": "a test",
    "attack_number": "the attack",
    "defense_number": "the target's defense",
    "wound_number": "the damage roll",
    "reduction": "armor",
    "force_field": "a force field",
}
# The chapter that a rule touches, by a word in what it changes or in a fact that it reads.
_TOPICS = {
    "attack": (
        *("attack", "attack_dice", "attack_number", "defense", "defense_dice", "defense_number"),
        *("successes", "unaware", *ATTACK_EVENTS),
    ),
    "damage": ("damage", "damage_dice", "wound_number", "reduction", "force_field", "armor"),
    "dice": ("dice", "test", "test_dice", "drama"),
    "wounds": ("wounds_left", "heal", "cost", "knocked-out-foe", "test"),
    "ranks": ("rank",),
    "turns": ("round", "turn-start"),
    "complications": ("ticked",),
    "abilities": ("has", "is", "gains", "inflicts"),
}


def invented_rules(rules: Rules) -> list[InventedRule]:
    """Return every invented rule in force, with its name, its sentence and its chapters."""
    return [describe(*each, rules.minion) for each in every_rule(rules.minion)]


def describe(table: str, key: str, rule: DiceRule | Modifier | Trigger, game: MinionRules) -> InventedRule:
    """Put one entry of a table of invented rules into words."""
    name = dice_rule_name(rule) if isinstance(rule, DiceRule) else rule.name
    conditions = _conditions(name, rule, game)
    about = {part for each in rule.when for part in each.fact.split(".")[:2]} | {"ticked" * rule.ticked}
    if isinstance(rule, DiceRule):
        text = rule.wording.strip() or " ".join(sentence(each, conditions) for each in _dice(key, rule, game))
        about |= {"dice", *rolls_of(key, rule)}
    elif isinstance(rule, Modifier):
        text = sentence(_modifier(rule, game), conditions, wording=rule.wording)
        about.add(rule.change)
    else:
        text = sentence(_trigger(rule, game), conditions, EVENT_WORDS[rule.on], rule.wording)
        effects = "drama", "heal", "gains", "cost", "damage", "inflicts"
        about |= {rule.on, *(each for each in effects if getattr(rule, each))}
    topics = tuple(topic for topic, marks in _TOPICS.items() if about.intersection(marks))
    return InventedRule(f"minion.{table}.{key}", name, text, topics)


def _conditions(name: str, rule: Conditional, game: MinionRules) -> str:
    facts = facts_for(scope_of(rule), game)
    clauses = [f"the GM ticks “{name}”"] * rule.ticked
    for each in rule.when:
        clause = facts[each.fact].clause(each)
        if each.fact == "round":
            clause = _ROUNDS[each.op].format(each.value)
        elif each.fact.endswith(".rank"):
            clause = clause.replace("exactly ", "")
        clauses.append(
            clause.replace(" 1 wounds", " 1 wound") if facts[each.fact].kind == "number" else clause
        )
    return words.listed(clauses)


def _more(by: int, one: str, many: str) -> str:
    return f"{abs(by)} {'more' if by > 0 else 'fewer'} {one if abs(by) == 1 else many}"


def _modifier(rule: Modifier, game: MinionRules) -> str:
    change, by, subject = rule.change, rule.by, _SUBJECTS.get(rule.change)
    if change == "damage_dice":
        return f"a hit rolls {_more(by, 'damage die', 'damage dice')}"
    if change == "successes":
        return f"the attack needs {_more(by, 'success', 'successes')} to hit"
    if change.endswith("_dice"):
        return f"{subject} rolls {_more(by, 'die', 'dice')}"
    if change.endswith("_number"):
        return f"{subject} needs a face {abs(by)} {'higher' if by > 0 else 'lower'}"
    if change == "reduction" and -by >= max(2, *(armor.reduction for armor in game.armor.values())):
        return "armor takes nothing off the damage"
    return f"{subject} stops {_more(by, 'wound', 'wounds')}"


def trigger_effects(rule: Trigger, game: MinionRules, fighter: str, foe: str) -> str:
    """Say what a trigger does to the `fighter` and to their `foe`."""
    own = [
        rule.heal and f"heals {words.count(rule.heal, 'wound')}",
        rule.cost and f"takes {words.count(rule.cost, 'wound')}",
        rule.drama and f"gains {words.count(rule.drama, 'drama point')}",
        rule.gains and f"becomes {game.conditions[rule.gains].name}",
    ]
    theirs = [
        rule.damage and f"takes {words.count(rule.damage, 'wound')}",
        rule.inflicts and f"becomes {game.conditions[rule.inflicts].name}",
    ]
    parts = (fighter, own), (foe, theirs)
    return ", and ".join(
        f"{who} {words.listed([each for each in said if each])}" for who, said in parts if any(said)
    )


def fired_text(rule: Trigger, game: MinionRules, fighter: str, foe: str) -> str:
    """Say what a trigger has just done, for a log: "Second Wind: Pru heals 5 wounds."."""
    return f"{rule.name}: {trigger_effects(rule, game, fighter, foe)}."


def _trigger(rule: Trigger, game: MinionRules) -> str:
    foe = "the target" if rule.on in ("hit", "missed") else "the attacker"
    times = {None: "", 1: "once", 2: "twice"}.get(rule.times, f"{rule.times} times")
    return trigger_effects(rule, game, "the fighter", foe) + (
        times and f" ({times} a scene for each fighter)"
    )


def _dice(key: str, rule: DiceRule, game: MinionRules) -> Iterator[str]:
    """Yield what a dice rule does, once for each group of rolls on which it does the same."""
    groups: dict[str, list[RollKind]] = {}
    for roll in rolls_of(key, rule):
        always = {
            other: each
            for other, each in game.dice.items()
            if other == key or (roll in rolls_of(other, each) and not (each.when or each.ticked))
        }
        if clauses := list(_dice_clauses(key, rule, always)):
            groups.setdefault("; ".join(clauses), []).append(roll)
    for effect, rolls in groups.items():
        yield f"{_on_rolls(rolls)}, {effect}"
    if not groups:
        yield "this rule changes no roll"


def _dice_clauses(key: str, rule: DiceRule, rules: dict[str, DiceRule]) -> Iterator[str]:
    limit = combine(rules | {key: DiceRule(explode=(10,), explode_limit=rule.explode_limit)}).explode_limit
    effects = {
        "reroll": ("is rolled again once", "no die is rolled again"),
        "explode": (
            f"scores as usual and adds a die, up to {limit} more for each die",
            "no die adds another",
        ),
        "cancel": ("cancels a success", "no die cancels a success"),
    }
    for field in FACE_KEYS:
        if key in rules_that_set(rules, field):
            faces = [str(face) for face in sorted(set(getattr(rule, field)))]
            if faces:
                yield f"each {words.listed(faces, 'or')} {effects[field][0]}"
            elif basic_roll(key):
                yield effects[field][1]
    if not rule.explode and key in rules_that_set(rules, "explode_limit"):
        yield f"one die can lead to at most {limit} more"


def _on_rolls(rolls: Sequence[RollKind]) -> str:
    if len(rolls) == len(ROLL_KINDS):
        return "on every roll"
    in_attacks = [roll for roll in rolls if roll != "test"]
    kinds = [f"{words.listed(in_attacks)} rolls"] * bool(in_attacks) + ["tests"] * ("test" in rolls)
    return f"on {' and on '.join(kinds)}"
