"""`witless combos`: how rare each of the arena's combos is."""

from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any

import typer

from witless.arena.combo_odds import PLANS, Collection, collecting, combo_chances, out_of_order
from witless.cli.common import (
    INTERRUPTED,
    JsonOption,
    RulesOption,
    command_rules,
    console,
    print_json,
    progress,
    table,
)
from witless.errors import printable
from witless.files import slug
from witless.rules import Rules
from witless.words import count

_FROM_RULES = "as in the rules"


def combos(
    cards: Annotated[int | None, typer.Option(help="Cards held.", show_default="a full hand")] = None,
    straight_length: Annotated[
        int | None, typer.Option(help="Cards in a Small Straight.", show_default=_FROM_RULES)
    ] = None,
    ace_high: Annotated[
        bool | None,
        typer.Option(
            "--ace-high/--no-ace-high", help="An Ace may follow the King.", show_default=_FROM_RULES
        ),
    ] = None,
    turns: Annotated[bool, typer.Option("--turns", help="Also simulate the turns to collect each.")] = False,
    plan: Annotated[str, typer.Option(help=f"How to collect: {', '.join(PLANS)}.")] = "focus",
    trials: Annotated[int, typer.Option(help="Simulated attempts at each combo.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same attempts.")] = 0,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """The exact chance that a hand holds each arena combo."""
    switches = {"arena.straight_length": straight_length, "arena.ace_high_straights": ace_high}
    in_force = command_rules(rules).changed(
        {key: value for key, value in switches.items() if value is not None}
    )
    held = in_force.arena.hand_size if cards is None else cards
    chances = combo_chances(held, in_force)
    attempts = collecting(held, in_force, plan=slug(plan), trials=trials, seed=seed)
    collected: dict[str, Collection] = {}
    done = 0
    if turns:
        with suppress(KeyboardInterrupt), progress("Collecting", trials) as advance:
            for done, so_far in enumerate(attempts, 1):
                collected = so_far
                advance(done)
    if as_json:
        data: dict[str, Any] = {combo: str(chance) for combo, chance in chances.items()}
        if turns:
            data["median_turns"] = {combo: result.median for combo, result in collected.items()}
        print_json(data)
    else:
        _print_chances(held, in_force, chances, collected)
        if turns:
            console.print(f"Turns: the median of {done:,} simulated attempts. {PLANS[slug(plan)]}.")
    if turns and done < trials:
        raise typer.Exit(INTERRUPTED)


def _print_chances(
    held: int, rules: Rules, chances: dict[str, Fraction], collected: dict[str, Collection]
) -> None:
    arena = rules.arena
    console.print(
        f"{count(held, 'card')}; straights of {arena.straight_length}, "
        f"Ace {'low or high' if arena.ace_high_straights else 'low only'}."
    )
    names = {key: printable(combo.name) for key, combo in arena.combos.items()}
    rows = []
    for combo, chance in chances.items():
        row = [f"{float(chance):.3%}", f"{float(1 / chance):,.1f}" if chance else "never", str(chance)]
        if collected:
            median = collected[combo].median
            row.append(f"over {arena.round_limit}" if median is None else str(median))
        rows.append([names[combo], *row])
    headings = ["Combo", "Chance", "1 hand in", "Exactly", *["Turns"] * bool(collected)]
    console.print(table(headings, rows, right=range(1, 5)))
    for low, high in out_of_order(chances):
        console.print(f"Out of order: {names[high]} is more common than {names[low]}.")
