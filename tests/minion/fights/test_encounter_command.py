import json

import pytest
from typer.testing import CliRunner

from tests.minion.fights.helpers import WAREHOUSE, fighter
from witless import WitlessError
from witless.cli.encounter import app
from witless.minion.fights import Roster, parse_roster, roster_csv
from witless.minion.fights.odds import simulate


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
        yield function(next(batches))
        raise KeyboardInterrupt

    monkeypatch.setattr(simulate, "run_batches", interrupted)
    data = json.loads(run("encounter", "warehouse", "--simulate", "--json", status=130))
    assert data["interrupted"]
    assert 0 < data["trials"] < 5000


def test_the_cast_lists_its_scenes_and_prints_them_as_rosters():
    assert all(word in run("cast") for word in ("Rifleman", "volcano"))
    assert parse_roster(run("cast", "Warehouse")) == WAREHOUSE
