"""Turns a chapter into a notebook for Voilà, by cutting its page wherever a kernel has code to run."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import nbformat

from witless_widgets.hosts.jupyter import KERNEL
from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.pages.baked_book import KERNEL_OUTPUT

# Its functions have no annotations.
v4: Any = nbformat.v4
_SLOT = re.compile(KERNEL_OUTPUT.format(r"(\d+)"))


def _prose(markup: str) -> Any:
    return v4.new_raw_cell(markup, metadata={"raw_mimetype": "text/html"})


def _code(source: str, *, shown: bool) -> Any:
    return v4.new_code_cell(source, metadata={"shown": shown})


def _cells(baked: Baked, page: str) -> Iterator[Any]:
    waiting = {cell["number"]: baked.steps[cell["number"]].source for cell in baked.cells}
    first, *rest = _SLOT.split(page)
    yield _prose(first)
    for number, following in zip(map(int, rest[::2]), rest[1::2], strict=True):
        for earlier in [each for each in waiting if each < number]:
            yield _code(waiting.pop(earlier), shown=False)
        yield _code(waiting.pop(number), shown=True)
        yield _prose(following)
    for source in waiting.values():
        yield _code(source, shown=False)


def notebook(baked: Baked, page: str, metadata: Mapping[str, str]) -> Any:
    """Return a chapter's notebook: pieces of its HTML `page` as raw cells, between the cells to run."""
    return v4.new_notebook(cells=list(_cells(baked, page)), metadata={"kernelspec": KERNEL, **metadata})
