"""Turns a chapter into a notebook for Voilà, by cutting its page wherever a kernel has code to run."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from witless_widgets.hosts.jupyter import KERNEL
from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.pages.baked_book import KERNEL_OUTPUT

_SLOT = re.compile(KERNEL_OUTPUT.format(r"(\d+)"))


def _prose(markup: str) -> dict[str, Any]:
    return {"cell_type": "raw", "metadata": {"raw_mimetype": "text/html"}, "source": markup}


def _code(source: str, *, shown: bool) -> dict[str, Any]:
    metadata = {"shown": shown}
    return {
        "cell_type": "code",
        "metadata": metadata,
        "execution_count": None,
        "outputs": [],
        "source": source,
    }


def _cells(baked: Baked, page: str) -> Iterator[dict[str, Any]]:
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


def notebook(baked: Baked, page: str, metadata: Mapping[str, str]) -> dict[str, Any]:
    """Return a chapter's notebook: pieces of its HTML `page` as raw cells, between the cells to run."""
    return {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": KERNEL, **metadata},
        "cells": list(_cells(baked, page)),
    }
