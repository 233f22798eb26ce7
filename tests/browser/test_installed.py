"""Witless as others get it: installed in a clean environment, far from the checkout."""

import shutil
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.books import ROOT, plain_host
from tests.browser.reader import PATIENCE, Widget
from tests.commands import serving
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


def reads(visit, program, folder):
    with serving("read", cwd=folder, program=program) as (url, _):
        page = visit(url).open(url)
        roller = Widget(page, "AttackRoller")
        roller.set("dice", 0)
        assert "hits 0.0%" in roller.text
        page.close()


def test_a_git_url_installs_and_reads(visit, tmp_path):
    clutter = shutil.ignore_patterns(".*", "_build", "__pycache__", "tests")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=clutter)
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test", cwd=source
    )
    reads(visit, install(f"git+{source.as_uri()}", tmp_path), tmp_path)


def test_the_designers_guide_works_from_a_wheel(visit, tmp_path):
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path / "dist", cwd=ROOT)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    program = install(wheel, tmp_path)
    book = follow(ROOT / "docs" / "designer.md", tmp_path, program)
    follow(ROOT / "docs" / "hosting.md", book, program)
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
