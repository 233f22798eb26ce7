"""The large run that the lab opens on."""

import json
from dataclasses import replace

from witless import load_rules
from witless.arena.balance.batches import pairings
from witless_widgets.lab import BalanceLab, stored_run

BOOK = load_rules()


def test_the_packaged_run_is_of_todays_rules_and_bots():
    assert stored_run.missing_or_stale(stored_run.packaged(), BOOK) == [], (
        "Run python -m benchmarks.store_lab_run"
    )


def test_the_lab_opens_on_it_and_plays_only_what_an_edit_reaches():
    lab = BalanceLab()
    assert lab.job is None and {tally.duels for tally in lab.tallies.values()} == {2400}
    assert "stands out" in lab.summary() or "slightly" in lab.summary()
    lab.do("edit", "arena.fighters.knight.skill", BOOK.arena.fighters["knight"].skill - 1)
    lab.work()
    assert all(tally.duels == (100 if "knight" in pair else 2400) for pair, tally in lab.tallies.items())
    assert lab.summary().startswith("The Knight is behind")


def test_a_build_plays_what_the_package_lacks_and_again_when_the_duels_go_otherwise(tmp_path, monkeypatch):
    for name, duels in ("BUILT_DUELS", 120), ("_SAMPLE_DUELS", 1):
        monkeypatch.setattr(stored_run, name, duels)
    monkeypatch.setattr(stored_run, "packaged", dict)
    frail = {key: replace(BOOK.arena.fighters[key], wounds=5) for key in ("knight", "rogue")}
    rules = BOOK.with_game("arena", replace(BOOK.arena, fighters=type(BOOK.arena.fighters)(frail)))
    path = tmp_path / stored_run.PACKAGED
    monkeypatch.setenv("WITLESS_BUILT", str(tmp_path))
    stored_run.build_run(rules, tmp_path)
    (pair,), made = pairings(rules), path.read_text()
    assert BalanceLab(rules=rules).tallies[pair].duels == 120
    assert BalanceLab(rules=rules, seed=2).tallies[pair].duels == 0
    path.write_text(json.dumps({key: entry | {"sample": ""} for key, entry in json.loads(made).items()}))
    stored_run.build_run(rules, tmp_path)
    assert path.read_text() == made
