"""Chapters that every host must show alike."""

import base64
from urllib.parse import quote

from playwright.sync_api import expect

from tests.books import cell
from tests.browser.reader import PATIENCE, Widget, until
from witless import load_rules
from witless.minion import Attack, attack_odds
from witless_widgets import percent

# One pixel. A browser goes by a picture's contents, so it serves under every name.
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
PICTURES = ["map.jpeg", "map.webp", "Photo.JPG", "orc,big.png", "token@2x.png", "old map.png", "room #2.png"]
PICTURES += ["100% orc.png", "höhle (1).png"]
DOWNLOADS = ["Loot.csv", "loot, room #2 @ night.csv", "tool.py"]
EXPLORE = 'from witless_widgets import explore\nexplore(lambda n: f"Cube: {n**3}", n=(0, 6))'


def add_pictures(folder):
    """Save the pictures and downloads in `folder`, and return a chapter that names each in both ways."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in PICTURES:
        (folder / name).write_bytes(PIXEL)
    for name in DOWNLOADS:
        (folder / name).write_text(f"# {name}\n")
    spellings = (lambda name: f"<{name}>", quote)
    lines = [f"![{name}]({spelt(name)})" for name in PICTURES for spelt in spellings]
    lines += [f"[Get {name}]({spelt(name)})" for name in DOWNLOADS for spelt in spellings]
    lines += ['<img src="old map.png" alt="in HTML">']
    return "# Pictures\n\n" + "\n\n".join(lines) + "\n"


def assert_pictures_show(page, within):
    pictures = page.locator(f"{within} img")
    expect(pictures).to_have_count(2 * len(PICTURES) + 1, timeout=PATIENCE)
    # JupyterLab gives a picture its address some time after drawing it.
    for picture in pictures.all():
        expect(picture).to_have_js_property("naturalWidth", 1)


def assert_downloads_arrive(page):
    for name in DOWNLOADS:
        links = page.get_by_role("link", name=f"Get {name}")
        expect(links).to_have_count(2)
        fetch = "all => Promise.all(all.map(link => fetch(link.href).then(answer => answer.text())))"
        assert links.evaluate_all(fetch) == [f"# {name}\n"] * 2


def add_house_rule_and_explorer(book):
    (book / "house-rules.toml").write_text("[minion]\nsuccess_on = 7\n")
    with (book / "book" / "minion" / "attack.md").open("a") as chapter:
        chapter.write(cell(EXPLORE, "show-input"))


def use_attack_chapter(page, dice):
    """Work the widgets of a book that has had `add_house_rule_and_explorer`."""
    roller = Widget(page, "AttackRoller")
    roller.idle()
    roller.set("dice", dice)
    attack = Attack(dice=dice, defense=5, weapon="heavy-ranged", armor="half-light")
    odds = attack_odds(attack, load_rules().changed({"minion.success_on": 7}))
    assert f"Chance to hit {percent(odds.hit)}" in roller.text
    until(page, lambda: abs(roller.figure()["data"][0]["y"][0] - odds.wounds[0]) < 1e-4)
    explorer = Widget(page, "Explorer")
    explorer.set("n", 5)
    assert "Cube: 125" in explorer.text
    return roller


CHOICES = (
    cell("from witless_widgets import book_rules, mark\n\nlost = book_rules().minion.gang_up_penalty")
    + """
[A crowd wears you **down**: your {term}`pool` loses {eval}`lost`,
and {eval}`6 // lost` attacks empty it.]{if lost}
[A crowd is *no* trouble {eval}`mark("minion.attack")`.]{else} [Never.]{if lost > 9}Go on.

Write `[this]{if that}`.

- [Short.]{if lost > 9}[It's a long
  sentence.]{else if lost >= 0}[Nothing.]{else}
"""
)
