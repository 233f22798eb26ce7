"""What the solved clash and the bots' duels show about good play, as tables for the chapters."""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from witless import Rules
from witless.arena import Card, Match
from witless.arena.balance.styles import styles
from witless.arena.bots import BOTS
from witless.arena.bots.game_theory.card_rules import CARD_RULES
from witless.arena.bots.game_theory.clash_game import ATTACKER, DEFENDER, SIDES, ClashGame, GoodPlay
from witless.arena.bots.probes.strategies import STRATEGIES
from witless.arena.engine import moves
from witless.words import signed
from witless_widgets.arena.clash_solver import NO_CHOICE, RARE
from witless_widgets.kit import Child, Html, notice, percent, table, tag

# Written by python -m benchmarks.exploits --write
MEASURED = Path(__file__).with_name("exploits.json")
_EDGES = range(-2, 4)
_RIVALS = {"A": "Ace", "K": "Face", "10": "10"}
_ACTIONS = {
    "Attack": (moves.ATTACK,),
    "Move and Attack": (moves.MOVE_AND_ATTACK,),
    "Move or Withdraw": (moves.MOVE, moves.WITHDRAW, moves.DEFEND),
    "Ability": (moves.ABILITY,),
    "Focus": (moves.FOCUS,),
    "Assess": (moves.ASSESS,),
}


def style_table(rules: Rules, duels: int) -> Html:
    """Tabulate the share of each fighter's actions that are of each kind. The largest in a column is bold."""
    columns = _ACTIONS | {action.name: (key,) for key, action in rules.arena.actions.items()}
    shares = {
        fighter: [sum(style.get(kind, 0.0) for kind in kinds) for kinds in columns.values()]
        for fighter, style in styles(rules, duels).items()
    }
    tops = [max(column) for column in zip(*shares.values(), strict=True)]

    def cell(share: float, top: float) -> Child:
        return tag("b", percent(share, 0)) if share == top else percent(share, 0)

    rows = ([rules.arena.fighters[fighter].name, *map(cell, row, tops)] for fighter, row in shares.items())
    headers = ["Fighter", *(tag("span", name, class_="a-upright") for name in columns)]
    return table(headers, rows, "How each fighter spends its actions")


def good_play_table(rules: Rules) -> Html:
    """Tabulate what to play from an Ace, a Face card and a 10, by the attacker's lead in bonuses."""
    match = Match(rules, [next(iter(rules.arena.fighters))] * 2)
    if match.blind:
        return notice(NO_CHOICE)

    def choice(play: GoodPlay, side: int, suit: str) -> Child:
        names = {Card.parse(rank + suit).code: name for rank, name in _RIVALS.items()}
        mix = {
            names[card]: share for card, share in play.from_hand(side, list(names)).items() if share > RARE
        }
        if len(mix) == 1:
            return tag("b", *mix)
        return [
            tag("div", tag("b", name), f"\xa0({percent(mix[name], 0)})")
            for name in sorted(mix, key=lambda name: -mix[name])
        ]

    plays = {edge: ClashGame(match, edge=edge).solve() for edge in _EDGES}
    rows = (
        [signed(edge), choice(play, ATTACKER, "♥"), choice(play, ATTACKER, "♠"), choice(play, DEFENDER, "♠")]
        for edge, play in plays.items()
    )
    headers = ["Attacker's lead", "Attack, all three red", "Attack, all three black", "Answer"]
    return table(headers, rows, "Which to play, from an Ace, a Face card and a 10", text=True)


def habit_cost(rules: Rules, rule: str) -> tuple[float, float]:
    """Return the Wounds that a fixed card rule gives away in a mirror clash, and the Wounds of that clash."""
    games = [ClashGame(Match(rules, [fighter] * 2)) for fighter in rules.arena.fighters]
    values = [game.solve().value for game in games]
    costs = [
        game.giveaway(side, CARD_RULES[rule], value)
        for game, value in zip(games, values, strict=True)
        for side in SIDES
    ]
    return max(0.0, fmean(costs)), fmean(values)


def measured_exploits() -> dict[str, Any]:
    """Load the stored results of the last search for cheap strategies, by bot."""
    measured: dict[str, Any] = json.loads(MEASURED.read_text(encoding="utf-8"))
    return measured


def exploit_table(measured: dict[str, Any], bots: Sequence[str] = ("heuristic", "counter")) -> Html:
    rows = (
        [STRATEGIES[name].words, *(percent(measured[bot]["strategies"][name]["rate"], 0) for bot in bots)]
        for name in measured[bots[0]]["strategies"]
    )
    return table(
        ["Strategy", *(BOTS[bot].title for bot in bots)], rows, "How often each strategy beats each bot"
    )
