"""A reader with house rules reads, and prints, the book that would have been built on them."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest
from playwright.sync_api import expect

from tests.books import ROOT
from tests.browser.reader import NOTE_JOBS, PATIENCE, Widget, at_rest, axe_findings, sideways_scroll
from witless import load_rules
from witless_widgets.site.bake.baking import bake_all, rewrite
from witless_widgets.site.pages.paper import SCREEN_ONLY
from witless_widgets.site.source.project import Project
from witless_widgets.site.source.tags import HIDING

KEY = "witless:witless:rules"
HOUSE_RULES = {
    "numbers": """
        [minion]
        success_on = 7
        wounds = 6
        last_wound_penalty = 1
        easy_healing = 1
        drama_dice = 3
        [arena]
        hand_size = 6
        face_value = 10
        straight_length = 5
        check_number = 9
        focus_limit = "none"
        dungeon.light = 3
        dungeon.wounds_percent = 80
        """,
    "switches": """
        [minion]
        wounds = 4
        tens_double_on_tests = true
        heavy_armor_loses_ties = false
        attack_tens_add_damage = false
        gang_up_from = "same-or-higher"
        hit_difficulty = "die-number"
        rank_bonuses = "named-rank"
        max_gambits = 0
        [arena]
        clash_cards = "top"
        margin_adds_damage = false
        ace_critical = true
        defend_action = true
        default_map = "ruins"
        dungeon.pace = "none"
        dungeon.leaver_burn = 0
        """,
    "gear": """
        [minion]
        wounds = 5
        weapons.freeze-ray = { name = "Pru's <b>ray</b> -- *cold*", dice = 9, ranged = true }
        armor.half-heavy.reduction = 3
        cast.vigilante.agility = 5
        [arena]
        fighters.knight.wounds = 40
        weapons.dagger.damage = 4
        dungeon.monsters.goblin.wounds = 3
        [arena.fighters.monk]
        name = "Monk"
        style = "Quick and calm."
        physique = 2
        skill = 2
        agility = 3
        will = 1
        move = 5
        wounds = 50
        armor = "leather"
        weapons = ["dagger"]
        constant = "sleight-of-hand"
        pair = "feint"
        three_of_a_kind = "poisoned-blade"
        small_straight = "smoke-bomb"
        full_house = "vanish"
        four_of_a_kind = "assassinate"
        """,
}
DARK_INK = "rgb(38, 34, 43)"
INK = "label => getComputedStyle(label).fill"
# The share of each sheet that its text takes.
FILLED = """all => all.map(
    area => area.firstChild.getBoundingClientRect().height / area.getBoundingClientRect().height)"""
# The words of a node as a reader has them, and the numbers behind its charts.
WORDS = """(node) => {
    const copy = node.cloneNode(true);
    for (const plot of copy.querySelectorAll('.w-plot')) {
        const rounded = (_, value) => (typeof value === 'number' ? +value.toPrecision(9) : value);
        plot.textContent = JSON.stringify(JSON.parse(plot.dataset.figure), rounded);
    }
    for (const each of copy.querySelectorAll('.w-chart > details, .repeated, .screen-only')) each.remove();
    return copy.textContent.replace(/\\s+/g, '');
}"""
# Each numbered place under `root`, in the page and in `built`. A place may be split between sheets.
BOTH_SIDES = f"""([root, built]) => {{
    const allWords = {WORDS}, shown = {{}};
    // Of conditional prose, a build's results hold only the branch's number and its values.
    const words = (place) => {{
        const choice = place.dataset?.branch ? place : place.firstChild;
        const values = () => [...choice.querySelectorAll('w-value')].map(allWords);
        return choice?.dataset?.branch ? `${{choice.dataset.branch}}:${{values()}}` : allWords(place);
    }};
    for (const place of document.querySelectorAll(`${{root}} [data-text]`)) {{
        shown[place.dataset.text] = (shown[place.dataset.text] ?? '') + words(place);
    }}
    const parsed = (innerHTML) => Object.assign(document.createElement('template'), {{ innerHTML }}).content;
    return [shown, Object.fromEntries(Object.keys(shown).map((n) => [n, words(parsed(built[n]))]))];
}}"""


def is_printed(name, baked):
    return SCREEN_ONLY not in baked.text and not name.startswith("workshop/")


@pytest.fixture(scope="module")
def book(site):
    """The chapters as the site's build baked them."""
    names = os.environ.get("WITLESS_CHAPTERS")
    project = Project.find(start=ROOT)
    if names:
        vars(project)["chapters"] = {name: project.chapters[name] for name in names.split(",")}
    return project, bake_all(project)


