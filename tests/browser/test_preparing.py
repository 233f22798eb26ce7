"""A GM prepares an evening on a phone: a workbook, their own characters, sheets and a plan."""

import re

from playwright.sync_api import expect

from tests.browser.reader import Widget, at_rest, axe_findings, sideways_scroll
from tests.minion.fights.test_sheets import HEADER, HERO, THUG, workbook


def test_a_workbook_becomes_a_roster_a_character_and_a_printed_sheet(regular):
    page = regular.open("minion/encounters", width=360)
    builder = Widget(page, "EncounterBuilder")
    data = workbook(f"{HEADER},Player", f"{THUG},Zoë", HERO)
    file = {"name": "crew.xlsx", "mimeType": "application/octet-stream", "buffer": data}
    builder.root.locator("input[type=file]").first.set_input_files(file)
    expect(builder.root).to_contain_text("did not read column H 'Player'", timeout=90_000)
    builder.idle()
    assert "Win for minions 50.0%" in builder.text

    hero = builder.root.locator(".f-row", has_text="Hero")
    hero.locator("summary").first.click()
    hero.get_by_role("button", name="Move up").click()
    expect(builder.root.locator(".f-row").first.get_by_label("Name", exact=True)).to_have_value("Hero")
    expect(builder.root.locator(".f-row:has(> details[open]) > p > strong")).to_have_text(["Hero"])

    for ability in "Tough", "Force Field":
        builder.idle()
        hero.get_by_label("Abilities", exact=True).select_option(label=ability)
        expect(hero.get_by_role("button", name=f"Drop {ability}")).to_be_visible()
    builder.idle()
    hero.get_by_role("button", name="Drop Tough").click()
    expect(hero.locator(".f-abilities b")).to_have_text(["Force Field."])
    builder.press("Keep as my character")
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])

    sheets = regular.open("minion/sheets", width=360)
    expect(sheets.locator(".f-character")).to_contain_text(["Force Field"])
    Widget(sheets, "CharacterSheets").set("source", "ready")
    at_rest(sheets)
    assert len(re.findall(rb"/Type\s*/Page\b", sheets.pdf(format="Letter"))) == 2


def test_a_plan_is_changed_by_tapping_and_outlasts_a_reload(regular):
    page = regular.open("minion/planner", width=360)
    planner = Widget(page, "EveningPlanner")
    planner.set("trials", 500)
    planner.root.get_by_role("button", name="3. The pier").click()
    planner.idle()
    planner.press("Remove the scene")
    verdict = planner.root.locator(".f-chain-verdict").inner_text()
    assert "all 2 scenes" in verdict
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])
    page.reload()
    expect(planner.root.locator(".f-chain-verdict")).to_have_text(verdict, timeout=90_000)
    planner.press("Undo: Removed The pier.")
    assert "all 3 scenes" in planner.text
