import doctest
from importlib import import_module
from pathlib import Path

import pytest

import witless.minion
from witless import load_rules

ROOT = Path(witless.minion.__file__).parent
MODULES = [
    ".".join(("witless.minion", *path.relative_to(ROOT).with_suffix("").parts))
    for path in sorted(ROOT.rglob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_docstrings_hold_under_the_books_rules(name):
    failed, tried = doctest.testmod(import_module(name), extraglobs={"rules": load_rules()})
    assert tried and not failed
