from playwright.sync_api import expect

from tests.browser.presses import seen
from tests.browser.reader import Widget, axe_findings, sideways_scroll


def on_a_phone(regular, chapter, widget):
    page = regular.open(chapter, 360)
    page.set_viewport_size({"width": 360, "height": 640})
    return Widget(page, widget)


def follow(lesson, *taps):
    """Each thing to tap after the first must already be on the screen."""
    for number, name in enumerate(taps):
        target = lesson.root.get_by_role("button", name=name, exact=name.isdigit()).last
        if number:
            expect(target).to_be_in_viewport()
        # Playwright scrolls about if it has to wait for a press to be allowed.
        seen(lesson.page)
        target.click()
        lesson.idle()


def test_both_lessons_are_completed_on_a_phone(regular):
    lesson, done = on_a_phone(regular, "minion/first-attack", "GuidedAttack"), "That is all"
    follow(lesson, "Roll 6", "10", "8", done)
    expect(lesson.root).to_contain_text("The 6 is a success too")
    assert (axe_findings(lesson.page), sideways_scroll(lesson.page)) == ([], 0)
    follow(lesson, "6", done, "Next", "Roll 4", "7", "9", done, "Next", "Yes", "Next", "9", "Next")
    follow(lesson, "Roll 9", "6", "10", "8", done, "Next", "3", "Next", "Parry", "Next")
    follow(lesson, "Roll 6", "6", "10", done, "Next", "No")
    expect(lesson.root).to_contain_text("Lesson complete")

    lesson = on_a_phone(regular, "arena/first-duel", "GuidedDuel")
    follow(lesson, "Begin", "2 of clubs", "Go to d2", "Next", "10 of clubs", "Next", "9 of hearts", "Next")
    follow(lesson, "Ace of spades", "Next", "Assess", "Draw a new hand", "Next", "Jack of spades", "Next")
    follow(lesson, "8 of hearts", "Lunge", "Next")
    for card in "9 of spades", "King of hearts":
        lesson.root.locator(".a-awake").wait_for()
        follow(lesson, card)
    expect(lesson.root).to_contain_text("Lesson complete Squire wins", use_inner_text=True)
    assert (axe_findings(lesson.page), sideways_scroll(lesson.page)) == ([], 0)
