import json

import pytest
from typer.testing import CliRunner

from tests.minion.fights.helpers import WAREHOUSE, fighter
from witless import WitlessError
from witless.cli.commands import app
from witless.minion.fights import Roster, Tracker, encounter_odds, parse_roster, roster_csv


def run(*words, status=0):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status
    return result.stdout


def test_the_answer_comes_first_and_then_the_gambits():
    text = run("encounter", "warehouse", "--even", "--rulings")
    places = [text.index(part) for part in ("43.4%", "Exact", "98.9%", "5 × Rifleman", "same-or-higher")]
    assert places == sorted(places)


def test_json_holds_the_wins_under_house_rules(tmp_path):
    (tmp_path / "r.csv").write_text(run("cast", "warehouse"))
    (tmp_path / "house.toml").write_text('[minion]\ngang_up_from = "same-or-higher"')
    data = json.loads(run("encounter", tmp_path / "r.csv", "--rules", tmp_path / "house.toml", "--json"))
    assert data["wins"] == pytest.approx({"minions": 0.355031055, "heroes": 0.644968945})
    assert (data["stalemate"], data["method"]) == (0, "exact")


def test_a_side_can_have_tactics_of_its_own():
    data = json.loads(run("encounter", "warehouse", "--target", "Heroes=spread", "--trials", 400, "--json"))
    assert data["method"] == "simulated"
    assert data["intervals"]["minions"][0] > 0.44
    with pytest.raises(WitlessError, match="spread"):
        run("encounter", "warehouse", "--target", "sprad")


def test_names_are_never_markup_or_control_codes(tmp_path):
    roster = Roster([fighter("[bold]a\x1b[2J"), fighter("b", "[/red]", rank=2)])
    (tmp_path / "r.csv").write_text(roster_csv(roster))
    text = run("encounter", tmp_path / "r.csv")
    assert "[bold]a\\x1b[2J" in text
    assert "[/red]'s rank" in text


def test_ctrl_c_prints_what_has_finished(monkeypatch):
    def interrupted(function, batches, *_):
        yield function(batches[0])
        raise KeyboardInterrupt

    monkeypatch.setattr("witless.minion.fights.odds.encounter.run_batches", interrupted)
    data = json.loads(run("encounter", "warehouse", "--simulate", "--json", status=130))
    assert data["interrupted"]
    assert 0 < data["trials"] < 5000


def test_the_cast_lists_its_scenes_and_prints_them_as_rosters():
    assert all(word in run("cast") for word in ("Rifleman", "volcano"))
    assert parse_roster(run("cast", "Warehouse")) == WAREHOUSE


def test_a_saved_fight_gives_the_chances_from_where_it_stands(tmp_path):
    tracker = Tracker(WAREHOUSE, seed=1, initiative=[9, 1])
    tracker.wound("Vigilante", 9)
    tracker.attack("Vigilante", typed=True)
    (saved := tmp_path / "fight.json").write_text(tracker.save())
    data = json.loads(run("encounter", saved, "--json"))
    assert data["wins"] == encounter_odds(tracker.present()).wins
    assert (data["method"], data["from"]["turn"]) == ("exact", "Rifleman 1")
    assert data["wins"]["minions"] > 0.7
    assert "Vigilante down to rank 2" in run("encounter", saved)
    with pytest.raises(WitlessError, match="single roster"):
        run("encounter", saved, "--even")


def test_the_minions_can_be_told_to_run():
    data = json.loads(run("encounter", "warehouse", "--escape", "at-once", "--trials", 50, "--json"))
    assert list(data["escapes"]) == ["minions"]
    assert data["escapes"]["minions"] > 0.5


def test_later_scenes_make_a_chain(tmp_path):
    (foes := tmp_path / "guards.csv").write_text(roster_csv([fighter("guards", combat=1)]))
    data = json.loads(run("encounter", "warehouse", "--then", foes, "--rest", "--trials", 50, "--json"))
    assert ([each["title"] for each in data["scenes"]], data["killer"]) == (["The warehouse", "guards"], 1)
    assert "3. The pier" in run("encounter", "lamp", "--trials", 20, "--workers", 1)
