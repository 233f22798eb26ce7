"""`witless tune`, and names in it and in `witless balance`. The command runs here, on made-up duels."""

import json

import pytest
from typer.testing import CliRunner

from tests.arena.balance.test_tuning import LOPSIDED, all_but, made_up_duels  # noqa: F401
from tests.commands import witless
from witless import load_rules
from witless.cli.commands import single_command
from witless.rules import rules_toml


@pytest.mark.usefixtures("made_up_duels")
@pytest.mark.parametrize(("free", "status"), [(("will", "wounds"), 0), (("wounds",), 1)])
def test_it_writes_the_rules_that_it_lists_and_fails_if_they_are_uneven(tmp_path, free, status):
    mine, out = tmp_path / "mine.toml", tmp_path / "tuned.toml"
    mine.write_text(rules_toml(LOPSIDED.changed({"arena.fighters.knight.name": "Black Prince"})))
    locks = [f"--lock={key}" for key in all_but(*free)]
    run = CliRunner().invoke(
        single_command("tune"),
        ["Black Prince", f"--rules={mine}", f"--out={out}", "--workers=1", "--json", *locks],
    )
    report = json.loads(run.stdout)
    assert (run.exit_code, report["even"]) == (status, not status)
    assert {c["key"].rpartition(".")[2] for c in report["changes"]} == set(free)
    assert all(load_rules(out).value(change["key"]) == change["after"] for change in report["changes"])


def test_twins_are_refused_only_where_they_would_be_confused(tmp_path):
    (tmp_path / "twins.toml").write_text('arena.fighters.rogue.name = "Knight"')
    options = "--rules", tmp_path / "twins.toml", "--workers", 1
    for command in ("tune", "wizard"), ("balance",):
        assert "Two fighters are named 'Knight'" in witless(*command, *options).stderr
    for more in ("rogue", "wizard"), ("rogue", "knight", "--json"):
        assert witless("balance", *more, "--duels", 1, *options).returncode == 0


@pytest.mark.usefixtures("made_up_duels")
def test_ctrl_c_gives_the_nearest_so_far_and_writes_nothing(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("witless.arena.balance.tuning._Search.confirm", interrupt)
    mine, out = tmp_path / "mine.toml", tmp_path / "tuned.toml"
    mine.write_text(rules_toml(LOPSIDED))
    locks = [f"--lock={key}" for key in all_but("will", "wounds")]
    run = CliRunner().invoke(
        single_command("tune"), ["knight", f"--rules={mine}", f"--out={out}", "--workers=1", *locks]
    )
    assert (run.exit_code, out.exists()) == (130, False)
    assert "not confirmed" in run.stdout and "(was 45)" in run.stdout
    assert "As it stands, the Knight wins" in run.stderr and "Nearest so far" in run.stderr
