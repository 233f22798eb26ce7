"""What a book built on other rules would hold: the build's own run of each chapter, without Sphinx.

It is a program, which reads chapters' steps as JSON and prints each step's markup. The rules come from the
environment, as they do for a build. Forking spares each chapter the imports.
"""

import asyncio
import json
import multiprocessing
import os
import sys
from importlib import import_module
from pathlib import Path

from witless.rules.games import installed_games
from witless.rules.in_force import BOOK_VARIABLE, book_rules
from witless_widgets.site.bake.execute import Run


def outputs(name, steps, draws_widgets):
    book = Path(os.environ[BOOK_VARIABLE]) / "book"
    os.chdir((book / name).parent)
    result = asyncio.run(Run(book, rehearsing=not draws_widgets).chapter(steps))
    assert not result["faults"], (name, result["faults"])
    return {step["number"]: str(output) for step, output in zip(steps, result["outputs"], strict=True)}


if __name__ == "__main__":
    for game in installed_games().values():
        for package in game.widgets:
            import_module(package)
    book_rules()
    chapters = json.load(sys.stdin)
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        results = pool.starmap(outputs, chapters, chunksize=1)
    print(json.dumps({name: result for (name, *_), result in zip(chapters, results, strict=True)}))