@pytest.fixture(scope="module")
def built_on(book, tmp_path_factory):
    """Each chapter's results in a book with these rules in its rules file, but for the measured ones."""
    project, chapters = book

    def wanted(name, baked):
        steps = [
            vars(step) | {"number": number}
            for number, step in enumerate(baked.steps)
            if "build-only" not in step.tags and number not in baked.plan.measured
        ]
        return name, steps, is_printed(name, baked)

    @cache
    def built_on(label):
        file = tmp_path_factory.mktemp(label) / "house-rules.toml"
        file.write_text(HOUSE_RULES[label], "utf-8")
        steps = [wanted(name, baked) for name, baked in chapters.items()]
        process = subprocess.run(
            [sys.executable, "-m", "tests.browser.built_on"],
            input=json.dumps(steps),
            cwd=ROOT,
            env=os.environ | replace(project, rules_file=file).environment,
            capture_output=True,
            text=True,
        )
        assert process.returncode == 0, process.stderr
        return json.loads(process.stdout)

    return built_on


def keep_rules(page, text):
    """As a widget on the page would."""
    script = "([key, text]) => (localStorage.setItem(key, text), dispatchEvent(new Event('witless-kept')))"
    page.evaluate(script, [KEY, text])


def rewritten(page):
    page.wait_for_function("/done|failed/.test(document.documentElement.dataset.rewriting)")
    at_rest(page)
    assert page.locator("[data-failed]").count() == 0, page.inner_text("#book-house-rules")


def assert_reads_as(page, root, built):
    shown, expected = page.evaluate(BOTH_SIDES, [root, built])
    assert shown == expected, root
    return len(shown)


def laid_out(page):
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_enabled(timeout=2 * PATIENCE)
    return page.locator(".sheet")


@pytest.mark.parametrize("label", HOUSE_RULES)
def test_every_chapter_says_what_a_book_built_on_the_rules_would(book, built_on, label):
    """The reader's side is run as Voilà runs it. The tests below show that a browser gets the same."""
    project, chapters = book
    news = []
    for on_paper in True, False:
        some = {name: baked for name, baked in chapters.items() if is_printed(name, baked) == on_paper}
        news += rewrite(project, some, HOUSE_RULES[label], widgets=on_paper) if some else []
    assert [each for each in news if "failed" in each or "cause" in each] == []
    changed = {(each["chapter"], each["number"]): each["markup"] for each in news if "markup" in each}
    assert len(changed) >= len(chapters)
    for name, baked in chapters.items():
        for number, built in built_on(label)[name].items():
            step, read = (
                baked.steps[int(number)],
                changed.get((name, int(number)), baked.outputs[int(number)]),
            )
            # On the screen, a widget follows the reader's rules by itself.
            if not HIDING & {*step.tags} and (is_printed(name, baked) or "data-panel" not in read):
                assert read == built, f"{name}, line {step.line}"


def test_only_what_comes_from_a_build_only_cell_is_left_as_measured(book):
    for name, baked in book[1].items():
        slow = [number for number, step in enumerate(baked.steps) if "build-only" in step.tags]
        assert min(baked.plan.measured, default=1e9) >= min(slow, default=1e9), name
        assert not any(re.match(r"rule\(", baked.steps[n].source) for n in baked.plan.measured), name


def test_a_page_follows_a_change_a_friends_link_and_reset_and_marks_only_what_differs(regular, built_on):
    requests = []
    page = regular.context.new_page()
    page.on("request", lambda request: requests.append(request.url))
    page.add_init_script(NOTE_JOBS)
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(f"{regular.url}minion/damage.html")
    armors = Widget(page, "ArmorComparison")
    at_rest(page)
    assert [url for url in requests if re.search(r"text\.js|plan", url)] == []
    assert page.evaluate("jobs").count("text") == 0
    prose = page.locator("section > p, section > ol, .w-exhibit")
    as_built = prose.all_inner_texts()

    keep_rules(page, HOUSE_RULES["switches"])
    rewritten(page)
    assert page.evaluate("jobs").count("text") == 1
    assert assert_reads_as(page, "article", built_on("switches")["minion/damage"]) > 20
    link, _ = armors.link()

    keep_rules(page, "minion.armor.half-heavy.reduction = 3")
    rewritten(page)
    changed = page.locator("td[data-changed]")
    assert (changed.all_inner_texts(), changed.get_attribute("title")) == (["changed 3"], "The book has: 1")
    expect(page.get_by_text("Each success is a wound")).not_to_have_attribute("data-changed", "")
    assert (axe_findings(page), sideways_scroll(page)) == ([], 0)

    page.goto(link)
    expect(page.locator("#book-house-rules")).to_contain_text("The link’s rules", timeout=PATIENCE)
    rewritten(page)
    assert_reads_as(page, "article", built_on("switches")["minion/damage"])
    armors.press("Use mine")
    page.locator("#book-house-rules").get_by_role("button", name="Reset").click()
    rewritten(page)
    assert (prose.all_inner_texts(), page.locator("[data-changed]").count()) == (as_built, 0)

    note = "element => getComputedStyle(element, '::after').content"
    page.goto(f"{regular.url}minion/abilities.html")
    measured = page.locator(".output[data-measured]")
    assert measured.evaluate(note) == "none"
    keep_rules(page, "minion.sucess_on = 7")
    assert "under the book’s rules" in measured.evaluate(note)
    expect(page.locator("#book-house-rules")).to_contain_text("Did you mean", timeout=PATIENCE)


