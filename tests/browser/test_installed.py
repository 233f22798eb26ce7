"""Witless as others get it: installed in a clean environment, far from the checkout."""

import re
import shutil
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.books import ROOT, cell, plain_host, small_book
from tests.browser.reader import PATIENCE, Widget, hear_from, live, sideways_scroll
from tests.commands import eventually, serving
from tests.docs import follow
from witless import load_rules
from witless.minion import Attack, attack_odds

UV = (sys.executable, "-m", "uv")


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def install(requirement, folder):
    """A new environment with only `requirement` in it, and the `witless` command that it gets."""
    run(*UV, "venv", "--python", sys.executable, "env", cwd=folder)
    run(*UV, "pip", "install", "--python", "env", "-c", ROOT / "constraints.txt", requirement, cwd=folder)
    return (shutil.which("witless", path=folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")),)


def without_most_code(book):
    """Keep the build short. test_text.py runs every chapter under house rules such as the guide's."""
    for part in "minion", "arena", "dungeon", "workshop":
        for path in (book / "book" / part).glob("*.md"):
            if path.stem not in ("attack", "fighters", "house-rules"):
                prose = re.sub(r"(?ms)^```\{code-cell\}.*?^```$", "", path.read_text("utf-8"))
                prose = re.sub(r"\]\{(else )?if [^}]*\}", r"]{\1if True}", prose)
                path.write_text(re.sub(r"\{eval\}`[^`]+`", "N", prose), encoding="utf-8")


def reads(visit, program, folder, words="hits 0.0%"):
    with serving("read", cwd=folder, program=program) as (url, _):
        page = visit(url).open(url)
        roller = Widget(page, "AttackRoller")
        roller.set("dice", 0)
        assert words in roller.text
        page.close()


def plays_the_chase(visit, site):
    """The guide's blank book. On foot, 15 of 36 rolls reach 8, and 3 of those are doubles."""
    pages = "".join(page.read_text("utf-8").partition("<body")[2] for page in site.rglob("*.html"))
    assert "Roll to gain ground" in pages and not re.search(r"(?i)minion|arena", pages)
    with plain_host(site) as url:
        reader = visit(url)
        page = reader.open("chase")
        article, roller = page.locator("article"), Widget(page, "Explorer")
        expect(article).to_contain_text("You need 8 written, which on foot is a 33.3% chance")
        expect(article).to_contain_text("2 in a row on foot: 11.1%", timeout=PATIENCE)
        assert "On foot 33.3% 22.2%" in Widget(page, "RulesComparison").text
        first = roller.text
        eventually(lambda: roller.press("Roll again") or roller.text != first)

        panel = Widget(reader.open("workshop/house-rules", width=360), "HouseRules")
        panel.set("chase.doubles_stumble", False)
        assert sideways_scroll(panel.page) == 0
        page.bring_to_front()
        hear_from(page, panel.page)
        Widget(page, "Chase").press("Run")
        for _ in "as the rule is switched", "after a reload":
            expect(roller.root).to_contain_text("The chance was 41.7%", timeout=PATIENCE)
            expect(article).to_contain_text("2 in a row on foot: 17.4%", timeout=PATIENCE)
            expect(article).to_contain_text("on foot is a 41.7% chance", timeout=PATIENCE)
            assert "Rolls 1" in Widget(page, "Chase").text
            page.reload()
            live(page)

        friend = Widget(visit(url).open(roller.link()[0]), "Explorer")
        expect(friend.root.locator(".w-result")).to_have_text(roller.root.locator(".w-result").inner_text())
        article.locator("p .w-mark").first.click()
        expect(page.locator(":target")).to_contain_text("escape_on = 8 (2 to 12)")
        visit.close_pages()


def test_a_git_url_installs_and_reads(visit, tmp_path):
    clutter = shutil.ignore_patterns(".*", "_build", "__pycache__", "tests")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=clutter)
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test", cwd=source
    )
    roller = cell("from witless_widgets.minion import AttackRoller\n\nAttackRoller()")
    book = small_book(tmp_path / "small", {"index": "# Roll\n" + roller})
    reads(visit, install(f"git+{source.as_uri()}", tmp_path), book, "0.0% of these attacks wound")


def test_the_designers_guide_works_from_a_wheel(visit, tmp_path):
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path / "dist", cwd=ROOT)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    program = install(wheel, tmp_path)
    follow(ROOT / "docs" / "write-a-book.md", tmp_path, program, made=without_most_code)
    plays_the_chase(visit, tmp_path / "fox-hunt" / "site")
    book = follow(ROOT / "docs" / "publish.md", tmp_path / "my-book", program)
    rules = load_rules(book / "house-rules.toml")

    def average(dice, armor):
        attack = Attack(dice=dice, defense=5, weapon="harpoon-gun", armor=armor)
        return float(attack_odds(attack, rules).wounds.mean)

    with plain_host(book / "site") as url:
        reader = visit(url)
        page = reader.open("harpoon")
        assert f"averages {round(average(6, 'jacket'), 2)} wounds" in page.inner_text("article")
        expect(page.locator(".w-plot .bars .point")).to_have_count(12, timeout=PATIENCE)
        explorer = Widget(page, "Explorer")
        explorer.set("dice", 11)
        explorer.set("armor", "full-heavy")
        assert explorer.text.endswith(str(round(average(11, "full-heavy"), 2)))

        roller = Widget(reader.open("minion/attack"), "AttackRoller")
        roller.set("weapon", "harpoon-gun")
        assert f"Average wounds {average(6, 'half-light'):.2f}" in roller.text
        assert "Monk" in reader.open("arena/fighters").inner_text("article")
        visit.close_pages()
    reads(visit, program, book)

    # The publishing workflow installs the wheel that the new book carries.
    (carried,) = (book / "vendor").glob("*.whl")
    files = [
        {name for name in zipfile.ZipFile(each).namelist() if not name.endswith("/")}
        for each in (wheel, carried)
    ]
    assert files[0] == files[1]
    run(*UV, "pip", "install", "--python", "env", "--reinstall-package", "witless", carried, cwd=tmp_path)
    run(*program, "check", "house-rules.toml", cwd=book)
