import csv
import re

from playwright.sync_api import expect

from tests.browser.reader import PATIENCE, Widget, axe_findings, settle, sideways_scroll
from witless import load_rules
from witless.arena.balance.batches import balance, tally_all
from witless.arena.balance.sweeps import sweep
from witless.arena.pointbuy.builds import gauntlet
from witless_widgets.kit import percent
from witless_widgets.lab import FighterBuilder

RULES = load_rules()
SKILL = "arena.fighters.knight.skill"


def download(widget, label):
    with widget.page.expect_download() as saving:
        widget.press(label)
    return saving.value.path()


def test_a_designer_edits_a_fighter_cancels_exports_sweeps_and_keeps(regular):
    page = regular.open("workshop/balance", width=360)
    settle(page)
    lab = Widget(page, "BalanceLab")
    clumsy = RULES.arena.fighters["knight"].skill - 4
    lab.set(SKILL, clumsy)
    house = RULES.changed({SKILL: clumsy})
    tally = balance(house, 100, 1, pairs=[("knight", "rogue")], workers=1)["knight", "rogue"]
    cell = lab.root.get_by_role("button", name="Knight against Rogue")
    assert cell.locator("b").inner_text() == percent(tally.rate, 0)
    assert "The Knight is behind" in lab.text
    rows = list(csv.DictReader(download(lab, "Export CSV").read_text("utf-8-sig").splitlines()))
    assert [int(row["a_wins"]) for row in rows if (row["a"], row["b"]) == ("knight", "rogue")] == [
        tally.a_wins
    ]

    lab.root.get_by_label("Duels a pairing").select_option("9600")
    lab.press("Cancel")
    assert "Stopped early" in lab.text
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])
    lab.set("duels", 100)

    sweeper = Widget(page, "NumberSweep")
    # It sweeps again after each of the lab's edits.
    sweeper.idle()
    (trace,) = sweeper.figure()["data"]
    first = sweep(
        house, "arena.fighters.knight.wounds", trace["x"][:1], "knight", duels=600, seed=1, workers=1
    )
    assert trace["y"][0] == first[trace["x"][0]].rate

    lab.press("Keep as my house rules")
    expect(sweeper.root).to_contain_text("Your house rules", timeout=PATIENCE)


def test_running_a_question_again_gives_the_chapters_table(regular):
    page = regular.open("workshop/questions")
    lab = Widget(page, "QuestionLab")
    lab.set("question", "defend")
    lab.press("Run the duels")
    printed, measured = page.locator('table:has(caption:text("The Defend action"))').all_inner_texts()
    assert measured == printed


def test_a_built_fighter_is_measured_saved_watched_and_played(regular):
    page = regular.open("workshop/point-buy", width=360)
    builder = Widget(page, "FighterBuilder")
    builder.set("skill", 3)
    assert "over budget" in builder.text
    builder.press("Fit Wounds to budget")
    builder.set("name", "<b>Zoë</b>")
    build = FighterBuilder(skill=3).build
    tally = tally_all(gauntlet(build, RULES, 100, 1)[:1], workers=1)["knight"]
    assert builder.root.locator(".l-foes b").first.inner_text() == percent(tally.rate, 0)
    fighter = load_rules(download(builder, "Save as TOML")).arena.fighters["b-zoë-b"]
    assert (fighter.name, fighter.skill, fighter.wounds) == ("<b>Zoë</b>", 3, build.wounds)

    builder.press("Watch one")
    builder.press("Last step")
    assert "<b>Zoë</b>" in builder.text and re.search("wins in round|is a draw after", builder.text)
    builder.press("Back to the builder")
    builder.press("Play a duel")
    builder.press("Deal the cards")
    expect(builder.root.locator(".a-desk")).to_be_visible()
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])
