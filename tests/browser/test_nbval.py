import os
import subprocess
import sys

import jupytext
import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.books import ROOT
from witless_widgets.site.source.project import Project

PROJECT = Project.find(start=ROOT)


def test_nbval_runs_every_chapter_in_a_kernel(tmp_path):
    """The chapters share one kernel, since starting it takes longer than most of them, but no names."""
    cells = []
    for text in PROJECT.chapters.values():
        cells += [new_code_cell("%reset -f"), *jupytext.reads(text, fmt="md:myst").cells]
    nbformat.write(new_notebook(cells=cells), tmp_path / "book.ipynb")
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
    assert f"{sum(cell.cell_type == 'code' for cell in cells)} passed" in result.stdout
