"""In Chromium, a tap in the tracker costs at most 1.5 times as much with the players' screen open.

The cost is the processor time of the whole browser, from the tap until every open window has drawn its
result. So it includes all the work of the players' window. Two readers have the same fight open, one with
that window and one without, and their laps alternate. The first lap is a warm-up.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from tests.books import excerpt, plain_host
from tests.browser.reader import Reader, Widget, chromium
from witless import load_rules
from witless.minion.fights import Roster, Tracker, from_cast
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

TRACKER, SCREEN = "minion/tracker", "minion/players"
TARGET, STEPS, LAPS, TAPS = 1.5, 500, 7, 8
# A button takes no press until it has been seen. Timers wait for that at no cost, as polling would not.
TAP = """async (host) => {
    while (document.querySelector("[data-unseen]")) await new Promise((done) => setTimeout(done, 300));
    host.querySelector(".f-main").click();
    await new Promise((done) => new MutationObserver(() => host.ariaBusy === "false" && done())
        .observe(host, { attributeFilter: ["aria-busy"] }));
}"""
NOTE_UPDATES = """(host) => new MutationObserver(() => host.ariaBusy === "false" && globalThis.updated?.())
    .observe(host, { attributeFilter: ["aria-busy"] })"""
EXPECT_UPDATE = "() => { globalThis.update = new Promise((done) => (globalThis.updated = done)); }"


def long_fight(fighters: int) -> Tracker:
    """Play `STEPS` steps of a fight, with so many wounds, all healed, that the taps do not end it."""
    half = fighters // 2
    rows = from_cast("rifleman", count=half), from_cast("guard", count=half)
    tracker = Tracker(Roster(rows), load_rules().changed({"minion.wounds": 50}), seed=1)
    for _ in range(STEPS):
        fight = tracker.fight
        if hurt := [each for each in fight.fighters if each.damage]:
            tracker.heal(hurt[0].name, hurt[0].damage)
        elif fight.actions_left:
            tracker.attack(fight.foes(fight.current.side)[0].name)
        else:
            tracker.next_turn()
    return tracker


def lap(table: Widget, screen: Widget | None, cpu_seconds: Callable[[], float]) -> float:
    """Return the mean processor time of a tap, in seconds."""
    began = cpu_seconds()
    for _ in range(TAPS):
        if screen:
            screen.page.evaluate(EXPECT_UPDATE)
        table.host.evaluate(TAP)
        if screen:
            screen.page.evaluate("update")
    return (cpu_seconds() - began) / TAPS


def costs(browser: Any, url: str, fighters: int) -> tuple[float, float]:
    """Return the median cost of a tap without the players' screen, and with it."""
    session, readers = browser.new_browser_cdp_session(), [Reader(browser, url) for _ in range(2)]
    seen: dict[int, float] = {}

    def cpu_seconds() -> float:
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        seen.update({each["id"]: each["cpuTime"] for each in processes})
        return sum(seen.values())

    save = {"name": "f.json", "mimeType": "application/json", "buffer": long_fight(fighters).save().encode()}
    alone, watched = (Widget(reader.open(TRACKER), "FightTracker") for reader in readers)
    for table in alone, watched:
        table.root.locator("input[accept='.json']").set_input_files(save)
        table.root.locator(".f-main").wait_for()
    screen = Widget(readers[1].open(SCREEN), "PlayersScreen")
    screen.root.locator(".f-state").first.wait_for()
    screen.host.evaluate(NOTE_UPDATES)
    laps = [(lap(alone, None, cpu_seconds), lap(watched, screen, cpu_seconds)) for _ in range(LAPS + 1)]
    for reader in readers:
        reader.close()
        if reader.problems:
            sys.exit("\n".join(reader.problems))
    without, with_screen = map(median, zip(*laps[1:], strict=True))
    return without, with_screen


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    site, met = parser.parse_args().site, True
    with tempfile.TemporaryDirectory() as folder:
        book, out = Path(folder) / "book", Path(folder) / "site"
        site = site or build(Project.find(start=excerpt(book, [TRACKER, SCREEN])), out)
        with plain_host(site) as url, chromium() as browser:
            for fighters in 6, 200:
                alone, watched = costs(browser, url, fighters)
                print(
                    f"{fighters} fighters, {STEPS} steps: a tap costs {alone * 1000:.0f} ms alone and "
                    f"{watched * 1000:.0f} ms with the players' screen, {watched / alone:.2f} times as much"
                )
                met &= watched / alone <= TARGET
    print(f"Target of {TARGET}x: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
