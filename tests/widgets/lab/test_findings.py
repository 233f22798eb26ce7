"""The lab's verdicts, explanations and tuning, and the sweep that follows its edits."""

from collections import Counter

import pytest

from tests.widgets.tabs import Browser
from witless.arena.balance import Tally
from witless_widgets.lab import BalanceLab, NumberSweep


@pytest.fixture
def by_wounds(monkeypatch):
    """Duels that are won in proportion to the square of the Wounds, with no luck and in no time."""

    def play(batch):
        a, b = (batch.rules.arena.fighters[side].wounds ** 2 for side in (batch.a, batch.b))
        wins = round(batch.stop * a / (a + b)) - round(batch.start * a / (a + b))
        duels = batch.stop - batch.start
        return Tally(wins, duels - wins, lengths=Counter({5: duels}))

    for module in "witless.arena.balance.batches", "witless_widgets.lab.sweeper":
        monkeypatch.setattr(f"{module}.play_batch", play)


def test_the_lab_opens_with_no_finding_and_still_finds_a_lost_point_of_skill():
    lab = BalanceLab()
    lab.work()
    assert lab.summary().startswith("No fighter stands out. Luck could still hide")
    assert "l-ahead" not in str(lab.view())
    lab.do("edit", "arena.fighters.knight.skill", 2)
    lab.work()
    assert lab.summary().startswith("The Knight is behind")


def test_a_cell_says_why_and_shows_its_typical_duel(by_wounds, monkeypatch):
    monkeypatch.setattr("witless_widgets.lab.balance_lab.EXPLAINING_DUELS", 20)
    lab = BalanceLab(edits={"arena.fighters.knight.wounds": 200})
    for call in ("pick", "knight", "rogue"), ("explain",), ("watch",):
        lab.do(*call)
        lab.work()
    assert "Wounds to lose" in " ".join(lab.explanation.reasons)
    assert (lab.guest.replay.seed, lab.guest.replay.events[-1].winners) == (
        lab.explanation.typical_seed,
        (0,),
    )


def test_the_sweep_follows_the_labs_edits_carries_on_and_exports_its_rules(by_wounds):
    browser = Browser()
    browser.open(BalanceLab).do("edit", "arena.fighters.rogue.wounds", 600)
    sweep = browser.open(lambda: NumberSweep(against="rogue")).panel
    sweep.changed(None)
    sweep.work(0)
    sweep.do("cancel")
    assert "Carry on" in str(sweep.view())
    sweep.do("resume")
    sweep.work()
    assert [(tally.duels, tally.rate < 0.05) for tally in sweep.tallies.values()] == [(200, True)] * 5
    sweep.do("export")
    assert "wounds = 600" in sweep.outbox["download"]["text"]


def test_tuning_arrives_as_edits_and_keeps_the_designers_own(by_wounds, monkeypatch):
    monkeypatch.setattr("witless_widgets.lab.balance_lab._IN_THE_PAGE", {"workers": 1})
    rules = BalanceLab().rules.changed({"arena.fighters.knight.wounds": 45})
    lab = BalanceLab(rules=rules, edits={"arena.fighters.knight.skill": 1})
    lab.do("tune")
    lab.work()
    assert lab.edits.pop("arena.fighters.knight.skill") == 1
    assert list(lab.edits) == ["arena.fighters.knight.wounds"]
    assert 62 <= lab.edits["arena.fighters.knight.wounds"] <= 72
    assert "it wins 43% to 57% against every other fighter" in str(lab.view())
