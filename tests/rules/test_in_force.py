from witless import load_rules
from witless.minion.fights import Tracker, encounter_odds, scenes
from witless.rules.books import CONFIG_FILE, RULES_FILE


def test_a_function_that_is_given_no_rules_uses_those_of_its_book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    roster = scenes()["warehouse"].roster
    outside = encounter_odds(roster).wins
    (tmp_path / CONFIG_FILE).touch()
    (tmp_path / RULES_FILE).write_text("minion.wounds = 4")
    book = load_rules(tmp_path / RULES_FILE)
    assert encounter_odds(roster).wins == encounter_odds(roster, book).wins != outside
    assert Tracker(roster).rules == book
