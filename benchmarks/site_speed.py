"""The static site in Chromium: time to live, first and later; slider to chart; and bytes until live."""

import gzip
import statistics
import sys
from pathlib import Path
from typing import Any

from tests.books import ROOT, plain_host
from tests.browser.reader import Reader, Widget, chromium, settle
from witless_widgets.site.build import build
from witless_widgets.site.project import Project

VISITS = 5
FIRST = "minion/attack"
LATER = ("minion/damage", "arena/attacks", "minion/tracker", "index")

MARK_LIVE = """new MutationObserver(() => {
    if (document.documentElement.dataset.witless === "live") window.liveAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-witless"] })"""

# From the slider's event to the start of the frame after plotly has drawn Python's answer.
DRAG = """async (panel) => {
    const slider = panel.querySelector("[name=dice]"), times = [];
    for (let n = 0; n < 60; n++) {
        const plot = panel.querySelector(".w-plot > div");
        const drawn = new Promise((resolve) => plot.once("plotly_react", resolve));
        const began = performance.now();
        slider.value = 1 + (n % 20);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await drawn;
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - began);
        await new Promise((resolve) => setTimeout(resolve, 40));
    }
    return times;
}"""


def visit(browser: Any, site: Path, url: str) -> tuple[float, list[float], list[float], int]:
    """One new reader's milliseconds: first page, later pages, slider moves; and gzipped bytes until live."""
    reader = Reader(browser, url)
    reader.context.add_init_script(MARK_LIVE)
    fetched: set[str] = set()
    reader.context.on("request", lambda request: fetched.add(request.url))
    page = reader.open(FIRST)
    settle(page)
    files = [site / address.removeprefix(url) for address in fetched if address.startswith(url)]
    assert any(file.suffix == ".wasm" for file in files), "The worker's requests were not seen."
    weight = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    first, later = page.evaluate("liveAt"), []
    drags = Widget(page, "AttackRoller").root.evaluate(DRAG)
    for name in LATER:
        page.goto(f"{url}{name}.html")
        later.append(page.wait_for_function("window.liveAt").json_value())
    reader.close()
    assert not reader.problems, reader.problems
    return first, later, drags, weight


def main() -> int:
    site = build(Project.find(start=ROOT))
    with plain_host(site) as url, chromium() as browser:
        visits = [visit(browser, site, url) for _ in range(VISITS)]
    first = statistics.median(each[0] for each in visits)
    by_page = [statistics.median(each[1][n] for each in visits) for n in range(len(LATER))]
    later = statistics.median(time for each in visits for time in each[1])
    drag = statistics.median(time for each in visits for time in each[2])
    weight = max(each[3] for each in visits) / 1e6
    print(f"First page live: {first / 1000:.2f} s (median of {VISITS} new readers)")
    print(f"Later page live: {later / 1000:.2f} s, {later / first:.2f} of the first (target: at most 0.33)")
    print("  " + ", ".join(f"{name} {time / first:.2f}" for name, time in zip(LATER, by_page, strict=True)))
    print(f"Slider to chart: {drag:.0f} ms, median (target: at most 50)")
    print(f"Fetched until live: {weight:.2f} MB gzipped (target: at most 8)")
    return int(later > first / 3 or drag > 50 or weight > 8)


if __name__ == "__main__":
    sys.exit(main())
