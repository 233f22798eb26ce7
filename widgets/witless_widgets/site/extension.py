"""The Sphinx extension that makes the live site, under `witless build` and `jupyter-book build` alike."""

import json
import re
import sys
from collections.abc import Iterator
from glob import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from myst_parser.parsers.sphinx_ import MystParser
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from witless import WitlessError
from witless.errors import printable
from witless_widgets.kit.book import book_id
from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.pages import (
    attachments,
    contents,
    directives,
    editing,
    general_index,
    glue,
    maths,
    paper,
    prose,
    search,
    standard,
)
from witless_widgets.site.pages.baked_book import HOUSE_RULES_PAGE, RULINGS_PAGE, BakedBook, requested
from witless_widgets.site.pages.editions import History
from witless_widgets.site.pages.glossary import write_glossary
from witless_widgets.site.pages.published import PublishedFiles, remarks_in
from witless_widgets.site.runtime.missing import PUBLISH_SETTING
from witless_widgets.site.ship import assets, notices, offline, shipping
from witless_widgets.site.source.choices import put_branches_aside
from witless_widgets.site.source.project import Project

# What the site's theme and runtime depend on. The book's own configuration holds the rest.
_SETTINGS: dict[str, object] = {
    "html_theme": "witless",
    "html_copy_source": False,
    "html_use_index": False,
    "html_permalinks_icon": "#",
    "html_math_renderer": "katex",
    # The theme shows these by their paths in the book.
    "html_logo": None,
    "html_favicon": None,
    "math_numfig": False,
    "nb_execution_mode": "off",
    "external_toc_exclude_missing": True,
    "pygments_style": None,
    # Neither a price nor a file's name is to be taken for something else.
    "myst_dmath_allow_digits": False,
    "myst_linkify_fuzzy_links": False,
}


