"""What the chapters import is what users copy, so it must be public."""

import ast
import re
from importlib import import_module

from tests.books import ROOT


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
