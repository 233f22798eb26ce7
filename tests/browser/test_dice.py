"""The guide's small game and the dice lab, in a blank book made by an installed wheel."""

import re
import sys

from playwright.sync_api import expect

from tests.books import ROOT, plain_host
from tests.browser.reader import Widget, axe_findings, live, settle, sideways_scroll, wait_for_snapshot
from tests.browser.test_installed import UV, install, run
from tests.browser.test_offline import wait_until_cached
from tests.docs import follow

GUIDE = ROOT / "docs" / "your-game.md"


def test_the_guide_works_from_a_wheel(visit, tmp_path):
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path / "dist", cwd=ROOT)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    site = follow(GUIDE, tmp_path, install(wheel, tmp_path)) / "site"
    the_game_plays_and_follows_its_house_rule(visit, site)
    only_pages_with_dice_fetch_them_and_the_lab_works_offline_on_a_phone(visit, site)


def test_the_game_is_under_sixty_lines_even_with_blank_ones_and_quoted_values():
    text = GUIDE.read_text("utf-8")
    blocks = re.findall(r"(?ms)^```(?:toml|\{code-cell\} ipython3)\n(.*?)^```$", text)
    assert len(blocks) > 5 and sum(block.count("\n") for block in blocks) + text.count("{eval}`") < 60


def the_game_plays_and_follows_its_house_rule(visit, night_job):
    with plain_host(night_job) as url:
        page = visit(url).open("job", width=360)
        article, risk = page.locator("article"), Widget(page, "MechanicRoller")
        # Of 216 rolls, 16 have two sixes or more, and 1 has three.
        expect(article).to_contain_text("three dice give 7.4% of the time")
        risk.set("dice", 5)
        risk.press("Roll")
        faces = [die.locator("circle").count() for die in risk.root.locator(".w-die").all()]
        best = ["Caught", "At a cost", "Clean"][(max(faces) >= 4) + (6 in faces)]
        assert len(faces) == 5
        assert risk.root.locator(".n-outcome").inner_text() == ("Critical" if faces.count(6) > 1 else best)
        loot = Widget(page, "MechanicRoller", 1)
        loot.press("Draw")
        assert loot.root.locator(".w-card").count() == 2 and loot.figure()["data"][0]["x"][2] == 1 / 17

        Widget(page, "Clock").press("Segment 5")
        Widget(page, "Clock").press("Tick")
        page.reload()
        live(page)
        expect(Widget(page, "Clock").root).to_contain_text("6 of 6. The watch is at the door.")

        turn = Widget(page, "YourTurn")
        faces = [die.locator("circle").count() for die in turn.root.locator(".w-die").all()]
        assert faces.count(6) < 2
        turn.press("Critical")
        assert "Count the sixes again." in turn.text and f"The best die is a {max(faces)}." in turn.text

        Widget(page, "RulesComparison").press("Keep as a house rule")
        expect(article).to_contain_text("three dice give 0.5% of the time")
        expect(article.get_by_role("row", name=re.compile("^3 12.5%"))).to_contain_text("0.5%")
        risk.set("dice", 3)
        settle(page)
        assert [each["x"][3] for each in risk.figure()["data"]] == [1 / 216, 16 / 216]
        assert sideways_scroll(page) == 0 and axe_findings(page) == []
        page.close()


def only_pages_with_dice_fetch_them_and_the_lab_works_offline_on_a_phone(visit, night_job):
    def fetched_for_dice(name):
        reader, requests = visit(url), []
        reader.context.on("request", lambda request: requests.append(request.url))
        page = reader.open(name)
        settle(page)
        wait_for_snapshot(page)
        page.close()
        extra = r"icepool|dice\.zip|_runtime/stdlib-"
        return {each.rpartition("/")[2] for each in requests if re.search(extra, each)}

    with plain_host(night_job) as url:
        assert fetched_for_dice("workshop/house-rules") == set()
        assert fetched_for_dice("job") == {"icepool.zip", "witless.dice.zip", "witless_widgets.dice.zip"}
        reader = visit(url, service_workers="allow", has_touch=True)
        wait_until_cached(reader.open("reference/rulings"), night_job)
    lab = Widget(reader.open("workshop/dice-lab", width=360), "DiceLab")
    lab.set("a", "2d20kh1")
    lab.set("b", "d20 + 3x")
    assert lab.root.locator("mark").inner_text() == "x"
    assert sideways_scroll(lab.page) == 0 and axe_findings(lab.page) == []
    lab.set("b", "d20")
    lab.set("reading", "at least")
    settle(lab.page)
    assert [each["y"][-1] for each in lab.figure()["data"]] == [39 / 400, 1 / 20]
    lab.set("reading", "beats")
    lab.press("Roll")
    friend = Widget(reader.open(lab.link()[0]), "DiceLab")
    expect(friend.root).to_contain_text("64.1%")
    assert friend.root.locator(".n-rolls").inner_text() == lab.root.locator(".n-rolls").inner_text()
