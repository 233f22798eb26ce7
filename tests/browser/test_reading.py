"""Finding things, sharing things, and using the book without a mouse."""

from playwright.sync_api import expect

from tests.browser.presses import seen
from tests.browser.reader import Widget, at_rest, follow_link
from witless import load_rules
from witless.minion import Attack, attack_odds
from witless_widgets import percent

KEY = "witless:witless:rules"


def hit_chance(dice, success_on):
    attack = Attack(dice=dice, defense=5, weapon="heavy-ranged", armor="half-light")
    return percent(attack_odds(attack, load_rules().changed({"minion.success_on": success_on})).hit)


def keeping_rules(reader, success_on):
    page = reader.open("reference/credits")
    text = f"format = 1\n[minion]\nsuccess_on = {success_on}\n"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    return text


def test_the_first_screen_rolls_by_keyboard_and_two_visits_roll_different_dice(reader):
    seeds = []
    for _ in range(3):
        page = reader.open("index", 360)
        roller = Widget(page, "AttackRoller")
        expect(page.get_by_role("link", name="Change a rule")).to_be_in_viewport()
        page.get_by_role("slider", name="Attack dice").press("ArrowRight")
        roller.idle()
        assert hit_chance(7, 6) in roller.host.get_by_role("status").first.text_content()
        roll = page.get_by_role("button", name="Roll", exact=True)
        expect(roll).to_be_in_viewport()
        seen(page)
        roll.press("Enter")
        roller.idle()
        expect(roll).to_be_focused()
        seeds.append(roller.link()[1]["seed"])
        page.close()
    assert len(set(seeds)) == 3


def test_a_dragged_slider_sends_its_last_value_and_not_those_between(reader):
    reader.context.add_init_script(
        "const post = Worker.prototype.postMessage; window.sent = [];"
        "Worker.prototype.postMessage = function (message) {"
        "    if (message[0] === '{') sent.push(JSON.parse(message));"
        "    post.call(this, message) }"
    )
    page = reader.open("index")
    page.evaluate(
        """() => { sent.length = 0; const slider = document.querySelector('[name=dice]');
        for (let n = 1; n <= 12; n++) {
            slider.value = n;
            slider.dispatchEvent(new Event('input', {bubbles: true}));
        } }"""
    )
    roller = Widget(page, "AttackRoller")
    roller.idle()
    assert page.evaluate("sent.flatMap(({ events }) => events).map(event => event.value)") == ["1", "12"]
    assert hit_chance(12, 6) in roller.text


def test_a_link_restores_inputs_seed_and_rules_and_spares_the_receivers_own(visit, site_url):
    sender, receiver = visit(site_url), visit(site_url)
    keeping_rules(sender, 8)
    own = keeping_rules(receiver, 4)
    sent = Widget(sender.open("index"), "AttackRoller")
    sent.set("dice", 9)
    sent.press("Roll")
    url, _ = sent.link()

    page = receiver.open(url)
    got = Widget(page, "AttackRoller")
    at_rest(page)
    at_rest(sent.page)
    assert got.root.locator(".w-body").inner_text() == sent.root.locator(".w-body").inner_text()
    assert hit_chance(9, 8) in got.text
    assert page.evaluate("key => localStorage.getItem(key)", KEY) == own
    got.press("Use mine")
    assert hit_chance(9, 4) in got.text

    for damaged in url[:-9], url.replace("AttackRoller", "Attack"):
        got = Widget(receiver.open(damaged), "AttackRoller")
        assert "The link is damaged" in got.text
        assert hit_chance(6, 4) in got.text


def test_a_page_that_no_rule_changes_loads_no_python_and_still_shows_house_rules_with_a_reset(reader):
    keeping_rules(reader, 8)
    requests = []
    reader.context.on("request", lambda request: requests.append(request.url))
    page = reader.open("reference/glossary")
    line = page.locator("#book-house-rules")
    expect(line).to_contain_text("Your house rules")
    line.get_by_role("button", name="Reset").click()
    expect(line).to_be_hidden()
    assert page.evaluate("key => localStorage.getItem(key)", KEY) is None
    assert [url for url in requests if "worker" in url or "pyodide" in url] == []


def test_a_term_explains_itself_on_hover_and_on_tap(visit, site_url):
    for touch in False, True:
        page = visit(site_url, has_touch=touch).open("index", 360)
        at_rest(page)
        term = page.get_by_role("link", name="GM", exact=True)
        term.tap() if touch else term.hover()
        expect(page.get_by_role("tooltip")).to_contain_text("The game master")
        assert page.url.endswith("index.html")


def test_a_mark_leads_to_its_reason(reader):
    page = reader.open("reference/credits")
    follow_link(page.get_by_role("link", name="ruling", exact=True))
    expect(page.locator(":target")).to_contain_text(load_rules().note("minion.success_on").reason)
    expect(page.locator(":target")).to_be_in_viewport()
