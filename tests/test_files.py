import codecs
import io
import re
import signal
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from witless import WitlessError, load_rules
from witless.arena.replay import Replay
from witless.cli.commands import app
from witless.files import collect_warnings, decode, parse_toml, save_new
from witless.files.kinds import inspect_file
from witless.files.workbooks import read_workbook
from witless.limits import MAX_BYTES
from witless.minion.fights import load_roster

ROSTERS = Path(__file__).parent / "minion/fights/rosters"
SHEET = "side,name,combat,agility,physique,weapon,armor\nminions,Thug,5,4,4,unarmed,jacket\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
NAMES = ["Zoë", "Zoë!", "ÉÉÉÉ", "“Big” Al’s – €5", "½ × 2", "田中", "Иван", "🙂♠", "Ω≈ç√", "coding: latin1"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_name_comes_through_any_encoding(encoding):
    for name in NAMES:
        text = SHEET.replace("Thug", name).encode(encoding, "ignore").decode(encoding)
        for ending in "\n", "\r\n", "\r", "\r\r\n":
            assert decode(text.replace("\n", ending).encode(encoding), "f") == text


def test_unicode_is_read_without_a_warning_however_late_its_first_accent():
    with collect_warnings() as warnings:
        assert decode(b" " * 500_000 + "Zoë".encode(), "f").strip() == "Zoë"
        assert decode("Zoë".encode("utf-16"), "f") == "Zoë"
        assert decode(b"wounds = 3\x1a", "f") == "wounds = 3"
    assert warnings == []


@pytest.mark.parametrize("command", ["check", "encounter"])
@pytest.mark.parametrize(
    ("page", "said"),
    [
        ("cp1250", r"Windows-1250.*'Żołnierz', 'Łowca'"),
        ("cp1251", r"Windows-1251.*'Стрелок', 'Страж'"),
        ("cp932", "It gives '"),
        ("mac_roman", "It gives 'Sch.tze'"),
    ],
)
def test_a_command_names_a_guessed_encoding_once_and_shows_a_name(command, page, said, caplog):
    result = CliRunner().invoke(app, [command, str(ROSTERS / f"{page}.csv")], catch_exceptions=False)
    assert len(re.findall(f"{said}.*save the file as UTF-8", result.stderr + caplog.text)) == 1


def test_a_rules_file_in_a_code_page_is_named_too(tmp_path, caplog):
    (path := tmp_path / "r.toml").write_text('# für uns\nminion.weapons.unarmed.name = "Fäuste"', "cp1252")
    assert load_rules(path).minion.weapons["unarmed"].name == "Fäuste"
    assert re.search("Windows-1252.*gives 'Fäuste'", caplog.text)


def test_a_result_that_was_never_calculated_is_not_taken_for_zero():
    with pytest.raises(WitlessError, match=r"row 2, column C \(combat\): this formula has no saved result"):
        load_roster(ROSTERS / "uncalculated.xlsx")
    (sheet,) = read_workbook((ROSTERS / "uncalculated.xlsx").read_bytes(), "f")
    assert sheet.rows[2][7] == "one\ntwo"


def test_a_cast_with_foreign_names_is_written_as_excel_reads_it(tmp_path):
    (path := tmp_path / "r.toml").write_text('minion.cast.rifleman.name = "Стрелок"', "utf-8")
    written = (
        CliRunner(charset="cp1252").invoke(app, ["cast", "warehouse", "--rules", str(path)]).stdout_bytes
    )
    assert written.startswith(codecs.BOM_UTF8)
    assert "Стрелок" in written.decode()


def test_an_empty_file_is_empty_text_and_a_picture_is_no_text():
    assert decode(b"", "f") == ""
    with pytest.raises(WitlessError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1", "f")


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("r.csv", SHEET.replace("minions", "[Fighters] Guild"), "roster"),
        ("r.txt", SHEET.replace("minions", "[Fighters] Guild"), "roster"),
        ("r.txt", "[Friday]\n" + SHEET, "roster"),
        ("r.txt", "minion.success_on = 7", "rules"),
        ("r", "[chase]\nescape_on = 9+", "rules"),
        ("r.toml", "[arena.fighters.knight]\nskill = 2", "rules"),
        ("r.TOML", '\u00a0[[fighter]]\nname\u00a0= "Al"', "roster"),
        ("r.txt", '"Fighters" = [{ name = "Al" }]', "roster"),
        ("r.txt", '{"kind": "replay"}', "json"),
        ("r.json", "damaged", "json"),
    ],
)
def test_a_files_kind_is_its_extensions_or_else_its_parsers(name, text, kind):
    form, keys = inspect_file(text.encode(), name)
    is_roster = form == "csv" or keys.keys() & {"fighter", "fighters"}
    assert ("roster" if is_roster else "rules" if form == "toml" else form) == kind


