"""The lab seldom calls one of some identical fighters ahead, and still finds a lost point of Skill.

The lab itself plays every duel, and is looked at after each batch, which is as often as a page can draw it.
A run counts as a false finding if any cell or total had a verdict at any look. The identical fighters are
Knights with few Wounds, since their duels are short.
"""

import sys
from dataclasses import replace

from witless import load_rules
from witless.arena.balance.tally import verdict
from witless.rules.schema import Table
from witless_widgets.lab.balance_lab import BalanceLab
from witless_widgets.lab.heatmap import figures_shown

RUNS, TWINS, WOUNDS, DUELS, MOST_FALSE = 200, 3, 12, 400, 0.05
SEEDS_A_FIGHTER, LEAST_FOUND = 2, 0.9
FIRST_SEED = 5000

RULES = load_rules()


def false_findings() -> tuple[int, int]:
    """The runs with a verdict, and those in which a plain 95% interval would have given one."""
    knight = replace(RULES.arena.fighters["knight"], wounds=WOUNDS)
    twins = Table((f"twin-{n}", replace(knight, name=f"Twin {n}")) for n in range(TWINS))
    rules = RULES.with_game("arena", replace(RULES.arena, fighters=twins))
    called = naive = 0
    for seed in range(FIRST_SEED, FIRST_SEED + RUNS):
        lab = BalanceLab(rules=rules, seed=seed, duels=DUELS)
        ours = plain = False
        while lab.job:
            lab.work(0)
            for tally in *lab.tallies.values(), *lab.totals.values():
                ours |= bool(verdict(tally, figures_shown(TWINS)))
                plain |= not tally.interval[0] <= 0.5 <= tally.interval[1]
        called, naive = called + ours, naive + plain
    return called, naive


def finds_lost_skill(key: str, seed: int) -> bool:
    fighter = RULES.arena.fighters[key]
    lab = BalanceLab(rules=RULES, seed=seed, edits={f"arena.fighters.{key}.skill": fighter.skill - 1})
    lab.work()
    print(f"  {fighter.name} with 1 less Skill: {lab.summary()}", flush=True)
    return lab.summary().startswith(f"The {fighter.name} is behind")


def main() -> int:
    called, naive = false_findings()
    print(f"{TWINS} identical fighters, up to {DUELS} duels a pairing, {RUNS} runs:")
    print(f"  a verdict in {called} (target: at most {MOST_FALSE:.0%}); by plain 95% intervals, in {naive}")
    cases = [key for key in RULES.arena.fighters for _ in range(SEEDS_A_FIGHTER)]
    found = sum(finds_lost_skill(key, seed) for seed, key in enumerate(cases, FIRST_SEED))
    print(f"Found in {found} of {len(cases)} runs of the fewest duels on offer (target {LEAST_FOUND:.0%})")
    return 0 if called <= MOST_FALSE * RUNS and found >= LEAST_FOUND * len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
