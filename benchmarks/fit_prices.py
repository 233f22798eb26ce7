"""Fit the point-buy prices to duels between bots, and print them as a house-rules file.

python -m benchmarks.fit_prices --out witless/arena/data/prices.toml
"""

import argparse
import sys
from pathlib import Path

from benchmarks.stamps import prices_stamp
from witless import WitlessError, load_rules
from witless.arena.pointbuy import STATS
from witless.arena.pointbuy.pricing import BUILDS, DUELS, TABLES, fit_prices
from witless.arena.schema.pointbuy import PointBuy
from witless.rules.house import toml_value
from witless.rules.schema import plain


def _key(name: str) -> str:
    return name if name.isascii() else toml_value(name)


def prices_toml(prices: PointBuy) -> str:
    """All that a fit sets, whether or not it has changed."""
    data = plain(prices)
    lines = [f"{name} = {toml_value(data[name])}" for name in ("budget", "five_wounds", *STATS)]
    for table in TABLES:
        lines += ["", f"[arena.point_buy.{table}]"]
        lines += [f"{_key(key)} = {price}" for key, price in data[table].items()]
    return "\n".join(["[arena.point_buy]", *lines, ""])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", help="a house-rules file, whose gear and fighters are priced too")
    parser.add_argument("--builds", type=int, default=BUILDS)
    parser.add_argument("--duels", type=int, default=DUELS, help="for each build, against one fighter")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--out", type=Path, help="write the prices here as well")
    given = parser.parse_args()
    try:
        rules = load_rules(given.rules)
        fitted = fit_prices(
            rules, builds=given.builds, duels=given.duels, seed=given.seed, workers=given.workers
        )
    except WitlessError as error:
        parser.error(str(error))
    run = f"--builds {given.builds} --duels {given.duels} --seed {given.seed}"
    header = f"# Written by python -m benchmarks.fit_prices {run}\n# Stamp: {prices_stamp(rules)}"
    text = f"{header}\n{prices_toml(fitted.arena.point_buy)}"
    print(text, end="")
    if given.out:
        given.out.write_text(text, encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
