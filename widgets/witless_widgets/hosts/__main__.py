"""`python -m witless_widgets.hosts COMMAND OPTIONS`, with the options as JSON."""

import json
import sys
from pathlib import Path
from typing import Any

from witless import WitlessError
from witless.errors import printable
from witless_widgets.hosts.address import Address
from witless_widgets.hosts.apps import serve_apps
from witless_widgets.hosts.lab import serve_lab
from witless_widgets.hosts.new import new_book
from witless_widgets.hosts.read import serve_site
from witless_widgets.site.build import build, check
from witless_widgets.site.project import Project


def _check_belongs(path: Path, project: Project) -> None:
    if not path.resolve().is_relative_to(project.root):
        raise WitlessError(f"{path} is not part of a book. Make one with `witless new`.")
    if path.resolve() in project.unlisted:
        raise WitlessError(f"{path} is not a chapter until book/_toc.yml lists it.")


def _skip_address_grammars() -> None:
    """jsonschema spends two seconds importing this optional checker of addresses, which no build uses."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def run(command: str, options: dict[str, Any]) -> None:
    path = {key: Path(options[key]) if options.get(key) else None for key in ("rules", "folder", "out")}
    if command == "new":
        folder = Path(options["folder"])
        new_book(folder)
        print(f"Made a book in {folder}. There, run `witless read --watch` and edit house-rules.toml.")
        return
    if command in ("build", "check", "read"):
        _skip_address_grammars()
    project = Project.find(path["rules"], path["folder"])
    if command == "check":
        if path["folder"]:
            _check_belongs(path["folder"], project)
        check(project)
        print(f"The book is sound: {len(project.chapters)} chapters.")
    elif command == "build":
        print(f"Built {build(project, path['out']) / 'index.html'}")
    else:
        address = Address.claim(options["host"], options["port"], options["usual_port"], options["browser"])
        if command == "read":
            serve_site(project, address, watch=options["watch"])
        elif command == "apps":
            serve_apps(project, address, options["base_url"], options["preheat"], options["idle"])
        else:
            serve_lab(project, address)


if __name__ == "__main__":
    try:
        run(sys.argv[1], json.loads(sys.argv[2]))
    except WitlessError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
