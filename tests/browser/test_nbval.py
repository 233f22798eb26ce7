import os
import subprocess
import sys

import jupytext
import pytest

from tests.books import ROOT
from witless_widgets.site.project import Project

PROJECT = Project.find(start=ROOT)


@pytest.mark.parametrize("part", PROJECT.contents)
def test_nbval_runs_every_chapter_in_a_kernel(part, tmp_path):
    cells = 0
    for name in PROJECT.contents[part]:
        notebook = jupytext.reads(PROJECT.chapters[name], fmt="md:myst")
        cells += sum(cell.cell_type == "code" for cell in notebook.cells)
        jupytext.write(notebook, tmp_path / f"{name.replace('/', '-')}.ipynb")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--nbval-lax",
        "--nbval-current-env",
        "-p",
        "no:cacheprovider",
    ]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout
    assert f"{cells} passed" in result.stdout
