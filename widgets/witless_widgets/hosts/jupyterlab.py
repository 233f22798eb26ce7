"""JupyterLab on the chapters, which open as notebooks and save as text."""

import json
import os
import shutil
from pathlib import Path
from urllib.parse import quote

import platformdirs

from witless_widgets.hosts.address import Address
from witless_widgets.hosts.jupyter import prepare, write_json
from witless_widgets.hosts.new import new_book
from witless_widgets.kit.book import RULES_FILE
from witless_widgets.kit.styles import widget_css
from witless_widgets.site.pages.edition import RULINGS_PAGE
from witless_widgets.site.ship import assets
from witless_widgets.site.source.project import Project, digest

_EXTENSION = Path(__file__).parent / "labextension"
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {
        "defaultViewers": {"markdown": "Jupytext Notebook", "myst": "Jupytext Notebook"}
    },
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


def _write_extension(project: Project, folder: Path) -> None:
    sheets = _EXTENSION / "prose.css", assets.HERE / "theme" / "doors.css"
    glossaries = [name for name, text in project.chapters.items() if "{glossary}" in text]
    book = {
        "css": "\n".join([widget_css(), *(sheet.read_text("utf-8") for sheet in sheets)]),
        "glossary": project.place(glossaries[0]) if glossaries else None,
        "rulings": project.place(RULINGS_PAGE) if RULINGS_PAGE in project.sources else None,
    }
    scripts = assets.HERE / "js" / "ipywidgets" / "anywidget-timeout.js", _EXTENSION / "prose.js"
    lines = [f"const BOOK = {json.dumps(book)};", *(path.read_text("utf-8") for path in scripts)]
    script = "\n".join(["(() => {", *lines, "})();"])
    # A browser keeps an extension's script for good, so it is named by its contents.
    entry = f"{digest(script.encode())}.js"
    settings = {
        "_build": {"load": entry, "extension": "./extension"},
        "disabledExtensions": ["jupyterlab-myst:executor"],
    }
    shutil.rmtree(folder, ignore_errors=True)
    write_json(folder / "package.json", {"name": "witless", "version": "1.0.0", "jupyterlab": settings})
    (folder / entry).write_text(script, encoding="utf-8")


def serve_lab(project: Project, address: Address) -> None:
    from jupyterlab.labapp import LabApp

    project.check_rules()
    if project.is_installed:
        # An edit inside the installed package would be lost at the next upgrade.
        copy = platformdirs.user_data_path("witless") / "book"
        if not copy.exists():
            new_book(copy)
        print(f"There is no book here, so you are editing your own copy, in {copy}.", flush=True)
        project = Project(copy, project.rules_file or copy / RULES_FILE)
    folder = project.build / "lab"
    prepare(project, folder, "--ext=witless_widgets.hosts.quoting")
    _write_extension(project, folder / "labextensions" / "witless")
    write_json(folder / "settings" / "overrides.json", _SETTINGS)
    options = {
        "ServerApp.ip": address.host,
        "ServerApp.port": address.port,
        "ServerApp.port_retries": 0,
        "ServerApp.root_dir": project.root,
        "ServerApp.contents_manager_class": "witless_widgets.hosts.saving.Chapters",
        # Jupyter refuses to run as root, which is all that a container has.
        "ServerApp.allow_root": getattr(os, "geteuid", lambda: 1)() == 0,
        "LabApp.open_browser": address.opens_browser,
        "LabApp.default_url": quote(f"/lab/tree/{project.place(project.contents[''][0])}"),
        "LabApp.app_settings_dir": folder / "settings",
        "LabApp.workspaces_dir": folder / "workspaces",
        "LabApp.extension_manager": "readonly",
    }
    LabApp.launch_instance([f"--{name}={value}" for name, value in options.items()])
