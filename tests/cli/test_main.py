"""What surrounds every command: start-up, interrupts, and an output that misbehaves."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.commands import WITLESS

ODDS = ["odds", "--dice", "6", "--defense", "5", "--weapon", "unarmed", "--armor", "jacket"]
# Presses Ctrl-C just as the named module begins to be imported.
INTERRUPTING = """
import os, signal, sys
module = sys.argv.pop(1)
def interrupt(event, arguments):
    if event == "import" and arguments[0] == module:
        os.kill(os.getpid(), signal.SIGINT)
sys.addaudithook(interrupt)
signal.signal(signal.SIGINT, signal.default_int_handler)
from witless.cli.main import main
main()
"""


def run(*command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(command, encoding="utf-8", **options)


@pytest.mark.skipif(os.name != "posix", reason="It sends a POSIX signal.")
@pytest.mark.parametrize("module", ["witless.rules", "typer", "witless_widgets"])
def test_ctrl_c_during_start_up_ends_the_command_in_silence(module):
    result = run(sys.executable, "-c", INTERRUPTING, module, "check")
    assert (result.returncode, result.stderr) == (130, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no device that is always full.")
@pytest.mark.parametrize("arguments", [ODDS, [*ODDS, "--json"], ["--help"]], ids=["text", "json", "help"])
def test_a_full_output_gets_one_message(arguments):
    with Path("/dev/full").open("w") as full:
        result = run(*WITLESS, *arguments, stdout=full)
    assert (result.returncode, result.stderr) == (2, "Cannot write the output: No space left on device.\n")


def test_an_output_that_nobody_reads_ends_the_command_in_silence():
    reading, writing = os.pipe()
    os.close(reading)
    result = run(*WITLESS, *ODDS, "--json", stdout=writing)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, "")


def test_a_name_that_the_console_cannot_print_is_shown_as_well_as_it_can_be(tmp_path):
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONIOENCODING": "ascii"}}
    made, refused = (run(*WITLESS, "new", "bücher", "--blank", **options) for _ in range(2))
    assert (made.returncode, made.stdout[:23], made.stderr) == (0, "Made a book in b?cher. ", "")
    assert (refused.returncode, refused.stderr[:19]) == (2, "b?cher is not empty")
    assert not (tmp_path / "bücher" / "book" / "minion").exists()


def test_a_games_command_imports_nothing_of_the_book_or_of_the_other_game():
    imported = run(sys.executable, "-X", "importtime", "-m", "witless", *ODDS).stderr
    assert "witless.minion" in imported
    assert "witless_widgets" not in imported
    assert "witless.arena.engine" not in imported


def test_a_misspelt_command_gets_the_nearest_name():
    assert "Did you mean 'balance'?" in run(*WITLESS, "balanse").stderr


def test_the_version_is_that_of_the_project():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert run(*WITLESS, "--version").stdout == f"witless {project['version']}\n"
