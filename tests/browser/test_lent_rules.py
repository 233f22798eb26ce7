"""A friend's link lends its rules to the whole page."""

from playwright.sync_api import expect

from tests.books import cell, plain_host, small_book
from tests.browser.reader import Widget, at_rest, store
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

CHAPTER = (
    "# Dice\n"
    + cell("from witless_widgets import rule\nfrom witless_widgets.minion import PoolRoller\nPoolRoller()")
    + '\nYou need {eval}`rule("minion.success_on")` or more.\n'
    + cell('from witless_widgets.exercises import YourTurn\nYourTurn("minion.successes")')
)


def test_your_turn_marks_by_the_rules_that_the_text_shows(visit, tmp_path):
    with plain_host(build(Project.find(start=small_book(tmp_path, {"index": CHAPTER})))) as url:
        friend = visit(url).open("index")
        store(friend, "rules", "minion.success_on = 8")
        friend.reload()
        roller = Widget(friend, "PoolRoller")
        roller.idle()
        page = visit(url).open(roller.link()[0])
        exercise = page.locator('[data-widget="YourTurn"]')
        expect(page.get_by_text("You need")).to_have_text("You need 8 or more.")
        at_rest(page)
        exercise.get_by_role("button", name="Show me").click()
        expect(exercise).to_contain_text("succeeds on 8 or more")

        page.get_by_role("button", name="Use mine").first.click()
        expect(page.get_by_text("You need")).to_have_text("You need 6 or more.")
        at_rest(page)
        exercise.get_by_role("button", name="Show me").click()
        expect(exercise).to_contain_text("succeeds on 6 or more")
        visit.close_pages()
