"""Every button, pressed twice 200 ms apart. The page's clock is held, so a slow machine changes nothing."""

import json
from random import Random

import pytest

from tests.browser.reader import PATIENCE, Reader, Widget, at_rest, fix_seeds, store, wait_for_snapshot

GAP = 200
# Notes what the reader's doing sends to Python, and how many requests await an answer.
SPY = """
const read = (text) => (typeof text === "string" && text[0] === "{" ? JSON.parse(text) : {});
window.sent = []; window.unanswered = new Set();
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  const { events, ticket } = read(message);
  if (events) {
    unanswered.add(ticket);
    sent.push(...events.filter(({ type }) => ["set", "do", "file"].includes(type)));
    this.spy ??= this.addEventListener("message", ({ data }) => unanswered.delete(read(data).ticket)) ?? true;
  }
  return post.call(this, message, ...rest);
};
window.landed = [];
addEventListener("click", ({ target }) => {
  const thing = target.closest("a, summary, label, select, input");
  if (thing) landed.push(thing.outerHTML.slice(0, 80));
});
"""
# Unfolds the panel, and names its buttons. Those that differ only by a number or a fighter have one name.
BUTTONS = """panel => {
  if (document.querySelector("[data-unseen]")) return null;
  for (const fold of panel.querySelectorAll("details")) fold.open = true;
  window.buttons = [...panel.querySelectorAll("button, [data-do][role=button]")].filter(
    (each) => each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]"));
  return buttons.map((each) => {
    const steps = "nudge" in each.dataset;
    const wired = steps ? each.parentElement.querySelector("input") : each.closest("[data-do], [data-set]");
    const call = JSON.parse(wired.dataset.do ?? '["set"]').filter((part) => /^[a-z][\\w.-]*$/.test(part));
    const side = steps ? each.textContent : "set" in each.dataset ? each.value : "";
    return {
      name: [...call, wired.name, side].join(" ").trim(),
      steps,
      unsent: !wired.matches("[data-do], [data-set]"),
      repeats: each.matches("[data-nudge], [data-repeats], .w-segments button"),
      onward: each.matches(".w-primary, .a-pick, .a-square, .a-ending, [data-repeats]"),
    };
  });
}"""
# Scrolls a button to where nothing lies over it, and gives a point near its top edge.
AIM = """number => {
  const button = buttons[number];
  for (const block of ["center", "end", "start"]) {
    button.scrollIntoView({ block, behavior: "instant" });
    const box = button.getBoundingClientRect();
    for (const down of [0.2, 0.5]) {
      const point = [box.x + box.width / 2, box.y + box.height * down];
      if (button.contains(document.elementFromPoint(...point))) return point;
    }
  }
}"""


@pytest.fixture(scope="module")
def phone(browser, site_url):
    reader = Reader(browser, site_url, has_touch=True)
    with reader.open("arena/play") as page:
        wait_for_snapshot(page)
    reader.context.add_init_script(SPY)
    reader.context.clock.install()
    yield reader
    reader.close()
    assert reader.problems == []


class Hasty:
    def __init__(self, page, name, by):
        self.page, self.by, self.widget = page, by, Widget(page, name)
        self.pressed = set()

    def answered(self):
        self.page.wait_for_function("!unanswered.size", polling=10)

    def wait(self, milliseconds):
        self.answered()
        self.page.clock.fast_forward(milliseconds)
        self.answered()

    def look(self):
        # Text that is worked out under the house rules may move the buttons.
        self.page.wait_for_function("document.documentElement.dataset.rewriting !== 'working'", polling=10)
        for _ in range(30):
            self.wait(600)
            if buttons := self.widget.root.evaluate(BUTTONS):
                return buttons
        raise AssertionError("Something never takes a press again.")

    def press_twice(self, number, button):
        page = self.page
        point = page.evaluate(AIM, number)
        assert point, f"{button['name']} cannot be reached"
        page.evaluate(
            "([n, keys]) => { sent = []; landed = []; keys && buttons[n].focus() }",
            [number, self.by == "Enter"],
        )
        press = (
            (lambda: page.touchscreen.tap(*point))
            if self.by == "touch"
            else (lambda: page.keyboard.press("Enter"))
        )
        press()
        # A stepper in a form says nothing to Python.
        page.wait_for_function("unsent => unsent || sent.length", arg=button["unsent"], polling=10)
        self.wait(GAP)
        press()
        self.answered()
        first, *second = [None] * button["unsent"] + page.evaluate("sent")
        assert page.evaluate("landed") == [], button
        # A keypad may have gone, once it has all its dice.
        if (button["steps"] and not button["unsent"]) or (button["repeats"] and second):
            assert [meaning(each, button) for each in second] == [meaning(first, button)], button
        else:
            assert second == [], button
        self.pressed.add(button["name"])

    def press_everything(self, expected):
        """Press each new button, and go on with the game until it has long shown none.

        It goes on for longer while one that is `expected` has yet to come up.
        """
        rng, idle = Random(1), 0
        while idle < (12 if self.kinds() >= expected else 100):
            buttons = list(enumerate(self.look()))
            new = [(number, each) for number, each in buttons if each["name"] not in self.pressed]
            # Whatever leaves this screen goes last.
            new.sort(key=lambda pair: pair[1]["onward"] or pair[1]["name"] in LEAVING)
            onward = [(number, each) for number, each in buttons if each["onward"]]
            idle = 0 if new else idle + 1
            if new or onward:
                self.press_twice(*(new[0] if new else rng.choice(onward)))
        assert self.kinds() >= expected

    def kinds(self):
        return {name.partition(" ")[0] for name in self.pressed}


LEAVING = {"set game arena", "leave", "set_up", "resume", "kit-reset", "reset", "kit-unlink"}


def meaning(event, button):
    """An event without the value, which a stepper's second tap moves on."""
    if event["type"] == "set":
        return event["name"]
    return json.dumps(event["call"][: -1 if button["steps"] else None])


# A duel that comes to blows at once, and soon ends.
SHORT = """minion.success_on = 7
arena.round_limit = 2
arena.default_map = "ring"
arena.maps.ring = { name = "Ring", rows = ["....", ".12.", "...."] }"""
CASES = {
    "duel with a bot": (
        "arena/play",
        "PlayDuel",
        {"pace": "instant"},
        "deal pick begin leave review kit-undo",
    ),
    "duel of two": ("arena/play", "PlayDuel", {"b_player": "person"}, "deal pick reveal leave review"),
    "tracker": (
        "minion/tracker",
        "FightTracker",
        {"real_dice": True},
        "begin attack key next_turn undo remove",
    ),
    "builder": ("minion/encounters", "EncounterBuilder", {}, "edit add remove move_up kit-undo"),
    "house rules": ("workshop/house-rules", "HouseRules", {}, "switch undo edit kit-undo kit-reset"),
}


@pytest.mark.parametrize("by", ["touch", "Enter"])
@pytest.mark.parametrize("case", CASES)
def test_no_second_press_acts_on_something_new(phone, case, by):
    chapter, name, values, expected = CASES[case]
    phone.context.clock.resume()
    phone.clear_storage()
    with phone.open("search", 360) as page:
        store(page, "rules", SHORT)
        page.goto(f"{phone.url}{chapter}.html")
        at_rest(page)
        fix_seeds(page)
        hasty = Hasty(page, name, by)
        for control, value in values.items():
            hasty.widget.set(control, value)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + PATIENCE / 1000)
        hasty.press_everything(set(expected.split()))
