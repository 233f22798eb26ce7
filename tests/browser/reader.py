"""A reader at a browser, who notices any console error and any request that leaves the site."""

import json
import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.commands import eventually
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

    def close(self):
        for page in self.context.pages:
            page.close()
        self.context.close()


def live(page):
    """Wait until the page's Python is up, if it has any."""
    page.wait_for_function("document.documentElement.dataset.witless !== 'starting'")
    assert page.locator("html").get_attribute("data-witless") != "failed", page.inner_text("#book-failure")


def wait_for_snapshot(page):
    """Wait until later pages can start with this page's widgets imported."""
    script = """async () => {
        const name = (await caches.keys()).find(name => name.includes('snapshot'));
        const kept = await (await caches.open(name)).matchAll();
        return kept.some(response => response.headers.has('Witless-Complete'));
    }"""
    eventually(lambda: page.evaluate(script), PATIENCE / 1000)


def settle(page):
    """Wait until every widget has finished its work and every chart in sight is drawn."""
    page.wait_for_function(
        """() => !document.querySelector('.w-host[aria-busy=true]') &&
        [...document.querySelectorAll('.w-plot')].every(p => !p.clientWidth || p.querySelector('svg'))"""
    )


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def axe_findings(page, only=None):
    """The serious and critical findings of axe-core, by all of its rules or `only` some."""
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

    def set(self, name, value):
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
