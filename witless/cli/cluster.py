"""`--cluster`: a long run's batches go to a Dask scheduler, in place of this machine's cores."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Annotated

import typer

from witless.errors import WitlessError, shown

ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="A Dask scheduler to do the work.")
]

_SECONDS_TO_CONNECT = 10


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise WitlessError("--cluster needs Dask. Install this project with its `cluster` extra.") from None
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise WitlessError(f"No Dask scheduler answers at {shown(address)}.") from None
    with client:
        yield client.get_executor(pure=False)
