"""Random exercises for Witless Minion. The rules work out each right answer and each likely mistake."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from witless import Rules
from witless.minion import Attack, AttackResult, rank_benefits, roll_attack, roll_initiative, roll_pool, words
from witless.minion.abilities import ability_text, used_with
from witless.minion.attack import attack_terms, gang_up_dice, heavy_armor_dice, legal_defenses
from witless.minion.circumstances import net_penalties, pull_lever
from witless.minion.dice import SIDES, roll_faces
from witless.minion.initiative import Initiative, initiative_bonus
from witless.minion.invented.in_play import rules_in_test
from witless.minion.ranks import RANKS, on_last_wound
from witless.minion.wounds import CheckKind, Health, check_needs
from witless.words import signed
from witless_widgets.exercises.case import (
    Case,
    Dealer,
    Step,
    how_many,
    one_of,
    slip,
    telling,
    words_for,
    yes_or_no,
)
from witless_widgets.kit import Child
from witless_widgets.minion import rolled_attack, wording
from witless_widgets.minion.dice import d10_html
from witless_widgets.minion.rolled_attack import (
    armor_line,
    counted,
    invented_facts,
    invented_text,
    miscounts,
    uncancelled,
    unscored,
)

_ROLL_AGAIN = "A roll-off decides"
_JOBS = ("hot-wires the van", "climbs the fence", "bluffs the night porter", "rewires the doomsday clock")
_HINDRANCES = ("thick smoke", "long range", "a swaying gantry", "a running target")
_HELPS = ("a steady rest", "a huge target", "a spotlight")
_EFFECTS = ("disarm", "trip")


def _attack(rules: Rules, rng: Random) -> Attack:
    weapon, armor = rng.choice([*rules.minion.weapons]), rng.choice([*rules.minion.armor])
    return Attack(dice=rng.randint(4, 7), defense=rng.randint(3, 6), weapon=weapon, armor=armor)


def _weapon_line(attack: Attack, rules: Rules) -> str:
    weapon = rules.minion.weapons[attack.weapon]
    return f"{weapon.name}: {'ranged' if weapon.ranged else 'hand to hand'}"


def _a_hit(rules: Rules, rng: Random) -> AttackResult:
    """Roll an attack with a ten on an unaware target. Only invented rules can make it miss."""
    attack = replace(_attack(rules, rng), defense=None)
    terms = attack_terms(attack, rules)
    faces = [*roll_faces(terms.attack_dice - 1, rng)]
    if terms.attack_dice:
        faces.insert(rng.randrange(terms.attack_dice), SIDES)
    # The lowest rank may itself be harder to hit.
    sure = replace(attack, successes_shift=-terms.extra_successes)
    return roll_attack(sure, rules, rng, faces={"attack": faces})


def successes(rules: Rules, rng: Random) -> Case:
    needed = rules.minion.success_on
    roll = telling(
        lambda: roll_pool(rng.randint(5, 8), rules, rng), lambda each: each.tens and needed in each.faces
    )
    low, tens = miscounts("", roll)
    slips = [slip("Face needed", low[1].successes, low[2]), slip("Tens", tens[1].successes, tens[2])]
    if roll.rules.cancel:
        slips.append(slip("Count", uncancelled(roll), "let no die cancel a success"))
    elif ones := min(roll.faces.count(1), roll.successes):
        slips.append(slip("Count", roll.successes - ones, "let a one cancel a success"))
    scoring = words.listed([str(face) for face in roll.faces if roll.score(face) > 0]) or "No dice"
    steps = [
        Step(
            "Face needed",
            f"A die succeeds on {needed} or more.",
            how_many("What is the lowest face that succeeds?", needed),
        ),
        Step("Tens", wording.tens_on_tests(rules), how_many("How many successes is a ten?", roll.ten_scores)),
        Step("Count", f"{roll.why} {scoring}: {words.successes(roll.successes)}.".lstrip()),
    ]
    question = how_many("How many successes?", roll.successes, slips)
    facts = {"Her roll": unscored(roll), **{each.name: each.sentence for each in rules_in_test(rules)}}
    return Case(f"Pru {rng.choice(_JOBS)}.", facts, question, steps, slips)


def initiative(rules: Rules, rng: Random) -> Case:
    fast = dict(zip(("Pru", "The guard", "The hero"), rng.sample(range(3), 3), strict=True))
    top = rng.randint(6, SIDES)
    faces = {name: top - rng.randint(0, 2) - abilities for name, abilities in fast.items()}

    def first(order: tuple[Initiative, ...]) -> str:
        return _ROLL_AGAIN if order[0].faces[1:] else order[0].name

    order = roll_initiative(fast, rules, rng, faces=faces)
    speed = {name: signed(initiative_bonus(fast[name], rules)) for name in fast}
    totals = {place.name: place.totals[0] for place in order}
    steps = [
        Step(
            name,
            f"{faces[name]} on the die, {speed[name]} for speed: {totals[name]}.",
            how_many(f"{name}: what is the total?", totals[name]) if fast[name] else None,
        )
        for name in fast
    ]
    level = [name for name in fast if totals[name] == totals[order[0].name]]
    ending = (
        f"{words.listed(level)} are level, and roll again." if level[1:] else "The highest total goes first."
    )
    steps.append(Step("The order", ending.replace(" The ", " the ")))
    slow = roll_initiative(dict.fromkeys(fast, 0), rules, rng, faces=faces)
    slips = [slip(max(fast, key=fast.__getitem__), first(slow), "forget the fast abilities")]
    facts: dict[str, Child] = {
        name: (
            d10_html(faces[name]),
            words.count(fast[name], "fast ability", "fast abilities") if fast[name] else None,
        )
        for name in fast
    }
    question = one_of("Who goes first?", [*fast, _ROLL_AGAIN], first(order))
    return Case("Three fighters roll for initiative.", facts, question, steps, slips)


def hit(rules: Rules, rng: Random) -> Case:
    lead = rng.choice([0, 0, 0, 1, -1])
    result = telling(
        lambda: roll_attack(_attack(rules, rng), rules, rng),
        lambda each: each.defense_roll and each.attack_roll.successes - each.defense_roll.successes == lead,
    )
    assert result.defense_roll is not None
    compare, slips = rolled_attack.hit(result)
    assert compare.question is not None
    facts = {
        "Attack": unscored(result.attack_roll),
        "Defense": unscored(result.defense_roll),
        "His armor": armor_line(result.attack.armor, rules),
        **invented_facts(
            result.attack, rules, "attack", "defense", "attack_number", "defense_number", "successes"
        ),
    }
    steps = [
        counted(result, "Attack", result.attack_roll),
        counted(result, "Defense", result.defense_roll),
        compare._replace(question=None),
    ]
    return Case("Pru attacks a guard of her own rank.", facts, compare.question, steps, slips)


def defense(rules: Rules, rng: Random) -> Case:
    agility, combat, earlier = rng.randint(4, 5), rng.randint(6, 7), rng.randint(1, 2)
    attack = replace(_attack(rules, rng), earlier_defenses=earlier)
    legal = partial(legal_defenses, combat=combat, agility=agility, weapon=attack.weapon, armor=attack.armor)
    best = legal(rules=rules)[0]
    attack = replace(attack, defense=agility if best.kind == "dodge" else combat, defense_kind=best.kind)

    def dice(**changes: Any) -> int:
        return attack_terms(replace(attack, **changes), rules).defense_dice or 0

    (spurned,) = (each.kind for each in legal(rules=rules, trick=True) if each.kind != best.kind)
    slips = [
        slip("Which", dice(defense=combat if spurned == "parry" else agility, defense_kind=spurned), spurned),
        slip("The crowd", dice(earlier_defenses=0), "forget the earlier defenses"),
    ]
    bulk = f" {wording.bulk(rules)}" if heavy_armor_dice(attack, rules) else ""
    steps = [
        Step(
            "Which",
            rolled_attack.defenses_text(legal(rules=rules)) + bulk,
            one_of("Which defense is her best?", ["Dodge", "Parry"], best.kind.capitalize()),
        ),
        Step(
            "The crowd",
            f"{wording.ganging_up(rules)}{invented_text(attack, rules, 'defense_dice')} "
            f"She loses {gang_up_dice(attack, rules)} to the crowd, and rolls {dice()}.",
        ),
    ]
    facts = {
        "Pru": f"Combat {combat}, Agility {agility}",
        "Her armor": armor_line(attack.armor, rules),
        "His weapon": _weapon_line(attack, rules),
        **invented_facts(attack, rules, "defense_dice"),
    }
    so_far = f"She has made {words.count(earlier, 'defense')} against his friends this round."
    story = f"A guard of Pru's rank attacks her. {so_far}"
    return Case(story, facts, how_many("How many dice is her best defense?", dice(), slips), steps, slips)


def damage_dice(rules: Rules, rng: Random) -> Case | None:
    result = telling(lambda: _a_hit(rules, rng), lambda each: each.hit)
    if not result.hit:
        return None
    weapon = rules.minion.weapons[result.attack.weapon]
    step, slips = rolled_attack.damage_dice(result)
    assert step.question is not None
    facts = {
        "Her weapon": f"{weapon.name}: {words.dice(weapon.dice)}",
        "Attack": unscored(result.attack_roll),
        **invented_facts(result.attack, rules, "attack", "damage_dice"),
    }
    return Case("Pru's attack hits.", facts, step.question, [step._replace(question=None)], slips)


def wounds(rules: Rules, rng: Random) -> Case | None:
    result = telling(lambda: _a_hit(rules, rng), lambda each: each.damage_roll and each.damage_roll.tens)
    if result.damage_roll is None:
        return None
    step, slips = rolled_attack.wounds(result)
    assert step.question is not None
    facts = {"Damage": unscored(result.damage_roll), "His armor": armor_line(result.attack.armor, rules)}
    facts |= invented_facts(result.attack, rules, "damage", "wound_number", "reduction", "force_field")
    steps = [counted(result, "Damage", result.damage_roll), step._replace(question=None)]
    return Case("Pru hits a guard of the lowest rank, and rolls damage.", facts, step.question, steps, slips)


def check(rules: Rules, rng: Random) -> Case:
    kind: CheckKind = rng.choice(["stay-awake", "stay-awake", "death"])
    had = rng.randint(1, min(3, rules.minion.wounds))
    blow = had + rng.randint(0, 4 if kind == "stay-awake" else 2 * rules.minion.death_check_step)
    left = Health(damage=rules.minion.wounds - had).hurt(blow).left(rules)
    needs, least = check_needs(kind, left, rules), check_needs(kind, 0, rules)
    other: CheckKind = "death" if kind == "stay-awake" else "stay-awake"
    names = {"stay-awake": "test to stay awake", "death": "death check"}
    slips = [
        slip("Past zero", check_needs(kind, -blow, rules), "count the whole blow as past zero"),
        slip("The test", needs - least, "forget the one success that it always needs"),
        slip("The test", check_needs(other, left, rules), f"count it as a {names[other]}"),
    ]
    steps = [
        Step(
            "Past zero",
            f"{had} less {blow} leaves her {-left} past zero.",
            how_many("How far past zero is she?", -left),
        ),
        Step(
            "The test",
            f"A {names[kind]} needs {least}, and {needs - least} more for being {-left} past zero.",
        ),
    ]
    then = "Her turn starts." if kind == "stay-awake" else "She is out, and the GM asks for a death check."
    story = f"Pru has {words.count(had, 'wound')} left, and takes {blow}. {then}"
    return Case(
        story, {}, how_many(f"How many successes does her {names[kind]} need?", needs, slips), steps, slips
    )


def last_wound(rules: Rules, rng: Random) -> Case:
    left = min(rng.choice([2, 1, 1, 0, -1]), rules.minion.wounds)
    attack, hurt = replace(_attack(rules, rng), attacker_wounds_left=left), on_last_wound(left)

    def dice(penalized: bool) -> int:
        shift = rules.minion.last_wound_penalty * (hurt - penalized)
        return attack_terms(replace(attack, attack_dice_shift=shift), rules).attack_dice

    slips = [slip("Last wound", dice(not hurt), f"take her to be {'above' if hurt else 'on'} her last wound")]
    cost, invented = dice(False) - dice(hurt), invented_text(attack, rules, "attack_dice")
    steps = [
        Step(
            "Last wound",
            f"With {words_for(left)} left, she is {'on' if hurt else 'not yet on'} her last wound.",
            yes_or_no("Does the penalty for the last wound apply?", hurt),
        ),
        Step("Her pool", f"That costs her {words.dice(cost)}.{invented} She rolls {dice(hurt)}."),
    ]
    facts = {"Her pool": words.dice(attack.dice), "Wounds left": words_for(left)}
    facts |= invented_facts(attack, rules, "attack_dice")
    question = how_many("How many dice does she roll?", dice(hurt), slips)
    return Case("Pru is hurt but awake, and attacks.", facts, question, steps, slips)


def penalties(rules: Rules, rng: Random) -> Case:
    against, helps = rng.sample(_HINDRANCES, rng.randint(1, 3)), rng.sample(_HELPS, rng.randint(1, 2))
    effects = rng.sample(_EFFECTS, rng.randint(0, 2))
    attack, counts = (
        _attack(rules, rng),
        {"penalties": len(against), "bonuses": len(helps), "extra_effects": len(effects)},
    )

    def face(**changes: int) -> int:
        return attack_terms(
            pull_lever(attack, "attack-number", net_penalties(**counts | changes)), rules
        ).attack_on

    net, usual = net_penalties(**counts), attack_terms(attack, rules).attack_on
    slips = [
        slip("Cancel", face(extra_effects=0), "pay nothing for the extra effects"),
        slip("Cancel", face(bonuses=0), "forget that a bonus cancels a penalty"),
        slip(
            "The lever",
            attack_terms(pull_lever(attack, "attack-number", -net), rules).attack_on,
            "move the number the wrong way",
        ),
    ]
    left = words.count(net, "penalty", "penalties") if net >= 0 else words.count(-net, "bonus", "bonuses")
    sums = (
        f"{len(against)} against her, plus {len(effects)} for extra effects, less {len(helps)} in her favor"
    )
    moved = "stays at" if face() == usual else f"goes from {usual} to"
    edge = " It never leaves the die." * (face() != usual + net)
    steps = [
        Step("Cancel", f"{sums}: {left}.", how_many("How many penalties are left? A bonus is −1.", net)),
        Step(
            "The lever",
            f"{invented_text(attack, rules, 'attack_number')} The number {moved} {face()}.{edge}".lstrip(),
        ),
    ]
    facts = {"Against her": ", ".join(against), "In her favor": ", ".join(helps)}
    facts |= {"Extra effects": ", ".join(effects)} if effects else {}
    facts |= invented_facts(attack, rules, "attack_number")
    story = "Pru shoots at a guard. The GM puts whatever is left on the number that her attack dice need."
    return Case(story, facts, how_many("What is the lowest face that succeeds?", face(), slips), steps, slips)


def gambits(rules: Rules, rng: Random) -> Case:
    rank, played = rng.choice(RANKS[1:]), rng.randint(1, 3)
    full, now = rank_benefits(rank, 0, rules), rank_benefits(rank, played, rules)
    health = Health(rank=rank, gambits=played, damage=rng.randint(1, now.wounds))
    unlimited = replace(health, rank=max(1, rank - played), gambits=0)
    slips = [
        slip("Rank", replace(health, gambits=0).left(rules), "leave her wounds at her full rank"),
        slip("Rank", unlimited.left(rules), "let every gambit count"),
        slip("Damage", now.wounds, "wipe out the damage that she has taken"),
    ]
    limit = f"At most {rules.minion.max_gambits} count, and nobody drops below the first rank"
    steps = [
        Step(
            "Rank",
            f"{limit}, so she fights at rank {now.rank}.",
            how_many("What is her effective rank?", now.rank),
        ),
        Step(
            "Wounds",
            f"Rank {now.rank} has {now.wounds} wounds.",
            how_many("How many wounds has that rank?", now.wounds),
        ),
        Step("Damage", f"Her {health.damage} damage stays, which leaves {health.left(rules)}."),
    ]
    facts = {
        "Her rank": f"{rank}: {full.name}, with {full.wounds} wounds",
        "Damage taken": str(health.damage),
    }
    story = f"The crew springs {words.count(played, 'gambit')} on a hero, and each lowers her rank if it can."
    question = how_many("How many wounds has she left?", health.left(rules), slips)
    return Case(story, facts, question, steps, slips)


def abilities(rules: Rules, rng: Random) -> Case | None:
    known = rules.minion.abilities
    useful = [key for key, each in known.items() if each.damage_dice or each.dice_on("attack")]
    if not useful:
        return None
    hers, attack = rng.sample(useful, min(3, len(useful))), _attack(rules, rng)
    attack = replace(attack, abilities=tuple(hers))
    dice, fitting = attack_terms(attack, rules).attack_dice, used_with(attack.weapon, hers, rules)
    added = sum(each.dice_on("attack") for each in fitting)
    slips = [
        slip(
            "Which fit",
            dice - added + sum(known[key].dice_on("attack") for key in hers),
            "count an ability for another kind of weapon",
        ),
        slip(
            "Her pool", dice + sum(each.damage_dice for each in fitting), "add damage dice to the attack roll"
        ),
    ]
    names = words.listed([each.name for each in fitting]) or "Nothing"
    steps = [
        Step(
            "Which fit",
            f"{names} can be used with this weapon.",
            how_many("How many of them fit this weapon?", len(fitting)),
        ),
        Step(
            "Her pool",
            f"Combat {attack.dice}, and {added} from abilities to the attack roll."
            f"{invented_text(attack, rules, 'attack_dice')} She rolls {dice}.",
        ),
    ]
    facts = {"Her weapon": _weapon_line(attack, rules)} | {
        known[key].name: ability_text(known[key], rules) for key in hers
    }
    facts |= invented_facts(attack, rules, "attack_dice")
    story = f"Pru attacks with Combat {attack.dice}, and wants the best chance to hit."
    return Case(story, facts, how_many("How many attack dice does she roll?", dice, slips), steps, slips)


KINDS: dict[str, Dealer] = {
    "successes": successes,
    "initiative": initiative,
    "hit": hit,
    "defense": defense,
    "damage-dice": damage_dice,
    "wounds": wounds,
    "check": check,
    "last-wound": last_wound,
    "penalties": penalties,
    "gambits": gambits,
    "abilities": abilities,
}
