import ast
import csv
import io
import sys
from concurrent.futures import ThreadPoolExecutor
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.books import ROOT
from witless.files import csv_text, unescape_cell
from witless.jobs import run_batches
from witless.stats import wilson


def imported_by(nodes):
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def test_the_rules_need_no_library_until_a_file_is_opened():
    paths = [path for path in (ROOT / "witless").rglob("*.py") if "cli" not in path.relative_to(ROOT).parts]
    # The odds of any dice come from icepool. Only the pages that ask for those import that package.
    paths.remove(ROOT / "witless" / "dice" / "exact.py")
    modules = [ast.parse(path.read_text("utf-8")) for path in paths]
    assert imported_by([node for module in modules for node in module.body]) == {"witless"}
    everywhere = imported_by([node for module in modules for node in ast.walk(module)])
    assert everywhere == {"witless", "chardet", "openpyxl"}


def test_a_formula_stays_text_in_csv_and_comes_back_whole():
    cells = ["=1+1", "+x", "-x", "@x", " =x", "'=x", "plain", "'tis"]
    (written,) = csv.reader(io.StringIO(csv_text([[*cells, -3]])))
    assert written == ["\ufeff'=1+1", "'+x", "'-x", "'@x", "' =x", "''=x", "plain", "'tis", "-3", "format"]
    assert [unescape_cell(cell) for cell in written[1:-2]] == cells[1:]


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert wilson(0, 10) == pytest.approx((0, 0.27753), abs=1e-5)
    assert wilson(0, 0) == (0, 1)


def test_batches_come_back_in_order_from_any_executor():
    numbers = range(-6, 0)
    with ThreadPoolExecutor(3) as threads:
        results = [
            list(run_batches(abs, numbers, **how))
            for how in ({"workers": 1}, {"workers": 2}, {"executor": threads})
        ]
    assert results == [[6, 5, 4, 3, 2, 1]] * 3


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph(
        "witless", "witless_widgets", cache_dir=None, exclude_type_checking_imports=True
    )
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)
