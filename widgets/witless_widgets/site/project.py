"""A book on disk: its chapters, its rules, and where its builds go."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs
import yaml

import witless
import witless_widgets
from witless import WitlessError
from witless.files import read_text
from witless_widgets.kit.book import CONFIG_FILE, RULES_FILE, RULES_VARIABLE, book_above

PACKAGES = tuple(Path(package.__path__[0]) for package in (witless, witless_widgets))


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def files_under(folder: Path) -> Iterator[Path]:
    """Every file but the hidden and the generated, in a fixed order."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name in ("__pycache__", "node_modules", "_build"):
            continue
        yield from files_under(path) if path.is_dir() else [path]


def user_cache() -> Path:
    return platformdirs.user_cache_path("witless")


def original_book() -> Path:
    """The folder of the book that came with the package: inside a wheel, or the checkout itself."""
    installed = PACKAGES[1] / "original"
    return installed if installed.is_dir() else PACKAGES[0].parent


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        data = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        place = getattr(error, "problem_mark", None)
        where = f"{path.name}, line {place.line + 1}" if place else path.name
        raise WitlessError(f"{where}: this is not valid YAML: {getattr(error, 'problem', error)}.") from None
    if not isinstance(data, dict):
        raise WitlessError(f"{path.name} must hold keys and values, such as `title: My book`.")
    return data


@dataclass(frozen=True)
class Project:
    """One look at a book. Make a new one after its files change."""

    root: Path
    rules_file: Path | None

    @classmethod
    def find(cls, rules: Path | None = None, start: Path | None = None) -> "Project":
        """The book at or above `start`, or else the package's own. `rules` stands in for its rules file."""
        root = book_above((start or Path.cwd()).resolve()) or original_book()
        own = root / RULES_FILE
        return cls(root, rules.resolve() if rules else own if own.is_file() else None)

    @property
    def book(self) -> Path:
        return self.root / "book"

    @property
    def config(self) -> Path:
        return self.root / CONFIG_FILE

    @property
    def is_installed(self) -> bool:
        return self.root.is_relative_to(PACKAGES[1])

    @property
    def build(self) -> Path:
        """Where builds go. Those on another rules file keep apart, so that both can be served at once."""
        folder = (
            user_cache() / "books" / digest(bytes(self.root)) if self.is_installed else self.root / "_build"
        )
        if self.rules_file in (None, self.root / RULES_FILE):
            return folder
        return folder / f"rules-{digest(str(self.rules_file).encode())}"

    @property
    def environment(self) -> dict[str, str]:
        return {RULES_VARIABLE: str(self.rules_file or "")}

    @cached_property
    def title(self) -> str:
        return str(read_yaml(self.config).get("title", "Witless"))

    @cached_property
    def contents(self) -> dict[str, list[str]]:
        """The chapters' names under each part's caption. The first page's caption is empty."""
        from sphinx_external_toc.api import FileItem, GlobItem
        from sphinx_external_toc.parsing import MalformedError, parse_toc_data

        try:
            site_map = parse_toc_data(read_yaml(self.book / "_toc.yml"))
        except MalformedError as error:
            raise WitlessError(f"book/_toc.yml: {error}") from None

        if any(
            isinstance(item, GlobItem)
            for page in site_map.values()
            for tree in page.subtrees
            for item in tree.items
        ):
            raise WitlessError("book/_toc.yml: list each chapter as `- file: NAME`, in place of a glob.")

        def below(name: str) -> Iterator[str]:
            yield name.removesuffix(".md")
            for child in site_map[name].child_files():
                yield from below(child)

        contents = {"": [site_map.root.docname.removesuffix(".md")]}
        for tree in site_map.root.subtrees:
            names = (name for item in tree.items if isinstance(item, FileItem) for name in below(item))
            contents.setdefault(tree.caption or "", []).extend(names)
        return contents

    @cached_property
    def chapters(self) -> dict[str, str]:
        """The text of each chapter that the table of contents lists."""
        names = [name for part in self.contents.values() for name in part]
        for name in names:
            if not (self.book / f"{name}.md").is_file():
                notebook = (self.book / f"{name}.ipynb").is_file()
                remedy = f" Convert the notebook: jupytext --to md:myst book/{name}.ipynb" if notebook else ""
                raise WitlessError(f"book/_toc.yml lists {name}, but there is no book/{name}.md.{remedy}")
        return {name: read_text(self.book / f"{name}.md") for name in names}

    @property
    def chapter_files(self) -> set[Path]:
        return {self.book / f"{name}.md" for name in self.chapters}

    @cached_property
    def companions(self) -> list[Path]:
        """Every file among the chapters that a cell might import or read."""
        files = (path for path in files_under(self.book) if path.suffix not in (".md", ".ipynb"))
        return [path for path in files if path.name != "_toc.yml" and not path.name.endswith("~")]

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that a chapter's results depend on, besides its own text."""
        own = original_book() / "book"
        code = [path for package in PACKAGES for path in files_under(package) if not path.is_relative_to(own)]
        paths = [*code, *self.companions, *filter(None, [self.rules_file])]
        versions = " ".join(map(version, ("ipywidgets", "anywidget", "plotly", "traitlets")))
        return digest(versions.encode(), *(path.name.encode() + path.read_bytes() for path in paths))
