"""The chapters as Voilà apps."""

import json
import re
import tempfile
import time
from datetime import UTC, datetime

import psutil
import pytest
from playwright.sync_api import expect

from tests.books import cell, excerpt, small_book
from tests.browser import samples
from tests.browser.reader import PATIENCE, Widget, axe_findings, follow_link, sideways_scroll
from tests.commands import eventually, fetch, serving
from witless import load_rules
from witless.minion import Attack, shots_to_drop

KERNEL_ID = r'"kernelId": "([^"]+)"'
# Asks the page's own kernel to run some code, and waits until it has answered a later question.
ASK_TO_RUN = """code => new Promise(resolve => {
    const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const socket = new WebSocket(`ws://${location.host}${baseUrl}api/kernels/${kernelId}/channels`);
    const send = (msg_type, content) => socket.send(JSON.stringify({
        header: { msg_id: msg_type, msg_type, session: "visitor", username: "", version: "5.3" },
        parent_header: {}, metadata: {}, content, channel: "shell",
    }));
    socket.onopen = () => (send("execute_request", { code, silent: false }), send("comm_info_request", {}));
    socket.onmessage = ({ data }) => `${data}`.includes("comm_info_reply") && resolve(socket.close());
})"""


@pytest.fixture
def book(tmp_path):
    excerpt(tmp_path, ["minion/attack", "minion/ranks", "reference/glossary", "reference/rulings"])
    samples.add_house_rule_and_explorer(tmp_path)
    (tmp_path / "book" / "index.md").write_text(samples.add_pictures(tmp_path / "book"), "utf-8")
    with (tmp_path / "book" / "minion" / "attack.md").open("a") as chapter:
        chapter.write(cell("import ipywidgets\n\ngone = ipywidgets.Button()\ngone") + cell("gone.close()"))
    return tmp_path


def kernels(process):
    running = psutil.Process(process.pid).children(recursive=True)
    return {child.pid for child in running if child.is_running() and child.status() != psutil.STATUS_ZOMBIE}


def lose_the_first_list_of_widgets(reader):
    """Empty the kernel's first answer. The list that is returned then holds that answer."""
    lost = []

    def route(socket):
        def relay(message):
            if isinstance(message, bytes) and b'"update_states"' in message and not lost:
                # Its length must stay, since the frame holds offsets.
                states = re.search(rb'(?<="states": \{).*(?=\}, "buffer_paths")', message)[0]
                lost.append(states)
                message = message.replace(states, b" " * len(states))
            socket.send(message)

        socket.connect_to_server().on_message(relay)

    reader.context.route_web_socket(re.compile("/channels"), route)
    return lost


def test_voila_shows_the_sites_pages_under_a_sub_path_and_keeps_visitors_apart(visit, book):
    # A Mac's temporary folder has a name this long, which leaves no room for a socket's.
    with (
        tempfile.TemporaryDirectory(prefix="t" * 40) as long,
        serving("apps", "--base-url", "club/rules", cwd=book, environment={"TMPDIR": long}) as (url, process),
    ):
        assert url.endswith("/club/rules/")
        # A kernel is heated for each of the two chapters with widgets, before anyone comes.
        eventually(lambda: len(kernels(process)) == 2)
        readers = visit(url), visit(url)
        lost = lose_the_first_list_of_widgets(readers[1])
        pages = [reader.open(url, 360, dark=reader is readers[1]) for reader in readers]
        rollers = []
        for page, dice in zip(pages, (9, 3), strict=True):
            follow_link(page.get_by_role("link", name="Attack and defense"))
            rollers.append(samples.use_attack_chapter(page, dice))
            expect(page.get_by_text("model not found")).to_have_count(0, timeout=PATIENCE)
            expect(page.locator("#kernel-ended")).to_be_hidden()
            assert (axe_findings(page), sideways_scroll(page)) == ([], 0)
        rollers[0].press("Roll")
        assert [roller.link()[1]["values"]["dice"] for roller in rollers] == [9, 3]
        pages[1].close()
        assert lost

        page = pages[0]
        prose = " ".join(page.locator("section > p, section > ol").all_inner_texts())
        assert "for each 7 or more" in prose
        assert not set("{<`") & set(prose)
        expect(page.locator("pre", has_text="explore(lambda n")).to_be_visible()
        page.get_by_text("Show the code").first.click()
        expect(page.locator("details.code pre").first).to_be_visible()
        assert page.locator(".cm-editor, .edit-code, [contenteditable=true]").count() == 0
        page.evaluate(ASK_TO_RUN, f"open({str(book / 'ran')!r}, 'w').close()")
        assert not (book / "ran").exists()
        page.get_by_role("link", name="Dodge", exact=True).hover()
        expect(page.get_by_role("tooltip")).to_contain_text("A defense rolled with Agility.")
        follow_link(page.locator("a.w-changed").first)
        expect(page.locator("#rule-minion-success-on")).to_be_in_viewport(timeout=PATIENCE)
        page.locator(".r-filter").get_by_role("button", name="Dungeon").click()
        expect(page.locator("#rule-minion-success-on")).to_be_hidden()

        page.evaluate("localStorage.setItem('witless::rules', 'minion.success_on = 9')")
        page.goto(f"{url}voila/render/minion/ranks.ipynb")
        expect(page.locator("html")).to_have_attribute("data-rewriting", "done", timeout=PATIENCE)
        shot = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light")
        theirs, books = (shots_to_drop(shot, load_rules().changed({"minion.success_on": n})) for n in (9, 7))
        plotted = "shots => Math.abs(document.querySelector('.js-plotly-plot')?.data[0].y[0] - shots) < 1e-9"
        expect(page.locator(".w-quote[data-changed]").first).to_have_text(f"{theirs:.1f}")
        page.wait_for_function(plotted, arg=theirs)
        page.locator("#book-house-rules").get_by_role("button", name="Reset").click()
        expect(page.get_by_text("A fellow minion drops")).to_contain_text(f"after {books:.1f}")
        page.wait_for_function(plotted, arg=books)

        # A page that is left while it connects to its kernel reports that.
        Widget(page, "RankLadder").idle()
        follow_link(page.get_by_role("link", name="Previous Attack and defense"))
        Widget(page, "AttackRoller").idle()
        page.get_by_role("button", name="Contents").click()
        contents = page.get_by_role("navigation", name="Contents")
        expect(contents.locator("[aria-current=page]")).to_have_text("Attack and defense")
        expect(page.locator("a[rel=next]")).to_have_attribute("href", "ranks.html")
        follow_link(contents.get_by_role("link", name="Pictures"))
        samples.assert_pictures_show(page, "article")
        samples.assert_downloads_arrive(page)
        page.close()
        for reader in readers:
            reader.problems[:] = [problem for problem in reader.problems if "model not found" not in problem]


