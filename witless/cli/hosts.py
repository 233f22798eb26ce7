"""The commands that build, serve and copy the book. Each hands over to the widgets' package, as a process."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from witless.cli.common import INTERRUPTED, RulesOption
from witless.errors import check_range

app = typer.Typer()

LOOPBACK = "127.0.0.1"
Host = Annotated[str, typer.Option("--host", help="The address to listen on.")]
Port = Annotated[
    int | None, typer.Option("--port", help="The port; 0 takes any.", show_default="the first free")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]


def hand_over(command: str, **options: object) -> NoReturn:
    arguments = [
        sys.executable,
        "-P",
        "-m",
        "witless_widgets.hosts",
        command,
        json.dumps(options, default=str),
    ]
    if os.name == "posix":
        # The host takes this process's place, so that a signal reaches it.
        os.execv(sys.executable, arguments)
    try:
        sys.exit(subprocess.call(arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _serve(
    command: str, usual_port: int, host: str, port: int | None, no_browser: bool, **options: object
) -> None:
    check_range("--port", port or 0, 0, 65535)
    hand_over(
        command, usual_port=usual_port, host=host or LOOPBACK, port=port, browser=not no_browser, **options
    )


@app.command()
def read(
    rules: RulesOption = None,
    watch: Annotated[bool, typer.Option("--watch", help="Rebuild and reload as files are saved.")] = False,
    host: Host = LOOPBACK,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Open the book in a browser, building it first if it is stale."""
    _serve("read", 8910, host, port, no_browser, rules=rules, watch=watch)


@app.command()
def build(
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", show_default="_build/site", help="Where the site goes."),
    ] = None,
    rules: RulesOption = None,
) -> None:
    """Build the static site, for any file host."""
    hand_over("build", out=out, rules=rules)


@app.command()
def apps(
    rules: RulesOption = None,
    base_url: Annotated[str, typer.Option("--base-url", help="The sub-path to serve under.")] = "/",
    preheat: Annotated[int, typer.Option("--preheat", help="Kernels kept ready for each app.")] = 1,
    idle: Annotated[int, typer.Option("--idle", help="Seconds after which an idle kernel is ended.")] = 1800,
    host: Host = LOOPBACK,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Serve the chapters as live Voilà apps."""
    check_range("--preheat", preheat, 0, 20)
    check_range("--idle", idle, 1, 1_000_000)
    _serve("apps", 8866, host, port, no_browser, rules=rules, base_url=base_url, preheat=preheat, idle=idle)


@app.command()
def lab(
    rules: RulesOption = None, host: Host = LOOPBACK, port: Port = None, no_browser: NoBrowser = False
) -> None:
    """Open the chapters in JupyterLab."""
    _serve("lab", 8888, host, port, no_browser, rules=rules)


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Make a copy of the book to edit, with a house-rules file."""
    hand_over("new", folder=folder)
