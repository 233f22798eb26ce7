"""The default bot against the same bot unaware of one invented rule, for each rule that offers a choice.

Both play under the rule, in mirror duels with the seats exchanged. The unaware bot values its options as if
the rule were not there. As written, a rule must leave the aware bot no worse off, beyond noise. Made strong,
it must give the aware bot 55% of the duels.
"""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from witless import Rules
from witless.arena import Duel, Match
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.valuation.playbook import Playbook, playbook_for
from witless.arena.engine.view import View
from witless.arena.first_release import first_release_rules
from witless.rules import parse_rules
from witless.rules.schema import Table
from witless.stats import wilson

TARGET, DUELS = 0.55, 2400
# No number in the bots was fitted on these seeds.
FIRST_SEED = 7_000_000
# These fighters have no signatures, so each trial has only its one rule in force.
RULES = first_release_rules()
TEN = parse_rules(
    (Path(__file__).parent.parent / "tests/arena/invented/rules.toml").read_text("utf-8"), RULES
)
EVERYONE = tuple(RULES.arena.fighters)

Changes = Mapping[str, Any]


class Trial(NamedTuple):
    """`keys` name a rule among the ten. `strong` strengthens it.

    The unaware bot believes in the rules without it. If the rule sits in a `setting` that both bots know, it
    believes in that too.
    """

    keys: tuple[str, ...]
    strong: Changes
    fighters: tuple[str, ...] = EVERYONE
    setting: Changes = Table()
    strong_setting: Changes = Table()


_SAP = {"name": "Sap", "card": "black", "inflicts": "dazed", "reach": 8}
TRIALS = {
    "Feint": Trial(("actions.feint",), {"actions.feint": {"discard": 3, "quick": True, "card": "any"}}),
    "Flush": Trial(
        ("combos.flush", "abilities.charge", "fighters.knight.flush"),
        {"abilities.charge": {"accuracy": 20, "damage": 40}},
        ("knight",),
    ),
    "Two Pair": Trial(
        ("combos.two-pair", "statuses.dazed", "abilities.sap", "fighters.rogue.two-pair"),
        {"abilities.sap": {"accuracy": 10, "damage": 15}},
        ("rogue",),
    ),
    "Clubs with a mace": Trial(
        ("modifiers.clubbing", "weapons.mace.modifiers"), {"modifiers.clubbing.by": 20}, ("cleric",)
    ),
    # A colour has no size, so ties are made common instead: large hands meet with Face cards on level terms.
    "Black wins ties": Trial(
        ("attack_ties",),
        {},
        ("wizard",),
        strong_setting={
            "hand_size": 10,
            "margin_adds_damage": False,
            "ace_against_face": 1,
            "weapons.firebolt": {"close_penalty": 0, "long_penalty": 0, "damage": 12},
        },
    ),
    # The stronger form is the one that asks for a red card, which gives the choice some weight.
    "Last Stand": Trial(
        ("modifiers.last-stand",),
        {"modifiers.last-stand": {"when": ["attacker.wounds_left <= 40", "attack_card.red"], "by": 10}},
    ),
    "Poised on a dodge": Trial(
        ("triggers.composure",), {}, strong_setting={"statuses.poised": {"attack": 20, "damage": 20}}
    ),
    "Dazed": Trial(
        ("statuses.dazed",),
        {"statuses.dazed.extra_cards": -4},
        setting={"statuses.dazed": {"name": "Dazed", "turns": 2}, "actions.sap": _SAP},
        strong_setting={"actions.sap.quick": True},
    ),
    "High ground": Trial(("squares.high-ground", "maps.open.rows"), {"squares.high-ground.attack": 6}),
}


class Unaware(HeuristicBot):
    """Takes its valuations from a match under other rules."""

    def __init__(self, believed: Match) -> None:
        super().__init__()
        self._believed = believed

    def load_playbook(self, view: View) -> Playbook:
        self._kit, self.playbook = view.me.kit, playbook_for(self._believed, view.seat, self.weights)
        return self.playbook


def _changed(rules: Rules, changes: Changes) -> Rules:
    return rules.changed({f"arena.{key}": value for key, value in changes.items()})


def aware_wins(
    trial: Trial, strong: bool, duels: int = DUELS, first_seed: int = FIRST_SEED
) -> tuple[float, int]:
    """Return the aware bot's wins, counting a draw as half, and the number of duels."""
    believed = _changed(_changed(RULES, trial.setting), trial.strong_setting if strong else {})
    real = _changed(believed, {key: TEN.value(f"arena.{key}") for key in trial.keys})
    real = _changed(real, trial.strong if strong else {})
    wins, played = 0.0, 0
    for fighter in trial.fighters:
        match = Match(real, [fighter] * 2)
        bots = HeuristicBot(), Unaware(Match(believed, [fighter] * 2))
        for number in range(duels // len(trial.fighters)):
            duel, aware = Duel(match, first_seed + played // 2, events=False), number % 2
            duel.play_out([bots[seat != aware].choose for seat in match.seats])
            wins += (aware in duel.winners) if duel.winners else 0.5
            played += 1
    return wins, played


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rule", action="append", choices=TRIALS, help="only this rule")
    missed = []
    print(f"The aware bot's share of {DUELS:,} duels (95% interval). The target when strong is {TARGET:.0%}.")
    for name in parser.parse_args().rule or TRIALS:
        results = [aware_wins(TRIALS[name], strong) for strong in (False, True)]
        rates = [wins / duels for wins, duels in results]
        intervals = [wilson(*result) for result in results]
        written, strong = (
            f"{r:.1%} ({low:.1%} to {high:.1%})" for r, (low, high) in zip(rates, intervals, strict=True)
        )
        print(f"{name:<18} as written {written}   strong {strong}", flush=True)
        if intervals[0][1] < 0.5 or rates[1] < TARGET:
            missed.append(name)
    print(f"Missed: {', '.join(missed)}." if missed else "Every rule meets both targets.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
