import json

import pytest
from typer.testing import CliRunner

from witless import WitlessError, load_rules
from witless.arena import Match, play_duel
from witless.arena.commentary import tell
from witless.cli.commands import app


def run(*arguments):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_duel_tells_the_packages_duel_move_by_move():
    duel = play_duel(Match(load_rules(), ["knight", "ranger"]), 7)
    told = run("duel", "Knight", "ranger", "--seed", 7)
    lines = [line.strip() for line in told.splitlines()[1:] if line and not line.startswith("Round")]
    assert lines == [tell(event, duel.match) for event in duel.events]
    data = json.loads(run("duel", "knight", "ranger", "--seed", 7, "--json"))
    assert (data["winner"], data["rounds"]) == (duel.match.fighters[duel.winners[0]], duel.round)
    assert [event["text"] for event in data["events"]] == lines


def test_duel_takes_teams_a_map_and_a_bot_for_each_seat():
    fighters, bots = ["knight", "rogue", "cleric", "wizard"], ["plain", "random", "plain", "random"]
    options = ["--teams", "Red, blue,red,blue", "--map", "ruins", "--bots", ",".join(bots), "--json"]
    data = json.loads(run("duel", *fighters, "--seed", 1, *options))
    duel = play_duel(Match(load_rules(), fighters, map_id="ruins", teams=[0, 1, 0, 1]), 1, bots)
    assert (data["winning_seats"], len(data["events"])) == (list(duel.winners), len(duel.events))


def test_a_draw_has_no_winner_and_names_stay_text(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[arena]\nround_limit = 1\nfighters.knight.name = "[red]K\\u001b[2J"')
    assert json.loads(run("duel", "knight", "ranger", "--rules", house, "--json"))["winner"] is None
    assert "[red]K\\x1b[2J" in run("duel", "knight", "ranger", "--rules", house)


def test_suits_become_letters_where_the_output_cannot_show_them():
    arguments = ["duel", "knight", "ranger", "--seed", "1"]
    plain = CliRunner(charset="cp1252").invoke(app, arguments).output
    assert plain == run(*arguments).translate(str.maketrans("♠♣♥♦−", "SCHD-")) != run(*arguments)


def test_a_saved_duel_is_told_again_and_never_overwritten(tmp_path):
    file = tmp_path / "duel.json"
    told = run("duel", "rogue", "cleric", "--reasons", "--save", file)
    assert run("replay", file, "--reasons") == told != run("replay", file)
    with pytest.raises(WitlessError, match="already exists"):
        run("duel", "knight", "ranger", "--save", file)
    assert run("replay", file, "--reasons") == told


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("duel knigt ranger", "Did you mean 'knight'"),
        ("duel knight", "two, three or four"),
        ("duel knight ranger --bots clever", "Unknown bot"),
        ("duel knight ranger --teams a,a", "at least two teams"),
        ("duel knight ranger --teams a,", "a name for each"),
        ("duel knight ranger --seed -1", "seed"),
        ("combos --cards 53", "1 to 52"),
        ("combos --straight-length 9", "straight_length"),
        ("combos --plan hope", "Unknown plan"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    with pytest.raises(WitlessError, match=message):
        run(*arguments.split())


def test_combos_gives_fractions_and_follows_its_switches():
    data = json.loads(run("combos", "--cards", 5, "--json"))
    assert (data["four-of-a-kind"], data["full-house"], len(data)) == ("1/4165", "6/4165", 5)
    assert "Out of order" in run("combos")
    assert "Out of order" not in run("combos", "--straight-length", 5)
    turns = json.loads(run("combos", "--turns", "--trials", 30, "--json"))["median_turns"]
    assert turns["pair"] < turns["full-house"]
