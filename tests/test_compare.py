import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.arena.helpers import only
from witless import WitlessError, load_rules
from witless.arena.balance.batches import balance, play_batch
from witless.cli.main import main
from witless.compare import compare
from witless.compare.changes import Change
from witless.compare.words import headline, judgement, moved_sections, rule_rows
from witless.minion import Attack, attack_odds
from witless.minion.fights import encounter_odds, scenes

BOOK = load_rules()
FEW = only("knight", "ranger", "rogue")


def verdicts(section, measure):
    return {name: figures[measure].verdict for name, figures in section.items()}


@pytest.fixture
def witless(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["witless", "compare", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def test_equal_rules_measure_nothing():
    report = compare(BOOK, BOOK)
    assert (report.done, any(report.sections.values())) == (1, False)
    assert headline(report) == "The two sets of rules are the same."


def test_minion_effects_are_the_packages_exact_odds():
    house = BOOK.changed({"minion.heavy_armor_loses_ties": False, "minion.gang_up_from": "same-or-higher"})
    report = compare(BOOK, house, workers=1)
    vest = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-heavy")
    warehouse = scenes()["warehouse"]
    wounds = (float(attack_odds(vest, rules).wounds.mean) for rules in (BOOK, house))
    wins = (encounter_odds(warehouse.roster, rules, rounds=False).wins["minions"] for rules in (BOOK, house))
    assert report.attacks["Armor: half-heavy"]["wounds"] == Change(*wounds)
    assert report.encounters[warehouse.title]["wins"] == Change(*wins)
    assert verdicts(report.attacks, "hit")["Armor: jacket"] == "same"
    assert verdicts(report.attacks, "hit")["Third attack, by a higher rank"] == "changed"
    assert not report.matchups


def test_a_stronger_fighter_changes_only_their_own_pairings():
    house = FEW.changed({"arena.fighters.knight.agility": FEW.arena.fighters["knight"].agility + 5})
    report = compare(FEW, house, duels=30, seed=4, workers=1)
    same = [name for name, verdict in verdicts(report.matchups, "wins").items() if verdict == "same"]
    assert same == ["ranger v rogue"]
    assert verdicts(report.fighters, "wins")["knight"] == "changed"
    (tally,) = balance(house, 30, 4, pairs=[("knight", "ranger")], workers=1).values()
    assert report.matchups["knight v ranger"]["wins"].after == tally.rate


def test_fresh_luck_is_called_noise(monkeypatch):
    idle = FEW.changed({"arena.round_limit": FEW.arena.round_limit + 1})

    def with_other_luck(batch):
        return play_batch(type(batch)(**vars(batch) | {"seed": int(batch.rules == idle)}))

    monkeypatch.setattr("witless.arena.balance.comparison.play_batch", with_other_luck)
    changes = [c for case in compare(FEW, idle, duels=10, workers=1).matchups.values() for c in case.values()]
    assert sum(change.before != change.after for change in changes) > len(changes) / 2
    assert sum(change.verdict == "changed" for change in changes) <= 1


def test_what_only_one_side_has_is_unpaired():
    twin = replace(FEW.arena.fighters["knight"], name="Twin")
    house = FEW.changed({"arena.fighters.twin": twin, "minion.weapons.ray": {"name": "Ray", "dice": 9}})
    for both, word in ((FEW, house), "new"), ((house, FEW), "gone"):
        report = compare(*both, duels=2, workers=1)
        assert judgement(report.attacks["Weapon: ray"]["hit"]) == word
        assert judgement(report.matchups["rogue v twin"]["wins"]) == word
        assert judgement(report.fighters["twin"]["wins"]) == word


def test_any_executor_gives_the_same_report():
    house = FEW.changed({"arena.margin_adds_damage": False})
    with ThreadPoolExecutor(2) as executor:
        assert compare(FEW, house, duels=3, executor=executor) == compare(FEW, house, duels=3, workers=1)


def test_no_duels_is_refused():
    with pytest.raises(WitlessError, match="number of duels"):
        compare(BOOK, BOOK, duels=0)


def test_the_command_names_the_books_own_rules(witless, tmp_path):
    (house := tmp_path / "house.toml").write_text("[minion]\nheavy_armor_loses_ties = false\n")
    assert "3.06 → 2.13" in witless(house)[1]
    assert "2.13 → 3.06" in witless(house, "book")[1]
    code, _, error = witless("book", tmp_path / "missing.toml")
    assert (code, "missing.toml" in error) == (2, True)


def test_ctrl_c_prints_the_pairings_that_have_finished(witless, tmp_path, monkeypatch):
    played = []

    def until_interrupted(batch):
        played.append(batch)
        if len(played) == 6:
            raise KeyboardInterrupt
        return play_batch(batch)

    monkeypatch.setattr("witless.arena.balance.comparison.play_batch", until_interrupted)
    (house := tmp_path / "house.toml").write_text("[arena]\nmargin_adds_damage = false\n")
    code, out, error = witless(house, "--duels", 4, "--workers", 1, "--json")
    report = json.loads(out)
    assert (code, report["finished"], len(report["matchups"])) == (130, False, 2)
    assert "Stopped early" in error


@pytest.mark.parametrize(
    ("change", "reached"),
    [
        ({"arena.weapons.longbow.damage": 9}, ["knight v ranger", "ranger v rogue"]),
        ({"arena.weapons.mace.damage": 9}, []),
        ({"arena.dungeon.pace": 9}, []),
        ({"arena.cover_bonus": 5}, []),
    ],
)
def test_a_pairing_that_the_change_cannot_reach_is_the_same_and_not_noise(change, reached):
    report = compare(FEW, FEW.changed(change), duels=6, workers=1)
    assert [name for name, each in verdicts(report.matchups, "wins").items() if each != "same"] == reached
    assert (set(verdicts(report.fighters, "wins").values()) == {"same"}) == (not reached)


def test_a_report_is_printed_with_names_and_not_ids():
    changes = {"arena.fighters.knight.armor": "robes", "minion.armor.half-heavy.reduction": 0}
    report = compare(FEW, FEW.changed(changes), duels=2, workers=1)
    assert ("arena.fighters.knight.armor", "Knight, armor", "Plate", "Robes") in rule_rows(report)
    printed = [name for section in moved_sections(report) for name in section.cases]
    assert {"Knight", "Knight v Rogue", f"Armor: {BOOK.minion.armor['half-heavy'].name}"} <= set(printed)
