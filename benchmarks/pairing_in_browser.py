"""In Chromium, on the built site, one pairing of the balance lab reaches ±2 points within 5 seconds.

Each pairing is timed from the tap on its cell until the page shows the finished interval.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.books import excerpt, plain_host
from tests.browser.reader import Reader, Widget, chromium, settle
from witless import load_rules
from witless.arena.balance.batches import pairings
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

CHAPTER = "workshop/balance"
POINTS, SECONDS = 2.0, 5.0
TAP_AND_WAIT = """async (cell) => {
    const host = cell.closest(".w-host"), began = performance.now();
    cell.click();
    await new Promise((done) => new MutationObserver(() => host.ariaBusy === "false" && done())
        .observe(host, { attributeFilter: ["aria-busy"] }));
    return (performance.now() - began) / 1000;
}"""


def timings(site: Path, tries: int) -> dict[str, tuple[float, float]]:
    """By pairing, the best time of `tries` fresh visits, and the margin of error then on show."""
    rules = load_rules()
    names = [" against ".join(rules.arena.fighters[key].name for key in pair) for pair in pairings(rules)]
    best: dict[str, tuple[float, float]] = {}
    with plain_host(site) as url, chromium() as browser:
        reader = Reader(browser, url)
        for _ in range(tries):
            page = reader.open(CHAPTER)
            settle(page)
            lab = Widget(page, "BalanceLab")
            # The run that it opens on already holds every pairing to two points.
            lab.press("Run again with new luck")
            for name in names:
                seconds = lab.root.get_by_role("button", name=name).evaluate(TAP_AND_WAIT)
                (points,) = re.findall(r"wins [\d.]+% ±([\d.]+) points", lab.text)
                best[name] = min(best.get(name, (seconds, float(points))), (seconds, float(points)))
            page.close()
        if reader.problems:
            sys.exit("\n".join(reader.problems))
    return best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    parser.add_argument("--tries", type=int, default=1)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        book, out = Path(folder) / "book", Path(folder) / "site"
        best = timings(given.site or build(Project.find(start=excerpt(book, [CHAPTER])), out), given.tries)
    for name, (seconds, points) in best.items():
        print(f"{name:<28} ±{points:.1f} points in {seconds:.2f} s")
    times = [seconds for seconds, _ in best.values()]
    print(f"Median {median(times):.2f} s, slowest {max(times):.2f} s (target {SECONDS:g} s)")
    return 0 if all(seconds <= SECONDS and points <= POINTS for seconds, points in best.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
