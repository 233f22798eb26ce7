"""`witless dice`: rolls dice expressions, and prints their odds."""

from itertools import combinations
from random import Random
from typing import Annotated, Any

import typer

from witless import WitlessError
from witless.cli.common import JsonOption, console, print_json, table, warn
from witless.dice import Odds, odds, parse, roll
from witless.dice.distribution import SAMPLES, sampling_text
from witless.dice.rolling import Roll
from witless.dice.tables import LETTERS, average_text, bands, chances, contest
from witless.stats import percent
from witless.words import number_text

_BAR = 30


def _join_split_expressions(words: list[str]) -> list[str]:
    """Put back together an expression that the shell split at its spaces, such as 3d6 + 2."""
    texts: list[str] = []
    for word in words:
        if texts and (word.startswith(("+", "-")) or texts[-1].endswith(("+", "-"))):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _as_json(text: str, rolled: Roll, found: Odds) -> dict[str, Any]:
    singles = [range(total, total + 1) for total in found.weights]
    exactly, at_least = chances(found, singles)
    return {
        "expression": text,
        "meaning": rolled.expression.words,
        "exact": found.exact,
        "samples": None if found.exact else SAMPLES,
        "mean": float(found.mean),
        "deviation": found.deviation,
        "median": found.quantile(0.5),
        "exactly": dict(zip(found.weights, exactly, strict=True)),
        "at_least": dict(zip(found.weights, at_least, strict=True)),
        "roll": {"total": rolled.total, "faces": rolled.faces, "why": rolled.why},
    }


def _print_odds(names: list[str], all_odds: list[Odds]) -> None:
    rows = bands(all_odds, most=60)
    columns = [column for each in all_odds for column in chances(each, list(rows.values()))]
    headings = [
        f"{name} {reading}".strip().capitalize() for name in names for reading in ("exactly", "at least")
    ]
    cells = [
        [label, *(percent(share, 2) for share in shares)]
        for label, *shares in zip(rows, *columns, strict=True)
    ]
    if len(all_odds) == 1:
        headings.append("")
        for line, share in zip(cells, columns[0], strict=True):
            line.append("#" * round(_BAR * share / max(columns[0])))
    console.print(table(["Total", *headings], cells, right=range(len(columns) + 1), ruled=True))


def dice(
    expressions: Annotated[
        list[str],
        typer.Argument(metavar="EXPRESSION...", help="Up to four, each in quotes, as in '6d10>=7'."),
    ],
    seed: Annotated[int | None, typer.Option("--seed", help="The same seed gives the same roll.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Roll dice, and print their odds.

    The notation: 3d6+2, 4d6kh3 (keep highest), 2d20kl1 (keep lowest), 4d6dl1 (drop lowest), 2d6ro1 (reroll
    ones once), 3d6! (explode), 6d10>=7 (count successes), 4dF, d%, d{0,1,1,2}, and sums and differences.
    """
    texts = _join_split_expressions(expressions)
    if len(texts) > len(LETTERS):
        raise WitlessError(f"Give at most {len(LETTERS)} expressions, not {len(texts)}.")
    parsed, rng = [parse(text) for text in texts], Random(seed)
    for warning in filter(None, (each.warning for each in parsed)):
        warn(warning)
    rolls, all_odds = [roll(each, rng) for each in parsed], [odds(each) for each in parsed]
    pairs = {(a, b): contest(all_odds[a], all_odds[b]) for a, b in combinations(range(len(texts)), 2)}
    if as_json:
        first, *others = map(_as_json, texts, rolls, all_odds)
        contests = [
            {"a": texts[a], "b": texts[b], **dict(zip(("a_wins", "tie", "b_wins"), shares, strict=True))}
            for (a, b), shares in pairs.items()
        ]
        print_json(first | ({"others": others, "contests": contests} if others else {}))
        return
    names = list(LETTERS[: len(texts)]) if len(texts) > 1 else [""]
    for name, text, rolled, found in zip(names, texts, rolls, all_odds, strict=True):
        print(f"{name and name + ': '}{' '.join(text.split())}. {rolled.expression.words}")
        print(f"Rolled {number_text(rolled.total)}. {_faces(rolled)}{rolled.why}")
        print(average_text(found), *([] if found.exact else [sampling_text(SAMPLES)]), end="\n\n")
    _print_odds(names, all_odds)
    for (a, b), (wins, ties, loses) in pairs.items():
        print(
            f"{names[a]} beats {names[b]} {percent(wins)}, ties {percent(ties)} and loses {percent(loses)}."
        )


def _faces(rolled: Roll) -> str:
    """List the dice of pools that count successes, which the explanation does not."""
    counted = [str(value) for each in rolled.pools if each.pool.success for value in each.kept]
    return f"Dice: {' '.join(counted)}. " if counted else ""
