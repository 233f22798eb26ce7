"""The site in Firefox and in WebKit."""

import pytest

from tests.books import plain_host

ROSTER = """Side;Name;Combat;Agility;Physique;Weapon;Armor
minions;Señor Café;7;5;4;Heavy ranged;Jacket
heroes;Zoë Müller;8;5;3;Light melee;Jacket
"""
CACHED = """const done = arguments[0];
    navigator.serviceWorker.getRegistration().then((worker) => done(worker?.active?.state === "activated"))"""


def faces(tab):
    dice = tab.find('[data-widget="AttackRoller"] .w-die text')
    return tuple(each.get_property("textContent") for each in dice)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_the_site_goes_live_rolls_and_keeps_a_fight_even_offline(name, request, site, tmp_path):
    tab = request.getfixturevalue(name)
    with plain_host(site) as url:
        tab.open(f"{url}minion/attack.html")
        rolls = {faces(tab)}
        for _ in range(3):
            tab.press("AttackRoller", "Roll")
            rolls.add(faces(tab))
        assert len(rolls) == 4
        tab.until(lambda: tab.find(".w-plot svg .point"))
        tab.until(lambda: tab.find("[data-snapshot-done]"))
        tab.until(lambda: tab.driver.execute_async_script(CACHED))

    # The host is gone. This roster also needs a library that no page has fetched yet.
    tab.open(f"{url}minion/tracker.html")
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="cp1252")
    tab.find("input[type=file][data-do*=load_roster]")[0].send_keys(str(tmp_path / "roster.csv"))
    tab.until(lambda: "Zoë Müller" in tab.text("FightTracker"))
    tab.settle()
    tab.press("FightTracker", "Start the fight")
    before = tab.text("FightTracker")
    tab.click(tab.find(".f-main")[0])
    fight = [each.text for each in tab.find(".f-log li")]
    assert fight and tab.text("FightTracker") != before
    tab.open(f"{url}minion/tracker.html")
    assert [each.text for each in tab.find(".f-log li")] == fight
