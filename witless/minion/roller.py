"""Playing one attack out, with the app's dice or with faces read from real ones."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from witless.errors import WitlessError, unknown
from witless.minion.attack import Attack, Terms, attack_terms
from witless.minion.dice import Die, Roll, Throws, read_throws, roll_dice
from witless.minion.result import DRAMA_USES, ROLLS, AttackResult, DramaUse, RollName
from witless.rules import Rules

__all__ = ["roll_example"]


def roll_attack(
    attack: Attack,
    rules: Rules,
    rng: Random | None = None,
    *,
    faces: Mapping[RollName, Sequence[int]] | None = None,
) -> AttackResult:
    """Play an attack. A roll that `faces` gives is taken as it lies, and `rng` rolls the rest.

    Rerolled and added dice follow a pool's own faces. With no `rng`, `MissingRollError` names the next dice
    to throw.

    >>> punch = Attack(dice=1, defense=None, weapon="unarmed", armor="jacket")
    >>> roll_attack(punch, rules, faces={"attack": [7], "damage": [10, 5, 4, 2, 1]}).wounds
    3
    """
    given = faces or {}
    for name in given:
        if name not in ROLLS:
            raise unknown("roll", name, ROLLS)
    if attack.defense is None and given.get("defense"):
        raise WitlessError("An unaware target rolls no defense.")

    def roll(name: RollName, dice: int, die: Die) -> Roll:
        return roll_dice(name, dice, die, rng, read_throws(name, dice, die, given.get(name)))

    return play_attack(attack, rules, roll, {})


def roll_example(
    attack: Attack, rules: Rules, rng: Random, faces: Mapping[RollName, Sequence[int]]
) -> AttackResult:
    """Play a chapter's worked example, which must survive house rules that change the size of its pools.

    Each pool starts with its `faces`. Any too many are dropped, and `rng` rolls any that are missing.
    """

    def roll(name: RollName, dice: int, die: Die) -> Roll:
        return roll_dice(name, dice, die, rng, tuple(zip(faces.get(name, ()))))

    return play_attack(attack, rules, roll, {})


def play_attack(
    attack: Attack,
    rules: Rules,
    roll: Callable[[RollName, int, Die], Roll],
    drama: Mapping[RollName, DramaUse],
    terms: Terms | None = None,
) -> AttackResult:
    """Play an attack in order, calling `roll(name, dice, die)` for each pool that it needs.

    A caller that has cached the attack's `terms` can pass them.
    """
    terms = terms or attack_terms(attack, rules)
    attacking = roll("attack", terms.attack_dice, terms.attack_die)
    defending = damage = None
    if terms.defense_dice is not None:
        defending = roll("defense", terms.defense_dice, terms.defense_die)
    if attacking.successes >= terms.successes_needed(defending.successes if defending else None):
        pool = terms.damage_pool(attacking.tens)
        damage = roll("damage", pool, terms.damage_die)
    return AttackResult(attack, rules, terms, attacking, defending, damage, tuple(drama.items()))


def spend_drama(result: AttackResult, roll: RollName, use: DramaUse, rng: Random) -> AttackResult:
    """Return the attack after a drama point rerolls one of its rolls or adds dice to it.

    The other dice stay as they lie. Damage dice are rolled or put aside to fit the new outcome.
    """
    spent = dict(result.drama)
    if roll not in ROLLS:
        raise unknown("roll", roll, ROLLS)
    if use not in DRAMA_USES:
        raise unknown("use of a drama point", use, DRAMA_USES)
    if roll in spent:
        raise WitlessError(f"A drama point has already gone on the {roll} roll.")
    if roll not in result.rolls:
        raise WitlessError(f"This attack has no {roll} roll to spend a drama point on.")
    spent[roll] = use
    extra, changed = result.rules.minion.drama_dice, result.rolls[roll]
    lying = {name: each.throws for name, each in result.rolls.items()}
    size, kept = len(changed.throws), () if use == "reroll" else changed.throws
    lying[roll] = roll_dice(roll, size + extra * (use == "add-dice"), changed.die, rng, kept).throws

    def again(name: RollName, dice: int, die: Die) -> Roll:
        dice += extra * (spent.get(name) == "add-dice")
        throws: Throws = lying.get(name, ())
        if name == "damage":  # a whole pool is always drawn, so that a link's seed gives the same dice
            throws += roll_dice(name, dice, die, rng).throws[len(throws) :]
        return roll_dice(name, dice, die, rng, throws)

    return play_attack(result.attack, result.rules, again, spent)
