import re
import socket

from tests.books import cell, small_book
from tests.commands import refusal, witless
from witless import load_rules
from witless.rules import differences, parse_rules


def test_a_new_book_has_every_switch_ready_and_overwrites_nothing(tmp_path):
    assert witless("new", tmp_path / "mine").returncode == 0
    text = (tmp_path / "mine" / "house-rules.toml").read_text("utf-8")
    assert parse_rules(text) == load_rules()
    uncommented = parse_rules(re.sub(r"(?m)^# ", "", text))
    assert [each.key for each in differences(load_rules(), uncommented)] == [
        "playtests",
        "minion.weapons.really-heavy-ranged.dice",
        "minion.weapons.flamethrower",
        "stealth",
    ]
    assert "witless build" in (tmp_path / "mine" / ".github" / "workflows" / "pages.yml").read_text()

    (tmp_path / "mine" / "book" / "index.md").write_text("mine")
    assert "nothing is ever overwritten" in refusal("new", tmp_path / "mine")
    assert (tmp_path / "mine" / "book" / "index.md").read_text() == "mine"


def test_check_lists_every_fault_of_a_rules_file(tmp_path):
    (tmp_path / "house.toml").write_text("[minion]\nsucess_on = 7\n[arena]\nfocus_limit = -1\n")
    first, second = refusal("check", "house.toml", cwd=tmp_path).splitlines()
    assert first == "house.toml, line 2: minion.sucess_on: is not a known key. Did you mean 'success_on'?"
    assert second.startswith("house.toml, line 4: arena.focus_limit: must be a whole number")


def test_check_knows_each_kind_of_file(tmp_path):
    (tmp_path / "house.toml").write_text("[minion]\nsuccess_on = 7+\n")
    header = "side,name,count,combat,agility,physique,weapon,armor\n"
    (tmp_path / "crew.csv").write_text(header + "a,A,3,5,5,4,unarmed,jacket\nb,B,1,5,5,4,unarmed,jacket\n")
    witless("duel", "knight", "ranger", "--seed", 1, "--save", "duel.json", cwd=tmp_path)
    verdicts = [
        witless("check", name, cwd=tmp_path).stdout for name in ("house.toml", "crew.csv", "duel.json")
    ]
    assert [verdict.strip().partition(": ")[2] for verdict in verdicts] == [
        "house rules with 1 change.",
        "a roster of 4 (a 3, b 1); no side is marked as the players'.",
        "a replay.",
    ]


def test_check_lists_the_faults_of_every_chapter(tmp_path):
    small_book(tmp_path, {"index": "# Home\n" + cell("import pandas"), "two": "# Two\n\n{eval}`nothing`\n"})
    lines = refusal("check", cwd=tmp_path).splitlines()
    assert [line.partition(":")[0] for line in lines] == ["book/index.md, line 4", "book/two.md, line 3"]


def test_a_port_in_use_gets_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another with --port" in refusal(
            "read", "--no-browser", "--port", taken.getsockname()[1]
        )


def test_a_misused_option_gets_one_line():
    for arguments in ("odds", "--dice", "many"), ("odds",), ("read", "--watch", "--rules", "no/such.toml"):
        assert len(refusal(*arguments).splitlines()) == 1
