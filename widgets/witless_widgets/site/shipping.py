"""Lays out `_runtime/`: all that a page loads besides itself. A folder's name changes with its contents."""

import json
import shutil
import zipfile
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from witless.files import read_text
from witless_widgets.kit.styles import widget_css
from witless_widgets.site import assets
from witless_widgets.site.chapter import snippets_of
from witless_widgets.site.project import PACKAGES, Project, files_under

PYODIDE = (
    "pyodide-" + json.loads((assets.HERE / "package.json").read_text("utf-8"))["dependencies"]["pyodide"]
)
RULES_IN_BROWSER = "/book/.house-rules.toml"

_PYODIDE_FILES = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_DISTRIBUTIONS = {
    "ipywidgets": ("ipywidgets", "traitlets", "comm", "anywidget", "psygnal", "typing_extensions"),
    "plotly": ("plotly", "narwhals", "packaging"),
}
# Of the packages' other files, these are read at run time. Compiled modules have Python twins.
_NEEDED = ("METADATA", "_validators.json", "widgetbundle.js")
_LEFT_OUT = ("witless/cli/", "witless_widgets/hosts/", "witless_widgets/original/", "witless_widgets/site/")
_DATA = (".py", ".toml", ".csv", ".tsv", ".json", ".txt")
_KEPT = ("witless_widgets/site/__init__.py", "witless_widgets/site/runtime/")


def _zip(target: Path, members: Iterable[tuple[str, Path]]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in members:
            # The entry has no date, so that the same files always give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)


def _own_files() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        for path in files_under(package):
            name = path.relative_to(package.parent).as_posix()
            if name.startswith(_KEPT) or not name.startswith(_LEFT_OUT):
                yield name, path


def widget_packages() -> list[str]:
    """The packages of widgets, which the browser imports before it takes its snapshot."""
    names = (name.removesuffix("/__init__.py") for name, _ in _own_files() if name.endswith("/__init__.py"))
    return [name.replace("/", ".") for name in names if name.startswith("witless_widgets/")]


def _library_files(library: str) -> Iterator[tuple[str, Path]]:
    for name in _DISTRIBUTIONS[library]:
        for file in distribution(name).files or ():
            needed = file.suffix == ".py" or file.name in _NEEDED or file.parent.name == "templates"
            if needed and not {"..", "tests"} & set(file.parts):
                yield file.as_posix(), Path(file.locate())


def book_files(project: Project) -> Iterator[tuple[str, Path]]:
    """The book's modules and data. A picture or a download goes only if some code names it."""
    code = [
        step.source
        for text in project.chapters.values()
        for step in snippets_of(text)
        if "build-only" not in step.tags
    ]
    code += [read_text(path) for path in project.companions if path.suffix == ".py"]
    for path in project.companions:
        if path.suffix in _DATA or any(path.name in source for source in code):
            yield path.relative_to(project.book).as_posix(), path
    if project.rules_file:
        yield RULES_IN_BROWSER.removeprefix("/book/"), project.rules_file


def _packaged(name: str, file: str) -> Path:
    return Path(str(distribution(name).locate_file(file)))


def ship(project: Project, site: Path, libraries: Collection[str]) -> None:
    modules = assets.node_modules()
    pyodide, folder = site / "_runtime" / PYODIDE, site / "_runtime" / project.fingerprint
    pyodide.mkdir(parents=True, exist_ok=True)
    for name in _PYODIDE_FILES:
        shutil.copyfile(modules / "pyodide" / name, pyodide / name)
    shutil.copytree(assets.bundled(), folder, dirs_exist_ok=True)
    shutil.copyfile(modules / "plotly.js-basic-dist-min" / "plotly-basic.min.js", folder / "plotly-basic.js")
    sheets = [(folder / "fonts.css").read_text("utf-8"), widget_css(), theme_css()]
    (folder / "book.css").write_text("\n".join(sheets), encoding="utf-8")
    _zip(folder / "witless.zip", _own_files())
    _zip(folder / "book.zip", book_files(project))
    for library in libraries:
        _zip(folder / f"{library}.zip", _library_files(library))
    if "plotly" in libraries:
        shutil.copyfile(_packaged("plotly", "plotly/package_data/plotly.min.js"), folder / "plotly.js")
    if "ipywidgets" in libraries:
        shutil.copyfile(_packaged("anywidget", "anywidget/nbextension/index.js"), folder / "anywidget.js")
    else:
        for unused in folder.glob("stock.*"):
            unused.unlink()


def theme_css() -> str:
    return "\n".join(sheet.read_text("utf-8") for sheet in sorted((assets.HERE / "theme").glob("*.css")))
