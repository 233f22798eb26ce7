"""Options and output that the commands share."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="A house-rules file, in TOML.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", help="Processes to use.", show_default="one for each core")
]

INTERRUPTED = 130

# Names come from users' files, so nothing printed is read as markup or as an emoji code.
console = Console(markup=False, emoji=False, highlight=False)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, when that is a terminal. Call what it yields with the amount done."""
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
