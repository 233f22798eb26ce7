"""Programs, chapters and scripts written for a release keep working. The lists here only ever grow."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.books import ROOT
from witless.cli.commands import app

HERE = Path(__file__).parent


def lines(name):
    return (HERE / name).read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", lines("imports.txt"), ids=lambda line: line.split()[1])
def test_a_released_import_works(line):
    names = {}
    exec(line, names)
    assert set(line.partition(" import ")[2].split(", ")) <= set(names)


@pytest.mark.parametrize("line", lines("flags.txt"), ids=lambda line: line.split()[0])
def test_a_released_command_keeps_its_flags(line):
    command, *flags = line.split()
    result = CliRunner().invoke(app, [command, "--help"])
    assert result.exit_code == 0
    assert set(flags) <= set(result.stdout.replace(",", " ").split())


def test_chapters_import_only_public_names():
    imports = [
        ast.parse(found[0]).body[0]
        for page in (ROOT / "book").rglob("*.md")
        for found in re.finditer(
            r"(?m)^(from witless\S* import (\([^)]*\)|.*)|import witless.*)", page.read_text("utf-8")
        )
    ]
    private = [
        ast.unparse(line)
        for line in imports
        if isinstance(line, ast.Import)
        or not {alias.name for alias in line.names} <= set(getattr(import_module(line.module), "__all__", ()))
    ]
    assert imports
    assert private == []