def test_an_idle_kernel_is_ended_and_its_page_says_so(visit, tmp_path):
    """The cell notes each run, since a kernel may have been ended by the time that a slow page has loaded."""
    runs = tmp_path / "runs"
    note = f"with open({str(runs)!r}, 'a') as f: print('ran', file=f)"
    small_book(tmp_path, {"index": "# Home\n" + cell(f"{note}\n{samples.EXPLORE}")})
    with serving("apps", "--preheat", 0, "--idle", 8, "--base-url", "club", cwd=tmp_path) as (url, process):
        reader = visit(url)
        runs.write_text("")
        page = reader.open(f"{url}voila/render/index.ipynb")
        assert runs.read_text().split() == ["ran"]
        expect(page.get_by_role("alert")).to_contain_text("Python has ended", timeout=PATIENCE)
        eventually(lambda: not kernels(process))
        expect(page.locator(".jp-Cell")).to_have_attribute("inert", "")
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        assert runs.read_text().split() == ["ran", "ran"]
        page.close()
        # The browser logs that the kernel has gone.
        reader.problems[:] = [problem for problem in reader.problems if "Outside" in problem]


def test_time_in_the_pool_does_not_count_as_idle(tmp_path):
    """The chapter is in a subfolder, and its cell notes each kernel that runs it."""
    runs = tmp_path / "runs"
    note = f"import os\nwith open({str(runs)!r}, 'a') as f: print(os.environ.get('VOILA_PREHEAT'), file=f)"
    small_book(tmp_path, {"index": "# Home\n", "sub/one": "# One\n" + cell(f"{note}\n{samples.EXPLORE}")})
    with serving("apps", "--idle", 4, cwd=tmp_path) as (url, _):
        eventually(lambda: "True" in runs.read_text())
        time.sleep(6)
        asked = datetime.now(UTC)
        page = fetch(f"{url}voila/render/sub/one.ipynb").read().decode()
        kernel = json.load(fetch(f"{url}api/kernels/{re.search(KERNEL_ID, page)[1]}"))
        assert datetime.fromisoformat(kernel["last_activity"]) >= asked
        # After the build, only preheated kernels have run the chapter.
        assert "None" not in runs.read_text().partition("True")[2]


def test_a_visitor_who_opens_a_chapter_directly_ends_its_kernel_by_leaving(visit, tmp_path):
    small_book(tmp_path, {"index": "# Home\n" + cell(samples.EXPLORE)})
    with serving("apps", "--preheat", 0, cwd=tmp_path) as (url, process):
        page = visit(url).open(f"{url}voila/render/index.ipynb")
        Widget(page, "Explorer").idle()
        assert kernels(process)
        page.get_by_role("link", name="All apps").click()
        eventually(lambda: not kernels(process))
