import os
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.books import ROOT, excerpt, plain_host
from tests.browser import other_browsers
from tests.browser.reader import FLAGS, PATIENCE, Reader, chromium, find_chromium, wait_for_snapshot
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

# The default of five seconds is too short while another test starts a Python on a small machine.
expect.set_options(timeout=PATIENCE)


def _require(found, message):
    """Skip a test whose browser is missing, except in CI, which must run them all."""
    if not found:
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(message)


@pytest.fixture(scope="session")
def browser():
    _require(find_chromium(), "The browser tests need Chromium on PATH, or its path in WITLESS_CHROMIUM.")
    # Optimising WebAssembly takes longer than a test keeps its page, so every browser here does without.
    with chromium("--js-flags=--liftoff-only") as browser:
        yield browser


@pytest.fixture
def firefox():
    """A tab of a new Firefox."""
    _require(other_browsers.find_firefox(), "This test needs Firefox and geckodriver on PATH.")
    with other_browsers.firefox() as tab:
        yield tab


@pytest.fixture
def webkit():
    """A tab of a new WebKitGTK."""
    _require(other_browsers.find_webkit(), "This test needs WebKitWebDriver, its MiniBrowser, and Xvfb.")
    with other_browsers.webkit() as tab:
        yield tab


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The built book. WITLESS_SITE names one already built; WITLESS_CHAPTERS builds only some chapters."""
    if built := os.environ.get("WITLESS_SITE"):
        return Path(built)
    names = os.environ.get("WITLESS_CHAPTERS")
    root = excerpt(tmp_path_factory.mktemp("excerpt"), names.split(",")) if names else ROOT
    # The workers of one run share a build.
    own = tmp_path_factory.getbasetemp()
    built = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "whole-site"
    with FileLock(built.with_suffix(".lock")):
        return built if (built / "index.html").exists() else build(Project.find(start=root), built)


@pytest.fixture(scope="session")
def site_url(site):
    with plain_host(site) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Makes readers, each with a browser profile of their own. None may meet a problem."""
    readers = []

    def visit(url, **options):
        readers.append(Reader(browser, url, **options))
        return readers[-1]

    def close_pages():
        """Call it before a test's own host stops. A page fetches in the background, and would report that."""
        for reader in readers:
            reader.close_pages()

    visit.close_pages = close_pages
    yield visit
    for reader in readers:
        reader.close()
    assert [problem for reader in readers for problem in reader.problems] == []


@pytest.fixture
def reader(visit, site_url):
    return visit(site_url)


@pytest.fixture(scope="session")
def lasting_profile(browser, site_url):
    reader = Reader(browser, site_url)
    with reader.open("index") as page:
        wait_for_snapshot(page)
    yield reader
    reader.close()


@pytest.fixture
def regular(lasting_profile):
    """A reader who has saved nothing, but whose pages start quickly, from an earlier test's snapshot."""
    reader = lasting_profile
    yield reader
    reader.clear_storage()
    problems, reader.problems = reader.problems, []
    assert problems == []


@pytest.fixture(scope="module")
def caching_browser(browser):
    """A browser that has the Back cache, which Playwright otherwise switches off."""
    flags = [*FLAGS, "--js-flags=--liftoff-only", "--enable-bfcache"]
    caching = browser.browser_type.launch(
        executable_path=find_chromium(), args=flags, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield caching
    caching.close()


@pytest.fixture
def caching_reader(caching_browser, site_url, request):
    """A new reader with the Back cache. An indirect parameter gives the options of their profile."""
    reader = Reader(caching_browser, site_url, **getattr(request, "param", {}))
    yield reader
    reader.close()
    assert reader.problems == []
