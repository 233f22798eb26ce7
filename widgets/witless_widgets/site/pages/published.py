"""Decides which of a book's files the site holds: those that it reads, imports, links to or lists.

Anything else in book/ may be a game master's notes or an editor's backup, and stays private.
"""

import html
import json
import posixpath
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from sphinx.application import Sphinx

from witless import WitlessError
from witless_widgets.site.pages import editing
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.runtime.missing import PUBLISH_SETTING
from witless_widgets.site.source.cache import files_under, write_json

# The build's report on what it published, kept beside Sphinx's own records.
REPORT = "published.json"

# An address in HTML, in a style sheet, or in a widget's saved state, where its quotes are escaped.
_ADDRESS = re.compile(
    r"""\b(?:src|href|poster|data)=(?:\\*(?P<quote>["'])|&quot;)(?P<attribute>.+?)(?(quote)\\*(?P=quote)|&quot;)"""
    r"""|\b(?:src|href)=(?P<bare>[^\s"'>\\&]+)|\bsrcset=["'](?P<set>[^"']+)"""
    r"""|(?:url\(\s*\\*(?:["']|&quot;)?|@import\s*["'])(?P<style>[^"'()\\&]+)"""
)
_COMMENT = re.compile(r"<!--.*?-->", re.S)
# Sphinx and its extensions fill these folders, whether or not a page needs their files.
_SPHINX_FOLDERS = ("_static/", "_images/", "_downloads/", "_sphinx_design_static/")


def _links(file: str, text: str) -> Iterator[str]:
    """Yield the path within the site of everything that `text`, the contents of `file`, points at."""
    for found in _ADDRESS.finditer(_COMMENT.sub("", text)):
        addresses = re.findall(r"(?:^|,)\s*(\S+)", found["set"]) if found["set"] else []
        for address in addresses or [found["attribute"] or found["bare"] or found["style"] or ""]:
            path = unquote(re.split("[?#]", html.unescape(address.strip()))[0])
            yield posixpath.normpath(posixpath.join(posixpath.dirname(file), path))


class PublishedFiles:
    """The files of book/ that one build publishes, by their paths within that folder."""

    def __init__(self, app: Sphinx, baked_book: BakedBook) -> None:
        self._app, self._baked_book, self._project = app, baked_book, baked_book.project
        self._site, self._report = Path(app.outdir), Path(app.doctreedir) / REPORT
        self._book = {path.relative_to(self._project.book).as_posix() for path in self._project.files}

    @cached_property
    def listed(self) -> set[str]:
        """The files that the configuration lists, by name, by folder or by pattern."""
        setting = self._app.config[PUBLISH_SETTING] or []
        entries = setting if isinstance(setting, list) else [setting]
        listed = set()
        for entry in entries:
            name = str(entry).replace("\\", "/").removeprefix("./").strip("/")
            names = {name, name.removeprefix("book/")} - {""}
            matches = [path for each in names for path in self._project.book.glob(each)]
            found = {file for path in matches for file in (files_under(path) if path.is_dir() else [path])}
            files = (names | {path.relative_to(self._project.book).as_posix() for path in found}) & self._book
            if not files:
                raise WitlessError(
                    f"jupyter_book_config.yml: {PUBLISH_SETTING} lists {entry}, which matches no file in "
                    "book/. Give a list of names, folders or patterns, such as [foes/*.yaml, handouts]."
                )
            listed |= files
        return listed

    @cached_property
    def _used(self) -> dict[str, set[str]]:
        """The files and folders that each chapter uses, in the steps that a browser may run."""
        has_editor = editing.is_offered(self._app, self._baked_book)
        return {name: baked.files_in_browser(has_editor) for name, baked in self._baked_book.chapters.items()}

    @cached_property
    def for_python(self) -> set[str]:
        """The files that Python can open in the browser."""
        return self.listed | (set().union(*self._used.values()) & self._book)

    def _copy_linked(self, pages: list[str]) -> tuple[set[str], set[str]]:
        """Copy what the pages link to, and what that links to. Return all paths reached, and those copied."""
        sheets = [f"_static/{sheet.name}" for sheet in self._project.own_styles]
        waiting = [*pages, *sheets, *self.listed]
        for name, baked in self._baked_book.chapters.items():
            waiting += _links(name, json.dumps(baked.state, ensure_ascii=False))
        reached, copied = set(), set()
        while waiting:
            if (file := waiting.pop()) in reached:
                continue
            reached.add(file)
            target = self._site / file
            if file in self._book and file not in pages:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._project.book / file, target)
                copied.add(file)
            if file in pages or (file in copied and file.endswith((".css", ".html", ".htm", ".svg"))):
                waiting += _links(file, target.read_text("utf-8", "replace"))
        return reached, copied

    def _remove_unused(self, reached: set[str]) -> None:
        """Delete what Sphinx copied in vain, and what an earlier build copied for a link that has gone."""
        earlier = json.loads(self._report.read_text("utf-8"))["copied"] if self._report.exists() else []
        # Jupyter Book adds `_static` here, and extensions add their folders. The rest are the author's.
        folders = [
            self._project.book / each
            for each in self._app.config.html_static_path
            if each != "_static" and not Path(each).is_absolute()
        ]
        wanted = reached.union(
            f"_static/{path.relative_to(folder).as_posix()}"
            for folder in folders
            for path in folder.rglob("*")
        )
        for path in list(files_under(self._site)):
            file = path.relative_to(self._site).as_posix()
            if file not in wanted and (file.startswith(_SPHINX_FOLDERS) or file in ("objects.inv", *earlier)):
                path.unlink()

    def _remarks(self, published: set[str]) -> Iterator[str]:
        if published:
            yield "The site publishes these files of book/, besides the chapters:"
            yield from (f"  {file}" for file in sorted(published))
        private = self._book - self.for_python
        for name, used in self._used.items():
            for folder in sorted(used & {f"{posixpath.dirname(file) or '.'}/" for file in private}):
                yield (
                    f"{self._project.place(name)} lists the folder {posixpath.normpath(f'book/{folder}')}. A "
                    f"reader's browser finds only its published files there. Add others to {PUBLISH_SETTING}."
                )

    def finish(self, has_python: bool) -> None:
        """Copy the linked files into the site, remove the unused ones, and write the report."""
        reached, copied = self._copy_linked([f"{name}.html" for name in self._baked_book.chapters])
        self._remove_unused(reached)
        env = self._app.env
        published = copied | (self.for_python if has_python else set())
        published |= {file for file, (_, name) in env.images.items() if f"_images/{name}" in reached}
        published |= {file for file, (_, name) in env.dlfiles.items() if f"_downloads/{name}" in reached}
        report = {"copied": sorted(copied), "remarks": list(self._remarks(published))}
        write_json(self._report, report)


def remarks_in(doctrees: Path) -> str:
    """Return what the last build has to tell its author about the files that it published."""
    return "\n".join(json.loads((doctrees / REPORT).read_text("utf-8"))["remarks"])
