"""`witless tune`: even out one fighter, and write the rules again."""

from pathlib import Path
from typing import Annotated, Any

import typer

from witless.arena.balance.tuning import Tuning, tuning
from witless.arena.balance.tuning_words import change_text, copy_text, outcome_text, so_far_text
from witless.arena.names import check_names
from witless.arena.schema.tuning import broken_orderings
from witless.cli.cluster import ClusterOption, executor_at
from witless.cli.common import (
    INTERRUPTED,
    JsonOption,
    RulesOption,
    WorkersOption,
    command_rules,
    console,
    print_json,
    progress,
    warn,
)
from witless.errors import WitlessError, printable
from witless.files import FORMAT, save_new
from witless.jobs import finish
from witless.rules import rules_of_book, rules_toml
from witless.rules.books import book_for


def tune(
    fighter: Annotated[str, typer.Argument(help="The fighter to even out against all the others.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the whole of the tuned rules to a new file.")
    ] = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(metavar="NUMBER", help="Leave this as it is: wounds, staff, or staff.damage."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="ORDERING", help="Keep this true, such as 'wizard.wounds < others'."),
    ] = None,
    copies: Annotated[
        bool, typer.Option(help="Let the fighter have its own copy of gear that others use.")
    ] = True,
    map_id: Annotated[str | None, typer.Option("--map", metavar="MAP", help="Where they fight.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    rules_file: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find a small change to one arena fighter's own numbers that evens its pairings."""
    rules = command_rules(rules_file)
    check_names(rules)
    if keep:
        rules = rules.changed({"arena.tuning.orderings": [*rules.arena.tuning.orderings, *keep]})
    if out and out.exists():
        raise WitlessError(f"{out} already exists. Choose another name.")
    if out and not out.parent.is_dir():
        raise WitlessError(f"Cannot write {out}: there is no folder {out.parent}.")
    so_far: list[Tuning] = []

    def report(nearest: Tuning) -> None:
        kept = f" Locked: {', '.join(lock)}." if lock and not so_far else ""
        so_far.append(nearest)
        warn(so_far_text(nearest) + kept)

    try:
        with executor_at(cluster) as executor, progress("Tuning (gives up at 100%)", 1) as advance:
            how: dict[str, Any] = {"map_id": map_id, "executor": executor, "workers": workers}
            job = tuning(rules, fighter, seed, locked=lock or (), copies=copies, report=report, **how)
            result = finish(job, advance)
    except KeyboardInterrupt:
        if so_far and not as_json:
            _print(so_far[-1], "The nearest found, which is not confirmed:", "Its wins before and after:")
        warn("Stopped. Nothing was written.")
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        _print_json(result)
    else:
        _print(result, outcome_text(result), "Its wins before, and after on fresh seeds:")
    for ordering in broken_orderings(result.rules.arena):
        warn(f"Not yet true, and not in this tuning's power to change: {ordering}")
    if out:
        save_new(out, rules_toml(result.rules, over=rules_of_book(book_for(rules_file))))
        warn(f"Wrote {out}.")
    if result.uneven:
        raise typer.Exit(1)


def _print(result: Tuning, outcome: str, rates: str) -> None:
    console.print(printable(outcome), style="bold")
    for change in result.changes:
        console.print(printable(f"  {change_text(change)}"))
    for copy in result.copies:
        console.print(printable(copy_text(copy)))
    console.print(rates)
    for foe, tally in result.after.items():
        name, (low, high) = result.rules.arena.fighters[foe].name, tally.interval
        console.print(
            printable(
                f"  {name:12} {result.before[foe].rate:4.0%} -> {tally.rate:.1%} ({low:.1%} to {high:.1%})"
            )
        )


def _print_json(result: Tuning) -> None:
    rates = {
        foe: {"before": result.before[foe].rate, "after": tally.rate, "interval": tally.interval}
        for foe, tally in result.after.items()
    }
    changes = [change._asdict() for change in result.changes]
    print_json(
        {
            "format": FORMAT,
            "even": not result.uneven,
            "changes": changes,
            "copies": [copy._asdict() for copy in result.copies],
            "against": rates,
        }
    )
