"""Playing one attack out, with the app's dice or with faces read from real ones."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from witless.errors import WitlessError, unknown
from witless.minion.attack import Attack, attack_terms
from witless.minion.dice import Roll, pool_faces, roll_faces
from witless.minion.result import DRAMA_USES, ROLLS, AttackResult, DramaUse, RollName
from witless.rules import Rules


def roll_attack(
    attack: Attack,
    rules: Rules,
    rng: Random | None = None,
    *,
    faces: Mapping[RollName, Sequence[int]] | None = None,
    drama: Mapping[RollName, DramaUse] | None = None,
) -> AttackResult:
    """Play an attack. A roll that `faces` gives is taken as it lies, and `rng` rolls the rest.

    With no `rng`, `MissingRollError` names the next roll to make and its dice. `drama` names the
    rolls that a drama point went on: with ``"add-dice"`` that pool is larger.
    """
    given, spent = faces or {}, drama or {}
    _check_names(given, spent)
    if attack.defense is None and given.get("defense"):
        raise WitlessError("An unaware target rolls no defense.")

    def roll(name: RollName, dice: int, success_on: int, ten_scores: int) -> Roll:
        if spent.get(name) == "add-dice":
            dice += rules.minion.drama_dice
        return Roll(pool_faces(name, dice, rng, given.get(name)), success_on, ten_scores)

    return play_attack(attack, rules, roll, spent)


def play_attack(
    attack: Attack,
    rules: Rules,
    roll: Callable[[RollName, int, int, int], Roll],
    drama: Mapping[RollName, DramaUse],
) -> AttackResult:
    """The order of an attack. `roll(name, dice, success_on, ten_scores)` supplies each pool."""
    terms = attack_terms(attack, rules)
    attacking = roll("attack", terms.attack_dice, terms.attack_on, terms.ten_on_tests)
    defending = damage = None
    if terms.defense_dice is not None:
        defending = roll("defense", terms.defense_dice, terms.defense_on, terms.ten_on_tests)
    if attacking.successes >= terms.successes_needed(defending.successes if defending else None):
        pool = terms.damage_pool(attacking.tens)
        damage = roll("damage", pool, terms.wound_on, terms.ten_on_damage)
    return AttackResult(attack, rules, terms, attacking, defending, damage, tuple(drama.items()))


def spend_drama(result: AttackResult, roll: RollName, use: DramaUse, rng: Random) -> AttackResult:
    """The attack after a drama point rerolls one of its rolls or adds dice to it.

    The other dice stay as they lie. Damage dice are rolled or put aside to fit the new outcome.
    """
    faces, spent = result.faces, dict(result.drama)
    _check_names({}, {roll: use})
    if roll in spent:
        raise WitlessError(f"A drama point has already gone on the {roll} roll.")
    if roll not in faces:
        raise WitlessError(f"This attack has no {roll} roll to spend a drama point on.")
    spent[roll] = use
    extra = result.rules.minion.drama_dice
    if use == "reroll":
        faces[roll] = roll_faces(len(faces[roll]), rng)
    else:
        faces[roll] += roll_faces(extra, rng)
    rolled = faces.pop("damage", ())
    fresh = roll_attack(result.attack, result.rules, rng, faces=faces, drama=spent)
    if fresh.damage_roll is None:
        return fresh
    pool = fresh.damage_roll.faces
    faces["damage"] = rolled[: len(pool)] + pool[len(rolled) :]
    return roll_attack(result.attack, result.rules, faces=faces, drama=spent)


def _check_names(faces: Mapping[RollName, object], drama: Mapping[RollName, DramaUse]) -> None:
    for name in (*faces, *drama):
        if name not in ROLLS:
            raise unknown("roll", name, ROLLS)
    for use in drama.values():
        if use not in DRAMA_USES:
            raise unknown("use of a drama point", use, DRAMA_USES)
