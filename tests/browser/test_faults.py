"""When the runtime or the browser's storage lets the reader down."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.books import plain_host
from tests.browser.reader import NOTE_JOBS, PATIENCE, Widget, live, until, wait_for_snapshot
from tests.browser.test_other_browsers import ROSTER

FIRST_RESULT = "Hit, for"


def test_results_show_before_python_is_up_and_an_early_change_is_kept(reader):
    held = []
    reader.context.route("**/worker.js", lambda route: held.append(route))
    page = reader.open("minion/attack", wait=False)
    roller = Widget(page, "AttackRoller")
    expect(page.get_by_text("Starting Python")).to_be_visible()
    assert FIRST_RESULT in roller.text
    assert roller.figure()["data"]
    roller.root.get_by_role("slider", name="Attack dice").fill("0")
    until(page, lambda: held).pop().continue_()
    live(page)
    roller.idle()
    assert "Chance to hit 0.0%" in roller.text
    expect(page.get_by_text("Starting Python")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("site.js", None, "site.js could not be fetched"),
        ("worker.js", None, "worker.js could not be fetched"),
        ("pyodide.asm.wasm", None, "pyodide.asm.wasm could not be fetched"),
        ("pyodide.asm.wasm", b"junk", "WebAssembly"),
        ("start.zip", b"junk", "start.zip is damaged"),
    ],
)
def test_a_runtime_that_fails_to_load_says_why_and_leaves_the_page_readable(
    visit, site, tmp_path, name, damage, cause
):
    (file,) = shutil.copytree(site, tmp_path / "site").rglob(name)
    file.write_bytes(damage) if damage else file.unlink()
    with plain_host(tmp_path / "site") as url:
        reader = visit(url)
        page = reader.open("index", wait=False)
        page.wait_for_selector("html[data-witless=failed]")
        expect(page.locator("#book-failure")).to_contain_text(cause)
        assert FIRST_RESULT in Widget(page, "AttackRoller").text
        page.close()
    reader.problems[:] = [problem for problem in reader.problems if name not in problem]


def test_a_page_opened_from_a_file_says_so(visit, site):
    reader = visit(site.as_uri())
    page = reader.open((site / "minion" / "attack.html").as_uri(), wait=False)
    expect(page.locator("#book-failure")).to_contain_text("opened from a file")
    assert Widget(page, "AttackRoller").figure()["data"]
    page.close()
    reader.problems[:] = [problem for problem in reader.problems if "manifest.json" not in problem]


def test_refused_storage_is_reported_and_the_widgets_still_work(reader):
    reader.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('Refused') }})"
    )
    page = reader.open("workshop/house-rules")
    panel = Widget(page, "HouseRules")
    panel.set("minion.tens_double_on_tests", True)
    expect(page.get_by_text("storage is full or switched off").first).to_be_in_viewport()
    expect(page.locator("#book-house-rules")).to_be_visible()


def test_a_first_visit_waits_for_no_library_and_one_that_failed_to_come_is_fetched_again(reader):
    requests = []
    reader.context.on("request", lambda request: requests.append(request.url))
    tracker = Widget(reader.open("minion/tracker"), "FightTracker")
    wait_for_snapshot(tracker.page)
    assert [url for url in requests if url.endswith(".zip") and "/python-" not in url] == []
    chooser = tracker.root.locator("input[type=file][data-do*=load_roster]")
    roster = {"name": "foes.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    reader.context.route("**/chardet.zip", lambda route: route.abort(), times=1)
    chooser.set_input_files(roster)
    expect(tracker.host).to_contain_text("could not be fetched", timeout=PATIENCE)
    chooser.set_input_files(roster)
    expect(tracker.host).to_contain_text("Zoë Müller", timeout=PATIENCE)
    reader.problems[:] = [problem for problem in reader.problems if "chardet" not in problem]


def test_a_later_page_starts_from_a_snapshot_that_is_larger_than_a_new_pythons_memory(reader):
    page = reader.open("index")
    wait_for_snapshot(page)
    page.evaluate(
        """async () => {
            const shelf = await caches.open((await caches.keys()).find(name => name.includes('snapshot')));
            const [key] = await shelf.keys();
            const kept = await shelf.match(key);
            await shelf.put(key, new Response(new Blob([await kept.blob(), new Uint8Array(20e6)]), kept));
        }"""
    )
    reader.context.add_init_script(NOTE_JOBS)
    page = reader.open("index")
    roller = Widget(page, "AttackRoller")
    roller.set("dice", 0)
    assert "hits 0.0%" in roller.text
    wait_for_snapshot(page)
    assert (page.evaluate("jobs"), reader.problems) == (["page"], [])


def test_a_damaged_snapshot_gives_way_to_a_plain_start(reader):
    page = reader.open("index")
    wait_for_snapshot(page)
    spoilt = page.evaluate(
        """async () => {
            const shelf = await caches.open((await caches.keys()).find(name => name.includes('snapshot')));
            const keys = await shelf.keys();
            await shelf.put(keys[0], new Response(new Uint8Array(40e6)));
            return keys.length;
        }"""
    )
    assert spoilt == 1
    roller = Widget(reader.open("index"), "AttackRoller")
    roller.set("dice", 0)
    assert "hits 0.0%" in roller.text
    assert "snapshot is unusable" in reader.problems.pop()
