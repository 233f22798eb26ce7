"""When the browser's Python crashes. WebKit's does at random, and edited code can make any do so."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.books import plain_host
from tests.browser.reader import NOTE_JOBS, Widget, live, wait_for_snapshot
from tests.browser.test_search_and_editor import Editor

# Goes ahead of the worker's own code. Once `doomed` is set, Python traps at its next call to JavaScript.
TRAP = """{
    const unreachable = Uint8Array.fromHex("0061736d01000000010401600000030201000801000a05010300000b");
    const trap = () => new WebAssembly.Instance(new WebAssembly.Module(unreachable));
    const rigged = (call) => Object.assign((...args) => (globalThis.doomed && trap(), call(...args)), call);
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (source, imports) => {
        for (const [name, call] of Object.entries(imports.env)) {
            if (typeof call === "function" && !/native code/.test(call)) imports.env[name] = rigged(call);
        }
        return instantiate(source, imports);
    };
}"""
# Each sets `doomed` at one stage of a start.
STAGES = {
    "booting": "globalThis.doomed = true",
    "connecting": """const write = JSON.stringify;
        JSON.stringify = (value) => (value?.archives && (globalThis.doomed = true), write(value))""",
    "running cells": """const write = JSON.stringify;
        const later = () => queueMicrotask(() => (globalThis.doomed = true));
        JSON.stringify = (value) => (value?.archives && later(), write(value))""",
    "first answer": """const send = postMessage;
        postMessage = (text) => (text.includes('"started"') && (globalThis.doomed = true), send(text))""",
}
# Sets `doomed` when the page sends a press.
PRESSING = """addEventListener("message", ({ data }) => (globalThis.doomed ||= /"type":"do"/.test(data)))"""
BAD_DOWNLOAD = "globalThis.fetch = () => Promise.reject()"
# Python raises an error for a mode that it does not know.
BAD_MODE = """addEventListener("message", ({ data }) => (data.mode = "unknown"), { once: true })"""
SNAPSHOTS = """async () => {
    const shelf = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
    return (await shelf.keys()).length;
}"""


def rigged(script, trigger):
    return f"{TRAP} {{ {trigger} }} {script}"


def crashing(reader, trigger, times=1):
    """Make the reader's next `times` Pythons crash once the `trigger` script sets `doomed`."""

    def rig(route):
        response = route.fetch()
        route.fulfill(response=response, body=rigged(response.text(), trigger))

    reader.context.route("**/worker.js", rig, times=times)


@pytest.fixture
def reader(reader):
    """A reader whose pages list their workers, and whose workers may log a crash."""
    reader.context.add_init_script(NOTE_JOBS)
    yield reader
    reader.problems[:] = [problem for problem in reader.problems if "worker.js" not in problem]


def pythons(page, mode="page"):
    return page.evaluate("jobs").count(mode)


@pytest.mark.parametrize("stage", STAGES)
def test_a_python_that_crashes_before_its_first_answer_is_replaced(reader, stage):
    crashing(reader, STAGES[stage])
    page = reader.open("index")
    roller = Widget(page, "AttackRoller")
    roller.set("dice", 0)
    assert "hits 0.0%" in roller.text
    assert pythons(page) == 2
    expect(page.locator("#book-failure")).to_be_hidden()


@pytest.mark.parametrize(
    ("trigger", "keeps_snapshot"), [(BAD_DOWNLOAD, True), (BAD_MODE, False)], ids=["download", "error"]
)
def test_a_start_that_fails_without_a_crash_is_tried_again_too(reader, trigger, keeps_snapshot):
    wait_for_snapshot(reader.open("index"))
    crashing(reader, trigger)
    page = reader.open("index")
    wait_for_snapshot(page)
    # A page that had to start without a snapshot has a new one made.
    assert page.evaluate("jobs") == ["page", "page"] + ([] if keeps_snapshot else ["snapshot"])


@pytest.mark.parametrize(("stage", "news"), [("booting", "could not start"), ("first answer", "has crashed")])
def test_a_second_crash_is_reported(reader, stage, news):
    crashing(reader, STAGES[stage], times=2)
    page = reader.open("index", wait=False)
    expect(page.locator("#book-failure")).to_contain_text(f"Python {news}: unreachable.")
    expect(page.locator(".w-host[aria-busy=true]")).to_have_count(0)
    assert pythons(page) == 2


@pytest.mark.parametrize("stage", ["running cells", "first answer"])
def test_webkit_notices_a_crash_too(webkit, site, tmp_path, stage):
    (worker,) = shutil.copytree(site, tmp_path / "site").rglob("worker.js")
    worker.write_text(rigged(worker.read_text("utf-8"), STAGES[stage]), "utf-8")
    with plain_host(tmp_path / "site") as url, pytest.raises(AssertionError, match="Unreachable"):
        webkit.open(f"{url}index.html")


def crash_on_starting_a_fight(reader):
    """Return the tracker, whose Python has crashed on the press that would have started a fight."""
    crashing(reader, PRESSING)
    page = reader.open("minion/tracker")
    wait_for_snapshot(page)
    assert page.evaluate(SNAPSHOTS) == 1
    tracker = Widget(page, "FightTracker")
    tracker.idle()
    tracker.root.get_by_role("button", name="Start the fight").click()
    expect(page.locator("#book-failure")).to_contain_text("Python has crashed")
    expect(tracker.host).to_contain_text("Reload the page")
    return tracker


def test_a_later_crash_is_reported_and_a_reload_carries_out_the_press_that_met_it(reader):
    tracker = crash_on_starting_a_fight(reader)
    assert tracker.page.evaluate(SNAPSHOTS) == 0, "the snapshot may be the cause"
    tracker.page.reload()
    live(tracker.page)
    expect(tracker.root.locator(".f-main")).to_be_visible()
    expect(tracker.root.get_by_role("button", name="Start the fight")).to_have_count(0)


def test_a_press_that_crashes_python_again_after_a_reload_is_given_up(reader):
    tracker = crash_on_starting_a_fight(reader)
    crashing(reader, PRESSING)
    tracker.page.reload()
    expect(tracker.host).to_contain_text("Your last step before you left this page could not be taken.")
    tracker.page.reload()
    live(tracker.page)
    tracker.idle()
    expect(tracker.root.get_by_role("button", name="Start the fight")).to_be_visible()


def test_edited_code_that_ends_its_python_is_told_so_and_the_next_run_works(reader):
    page = reader.open("minion/attack")
    editor = Editor(page, 1)
    editor.run("import os\nos.abort()")
    editor.says("Python has crashed")
    assert pythons(page, "editor") == 1, "the code ran once"
    other = Editor(page, 0)
    other.run("from witless_widgets.minion import AttackRoller\nAttackRoller()")
    other.says("Done")
    editor.press("Run")
    other.says("Press Run to make this answer again")
    editor.says("Python has crashed")
    editor.run("6 * 7")
    expect(editor.result).to_have_text("42")
    expect(page.locator("#book-failure")).to_be_hidden()
