"""The same chapters on the two hosts that have a kernel."""

import jupytext
import psutil
import pytest
from playwright.sync_api import expect

from tests.books import cell, excerpt
from tests.browser.reader import PATIENCE, Widget, axe_findings, sideways_scroll
from tests.commands import eventually, serving
from witless import load_rules
from witless.minion import Attack, attack_odds
from witless_widgets import percent

EXPLORE = 'from witless_widgets import explore\nexplore(lambda n: f"Cube: {n**3}", n=(0, 6))'


@pytest.fixture
def book(tmp_path):
    excerpt(tmp_path, ["minion/attack", "reference/glossary"])
    (tmp_path / "house-rules.toml").write_text("[minion]\nsuccess_on = 7\n")
    with (tmp_path / "book" / "minion" / "attack.md").open("a") as chapter:
        chapter.write(cell(EXPLORE))
    return tmp_path


def use_widgets(page, dice):
    roller = Widget(page, "AttackRoller")
    roller.idle()
    roller.set("dice", dice)
    attack = Attack(dice=dice, defense=5, weapon="heavy-ranged", armor="half-light")
    odds = attack_odds(attack, load_rules().changed({"minion.success_on": 7}))
    assert f"Chance to hit {percent(odds.hit)}" in roller.text
    eventually(
        lambda: roller.figure()["data"][0]["y"][0] == pytest.approx(float(odds.wounds[0]), abs=1e-4), 30
    )
    explorer = Widget(page, "Explorer")
    explorer.set("n", 5)
    assert "Cube: 125" in explorer.text
    return roller


def kernels(process):
    running = psutil.Process(process.pid).children(recursive=True)
    return {child.pid for child in running if child.is_running() and child.status() != psutil.STATUS_ZOMBIE}


def test_voila_serves_an_index_under_a_sub_path_and_keeps_visitors_apart(visit, book):
    with serving("apps", "--base-url", "club/rules", cwd=book) as (url, process):
        assert url.endswith("/club/rules/")
        assert len(eventually(lambda: kernels(process))) == 1, "one kernel is heated before anyone comes"
        pages = [visit(url).open(url, 360, dark=dark) for dark in (False, True)]
        rollers = []
        for page, dice in zip(pages, (9, 3), strict=True):
            page.get_by_role("link", name="Attack and defense").click()
            rollers.append(use_widgets(page, dice))
            assert (axe_findings(page), sideways_scroll(page)) == ([], 0)
        rollers[0].press("Roll")
        assert [roller.link()[1]["values"]["dice"] for roller in rollers] == [9, 3]
        prose = " ".join(pages[0].locator(".prose").all_inner_texts())
        assert "for each 7 or more" in prose
        assert not set("{<`") & set(prose)
        for page in pages:
            page.close()


def test_voila_ends_an_idle_kernel(visit, book):
    with serving("apps", "--preheat", 0, "--idle", 8, cwd=book) as (url, process):
        reader = visit(url)
        page = reader.open(f"{url}voila/render/minion/attack.ipynb")
        assert kernels(process)
        eventually(lambda: not kernels(process), 90)
        page.close()
        # The page notices that its kernel has gone.
        reader.problems[:] = [problem for problem in reader.problems if "Outside" in problem]


def test_lab_opens_a_chapter_as_a_notebook_runs_it_and_saves_it_as_text(visit, book):
    chapter = book / "book" / "minion" / "attack.md"
    before = [each.source for each in jupytext.read(chapter).cells]
    with serving("lab", cwd=book, environment={"JUPYTER_CONFIG_DIR": str(book / "config")}) as (url, _):
        page = visit(url).open(url.replace("index.md", "minion/attack.md"))
        page.set_viewport_size({"width": 1280, "height": 9000})
        expect(page.get_by_text("Python 3 | Idle")).to_be_visible(timeout=PATIENCE)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
        use_widgets(page, 9)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text("  # kept")
        page.keyboard.press("Control+s")
        eventually(lambda: "# kept" in chapter.read_text("utf-8"), 60)
        page.close()
    assert [each.source.replace("  # kept", "") for each in jupytext.read(chapter).cells] == before
    assert "w-panel" not in chapter.read_text("utf-8")
