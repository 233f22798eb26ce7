"""From a slider's move to the redrawn chart, in Chromium, against the release side by side.

WITLESS_BASELINE names the folder of a site that was built at the release. Both pages are open at once and
take turns at every move, so that they meet the same load.
"""

import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.books import excerpt, plain_host
from tests.browser.reader import Reader, Widget, chromium, settle
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

CHAPTER = "minion/attack"
WARM_UP, MOVES = 40, 200
SHARE, ALONE_MS = 0.7, 50

# From the slider's event to the start of the frame after plotly has drawn Python's answer.
MOVE = """async (panel, dice) => {
    await new Promise((resolve) => setTimeout(resolve, 30 + 17 * Math.random()));
    const [slider, plot] = [panel.querySelector("[name=dice]"), panel.querySelector(".w-plot > div")];
    const drawn = new Promise((resolve) => plot.once("plotly_react", resolve));
    const began = performance.now();
    slider.value = dice;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await drawn;
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


def measure(sites: list[Path]) -> list[float]:
    """Return each site's median milliseconds from slider to chart."""
    with chromium() as browser, ExitStack() as hosts:
        pages = [Reader(browser, hosts.enter_context(plain_host(site))).open(CHAPTER) for site in sites]
        for page in pages:
            settle(page)
        rollers = [Widget(page, "AttackRoller").root for page in pages]
        moves = [[each.evaluate(MOVE, 1 + n % 20) for each in rollers] for n in range(WARM_UP + MOVES)]
    return [median(times) for times in zip(*moves[WARM_UP:], strict=True)]


def main() -> int:
    baseline = os.environ.get("WITLESS_BASELINE")
    with tempfile.TemporaryDirectory() as scratch:
        site = build(Project.find(start=excerpt(Path(scratch), [CHAPTER])))
        ours, *release = measure([site, Path(baseline)] if baseline else [site])
    if not release:
        print(f"Slider to chart: {ours:.1f} ms (target: at most {ALONE_MS}). No WITLESS_BASELINE is set.")
        return int(ours > ALONE_MS)
    print(f"Slider to chart: {ours:.1f} ms, against the release's {release[0]:.1f} ms")
    print(f"Share: {ours / release[0]:.2f} (target: at most {SHARE})")
    return int(ours > SHARE * release[0])


if __name__ == "__main__":
    sys.exit(main())