def test_the_printed_book_follows_house_rules_and_its_contents_match_the_pdf(regular, book, built_on):
    page = regular.open("print", dark=True)
    page.get_by_role("checkbox", name=re.compile("^The arena duel(?!:)")).uncheck()
    keep_rules(page, HOUSE_RULES["switches"])
    sheets = laid_out(page)
    printed = [name for name, baked in book[1].items() if is_printed(name, baked)]
    printed = [name for name in printed if not name.startswith(("arena/", "dungeon/"))]
    names = page.locator(".sheet .chapter").evaluate_all("all => all.map(each => each.dataset.name)")
    assert [name for name in dict.fromkeys(names) if name in book[1]] == printed
    built = built_on("switches")
    places = sum(assert_reads_as(page, f'.sheet [data-name="{name}"]', built[name]) for name in printed)
    assert places > 5 * len(printed)
    assert page.locator(".sheet [data-failed]").count() == 0
    assert (
        f"{load_rules().note('minion.max_gambits').title}: 0, not"
        in page.locator(".title-page").text_content()
    )

    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == sheets.count()
    # Each sheet is one page, so a sheet's number is its page's.
    listed = page.locator(".sheet .contents a").evaluate_all(
        "all => all.map(line => [line.firstChild.textContent, +line.lastChild.textContent])"
    )
    marks = sheets.evaluate_all(
        "all => all.map(sheet => [...sheet.querySelectorAll('h1, .folio b')].map(each => each.textContent))"
    )
    for title, number in listed:
        assert {title, str(number)} <= {*marks[number - 1]}
    assert "Weapons, armor and damage" in dict(listed)
    assert page.locator('.sheet [id^="rule-arena"]').count() == 0
    assert max(page.locator(".type-area").evaluate_all(FILLED)) <= 1.001

    assert page.locator(".sheet .xtick text").first.evaluate(INK) == DARK_INK
    page.emulate_media(media="print")
    # The wound track prints its buttons as plain labels.
    assert (
        page.locator("button.w-button:not(.m-offer *), nav, #paper-orders").evaluate_all(
            "all => all.filter(each => each.checkVisibility()).length"
        )
        == 0
    )


@pytest.mark.parametrize("size", ["A4 or Letter", "A5"])
def test_the_printed_book_has_no_nearly_empty_sheet_and_nothing_to_tap(regular, size):
    page = regular.open("print")
    page.get_by_label("Paper").select_option(label=size)
    words = " ".join(laid_out(page).all_text_contents())
    assert re.findall(r"(?i).{20}\b(?:tap|click|press|drag the)\b.{20}", words) == []
    filled = page.locator(".type-area").evaluate_all(FILLED)
    assert [(number, share) for number, share in enumerate(filled, 1) if not 0.2 < share <= 1.001] == []


@pytest.mark.parametrize("name", ["arena/summary", "dungeon/summary"])
def test_a_summary_prints_on_one_page(regular, name):
    page = regular.open(name)
    at_rest(page)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize(("centimetres", "pages"), [(28, 1), (36, 2), (55, 2)])
def test_a_chapter_printed_alone_does_not_end_on_a_nearly_empty_page(regular, centimetres, pages):
    page = regular.open("reference/credits")
    lines = '<p style="height: 1cm; margin: 0">A line.</p>' * centimetres
    page.locator("article").evaluate("(article, lines) => { article.innerHTML = lines }", lines)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
    expect(page.locator("header.bar")).to_be_visible()


def test_a_chapter_prints_its_charts_in_dark_ink_from_the_dark_theme(regular):
    page = regular.open("minion/damage", dark=True)
    at_rest(page)
    label = page.locator(".xtick text").first
    assert label.evaluate(INK) != DARK_INK
    printing = "printed = getComputedStyle(document.querySelector('.xtick text')).fill"
    page.evaluate(f"matchMedia('print').onchange = ({{ matches }}) => matches && ({printing}); 0")
    page.pdf()
    assert page.evaluate("printed") == DARK_INK
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
