"""The examples in the source's docstrings. Each may use `rules`, which holds the default rules."""

import doctest
from importlib import import_module

import pytest

from tests.books import ROOT
from witless import load_rules

MODULES = sorted(
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
    for package in (ROOT / "witless", ROOT / "widgets" / "witless_widgets")
    for path in package.rglob("*.py")
    if ">>> " in path.read_text("utf-8")
)


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in(name):
    failed, attempted = doctest.testmod(import_module(name), extraglobs={"rules": load_rules()})
    assert attempted
    assert not failed
