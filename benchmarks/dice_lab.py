"""In Chromium, the dice lab answers within three times icepool's own time there, or within 100 ms.

The lab is timed from the Enter key until its chart of the new expression is drawn. Each visit starts a new
Python, and the lab and icepool have separate pages, so neither finds an answer in icepool's caches.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.books import cell, plain_host, small_book
from tests.browser.reader import Reader, Widget, chromium, settle, wait_for_snapshot
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

RATIO, FLOOR_MS = 3, 100
EXPRESSIONS = "10d10>=7", "4d6kh3", "8d6!"

LAB = 'from witless_widgets.dice import DiceLab\n\nDiceLab("2d6")'
ICEPOOL = """from time import perf_counter

from icepool import d
from witless_widgets import explore

PROGRAMS = {
    "2d6": lambda: 2 @ d(6),
    "10d10>=7": lambda: 10 @ (d(10) >= 7),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "8d6!": lambda: 8 @ d(6).explode(depth=3),
}

def milliseconds(expression):
    start = perf_counter()
    PROGRAMS[expression]().probabilities()
    return 1000 * (perf_counter() - start)

explore(milliseconds, expression=list(PROGRAMS))"""

# Runs in the page, so that the times hold none of the driver's own delays.
ENTER_AND_WAIT = """async (box, text) => {
    const host = box.closest(".w-host");
    const until = (holds) => new Promise((done, fail) => {
        setTimeout(() => fail(new Error(`The lab never reached ${holds}`)), 30000);
        const check = () => holds() && (watcher.disconnect(), done(performance.now()));
        const watcher = new MutationObserver(check);
        watcher.observe(host, { subtree: true, attributes: true, childList: true });
    });
    const answered = until(() => host.ariaBusy === "false");
    const name = `A: ${text.replace(">", "&gt;")}`;
    const drawn = until(() => host.querySelector(".w-plot > div")?.data?.[0].name === name);
    box.value = text;
    const began = performance.now();
    box.dispatchEvent(new Event("change", { bubbles: true }));
    return Math.max(await answered, await drawn) - began;
}"""


def timings(site: Path, visits: int) -> dict[str, tuple[float, float]]:
    """Return for each expression the median milliseconds of the lab, and of icepool alone."""
    lab: dict[str, list[float]] = {text: [] for text in EXPRESSIONS}
    alone: dict[str, list[float]] = {text: [] for text in EXPRESSIONS}
    with plain_host(site) as url, chromium() as browser:
        for _ in range(visits):
            reader = Reader(browser, url)
            page = reader.open("index")
            # A first visit saves a snapshot in the background, which would compete for the processor.
            wait_for_snapshot(page)
            for text in EXPRESSIONS:
                settle(page)
                lab[text].append(page.locator('input[name="a"]').evaluate(ENTER_AND_WAIT, text))
            page.close()
            timer = Widget(reader.open("alone"), "Explorer")
            for text in EXPRESSIONS:
                timer.set("expression", text)
                alone[text].append(float(timer.root.locator(".w-result").inner_text()))
            reader.close()
            if reader.problems:
                sys.exit("\n".join(reader.problems))
    return {text: (median(lab[text]), median(alone[text])) for text in EXPRESSIONS}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5)
    visits = parser.parse_args().visits
    with tempfile.TemporaryDirectory() as folder:
        book = small_book(
            Path(folder), {"index": "# Lab\n" + cell(LAB), "alone": "# icepool\n" + cell(ICEPOOL)}
        )
        measured = timings(build(Project.find(start=book), book / "site"), visits)
    print(f"{'milliseconds':<14}{'lab':>8}{'icepool':>9}{'allowed':>9}")
    for text, (lab, alone) in measured.items():
        print(f"{text:<14}{lab:8.0f}{alone:9.1f}{max(RATIO * alone, FLOOR_MS):9.0f}")
    return 0 if all(lab <= max(RATIO * alone, FLOOR_MS) for lab, alone in measured.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
