"""The commands that build, serve and copy the book.

Each imports the widgets' package only when it runs, so that `--help` and `check FILE` start quickly.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from witless.cli.common import RulesOption
from witless.errors import check_range, printable
from witless.rules.games import installed_games

if TYPE_CHECKING:
    from witless_widgets.hosts.address import Address
    from witless_widgets.site.source.project import Project


LOOPBACK = "127.0.0.1"
Host = Annotated[str, typer.Option("--host", help="The address to listen on.")]
Port = Annotated[
    int | None, typer.Option("--port", help="The port; 0 takes any.", show_default="the first free")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]


def find_project(rules: Path | None, start: Path | None = None) -> "Project":
    """Find the book at or above `start`, by default the working folder."""
    from witless_widgets.site.source.project import Project

    return Project.find(rules, start)


def _address(host: str, port: int | None, usual_port: int, no_browser: bool) -> "Address":
    from witless_widgets.hosts.address import Address

    check_range("--port", port or 0, 0, 65535)
    return Address.first_free(host or LOOPBACK, port, usual_port, not no_browser)


def check_chapters(project: "Project") -> None:
    """Run and read every chapter, and publish nothing."""
    from witless_widgets.site.build import check

    check(project)


def read(
    rules: RulesOption = None,
    watch: Annotated[bool, typer.Option("--watch", help="Rebuild and reload as files are saved.")] = False,
    host: Host = LOOPBACK,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Open the book in a browser, building it first if it is stale."""
    from witless_widgets.hosts.read import serve_site

    serve_site(find_project(rules), _address(host, port, 8910, no_browser), watch=watch)


def build(
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", show_default="_build/site", help="Where the site goes."),
    ] = None,
    rules: RulesOption = None,
) -> None:
    """Build the static site, for any file host."""
    from witless_widgets.site.build import build

    print(printable(f"Built {build(find_project(rules), out) / 'index.html'}"))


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
    project, address = find_project(rules), _address(host, port, 8866, no_browser)
    from witless_widgets.hosts.apps import serve_apps

    serve_apps(project, address, base_url, preheat, idle)


def lab(
    rules: RulesOption = None, host: Host = LOOPBACK, port: Port = None, no_browser: NoBrowser = False
) -> None:
    """Open the chapters in JupyterLab."""
    from witless_widgets.hosts.jupyterlab import serve_lab

    serve_lab(find_project(rules), _address(host, port, 8888, no_browser))


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    blank: Annotated[
        bool,
        typer.Option("--blank", help="Start a book for another game, with none of our chapters or switches."),
    ] = False,
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"Copy only one game: {' or '.join(installed_games())}."),
    ] = None,
) -> None:
    """Make a copy of the book to edit, with a house-rules file."""
    from witless_widgets.hosts.new import new_book

    new_book(folder, blank=blank, game=game)
    print(printable(f"Made a book in {folder}. There, run `witless read --watch` and edit house-rules.toml."))
