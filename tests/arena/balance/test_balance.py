import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from tests.arena.helpers import BOOK, RULES
from witless import WitlessError
from witless.arena.balance import batches
from witless.arena.balance.batches import Batch, balance, play_batch, split, trial
from witless.arena.balance.tally import Tally, ability_use
from witless.cli.commands import single_command

PAIR = ("knight", "ranger")


def command(*arguments):
    return CliRunner().invoke(
        single_command("balance"), [*arguments, "--workers", "1"], catch_exceptions=False
    )


def test_a_tally_does_not_depend_on_how_duels_are_batched():
    whole = play_batch(Batch(RULES, *PAIR, 3, 0, 40))
    assert sum(map(play_batch, split(trial(RULES, PAIR, 40, 3), 7)), Tally()) == whole
    assert whole.duels == whole.lengths.total() == 40
    assert whole != play_batch(Batch(RULES, *PAIR, 4, 0, 40))


def test_results_are_the_same_for_any_workers_or_executor():
    alone = balance(RULES, 10, 5, workers=1)
    assert len(alone) == 15
    assert balance(RULES, 10, 5, workers=2) == alone
    with ThreadPoolExecutor(3) as threads:
        assert balance(RULES, 10, 5, executor=threads) == alone


def test_draws_are_counted_as_half_a_win():
    tally = play_batch(Batch(RULES.changed({"arena.round_limit": 1}), *PAIR, 0, 0, 10))
    assert (tally.draws, tally.rate, tally.first_player_rate, tally.median_rounds) == (10, 0.5, 0.5, 1)


def test_a_house_rule_moves_the_result():
    tally = play_batch(Batch(RULES.changed({"arena.fighters.knight.wounds": 10}), *PAIR, 0, 0, 50))
    assert tally.interval[1] < 0.2


def test_the_fighters_are_roughly_even_and_use_every_ability():
    """A quick guard. `benchmarks.fighter_balance` measures the real targets."""
    tallies = balance(BOOK, 160, 12, workers=1)
    assert all(0.38 < tally.rate < 0.62 and 8 <= tally.median_rounds <= 20 for tally in tallies.values())
    assert all(share > 0.005 for shares in ability_use(tallies).values() for share in shares.values())


def test_the_command_prints_every_pairing_as_json():
    data = json.loads(command("--duels", "4", "--seed", "2", "--json").stdout)
    tallies = balance(BOOK, 4, 2, workers=1)
    assert data["complete"]
    assert [(row["a"], row["b"]) for row in data["matchups"]] == list(tallies)
    for row, tally in zip(data["matchups"], tallies.values(), strict=True):
        counts = row["a_wins"], row["b_wins"], row["draws"], row["median_rounds"]
        assert counts == (tally.a_wins, tally.b_wins, tally.draws, tally.median_rounds)


def test_one_fighter_plays_the_rest_and_its_name_stays_text(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[arena.fighters.knight]\nname = "[red]Sir"\n')
    assert command("Knight", "--duels", "2", "--rules", str(house)).stdout.count("[red]Sir") == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--duels", "0"], "number of duels"),
        (["--seed", "-1"], "seed"),
        (["--bot", "clever"], "Unknown bot"),
        (["--map", "moon"], "Unknown map"),
        (["nite"], "Unknown fighter"),
    ],
)
def test_bad_options_are_refused_before_any_duel(arguments, message):
    with pytest.raises(WitlessError, match=message):
        command(*arguments)


def test_ctrl_c_prints_what_has_finished(monkeypatch):
    def interrupted(batch):
        if batch.b == "rogue":
            raise KeyboardInterrupt
        return play_batch(batch)

    monkeypatch.setattr(batches, "play_batch", interrupted)
    result = command("--duels", "5", "--json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["complete"], len(data["matchups"])) == (130, False, 1)
    assert "Stopped after 5 of 75 duels" in result.stderr
