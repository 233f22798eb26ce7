"""A reader at a browser, who notices any console error and any request that leaves the site."""

import json
import os
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from witless_widgets.kit import links
from witless_widgets.site.ship.assets import node_modules

PATIENCE = 90_000
# No name resolves but this machine's, so no request can leave it, not even a worker's.
FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# Lists in `jobs` what each of a page's workers is started for.
NOTE_JOBS = """{
    const post = Worker.prototype.postMessage;
    window.jobs = [];
    Worker.prototype.postMessage = function (message) {
        if (message.mode) jobs.push(message.mode);
        post.call(this, message);
    };
}"""
# Python's SystemRandom reads this, and it gives each new roll or deal its seed.
SEEDED_CRYPTO = """state => {
    crypto.getRandomValues = (bytes) => {
        for (const n of bytes.keys()) bytes[n] = (state = (state * 48271) % 2147483647) >> 8;
        return bytes;
    };
}"""


def find_chromium():
    # The headless shell draws no browser window, and opens a page with a third of the work.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("WITLESS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*FLAGS, *flags])
        yield browser
        browser.close()


class Reader:
    def __init__(self, browser, url, **options):
        self.url = url
        self.problems = []
        options = {"service_workers": "block", "reduced_motion": "reduce", **options}
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE)
        self.context.on("request", self._requested)
        self.context.on(
            "console", lambda m: m.type == "error" and self.problems.append(f"{m.text} {m.location['url']}")
        )
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))

    def _requested(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data", "file") and address.netloc != urlsplit(self.url).netloc:
            self.problems.append(f"Outside request: {request.url}")

    def open(self, name, width=1280, *, dark=False, wait=True):
        """Open a chapter by its name, or any address, in a new tab."""
        page = self.context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme="dark" if dark else "light")
        page.goto(name if "://" in name else f"{self.url}{name}.html")
        if wait:
            live(page)
        return page

    def clear_storage(self):
        """Close every tab and empty localStorage. No page of the book does it, as one might write again."""
        self.close_pages()
        with self.context.new_page() as blank:
            order = {"origin": f"http://{urlsplit(self.url).netloc}", "storageTypes": "local_storage"}
            self.context.new_cdp_session(blank).send("Storage.clearDataForOrigin", order)

    def close_pages(self):
        for page in self.context.pages:
            page.close()

    def close(self):
        self.close_pages()
        self.context.close()


def live(page):
    """Wait until the page has loaded, and its Python is up if it has any."""
    page.wait_for_function(
        "document.readyState === 'complete' && document.documentElement.dataset.witless !== 'starting'"
    )
    state = page.locator("html").get_attribute("data-witless")
    assert state in (None, "live"), page.inner_text("#book-failure")


def until(page, condition):
    """Wait until `condition()` is true. Meanwhile Playwright calls its listeners and route handlers."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came about."
        page.wait_for_timeout(50)
    return result


def wait_for_snapshot(page):
    """Wait until the page has done all its work on the snapshot from which later pages start."""
    live(page)
    page.wait_for_selector("html:is([data-snapshot-done], :not([data-witless]))", state="attached")


def settle(page):
    """Wait until every widget has finished its work and every chart in sight is drawn."""
    page.wait_for_function(
        """() => !document.querySelector('.w-host[aria-busy=true]') &&
        [...document.querySelectorAll('.w-plot')].every(p => !p.clientWidth || p.querySelector('svg'))"""
    )


def at_rest(page):
    """Wait until nothing more will change by itself: widgets, charts, text, fonts and sheets to print."""
    live(page)
    busy = "[data-rewriting=working], #paper-orders:not([data-pages])"
    page.wait_for_function("busy => !document.querySelector(busy)", arg=busy)
    settle(page)
    # A chart follows a new width in the frame after the one that measures it.
    page.evaluate(
        """async () => {
            for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
            await document.fonts.ready;
        }"""
    )


def follow_link(link):
    """Click a link to another page, and wait until that page is live."""
    with link.page.expect_navigation():
        link.click()
    live(link.page)


def back_from_cache(page):
    """Go Back to a page that must come from the Back cache. A failure gives the browser's reasons."""
    session, events = page.context.new_cdp_session(page), []
    session.on("Page.backForwardCacheNotUsed", lambda event: events.append(event["notRestoredExplanations"]))
    session.on("Page.frameNavigated", lambda event: events.append(event["type"]))
    session.send("Page.enable")
    page.go_back(wait_until="commit")
    until(page, lambda: any(event != "Navigation" for event in events))
    assert "BackForwardCacheRestore" in events, events


def fix_seeds(page, seed=1):
    """Make the seeds of the page's later rolls, deals and fights the same on every run."""
    page.workers[0].evaluate(SEEDED_CRYPTO, seed)


def hear_from(page, other):
    """Wait until `page` has what another tab has stored, and has acted on it."""
    everything = "({ ...localStorage })"
    until(page, lambda: page.evaluate(everything) == other.evaluate(everything))
    settle(page)


def sideways_scroll(page):
    at_rest(page)
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def axe_findings(page, only=None):
    """The serious and critical findings of axe-core, by all of its rules or `only` some."""
    at_rest(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate((node_modules() / "axe-core" / "axe.min.js").read_text("utf-8"))
    options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
    violations = page.evaluate("options => axe.run(options).then(r => r.violations)", options)
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary'][:240]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


class Widget:
    """One panel on a page, used by its controls."""

    def __init__(self, page, name, nth=0):
        self.page = page
        self.host = page.locator(f'.w-host:has([data-widget="{name}"])').nth(nth)
        self.root = self.host.locator("[data-widget]")

    def idle(self):
        expect(self.host).to_have_attribute("aria-busy", "false", timeout=PATIENCE)

    def ready(self):
        """Wait until the panel hears its controls. One that is not yet mounted has no `aria-busy`."""
        self.host.and_(self.page.locator("[aria-busy]:not([inert])")).wait_for(state="attached")

    def set(self, name, value):
        self.ready()
        control = self.root.locator(f'[name="{name}"]').first
        for fold in control.locator("xpath=ancestor::details[not(@open)]/summary").all()[:1]:
            fold.click()
        kind = control.evaluate("input => input.type")
        if kind == "select-one":
            control.select_option(str(value))
        elif kind == "checkbox":
            control.set_checked(value)
        elif kind == "button":
            self.root.locator(f'button[name="{name}"][value="{value}"]').click()
        else:
            control.fill(str(value))
            control.blur()
        self.idle()

    def press(self, label):
        self.ready()
        self.root.get_by_role("button", name=label, exact=True).first.click()
        self.idle()

    @property
    def text(self):
        return " ".join(self.root.inner_text().split())

    def figure(self, nth=0):
        """The series that plotly has drawn."""
        plot = self.root.locator(".w-plot").nth(nth)
        plot.locator("svg").first.wait_for()
        drawn = plot.evaluate("plot => plot.firstElementChild.data")
        return {"data": drawn, "layout": json.loads(plot.get_attribute("data-figure"))["layout"]}

    def link(self):
        """The address that "Copy link" gives, and what it carries."""
        self.press("Copy link")
        url = self.host.get_by_label("Link", exact=True).input_value()
        return url, links.unpack(url.partition("#")[2].split("-", 3)[3])


def stored(page, key):
    return page.evaluate("key => localStorage.getItem(`witless:${witless.book}:${key}`)", key)


def store(page, key, text):
    """Write as another tab would, without this page hearing of it."""
    page.evaluate(
        "([key, text]) => localStorage.setItem(`witless:${witless.book}:${key}`, text)", [key, text]
    )
