"""The examples in the arena's docstrings."""

import doctest
import pkgutil
from importlib import import_module

import witless.arena


def test_every_example_gives_what_it_shows():
    names = [each.name for each in pkgutil.walk_packages(witless.arena.__path__, "witless.arena.")]
    results = [doctest.testmod(import_module(name)) for name in names]
    assert sum(result.attempted for result in results)
    assert not sum(result.failed for result in results)
