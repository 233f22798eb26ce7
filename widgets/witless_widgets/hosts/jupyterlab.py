"""JupyterLab on the chapters, which open as notebooks and save as text."""

import json
import mimetypes
import os
import shutil
from pathlib import Path
from urllib.parse import quote

import platformdirs

from witless.rules import rules_of_book
from witless.rules.books import RULES_FILE
from witless_widgets.hosts.address import Address
from witless_widgets.hosts.contents_manager import AUTOMATIC_CELL_KEYS, AUTOMATIC_NOTEBOOK_KEYS
from witless_widgets.hosts.jupyter import install_kernel
from witless_widgets.hosts.new import new_book
from witless_widgets.kit.book import book_id
from witless_widgets.kit.styles import widget_css
from witless_widgets.site.pages.baked_book import RULINGS_PAGE
from witless_widgets.site.ship import assets
from witless_widgets.site.source.cache import digest, write_json
from witless_widgets.site.source.look import Look
from witless_widgets.site.source.project import Project

_EXTENSION = Path(__file__).parent / "labextension"
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {
        "defaultViewers": {"markdown": "Jupytext Notebook", "myst": "Jupytext Notebook"}
    },
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


def _write_extension(project: Project, folder: Path) -> None:
    """Install our extension in `folder`, with what it needs to know of this book."""
    sheets = _EXTENSION / "prose.css", assets.HERE / "theme" / "doors.css"
    glossaries = [name for name, text in project.chapters.items() if "{glossary}" in text]
    book = {
        "id": book_id(project.root),
        "css": "\n".join(
            [widget_css(), Look.of(project).css, *(sheet.read_text("utf-8") for sheet in sheets)]
        ),
        "glossary": project.place(glossaries[0]) if glossaries else None,
        "rulings": project.place(RULINGS_PAGE) if RULINGS_PAGE in project.sources else None,
        "automaticCellKeys": AUTOMATIC_CELL_KEYS,
        "automaticNotebookKeys": AUTOMATIC_NOTEBOOK_KEYS,
    }
    paths = assets.HERE / "js" / "ipywidgets" / "anywidget-timeout.js", *sorted(_EXTENSION.glob("*.js"))
    scripts = {path.name: path.read_bytes() for path in paths}
    scripts["book.js"] = f"export const book = {json.dumps(book)};".encode()
    # A browser caches an extension's scripts for good, so their folder is named by a hash of them.
    hashed = digest(*scripts.values())
    settings = {
        "_build": {"load": f"{hashed}/lab-entry.js", "extension": "./extension"},
        "disabledExtensions": ["jupyterlab-myst:executor"],
    }
    shutil.rmtree(folder, ignore_errors=True)
    write_json(folder / "package.json", {"name": "witless", "version": "1.0.0", "jupyterlab": settings})
    (folder / hashed).mkdir()
    for name, script in scripts.items():
        (folder / hashed / name).write_bytes(script)


def serve_lab(project: Project, address: Address) -> None:
    """Run JupyterLab on the book until it is stopped."""
    from jupyterlab.labapp import LabApp

    # The Windows registry may call a script plain text, which a browser refuses to import.
    mimetypes.add_type("text/javascript", ".js")
    rules_of_book(project.root, project.rules_file)
    if project.is_installed:
        # An edit inside the installed package would be lost at the next upgrade.
        copy = platformdirs.user_data_path("witless") / "book"
        if not copy.exists():
            new_book(copy)
        print(f"There is no book here, so you are editing your own copy, in {copy}.", flush=True)
        project = Project(copy, project.rules_file or copy / RULES_FILE)
    folder = project.build / "lab"
    install_kernel(project, folder, "witless_widgets.hosts.lab_kernel")
    _write_extension(project, folder / "labextensions" / "witless")
    write_json(folder / "settings" / "overrides.json", _SETTINGS)
    options = {
        "ServerApp.ip": address.host,
        "ServerApp.port": address.port,
        "ServerApp.port_retries": 0,
        "ServerApp.root_dir": project.root,
        "ServerApp.contents_manager_class": "witless_widgets.hosts.contents_manager.Chapters",
        # Jupyter refuses to run as root, which is all that a container has.
        "ServerApp.allow_root": getattr(os, "geteuid", lambda: 1)() == 0,
        "LabApp.open_browser": address.opens_browser,
        "LabApp.default_url": quote(f"/lab/tree/{project.place(project.contents[''][0])}"),
        "LabApp.app_settings_dir": folder / "settings",
        "LabApp.workspaces_dir": folder / "workspaces",
        "LabApp.extension_manager": "readonly",
    }
    LabApp.launch_instance([f"--{name}={value}" for name, value in options.items()])
