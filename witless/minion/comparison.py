"""What `witless compare` measures in Witless Minion: sample attacks, and the ready scenes."""

from collections.abc import Iterator
from dataclasses import replace

from witless.compare.changes import Change, Sampling, Section, change_between, estimate_rate
from witless.errors import WitlessError
from witless.jobs import reporting
from witless.minion import Attack, AttackOdds, attack_odds
from witless.minion.attack import RIFLE_SHOT, circumstance_names
from witless.minion.fights import scenes
from witless.minion.fights.odds.encounter import Method
from witless.minion.invented.examples import example_attack
from witless.minion.ranks import RANKS
from witless.rules import Rules


def measure(before: Rules, after: Rules, sampling: Sampling) -> Iterator[tuple[dict[str, Section], float]]:
    """Yield the sections that are ready, with the share done."""
    sections = {"attacks": _attacks(before, after)}
    method = Method(seed=sampling.seed, executor=sampling.executor, workers=sampling.workers)
    cases: dict[str, dict[str, Change]] = {}
    ready = scenes(before)
    for key, scene in ready.items():
        chances = []
        for rules in before, after:
            played = scenes(rules)[key]
            job = method.odds(played.roster, rules, rounds=False)
            odds = yield from reporting(job, lambda _: (sections, len(cases) / len(ready)))
            chances.append(estimate_rate(odds.wins[played.crew], odds.trials))
        cases[scene.title] = {"wins": change_between(chances[0], chances[1], len(ready))}
    how = "Partly simulated" if any(case["wins"].noise for case in cases.values()) else "Exact"
    note = f"{how}. The minions' chance, under standard tactics."
    yield {**sections, "encounters": Section("Encounters", "Scene", {"wins": "Wins"}, note, cases)}, 0.99


def _sample_attacks(rules: Rules) -> dict[str, Attack]:
    """List a rifle shot, then that shot with one thing altered, so that every rule of an attack shows."""
    shot, gear = RIFLE_SHOT, rules.minion
    return {
        "The plain shot": shot,
        **{f"Weapon: {key}": replace(shot, weapon=key) for key in gear.weapons if key != shot.weapon},
        **{f"Armor: {key}": replace(shot, armor=key) for key in gear.armor if key != shot.armor},
        **{f"Target of rank {rank}": replace(shot, target_rank=rank) for rank in RANKS[1:]},
        "Top rank, after every gambit": replace(shot, target_rank=RANKS[-1], target_gambits=len(RANKS)),
        "Unaware target": replace(shot, defense=None),
        "Target on the last wound": replace(shot, target_on_last_wound=True),
        "Third attack, by an equal": replace(shot, earlier_defenses=2),
        "Third attack, by a higher rank": replace(shot, earlier_defenses=2, attacker_rank=3),
        "One die each, heavy armor": replace(shot, dice=1, defense=1, armor="half-heavy"),
    }


def _odds_if_possible(attack: Attack, rules: Rules) -> AttackOdds | None:
    """Return the odds of another set of rules' attack, or None if these lack its gear or its abilities."""
    ticked = tuple(each for each in attack.circumstances if each in circumstance_names(rules))
    try:
        return attack_odds(replace(attack, circumstances=ticked), rules)
    except WitlessError:
        return None


def _attacks(before: Rules, after: Rules) -> Section:
    old, new = (
        {name: attack_odds(attack, rules) for name, attack in _sample_attacks(rules).items()}
        for rules in (before, after)
    )
    for rules in before, after:
        for rule in rules.invented_rules("minion"):
            if attack := example_attack(rules, rule.key):
                for found, side in (old, before), (new, after):
                    if odds := _odds_if_possible(attack, side):
                        found[f"Where {rule.name} applies"] = odds
    cases = {}
    for name in new | old:
        both = old.get(name), new.get(name)
        hit = [float(odds.hit) if odds else None for odds in both]
        wounds = [float(odds.wounds.mean) if odds else None for odds in both]
        cases[name] = {"hit": Change(hit[0], hit[1]), "wounds": Change(wounds[0], wounds[1], is_chance=False)}
    note = (
        "Exact. Each alters one thing in a rifle shot at a light vest, "
        f"{RIFLE_SHOT.dice} dice against {RIFLE_SHOT.defense}."
    )
    labels = {
        f"{kind}: {key}": f"{kind}: {entry.name}"
        for rules in (before, after)
        for kind, table in (("Weapon", rules.minion.weapons), ("Armor", rules.minion.armor))
        for key, entry in table.items()
    }
    figures = {"hit": "Chance to hit", "wounds": "Average wounds"}
    return Section("Attacks", "Attack", figures, note, cases, labels)
