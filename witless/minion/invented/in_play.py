"""Tells a widget or a command which invented rules bear on a roll, and what it must ask to apply them."""

from collections.abc import Collection, Sequence

from witless.minion.attack import Attack, attack_situation
from witless.minion.invented.faces import FACE_KEYS, dice_rules_in, rules_that_set
from witless.minion.invented.facts import Party, Situation, applies, facts_for, scope_of
from witless.minion.invented.records import ATTACK_EVENTS, Conditional, RollKind, every_rule
from witless.minion.invented.sentences import describe, fired_text
from witless.minion.result import AttackResult
from witless.minion.schema import MinionRules
from witless.rules import Rules
from witless.rules.conditions import facts_read
from witless.rules.invented import InventedRule

# The field of `Attack` behind each fact, or behind each family of facts.
_FIELDS = {
    "attacker.rank": "attacker_rank",
    "target.rank": "target_rank",
    "attacker.wounds_left": "attacker_wounds_left",
    "target.wounds_left": "target_wounds_left",
    "target.unaware": "unaware",
    "weapon.ranged": "weapon",
    "armor.heavy": "armor",
    "defense": "defense_kind",
    "attacker.has": "abilities",
    "target.has": "target_abilities",
    "attacker.is": "conditions",
    "target.is": "target_conditions",
}
# The facts that a stat block settles, for a fighter in each role.
_TRAITS = {
    "attacker": ("attacker.rank", "attacker.has", "weapon"),
    "target": ("target.rank", "target.has", "armor"),
}


def fields_read(rules: Rules) -> frozenset[str]:
    """Return the fields of `Attack` that invented rules read, and "unaware" if they do."""
    entries = [
        rule for _, _, rule in every_rule(rules.minion) if scope_of(rule) in ("attack", *ATTACK_EVENTS)
    ]
    # In a trigger, `self` is the attacker or the target. The wounds of a hit are rolled, not asked for.
    facts = (
        fact.replace("self.", f"{_own_role(each)}.") for each in entries for fact in facts_read([each.when])
    )
    families = (".".join(fact.split(".")[:2]) for fact in facts if fact != "hit.wounds")
    ticked = ["circumstances"] if any(each.ticked for each in entries) else []
    return frozenset((*(_FIELDS.get(each, each) for each in families), *ticked))


def _own_role(rule: Conditional) -> str:
    """Return whose trigger this is, in an attack."""
    return "target" if scope_of(rule) in ("was-hit", "dodged") else "attacker"


def triggers_after(result: AttackResult) -> list[str]:
    """Say what each trigger does that a single attack, outside any fight, sets off."""
    game = result.rules.minion
    if not game.triggers:
        return []
    before = attack_situation(result.attack, result.rules)
    hurt = before.target._replace(wounds_left=before.target.wounds_left - result.wounds)
    after, said = before._replace(target=hurt, wounds=result.wounds), []
    # A target who rolled no defense has not dodged.
    on_a_miss = ("missed", "dodged") if result.defense_roll else ("missed",)
    for event in ("hit", "was-hit") if result.hit else on_a_miss:
        for key, rule in game.triggers.items():
            own, foe = ("attacker", "target") if _own_role(rule) == "attacker" else ("target", "attacker")
            now = after._replace(own=getattr(after, own))
            if rule.on == event and applies(key, rule, now, facts_for(rule.on, game)):
                said.append(fired_text(rule, game, f"the {own}", f"the {foe}"))
    return said


def rules_for_fighter(
    rules: Rules, rank: int, abilities: Sequence[str], weapons: Sequence[str], armor: str
) -> list[InventedRule]:
    """Return the invented rules that single out a fighter of this rank, or with these abilities or gear."""
    game, party = rules.minion, Party(rank, abilities=tuple(abilities))
    alone = Situation(party, party, armor=armor, heavy=game.armor[armor].heavy, own=party)
    situations = [alone._replace(weapon=key, ranged=game.weapons[key].ranged) for key in weapons]

    def singles_out(rule: Conditional) -> bool:
        facts = facts_for(scope_of(rule), game)
        for role, traits in _TRAITS.items():
            prefixes = traits + (("self.rank", "self.has") if role == _own_role(rule) else ())
            asked = tuple(each for each in rule.when if each.fact.startswith(prefixes))
            if asked and any(facts.holds(asked, situation) for situation in situations):
                return True
        return False

    return [describe(table, key, rule, game) for table, key, rule in every_rule(game) if singles_out(rule)]


def rules_in_attack(attack: Attack, rules: Rules, about: Collection[str] | None = None) -> list[InventedRule]:
    """Return the invented dice rules and modifiers that apply to this attack.

    `about` keeps only the dice rules on the rolls that it names, and the modifiers to those numbers.
    """
    game, situation = rules.minion, attack_situation(attack, rules)
    made: list[RollKind] = ["attack", "damage"] if attack.defense is None else ["attack", "defense", "damage"]
    rolls = [roll for roll in made if about is None or roll in about]
    facts = facts_for("attack", game)
    return _dice_rules(rolls, situation, game) + [
        describe("modifiers", key, each, game)
        for key, each in game.modifiers.items()
        if scope_of(each) == "attack"
        and (about is None or each.change in about)
        and applies(key, each, situation, facts)
    ]


def idle_circumstances(attack: Attack, rules: Rules) -> list[InventedRule]:
    """Return the rules of each ticked circumstance that changes none of this attack's rolls."""
    game, applying, idle = rules.minion, rules_in_attack(attack, rules), []
    for key in attack_situation(attack, rules).circumstances:
        # Rules with one id share a tick.
        ticked = ((table, rule) for table, each, rule in every_rule(game) if each == key and rule.ticked)
        sharing = [describe(table, key, rule, game) for table, rule in ticked]
        if not any(each in applying for each in sharing):
            idle += sharing
    return idle


def rules_in_test(rules: Rules) -> list[InventedRule]:
    """Return the invented dice rules that apply to every roll outside an attack."""
    return _dice_rules(["test"], Situation(), rules.minion)


def _dice_rules(rolls: list[RollKind], situation: Situation, game: MinionRules) -> list[InventedRule]:
    if not game.dice:
        return []
    used = {
        key
        for roll in rolls
        for field in (*FACE_KEYS, "explode_limit")
        for key in rules_that_set(dice_rules_in(roll, situation, game), field)
    }
    return [describe("dice", key, each, game) for key, each in game.dice.items() if key in used]
