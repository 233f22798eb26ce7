"""The static site in Chromium: time to live, first and later, and bytes until live.

The yardstick is the time that Pyodide, as npm has it, takes to boot in a worker and run nothing. Every visit
is a new reader's, and the kinds of visit take turns. WITLESS_BASELINE names the folder of another build of
the book, against which the later pages are then judged.
"""

import gzip
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from tests.books import ROOT, plain_host
from tests.browser.reader import Reader, chromium, settle
from witless_widgets.site.build import build
from witless_widgets.site.ship.assets import node_modules
from witless_widgets.site.source.project import Project

# One boot may take half as long again as the next, so the quick kind of visit is made many times.
LAPS, HURRIED = 5, 3
FIRST = "index"
LATER = ("minion/damage", "arena/attacks", "minion/tracker", "minion/attack")
# Shares of a stock boot's time.
FIRST_SHARE, LATER_SHARE = 0.65, 0.38
MEGABYTES = 6.3
READING_MS = 5000

MARK_LIVE = """new MutationObserver(() => {
    if (document.documentElement.dataset.witless === "live") window.liveAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-witless"] })"""

STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("up");'
BOOT = """() => new Promise((resolve) => {
    const began = performance.now();
    new Worker("stock.mjs", { type: "module" }).onmessage = () => resolve(performance.now() - began);
})"""

Figures = dict[str, list[float]]


def boot_stock(browser: Any, folder: Path) -> float:
    with plain_host(folder) as url:
        reader = Reader(browser, url)
        took: float = reader.open("blank").evaluate(BOOT)
        reader.close()
    return took


def _time_to_live(page: Any, url: str) -> float:
    page.goto(url)
    return float(page.wait_for_function("window.liveAt").json_value())


def read(browser: Any, site: Path, figures: Figures) -> None:
    """A reader opens a page, reads it, and goes on through the book."""
    with plain_host(site) as url:
        reader = Reader(browser, url)
        reader.context.add_init_script(MARK_LIVE)
        fetched: set[str] = set()
        reader.context.on("request", lambda request: fetched.add(request.url))
        page = reader.open(FIRST)
        settle(page)
        files = [site / address.removeprefix(url) for address in fetched if address.startswith(url)]
        assert any(file.suffix == ".wasm" for file in files), "The worker's requests were not seen."
        figures["first"].append(page.evaluate("liveAt"))
        page.wait_for_timeout(READING_MS)
        for name in LATER:
            figures["later"].append(_time_to_live(page, f"{url}{name}.html"))
        reader.close()
    figures["bytes"].append(sum(len(gzip.compress(file.read_bytes(), 6)) for file in files))
    assert not reader.problems, reader.problems


def hurry(browser: Any, site: Path, figures: Figures) -> None:
    """A reader leaves the first page the moment that it is live."""
    with plain_host(site) as url:
        reader = Reader(browser, url)
        reader.context.add_init_script(MARK_LIVE)
        page = reader.open(FIRST)
        figures["first"].append(page.evaluate("liveAt"))
        figures["hurried"].append(_time_to_live(page, f"{url}{LATER[0]}.html"))
        reader.close()


def main() -> int:
    sites = {"ours": build(Project.find(start=ROOT))}
    if baseline := os.environ.get("WITLESS_BASELINE"):
        sites["baseline"] = Path(baseline)
    figures: dict[str, Figures] = {name: defaultdict(list) for name in sites}
    boots = []
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        stock = shutil.copytree(node_modules() / "pyodide", Path(scratch) / "stock")
        (stock / "stock.mjs").write_text(STOCK_WORKER, encoding="utf-8")
        (stock / "blank.html").write_text("<!DOCTYPE html><title>Stock</title>", encoding="utf-8")
        for visit in [read, *[hurry] * HURRIED] * LAPS:
            boots.append(boot_stock(browser, stock))
            for name, site in sites.items():
                visit(browser, site, figures[name])
    boot = median(boots)
    medians = {name: {key: median(values) for key, values in each.items()} for name, each in figures.items()}
    ours, weight = medians["ours"], max(figures["ours"]["bytes"]) / 1e6
    later_limit = medians["baseline"]["later"] if baseline else LATER_SHARE * boot

    def report(label: str, key: str, limit: float | None = None) -> None:
        times = [f"{name} {each[key] / 1000:.2f} s, {each[key] / boot:.2f}" for name, each in medians.items()]
        print(f"{label}: {'; '.join(times)}" + (f" (target: at most {limit / boot:.2f})" if limit else ""))

    print(f"A stock Pyodide boots in {boot / 1000:.2f} s. Below are medians, and shares of that.")
    print(f"Of {len(boots)} new readers, {LAPS} read it and go on to the later pages.")
    report("First page live", "first", FIRST_SHARE * boot)
    report("Later page live", "later", later_limit)
    report("Second page, opened at once", "hurried")
    print(f"Fetched until live: {weight:.2f} MB gzipped (target: at most {MEGABYTES})")
    slow = ours["first"] > FIRST_SHARE * boot or ours["later"] > later_limit
    return int(slow or weight > MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
