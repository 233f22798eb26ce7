"""A reader invents a rule on a phone, finds it in the book, and sends it to a friend."""

from playwright.sync_api import expect

from tests.browser.reader import Widget, axe_findings, settle, sideways_scroll, stored

SENTENCE = "If the weapon is ranged, the attack rolls 3 more dice."


def test_a_rule_invented_by_tapping_is_in_the_text_and_a_roll_and_opens_for_a_friend(visit, site_url):
    reader = visit(site_url, has_touch=True, is_mobile=True)
    page = reader.open("workshop/invent", 360)
    panel = Widget(page, "InventRule")
    sentence = panel.root.locator(".k-sentence")
    panel.set("rule", "new-modifier")
    panel.set("name", "Dead Eye")
    for _ in range(2):
        panel.root.get_by_role("button", name="Raise By").tap()
    panel.set("fact", "weapon.ranged")
    expect(sentence).to_contain_text(SENTENCE)
    expect(sentence).to_contain_text("Hits 50.0% →")
    expect(sentence).to_be_in_viewport()
    settle(page)
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])

    panel.root.get_by_role("button", name="Try a roll").tap()
    expect(panel.root.locator(".m-steps > li").first.locator(".w-die")).to_have_count(9)
    panel.root.get_by_role("button", name="Back to the rule").tap()
    assert stored(page, "rules") is None
    panel.root.get_by_role("button", name="Keep it").tap()
    expect(panel.root).to_contain_text("This is one of your house rules.")
    panel.root.get_by_role("button", name="Send a link").tap()
    link = panel.host.get_by_label("Link", exact=True).input_value()

    chapter = reader.open("minion/attack", 360)
    expect(chapter.locator("article .r-invented")).to_contain_text(f"Dead Eye. {SENTENCE}")
    roller = Widget(chapter, "AttackRoller").root
    expect(roller).to_contain_text("Dead Eye")
    expect(roller.locator(".m-steps > li").first.locator(".w-die")).to_have_count(9)

    theirs = visit(site_url, has_touch=True, is_mobile=True).open(link, 360)
    friend = Widget(theirs, "InventRule").root
    expect(friend.locator(".k-sentence")).to_contain_text(f"Dead Eye. {SENTENCE}")
    assert stored(theirs, "rules") is None
    friend.get_by_role("button", name="Keep it").tap()
    expect(friend).to_contain_text("This is one of your house rules.")
    assert stored(theirs, "rules") == stored(page, "rules")
