import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.books import excerpt, plain_host
from tests.browser.reader import PATIENCE, Widget, at_rest, until, wait_for_snapshot
from witless import load_rules
from witless.minion import Attack, attack_odds
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project


def wait_until_cached(page, site):
    """Wait until this build, and no other, is kept for offline use, and no open page needs its host."""
    for each in page.context.pages:
        at_rest(each)
        wait_for_snapshot(each)
    edition = re.search(r'BUILD = "(\w+)"', (site / "offline.js").read_text())[1]
    script = """async () => { const worker = await navigator.serviceWorker.getRegistration();
        return worker?.active?.state === 'activated' && !worker.installing && !worker.waiting
            ? (await caches.keys()).filter(name => name.startsWith('witless-site')) : [] }"""
    until(page, lambda: [name.rpartition(":")[2] for name in page.evaluate(script)] == [edition])


def runtime_files(site):
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in site.glob("_runtime/*/*")}


def test_after_one_visit_the_whole_book_works_with_no_network_and_can_be_installed(visit, site):
    with plain_host(site) as url:
        reader = visit(url, service_workers="allow")
        page = reader.open("reference/credits")
        wait_until_cached(page, site)
        expect(page.locator("#book-offline")).to_have_text("Ready to use offline", timeout=PATIENCE)
        manifest = reader.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert [error["errorId"] for error in manifest["installabilityErrors"]] in ([], ["in-incognito"])
    roller = Widget(reader.open("minion/attack"), "AttackRoller")
    roller.set("dice", 0)
    assert "Chance to hit 0.0%" in roller.text
    assert roller.figure()["data"][0]["y"][0] == 1
    assert reader.open(url).title() == "Witless"
    roller.page.get_by_text("Show the code").first.click()
    expect(roller.page.get_by_label("Python code")).to_be_visible(timeout=PATIENCE)
    expect(reader.open(f"{url}search.html?q=parry").locator("#search-results")).to_contain_text(
        "Making an attack"
    )


def test_one_changed_rule_reaches_table_prose_roller_and_odds_and_the_new_build_replaces_the_old(
    visit, tmp_path
):
    book = excerpt(tmp_path, ["minion/attack", "minion/damage"])
    site = build(Project.find(start=book))

    def seen(reader):
        damage = reader.open("minion/damage")
        roller = Widget(reader.open("minion/attack"), "AttackRoller")
        roller.set("weapon", "really-heavy-ranged")
        roller.set("defense", 0)
        numbers = (
            re.findall(r"\d+", damage.get_by_role("row", name="Really heavy ranged").first.inner_text())[-1],
            re.search(r"Here they roll (\d+) dice", damage.inner_text("article"))[1],
            re.search(r"\d+ dice \((\d+), ", roller.text)[1],
            re.search(r"Average wounds (\S+)", roller.text)[1],
        )
        damage.close()
        roller.page.close()
        return numbers

    def expected(dice):
        rules = load_rules().changed({"minion.weapons.really-heavy-ranged.dice": dice})
        odds = attack_odds(Attack(dice=6, defense=0, weapon="really-heavy-ranged", armor="half-light"), rules)
        return str(dice), str(dice), str(dice), f"{float(odds.wounds.mean):.2f}"

    with plain_host(site) as url:
        reader = visit(url, service_workers="allow")
        assert seen(reader) == expected(10)
        page = reader.open("index")
        wait_until_cached(page, site)
        page.evaluate("localStorage.setItem('witless:/some/book/:rules', 'minion.wounds = 12')")
        old_runtime = runtime_files(site)
        page.close()

    (book / "house-rules.toml").write_text("[minion.weapons.really-heavy-ranged]\ndice = 13\n")
    build(Project.find(start=book))
    with plain_host(site, urlsplit(url).port):
        page = reader.open("index")
        wait_until_cached(page, site)

    assert seen(reader) == expected(13)
    assert "minion.wounds = 12" in page.locator("#book-house-rules pre").text_content()
    kept = page.evaluate(
        """async () => {
            const shelves = await Promise.all((await caches.keys()).map(name => caches.open(name)));
            return (await Promise.all(shelves.map(shelf => shelf.keys()))).flat().map(request => request.url);
        }"""
    )
    new_runtime = runtime_files(site)
    replaced = old_runtime.keys() - new_runtime.keys()
    assert replaced
    assert [address for address in kept if address.removeprefix(url) in replaced] == []
    assert [name for name, data in new_runtime.items() if old_runtime.get(name, data) != data] == []