class Pages:
    """Handles Sphinx's events for one build. The methods are in the order of the events."""

    def __init__(self, app: Sphinx, baked_book: BakedBook) -> None:
        self.baked_book, self.project, self.folder = baked_book, baked_book.project, Path(app.outdir)
        self.shipped: Any = None
        # Only IPython and ipywidgets can put a formula on a page after the build.
        chapters = baked_book.chapters.values()
        self._may_show_maths = any("IPython" in (*each.libraries, *each.plan.libraries) for each in chapters)
        self.history = History(self.project)
        self.published = PublishedFiles(app, baked_book)
        app.add_directive("witless-cell", directives.cell_directive(baked_book))
        app.connect("env-get-outdated", self.outdated)
        app.connect("source-read", self.read)
        app.connect("env-updated", self.ship)
        app.connect("html-collect-pages", self.extra_pages)
        app.connect("html-page-context", self.write)
        app.connect("build-finished", self.finish, priority=900)

    def outdated(self, *_: object) -> list[str]:
        """Return the changed chapters, and those that show what another chapter holds."""
        borrowing = (
            name
            for name, text in self.project.chapters.items()
            if name == general_index.PAGE or re.search(r"\{(glue|bibliography)", text)
        )
        return sorted(self.baked_book.changed.union(borrowing))

    def read(self, app: Sphinx, name: str, source: list[str]) -> None:
        """Give Sphinx a chapter with its results in it, and choose the syntax to read it with."""
        source[0] = directives.with_results(self.baked_book.chapters[name])
        syntax, anchors = (
            {*app.config.myst_enable_extensions, *prose.USUAL_SYNTAX},
            app.config.myst_heading_anchors,
        )
        if self.project.sources[name].suffix == ".ipynb":
            anchors = prose.HEADING_LEVELS
        # Where nothing is defined, two braces are just text.
        if app.config.myst_substitutions or re.search(r"\A---\n.*substitutions", source[0]):
            syntax.add("substitution")
        if '<div class="admonition' in source[0]:
            syntax.add("html_admonition")
        settings = vars(app.env)
        settings["myst_config"] = settings["myst_config"].copy(
            enable_extensions=syntax, heading_anchors=anchors
        )

    def ship(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Lay out the runtime, and return the pages to write again: all of them, if its addresses changed."""
        if self.baked_book.text_only or app.builder.name != "html":
            return []
        self.shipped = shipping.ship(
            self.project, self.baked_book.chapters, self.published.for_python, self.folder
        )
        if self._may_show_maths:
            standard.add_bundle(self.folder, "maths")
        before, vars(env)["witless_runtime"] = vars(env).get("witless_runtime"), repr(self.shipped)
        return [] if before == repr(self.shipped) else sorted(env.found_docs)

    def extra_pages(self, app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
        chapters = self.project.chapters
        if general_index.PAGE not in chapters and any(
            general_index.PAGE in text for text in chapters.values()
        ):
            yield general_index.PAGE, {"title": "Index"}, "page.html"
        if self.shipped:
            yield paper.PAGE, {}, "print.html"
            yield from self.history.extra_pages()
            bundles = (path.name for path in (self.folder / standard.OPTIONAL).glob("*"))
            optional = [
                each for name in bundles for path in assets.packages_in(name) for each in notices.of_npm(path)
            ]
            yield (
                "licence-notices",
                {"notices": notices.grouped([*self.shipped.notices, *optional])},
                "notices.html",
            )

    def write(self, app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> str | None:
        """Finish a page's body, and give the theme what it needs."""
        baked, root = self.baked_book.chapters.get(name), "../" * name.count("/")
        links = {
            key: f"{root}{page}.html"
            for key, page in (("rulings", RULINGS_PAGE), ("houseRules", HOUSE_RULES_PAGE))
            if page in self.baked_book.chapters
        }
        look = self.baked_book.look
        context["look"], context["wears_our_icon"] = look, not look.favicon and bool(self.baked_book.games)
        if name == general_index.PAGE:
            context["body"] = general_index.body(app)
        if baked:
            body = maths.typeset(context["body"], name, app.config)
            context["further_files"] = standard.files_for(body, root, self.folder)
            context["body"] = prose.tie_marks(put_branches_aside(body))
        if baked and "rulings" in links:
            context["body"] = re.sub(
                r'data-rule="([\w-]+)"', rf'href="{links["rulings"]}#\1"', context["body"]
            )
        if self.shipped is None:
            return "text.html"
        context["own_styles"] = [f"{root}_static/{quote(sheet.name)}" for sheet in self.project.own_styles]
        context["runtime"] = root + self.shipped.folders["scripts"].removesuffix("/")
        context["edition"], context["has_playtests"] = self.history.title, self.project.rules.playtests
        context["has_references"] = 'class="r-reference"' in context.get("body", "")
        context["is_live"] = bool(baked and baked.cells)
        context["page_json"] = json.dumps(self._for_scripts(name, baked) | links).replace("<", "\\u003c")
        return None

    def _for_scripts(self, name: str, baked: Baked | None) -> dict[str, Any]:
        """Return what a page's scripts need to know, in order to start Python and run its cells."""
        page: dict[str, Any] = {
            "base": "../" * name.count("/") or "./",
            "book": book_id(self.project.root),
            "folders": self.shipped.folders,
            "rules": shipping.RULES_IN_BROWSER if self.project.rules_file else "",
        }
        page |= self.history.for_scripts(name)
        if self._may_show_maths:
            page["maths"] = f"{standard.OPTIONAL}/maths/"
        if baked and baked.plan.following:
            page["plan"] = self.shipped.plans[name]
        if baked and baked.cells:
            page |= {
                "cells": baked.cells,
                "code": self.shipped.code[name],
                "imports": baked.libraries,
                "state": self.shipped.states.get(name),
                "folder": f"/book/{name}".rpartition("/")[0],
            }
        return page

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error:
            return
        write_glossary(app.env, self.folder)
        self.published.finish(has_python=bool(self.shipped) and "python" in self.shipped.folders)
        logging.getLogger(__name__).info(remarks_in(Path(app.doctreedir)))
        if self.shipped is not None:
            paper.write_paper(self.baked_book, self.shipped.plans, self.folder)
            self.history.write_rules(self.folder)
            offline.finish(self.folder, self.baked_book.look, self.baked_book.icon)


def _baked_book_at(book: Path) -> BakedBook:
    """Run the book for `jupyter-book build`, which would bury a chapter's fault under two tracebacks."""
    try:
        project = Project.find(start=book)
        if project.book != book.resolve():
            raise WitlessError(f"{book} must be the folder named book, beside jupyter_book_config.yml.")
        return BakedBook.whole(project)
    except WitlessError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)


def _configure(app: Sphinx, config: Config) -> None:
    baked_book = requested.get() or _baked_book_at(Path(app.srcdir))
    for name, value in _SETTINGS.items():
        config[name] = value
    config.suppress_warnings = [*config.suppress_warnings, *prose.HARMLESS_WARNINGS]
    unlisted = (path.relative_to(baked_book.project.book).as_posix() for path in baked_book.project.unlisted)
    config.exclude_patterns = [*config.exclude_patterns, *map(escape, unlisted)]
    standard.use_bibliographies(app, baked_book.project)
    Pages(app, baked_book)
    for part in contents, editing, glue, search:
        part.connect(app, baked_book)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_theme("witless", str(Path(__file__).parent / "theme"))
    app.add_html_math_renderer("katex", (maths.write_placeholder, None), (maths.write_placeholder, None))
    standard.setup(app)
    # A notebook reaches the parser as text, with its results already in it.
    app.add_source_parser(MystParser, override=True)
    app.add_source_suffix(".ipynb", "markdown", override=True)
    for transform in (
        attachments.FindFiles,
        prose.DropComments,
        prose.NeedHeading,
        prose.FindHeadings,
        maths.NumberLabels,
    ):
        app.add_transform(transform)
    app.add_config_value(editing.EDITOR_SETTING, True, "html")
    app.add_config_value(search.WORDS_SETTING, None, "html")
    app.add_config_value(PUBLISH_SETTING, None, "html")
    app.connect("missing-reference", general_index.resolve_link)
    app.connect("config-inited", _configure)
    return {"parallel_read_safe": False}
