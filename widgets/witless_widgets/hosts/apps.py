"""The chapters as Voilà apps, each visitor with a kernel of their own."""

import base64
import html
import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

from traitlets.config import Config

from witless import WitlessError
from witless.errors import shown
from witless_widgets.hosts import voila_server
from witless_widgets.hosts.address import Address
from witless_widgets.hosts.jupyter import prepare, write_json
from witless_widgets.hosts.notebooks import notebook, title_in
from witless_widgets.kit import Html, join, tag
from witless_widgets.kit.book import book_id
from witless_widgets.kit.styles import widget_css
from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.build import write_pages
from witless_widgets.site.pages.edition import HOUSE_RULES_PAGE, RULINGS_PAGE, Edition
from witless_widgets.site.ship import assets
from witless_widgets.site.ship.shipping import theme_css
from witless_widgets.site.source.project import PACKAGES, Project

_TEMPLATE = Path(__file__).parent / "voila"
_SCRIPTS = "_scripts"
_DENIED_EXTENSIONS = ["jupyterlab-jupytext", "jupyterlab-myst", "@voila-dashboards/jupyterlab-preview"]


def _index(edition: Edition, pages: Mapping[str, str], root: str) -> Html:
    def door(name: str) -> Html:
        outputs = "".join(edition.chapters[name].outputs)
        widgets = dict.fromkeys(re.findall(r'class="w-title">([^<]+)<', outputs))
        link = tag("a", title_in(pages[name]), href=f"{root}{quote(name)}.ipynb")
        return tag("li", link, html.unescape(" · ".join(widgets)))

    return join(
        tag("h1", f"{edition.project.title} apps"),
        (
            (caption and tag("h2", caption), tag("div", tag("ul", map(door, names)), class_="doors"))
            for caption, names in edition.project.contents.items()
        ),
    )


def _scripts(edition: Edition, root: str) -> str:
    """What a chapter's page runs."""
    pages = {"rulings": RULINGS_PAGE, "houseRules": HOUSE_RULES_PAGE}
    book = {key: f"{root}{page}.ipynb" for key, page in pages.items() if page in edition.chapters}
    timeout = (assets.HERE / "js" / "ipywidgets" / "anywidget-timeout.js").read_text("utf-8")
    start = f'import {{ startApp }} from "{root}{_SCRIPTS}/hosts/voila/app.js";'
    start += f"startApp({json.dumps(book | {'root': root, 'id': book_id(edition.project.root)})});"
    return f'<script>{timeout}</script><script type="module">{start}</script>'


def _copy_scripts(files: Path) -> None:
    """The site's own scripts are served as they are, since there is no bundler."""
    for folder in "kit/js", "site/js", "hosts/voila":
        for path in (PACKAGES[1] / folder).rglob("*.js"):
            _copy(path, files / _SCRIPTS / path.relative_to(PACKAGES[1]))
    plotly = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
    # The script would hand itself to a module loader if it saw one.
    wrapped = b"(function (define, module, exports) {%b\n}).call(window)" % plotly.read_bytes()
    (files / _SCRIPTS / "plotly.js").write_bytes(wrapped)


def _write_template(edition: Edition, pages: Mapping[str, str], base_url: str, data: Path) -> None:
    project, root = edition.project, f"{base_url}voila/render/"
    folder = Path(shutil.copytree(_TEMPLATE, data / "voila" / "templates" / "witless"))
    icon = (assets.HERE / "theme" / "icons" / "icon.svg").read_bytes()
    picture = "data:image/svg+xml;base64," + base64.b64encode(icon).decode()
    logo = tag("img", src=picture, alt="", width=30, height=30)
    css = widget_css() + theme_css() + (_TEMPLATE / "app.css").read_text("utf-8")
    own_sheets = (
        tag("link", rel="stylesheet", href=f"{root}_static/{quote(sheet.name)}")
        for sheet in sorted(project.book.glob("_static/*.css"))
    )
    parts = {
        "head": join(tag("link", rel="icon", href=picture), tag("style", Html(css)), own_sheets),
        "scripts": _scripts(edition, root),
        "brand": tag("a", logo, project.title, class_="brand", href=base_url),
        "menu": tag("a", "All apps", href=base_url, class_="w-button w-quiet"),
        "index": _index(edition, pages, root),
    }
    for name, markup in parts.items():
        # A chapter's title is text, even if it looks like Jinja.
        literal = re.sub(r"\{(?=[{%#])", '{{ "{" }}', markup)
        (folder / f"witless-{name}.html").write_text(literal, encoding="utf-8")


def _copy(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, target)


def _config(address: Address, chapters: Mapping[str, Baked], preheat: int, idle_seconds: int) -> Config:
    denied = [] if any("plotly" in baked.libraries for baked in chapters.values()) else ["jupyterlab-plotly"]
    config = Config()
    config.Voila.update(ip=address.host, port=address.port, port_retries=0)
    config.Voila.update(open_browser=address.opens_browser, log_level="ERROR")
    config.VoilaConfiguration.update(
        template="witless",
        classic_tree=True,
        file_allowlist=[],
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_denylist=[*_DENIED_EXTENSIONS, *denied],
        preheat_kernel=preheat > 0,
        default_pool_size=preheat,
    )
    # A cell that fails harms only itself.
    config.VoilaExecutor.update(allow_errors=True, cell_error_instruction="")
    # Later output is dropped in silence. The default of 4 seconds loses widgets while all the kernels start.
    config.VoilaExecutor.iopub_timeout = 300
    config.MappingKernelManager.update(
        cull_idle_timeout=idle_seconds, cull_interval=max(1, idle_seconds // 10), cull_connected=True
    )
    return config


def serve_apps(project: Project, address: Address, base_url: str, preheat: int, idle_seconds: int) -> None:
    if not re.fullmatch(r"[\w~./-]*", base_url, re.ASCII) or ".." in base_url:
        raise WitlessError(f"--base-url must be a path such as /witless/, not {shown(base_url)}.")
    base_url = re.sub("/+", "/", f"/{base_url}/")
    print("Preparing the apps…", flush=True)
    edition = Edition.whole(project, text_only=True)
    with tempfile.TemporaryDirectory(prefix="apps-", ignore_cleanup_errors=True) as scratch:
        data, notebooks = Path(scratch) / "data", Path(scratch) / "notebooks"
        files = write_pages(edition, Path(scratch) / "sphinx")
        pages = {name: (files / f"{name}.html").read_text("utf-8") for name in edition.chapters}
        for name, page in pages.items():
            write_json(notebooks / f"{name}.ipynb", notebook(edition.chapters[name], page))
        # Kernels may read any of the book's files. A visitor can fetch only those that Sphinx put in `files`.
        for path in project.files:
            _copy(path, notebooks / path.relative_to(project.book))
        _copy_scripts(files)
        prepare(project, data)
        _write_template(edition, pages, base_url, data)
        config = _config(address, edition.chapters, preheat, idle_seconds)
        config.Voila.update(base_url=base_url, root_dir=str(notebooks))
        print(f"The apps are at {address.url}{base_url}  (Ctrl-C stops them)", flush=True)
        voila_server.launch(config, files, edition)
