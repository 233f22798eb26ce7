"""Turns on the directives of Jupyter Book's manual, and gives each page the style sheets that it needs."""

import re
import shutil
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.directives.body import Sidebar
from sphinx.application import Sphinx
from sphinx.environment.adapters.toctree import global_toctree_for_doc
from sphinx.locale import admonitionlabels
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx_design.extension import Div as DesignDiv
from sphinx_external_toc.events import TableofContents

from witless_widgets.kit import tag
from witless_widgets.site.pages.directives import fold
from witless_widgets.site.ship import assets
from witless_widgets.site.source.project import Project

# The site's folder for the bundles that only some pages load.
OPTIONAL = "_optional"
# What in a page's markup calls for each further file.
_NEEDS = {
    r'class="[^"]*\bsd-': "_static/sphinx-design.min.css",
    r" data-sync-id=": "_static/design-tabs.js",
    r'class="katex': f"{OPTIONAL}/maths/maths.css",
    r'class="fa[srb]? fa-': f"{OPTIONAL}/icons/icons.css",
}


class Div(DesignDiv):
    """sphinx-design's division, which also takes its classes as an option, as JupyterLab's does."""

    option_spec: ClassVar[dict[str, Any]] = {**DesignDiv.option_spec, "class": directives.class_option}

    def run_with_defaults(self) -> list[nodes.Node]:
        made: list[Any] = super().run_with_defaults()
        made[0]["classes"] += self.options.get("class", [])
        return made


class Margin(Sidebar):
    """A note beside the text. Jupyter Book's own comes only with its theme."""

    def run(self) -> list[nodes.Node]:
        made: list[Any] = list(super().run())  # type: ignore[no-untyped-call]
        made[0]["classes"].append("margin")
        return made


class Contents(TableofContents):
    """Lists the chapters under this one or, if it has none, the whole book."""

    def run(self) -> list[Any]:
        pages = vars(self.env)["external_site_map"]
        page = next(
            pages[name] for suffix in ("", ".md", ".ipynb") if (name := self.env.docname + suffix) in pages
        )
        return super().run() if page.subtrees else [nodes.compound(classes=["toctree-wrapper", "whole-book"])]


class FinishDirectives(SphinxPostTransform):
    """Fills in the whole book's contents, and makes a `<details>` of each dropdown and toggle."""

    default_priority = 400
    formats = ("html",)

    def run(self, **_: Any) -> None:
        for node in list(self.document.findall(nodes.Element)):
            classes = node["classes"]
            if "whole-book" in classes:
                settings: dict[str, Any] = {"includehidden": True, "titles_only": True}
                node += global_toctree_for_doc(self.env, self.env.docname, self.app.builder, **settings) or []
            is_open = "toggle-shown" in classes
            if isinstance(node, nodes.Admonition) and {"dropdown", "toggle"} & {*classes}:
                title = (
                    node.pop(0).children
                    if node.tagname == "admonition"
                    else str(admonitionlabels[node.tagname])
                )
                kinds = " ".join(["admonition", node.tagname, *classes])
                box = nodes.container("", *fold(title, node.children, kinds, is_open), ids=node["ids"])
                node.parent.replace(node, box)
            elif "toggle" in classes:
                *opening, closing = fold("Show", [], "", is_open)
                node.parent.replace(node, [*opening, node, closing])


def add_bundle(site: Path, name: str) -> None:
    """Copy one of the optional bundles into the site."""
    shutil.copytree(assets.bundled() / name, site / OPTIONAL / name, dirs_exist_ok=True)


def files_for(body: str, root: str, site: Path) -> str:
    """Return the tags that load what a page's `body` needs besides the theme. `root` leads to the site."""
    files = [file for pattern, file in _NEEDS.items() if re.search(pattern, body)]
    for file in files:
        if file.startswith(OPTIONAL):
            add_bundle(site, file.split("/")[1])
    return "".join(
        tag("script", src=root + file)
        if file.endswith(".js")
        else tag("link", rel="stylesheet", href=root + file)
        for file in files
    )


def use_bibliographies(app: Sphinx, project: Project) -> None:
    """Turn on citations from the book's .bib files, unless its configuration has chosen some."""
    files = [path.relative_to(project.book).as_posix() for path in project.files if path.suffix == ".bib"]
    if files and "sphinxcontrib.bibtex" not in app.extensions:
        app.setup_extension("sphinxcontrib.bibtex")
        app.config.bibtex_bibfiles = files


def setup(app: Sphinx) -> None:
    for extension in "sphinx_external_toc", "sphinx_design", "sphinx_togglebutton":
        app.setup_extension(extension)
    for name, directive in ("div", Div), ("margin", Margin), ("tableofcontents", Contents):
        app.add_directive(name, directive, override=True)
    app.add_post_transform(FinishDirectives)
    if "mathjax3_config" not in app.config:
        app.add_config_value("mathjax3_config", None, "html")
