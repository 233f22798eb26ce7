"""A book's logo, cover and accent colour, and its house rules in words."""

import json
import re
from importlib.resources import files

import pytest
import webcolors

from tests.books import small_book
from tests.commands import witless
from witless import WitlessError, load_rules
from witless.rules import parse_rules
from witless.rules.wording import rule_changes
from witless_widgets.site.build import build
from witless_widgets.site.source.look import Look, contrast
from witless_widgets.site.source.project import Project


def book_with(folder, settings):
    small_book(folder, {"index": "# Home\n", "part/two": "# Two\n"})
    with (folder / "jupyter_book_config.yml").open("a") as config:
        config.write(settings)
    return Project.find(start=folder)


def test_a_book_wears_its_own_logo_cover_and_colour(tmp_path):
    project = book_with(tmp_path, "logo: my logo.png\ncover: book/cover.jpg\naccent: Teal\n")
    for name in "my logo.png", "cover.jpg":
        (project.book / name).write_text(name)
    site = build(project)
    home, two = ((site / f"{name}.html").read_text("utf-8") for name in ("index", "part/two"))
    assert ('class="cover"' in home, 'class="cover"' in two) == (True, False)
    assert two.count('"../my%20logo.png"') == 3
    assert (site / "cover.jpg").is_file()
    assert json.loads((site / "manifest.json").read_text())["icons"][0]["src"] == "my%20logo.png"
    assert not list(site.rglob("icon-*.png"))
    assert "html:root" in next(site.rglob("book.css")).read_text("utf-8")


def test_a_book_of_another_game_has_its_initial_for_a_logo(tmp_path):
    (tmp_path / "house-rules.toml").write_text("games = []")
    book_with(tmp_path, "")
    # A process of its own, since this one has imported the games.
    assert witless("build", cwd=tmp_path).returncode == 0
    assert ">W</text>" in (tmp_path / "_build" / "site" / "_static" / "icon.svg").read_text()


def test_the_accent_is_set_wherever_the_palette_is(tmp_path):
    def selectors(css):
        found = re.findall(r"([^{}/]+)\{[^{}]*--w-accent:", css)
        return {re.sub(r"^(html)? ?(:root)?", "", each.strip()) for each in ",".join(found).split(",")}

    palette = selectors((files("witless_widgets.kit") / "colours.css").read_text("utf-8"))
    assert ".w-paper" in palette
    assert palette <= selectors(Look.of(book_with(tmp_path, "accent: teal\n")).css)


@pytest.mark.parametrize(
    ("accent", "lookalike"), [("orangered", 2), ("teal", 3), ("crimson", 4), ("indigo", 1)]
)
def test_no_other_series_of_a_chart_keeps_a_colour_like_the_accent(tmp_path, accent, lookalike):
    css = Look.of(book_with(tmp_path, f"accent: {accent}\n")).css
    others = re.findall(r"--w-series-([2-6]): (#\w+)", css)
    assert others == [(str(lookalike), "#6a49b8"), (str(lookalike), "#ab8ff2")] * (lookalike > 1)
    light = css.partition("@media")[0]
    assert re.findall(r"--w-deep-(\d: #\w+)", light) == re.findall(r"--w-series-(\d: #\w+)", light)


@pytest.mark.parametrize("accent", ["yellow", "black", "white", '"#00f"', "0b7a75", "navy"])
def test_any_accent_is_legible_in_both_themes(tmp_path, accent):
    css = Look.of(book_with(tmp_path, f"accent: {accent}\n")).css

    def colours(name):
        return [
            [part / 255 for part in webcolors.hex_to_rgb(each)]
            for each in re.findall(rf"{name}: (#\w+)", css)
        ]

    grounds = [*colours("--w-accent-soft"), *colours("--w-on-accent")]
    assert len(grounds) == 4
    assert min(map(contrast, colours("--w-accent") * 2, grounds)) >= 4.5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("accent: #0b7a75", "with its quotes"),
        ("accent: bluish", "must be a colour"),
        ("logo: missing.png", "logo names missing.png"),
        ("cover: ../outside.png", "no such picture"),
    ],
)
def test_a_setting_that_cannot_be_used_is_refused(tmp_path, line, message):
    with pytest.raises(WitlessError, match=message):
        Look.of(book_with(tmp_path, f"{line}\n"))


def test_house_rules_are_put_in_words():
    book = load_rules()
    mine = parse_rules("[minion]\nsuccess_on = 8\n[minion.weapons.flamer]\nname = 'Flamer'\ndice = 9")
    changed, added = (each.sentence for each in rule_changes(book, mine))
    assert changed == f"{book.note('minion.success_on').title}: 8, not {book.minion.success_on}."
    assert added == "Flamer: added, with dice 9."
