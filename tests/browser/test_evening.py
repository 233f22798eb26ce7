"""The ready evening on a phone, with the players' screen open beside it."""

from playwright.sync_api import expect

from tests.browser.presses import double_click
from tests.browser.reader import Widget, axe_findings, fix_seeds, live, sideways_scroll

WIDTH_LOST_TO_A_LONG_NAME = """words => {
    const before = words.getBoundingClientRect().width;
    words.previousElementSibling.append(" of the Very Long Name");
    return before - words.getBoundingClientRect().width;
}"""


class Table(Widget):
    def main(self, label):
        button = self.root.locator(".f-main")
        expect(button).to_contain_text(label)
        button.click()
        self.idle()

    def unfold(self, label):
        self.root.locator("summary").filter(has_text=label).first.click()

    def give(self, *rolls):
        for faces in rolls:
            self.root.locator("[name=faces]").fill(faces)
            self.press("Enter")

    def start(self, label, initiative):
        self.root.locator(".f-start [name=initiative]").fill(initiative)
        self.press(label)

    def take_out(self, *names):
        for name in names:
            self.press(f"More for {name}")
            self.press("Take out of the fight")

    def reload(self):
        self.page.reload()
        live(self.page)
        self.idle()


def test_an_evening_on_a_phone_with_a_reload_between_scenes(regular):
    page = regular.open("minion/tracker", width=360)
    table = Table(page, "FightTracker")
    fix_seeds(page)
    table.set("scene", "lamp")
    table.set("real_dice", True)
    table.start("Start the fight", "10 1")
    table.unfold("The players' screen")
    with regular.context.expect_page() as opened:
        table.root.get_by_role("link", name="Open it in a second window").click()
    live(opened.value)
    players = Widget(opened.value, "PlayersScreen")
    page.bring_to_front()

    # Scene 1: a die corrected in the box, a drama point on real dice, and an area attack.
    table.main("Attack Night guard 1")
    box = table.root.locator("[name=faces]")
    expect(box).to_have_attribute("inputmode", "none")
    table.press("A die showing 2")
    box.fill("9")
    for _ in range(6):
        table.press("A die showing 1")
    table.unfold("Drama")
    table.press("+2 dice on Big Maurice's attack")
    assert "roll 2 more dice, to go with 9 1 1 1 1 1 1" in table.text
    table.give("9 9", "1 1 1 1 1", "0 0 0 0 0 0 0 0")
    assert "Night guard 1 is out" in table.text
    expect(players.root).to_contain_text("Big Maurice attacks Night guard 1: a hit.")

    double_click(table.root.locator(".f-main"))
    assert "Dot Fuse: 1 action left" in table.text
    assert table.root.get_by_text("1 action left").evaluate(WIDTH_LOST_TO_A_LONG_NAME) == 0
    table.main("Attack 2 targets")
    table.give("9 9 9 1 1 1", *["1 1 1 1", "0 0 0 0 0 0 0"] * 2)
    assert "Victory for minions" in table.text

    table.press("More for Pim")
    table.set("amount", 7)
    table.root.locator("[name=amount]").fill("-3")
    table.press("Wound")
    assert "Wounds must be from 1" in table.text
    assert "Pim takes" not in table.text
    table.press("Wound")
    assert "Pim takes 7 wounds" in table.text

    table.main("Next scene")
    table.reload()
    assert "Scene 2: The lens room" in table.text
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])
    table.start("Start the next scene", "1 9")

    # Scene 2: the rest has healed what it can, and a gambit takes a power.
    expect(players.root.locator("li", has_text="Pim")).to_contain_text("8/10")
    assert "The Usher: 2 actions left" in table.text
    table.press("More for The Usher")
    table.press("Gambit: no Deflection")
    table.press("Take out of the fight")
    table.take_out("Night guard")
    table.main("Next scene")
    table.start("Start the next scene", "10 1")
    table.reload()

    # Scene 3: the hero, and the way out.
    assert "Scene 3" in table.text
    table.unfold("What are our chances now?")
    table.set("escape", "at-once")
    assert "Escape for minions" in table.text
    table.take_out("Dot Fuse", "Pim", "Lark")
    table.press("More for Big Maurice")
    table.press("Run away")
    table.main("Run from Lighthouse")
    table.give("9 9 9 9", "1 1 1 1 1 1")
    assert "escape for minions. Big Maurice got away." in table.text
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])
    expect(players.root).to_contain_text("Escape for minions")
    expect(players.root.locator("li", has_text="Lighthouse")).to_have_text("Lighthouseheroes")
    assert axe_findings(players.page) == []
