"""Ten visitors at once to one Voilà app, on loopback: how soon it answers, and the memory it takes."""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

from tests.books import excerpt
from tests.browser.reader import Reader, Widget, chromium
from tests.commands import eventually, serving

VISITORS = 10
APP = "voila/render/minion/attack.ipynb"
# What a busy Voilà logs about a widget that comes late. It is an error only if the page still says it.
LOST = "model not found"

# All visitors start at the same moment, and each presses Roll once a second.
PLAY = """(host, start) => { window.times = (async () => {
    const times = [];
    for (let n = 0; n < 10; n++) {
        await new Promise((resolve) => setTimeout(resolve, start + 1000 * n - Date.now()));
        const began = performance.now();
        const answered = new Promise((resolve) => {
            const idle = new MutationObserver(() => host.ariaBusy === "false" && resolve());
            idle.observe(host, { attributes: true });
        });
        host.querySelector(".w-primary").click();
        await answered;
        times.push(performance.now() - began);
    }
    return times;
})() }"""


def megabytes(process: Any) -> float:
    """The memory that only these processes hold."""
    return float(
        sum(each.memory_full_info().uss for each in [process, *process.children(recursive=True)]) / 1e6
    )


def is_warm(process: Any, kernels: int) -> bool:
    family = [process, *process.children(recursive=True)]
    before = sum(each.cpu_times().user for each in family)
    time.sleep(1.5)
    return len(family) > kernels and sum(each.cpu_times().user for each in family) - before < 0.05


def crowd(book: Path, preheat: int) -> int:
    with serving("apps", "--preheat", preheat, cwd=book) as (url, started), chromium() as browser:
        server = psutil.Process(started.pid)
        eventually(lambda: is_warm(server, preheat))
        waiting = megabytes(server)
        readers = [Reader(browser, url) for _ in range(VISITORS)]
        pages = [reader.context.new_page() for reader in readers]
        began = time.time()
        for page in pages:
            page.evaluate(
                "([url, at]) => { setTimeout(() => location = url, at - Date.now()) }",
                [url + APP, began * 1000 + 1500],
            )
        rollers = [Widget(page, "AttackRoller") for page in pages]
        for roller in rollers:
            roller.idle()
        all_live = time.time() - began - 1.5
        served = [
            page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd") for page in pages
        ]
        for number, roller in enumerate(rollers):
            roller.set("dice", number + 1)
            roller.figure()
        start = time.time() * 1000 + 2000
        for roller in rollers:
            roller.host.evaluate(PLAY, start)
        times = sorted(each for page in pages for each in page.evaluate("times"))
        apart = [roller.link()[1]["values"]["dice"] for roller in rollers] == list(range(1, VISITORS + 1))
        logged = [problem for reader in readers for problem in reader.problems]
        errors = [problem for problem in logged if LOST not in problem]
        lost = len(logged) - len(errors)
        for page in pages:
            errors += page.locator(".w-error").or_(page.get_by_text(LOST)).all_inner_texts()
        median, slow = statistics.median, times[len(times) * 95 // 100]
        print(f"--preheat {preheat}, {VISITORS} visitors at once (their browsers share the machine)")
        print(f"  page served: median {median(served):,.0f} ms, slowest {max(served):,.0f} ms")
        print(f"  all live after {all_live:.1f} s")
        print(f"  a roll, all pressing at once: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms")
        print(f"  memory: {waiting:,.0f} MB waiting, {megabytes(server):,.0f} MB serving")
        print(f"  kernels: {len(server.children())}, those heated for the next visitors included")
        print(f"  widgets that Voilà lost at first, and the page asked for again: {lost}")
        print(f"  errors: {errors or 'none'}; each visitor's state kept apart: {apart}")
        for reader in readers:
            reader.close()
    return int(bool(errors) or not apart)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        book = excerpt(Path(scratch), ["minion/attack"])
        return max(crowd(book, preheat) for preheat in (1, VISITORS))


if __name__ == "__main__":
    sys.exit(main())
