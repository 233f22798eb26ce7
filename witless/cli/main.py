"""Runs a command, and ends it with one message and an exit status, whatever goes wrong around it."""

import io
import os
import signal
import sys
from contextlib import suppress

from witless.errors import WitlessError, printable

REFUSED = 2
INTERRUPTED = 128 + signal.SIGINT


def _run() -> int:
    # Python can wrap or swallow an interrupt that lands in an import, and there is nothing to tidy yet.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        from typer import TyperException

        from witless.cli.commands import app
    finally:
        signal.signal(signal.SIGINT, usual)
    try:
        status: int | None = app(sys.argv[1:] or ["--help"], prog_name="witless", standalone_mode=False)
    except TyperException as error:
        raise WitlessError(error.format_message()) from None
    return status or 0


def _flush_output() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        # Python would try the unwritten text again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        # A Windows pipe has no suit symbols, and no console has every letter of every name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            sys.exit(_run())
        finally:
            _flush_output()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Whatever was reading, such as `head`, has had enough.
        sys.exit(1)
    except OSError as error:
        task = f"use {error.filename}" if error.filename else "write the output"
        message = f"Cannot {task}: {error.strerror or error}."
    except WitlessError as error:
        message = str(error)
    with suppress(OSError):
        print(printable(message), file=sys.stderr)
    sys.exit(REFUSED)
