"""`--cluster`: sends a long run's batches to a Dask scheduler, in place of this machine's cores."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.metadata import version
from typing import TYPE_CHECKING, Annotated

import typer

from witless.cli.common import warn
from witless.errors import WitlessError, shown

if TYPE_CHECKING:
    from distributed import Client

ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="A Dask scheduler to do the work.")
]

_SECONDS_TO_CONNECT = 10


def _check_installations(client: "Client") -> None:
    """Refuse a cluster unless its scheduler, which unpickles each task, and its workers have this Witless."""

    # It is nested so that Dask sends its code, and not a name that only Witless could look up.
    def installed() -> str | None:
        from importlib import metadata, util

        return metadata.version("witless") if util.find_spec("witless") else None

    ours = version("witless")
    workers = {f"The Dask worker at {address}": found for address, found in client.run(installed).items()}
    for who, found in {"The Dask scheduler": client.run_on_scheduler(installed), **workers}.items():
        if found != ours:
            raise WitlessError(
                f"{who} has {f'Witless {found}' if found else 'no Witless'}. "
                f"Install Witless {ours} for the scheduler and for every worker."
            )
    if not workers:
        warn("The Dask scheduler has no workers yet. Waiting for one; Ctrl-C stops.")


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    """Connect to the scheduler at `address`, if there is one, and turn its failures into one message."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise WitlessError("--cluster needs Dask. Install this project with its `cluster` extra.") from None
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise WitlessError(f"No Dask scheduler answers at {shown(address)}.") from None
    try:
        with client:
            _check_installations(client)
            yield client.get_executor(pure=False)
    except KilledWorker:
        raise WitlessError("Dask's workers keep dying on this work. Their logs say why.") from None
    except (CancelledError, CommClosedError):
        raise WitlessError(f"The Dask scheduler at {shown(address)} has stopped answering.") from None
