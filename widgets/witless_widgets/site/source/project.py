"""Reads a book's configuration, contents and chapters, and knows where its builds go."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from site import getsitepackages
from typing import Any

import yaml

import witless
import witless_widgets
from witless import Rules, WitlessError
from witless.files import read_text
from witless.rules import rules_of_book
from witless.rules.books import CONFIG_FILE, RULES_FILE, book_above, own_rules_file
from witless.rules.in_force import BOOK_VARIABLE, RULES_VARIABLE
from witless_widgets.kit.book import BUILT_VARIABLE
from witless_widgets.site.source.cache import digest, files_under, user_cache
from witless_widgets.site.source.chapter import ChapterError, Snippet, snippets_of
from witless_widgets.site.source.ipynb import Notebook, read_notebook

SUFFIXES = (".md", ".ipynb")
PACKAGES = tuple(Path(package.__path__[0]) for package in (witless, witless_widgets))


def own_files() -> dict[str, Path]:
    """Return the files of both packages by their paths in a wheel. A game may lie in a folder of its own."""
    return {
        f"{package.__name__}/{path.relative_to(folder).as_posix()}": path
        for package in (witless, witless_widgets)
        for folder in map(Path, package.__path__)
        for path in files_under(folder)
    }


def original_book() -> Path:
    """Return the folder of the book that came with the package: inside a wheel, or the checkout itself."""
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


def _chapter_name(entry: str) -> str:
    return entry.rpartition(".")[0] if entry.endswith(SUFFIXES) else entry


@dataclass(frozen=True)
class Project:
    """A book on disk. It caches what it reads, so make a new one after the files change."""

    root: Path
    rules_file: Path | None

    @classmethod
    def find(cls, rules: Path | None = None, start: Path | None = None) -> "Project":
        """Find the book at or above `start`, or else the package's own. `rules` replaces its rules file."""
        root = book_above((start or Path.cwd()).resolve()) or original_book()
        return cls(root, rules.resolve() if rules else own_rules_file(root))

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
        """The folder for builds. Another rules file gets a subfolder, so both can be served at once."""
        folder = (
            user_cache() / "books" / digest(bytes(self.root)) if self.is_installed else self.root / "_build"
        )
        if self.rules_file in (None, self.root / RULES_FILE):
            return folder
        return folder / f"rules-{digest(str(self.rules_file).encode())}"

    @property
    def built_files(self) -> Path:
        """The folder that the games' build steps write to."""
        return self.build / "built"

    @property
    def environment(self) -> dict[str, str]:
        """The environment variables that tell a chapter's process which book it is in."""
        return {
            RULES_VARIABLE: str(self.rules_file or ""),
            BOOK_VARIABLE: str(self.root),
            BUILT_VARIABLE: str(self.built_files),
            "PYTHONUTF8": "1",
        }

    @cached_property
    def rules(self) -> Rules:
        return rules_of_book(self.root, self.rules_file)

    @cached_property
    def title(self) -> str:
        return str(read_yaml(self.config).get("title", "Witless"))

    @cached_property
    def _listed(self) -> dict[str, list[str]]:
        """The entries of the table of contents, as they are typed, by the caption of their part."""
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

        def below(entry: str) -> Iterator[str]:
            yield entry
            for child in site_map[entry].child_files():
                yield from below(child)

        listed = {"": [site_map.root.docname]}
        for tree in site_map.root.subtrees:
            entries = (entry for item in tree.items if isinstance(item, FileItem) for entry in below(item))
            listed.setdefault(tree.caption or "", []).extend(entries)
        return listed

    @cached_property
    def contents(self) -> dict[str, list[str]]:
        """The chapters' names under each part's caption. The first page's caption is empty."""
        return {caption: list(map(_chapter_name, entries)) for caption, entries in self._listed.items()}

    @cached_property
    def sources(self) -> dict[str, Path]:
        """Each chapter's file. Of a paired text and notebook it is the text, unless the contents say."""

        def source(entry: str) -> Path:
            files = [entry] if entry.endswith(SUFFIXES) else [entry + suffix for suffix in SUFFIXES]
            for file in files:
                if (self.book / file).is_file():
                    return self.book / file
            raise WitlessError(f"book/_toc.yml lists {entry}, but there is no book/{' or '.join(files)}.")

        return {_chapter_name(entry): source(entry) for part in self._listed.values() for entry in part}

    @cached_property
    def _notebooks(self) -> dict[str, Notebook]:
        return {
            name: read_notebook(path, f"book/{name}.ipynb")
            for name, path in self.sources.items()
            if path.suffix == ".ipynb"
        }

    @cached_property
    def chapters(self) -> dict[str, str]:
        """The MyST text of each chapter that the table of contents lists."""
        return {
            name: self._notebooks[name].text if name in self._notebooks else read_text(path)
            for name, path in self.sources.items()
        }

    @cached_property
    def steps(self) -> dict[str, list[Snippet]]:
        """The cells and quoted values of each chapter."""
        steps = {}
        for name, text in self.chapters.items():
            try:
                steps[name] = [self._loaded(name, step) for step in snippets_of(text)]
            except ChapterError as error:
                raise WitlessError(f"{self.place(name, error.line)}: {error}") from None
        return steps

    def _loaded(self, name: str, step: Snippet) -> Snippet:
        """Return a cell with the code of the file that its `load` option names, if it has one."""
        file = json.loads(step.options).get("load")
        return (
            replace(step, source=read_text((self.book / name).parent / str(file)).rstrip()) if file else step
        )

    def place(self, name: str, line: int | None = None) -> str:
        """Name the file, and the line or cell, in which the author will find this line of `chapters`."""
        file = f"book/{name}{self.sources[name].suffix}"
        if line is None:
            return file
        return f"{file}, {self._notebooks[name].place(line) if name in self._notebooks else f'line {line}'}"

    @cached_property
    def unlisted(self) -> list[Path]:
        """The texts and notebooks in book/ that are no chapter's file."""
        listed = set(self.sources.values())
        return [path for path in files_under(self.book) if path.suffix in SUFFIXES and path not in listed]

    @property
    def left_out(self) -> dict[str, str]:
        """A message for each chapter that the contents omit. Paired and included files need none."""
        includes = "\n".join(re.findall(r"\{include\}.*", "\n".join(self.chapters.values())))
        files = (path.relative_to(self.book) for path in self.unlisted if path.name not in includes)
        return {
            name: f"book/{file.as_posix()} is not in the book, so it stays private unless a chapter uses it. "
            f"To publish it, add `- file: {name}` to book/_toc.yml."
            for file in files
            if (name := file.with_suffix("").as_posix()) not in self.chapters
        }

    @cached_property
    def files(self) -> list[Path]:
        """Every file in book/ but the chapters and the contents. Only some of them are published."""
        skipped = {*self.sources.values(), self.book / "_toc.yml"}
        return [path for path in files_under(self.book) if path not in skipped and path.name[-1] != "~"]

    @property
    def own_styles(self) -> list[Path]:
        return sorted(self.book.glob("_static/*.css"))

    @cached_property
    def fingerprint(self) -> str:
        """A hash of everything that a chapter's results depend on, besides its own text."""
        own = original_book() / "book"
        code = [path for path in own_files().values() if not path.is_relative_to(own)]
        cells = "\n".join(step.source for steps in self.steps.values() for step in steps)
        # An edit to a draft that no cell names need not run the whole book again.
        named = {path for path in self.unlisted if path.name in cells or f"{path.parent.name}/" in cells}
        data = (path for path in self.files if path.suffix not in SUFFIXES or path in named)
        paths = [*code, *data, *filter(None, [self.rules_file])]
        paths += filter(Path.is_file, [self.root / "packages.txt", self.root / RULES_FILE])
        # A cell may import any installed package.
        versions = " ".join(
            sorted(path.name for folder in getsitepackages() for path in Path(folder).glob("*.dist-info"))
        )
        return digest(versions.encode(), *(bytes(path) + path.read_bytes() for path in paths))