def test_another_programs_spreadsheet_is_to_be_saved_again():
    for name in "r.ods", "r.xls", "r.numbers":
        with pytest.raises(WitlessError, match=r"Save it as \.xlsx or CSV"):
            inspect_file(b"", name)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as parts:
        parts.writestr("xl/workbook.xml", "")
    assert inspect_file(packed.getvalue(), "renamed.csv")[0] == "xlsx"


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("a" + ".a" * 30_000 + " = 1", "20 dotted parts"),
        ("[" + '"a" . ' * 30_000 + "a]", "20 dotted parts"),
        ("x = { " + "'a'." * 30_000 + "a = 1 }", "20 dotted parts"),
        ("minion.wounds = " + "9" * 5000, "100 digits"),
        ("minion.wounds = -" + "9_" * 5000 + "9", "100 digits"),
        ("format = 0x" + "f" * 5000, "100 digits"),
    ],
    ids=["key", "table", "inline", "number", "underscores", "hexadecimal"],
)
def test_toml_past_a_limit_is_refused_by_line(tmp_path, line, limit):
    path = tmp_path / "house.toml"
    path.write_text(f'# Ours\nnote = """two\nlines"""\n{line}\n')
    with pytest.raises(WitlessError, match=f"line 4: .*limit of {limit}"):
        load_rules(path)


def test_the_limits_leave_strings_comments_and_lists_alone():
    dots, digits = "." * 50, "9" * 500
    text = f"# {dots}\na = '{dots}'\nb = '''\n{dots}\n'''\nc = \"\\\"{digits}\"\nd = [{'1.5, ' * 50}]"
    assert parse_toml(text, "f") == {"a": dots, "b": f"{dots}\n", "c": f'"{digits}', "d": [1.5] * 50}


def test_saving_never_replaces_a_file(tmp_path):
    save_new(tmp_path / "duel.json", "first")
    with pytest.raises(WitlessError, match="already exists"):
        save_new(tmp_path / "duel.json", "second")
    assert (tmp_path / "duel.json").read_text() == "first"


def test_a_save_that_runs_out_of_room_leaves_nothing_to_block_the_retry(tmp_path):
    resource = pytest.importorskip("resource")

    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    program = "import sys, witless.files as files; files.save_new(sys.argv[1], 'x' * 200)"
    command = [sys.executable, "-Bc", program, tmp_path / "duel.json"]
    failed = subprocess.run(command, preexec_fn=little_room, capture_output=True, text=True)
    assert "WitlessError: Cannot write" in failed.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_replay_may_be_larger_than_any_other_file(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output

    saved = tmp_path / "duel.json"
    told = run("duel", "knight", "rogue", "--bots", "plain", "--seed", 1, "--save", saved)
    replay = Replay.from_text(saved.read_text("utf-8"))
    assert len(replace(replay, players=("x" * MAX_BYTES, "y")).to_text()) > MAX_BYTES
    saved.write_text(saved.read_text("utf-8") + " " * MAX_BYTES, "utf-8")
    assert run("replay", saved) == told
    assert "a replay" in run("check", saved)
    for name in "r.csv", "r.txt":
        (tmp_path / name).write_text(SHEET + " " * MAX_BYTES)
        with pytest.raises(WitlessError, match="limit of 1 MB"):
            run("check", tmp_path / name)
