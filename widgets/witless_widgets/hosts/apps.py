"""The chapters as Voilà apps, each visitor with a kernel of their own."""

import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from traitlets.config import Config

from witless import WitlessError
from witless.errors import shown
from witless_widgets.hosts import voila_server
from witless_widgets.hosts.address import Address
from witless_widgets.hosts.jupyter import install_kernel
from witless_widgets.hosts.notebooks import notebook
from witless_widgets.hosts.voila_frame import SCRIPTS, Frame
from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.build import write_pages
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.pages.contents import FRAME
from witless_widgets.site.source.cache import write_json
from witless_widgets.site.source.project import PACKAGES, Project

_DENIED_EXTENSIONS = ["jupyterlab-jupytext", "jupyterlab-myst", "@voila-dashboards/jupyterlab-preview"]


def _copy_scripts(files: Path) -> None:
    """Copy the scripts that the pages import. They are served unbundled, so the apps need no npm."""
    for folder in "kit/js", "site/js", "hosts/voila":
        for path in (PACKAGES[1] / folder).rglob("*.js"):
            _copy(path, files / SCRIPTS / path.relative_to(PACKAGES[1]))
    plotly = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
    # The script would hand itself to a module loader if it saw one.
    wrapped = b"(function (define, module, exports) {%b\n}).call(window)" % plotly.read_bytes()
    (files / SCRIPTS / "plotly.js").write_bytes(wrapped)


def _copy(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, target)


def _config(address: Address, chapters: Mapping[str, Baked], preheat: int, idle_seconds: int) -> Config:
    """Return Voilà's settings."""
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
    """Write each chapter as a notebook in a temporary folder, and run Voilà on it until it is stopped."""
    if not re.fullmatch(r"[\w~./-]*", base_url, re.ASCII) or ".." in base_url:
        raise WitlessError(f"--base-url must be a path such as /witless/, not {shown(base_url)}.")
    base_url = re.sub("/+", "/", f"/{base_url}/")
    print("Preparing the apps…", flush=True)
    baked_book = BakedBook.whole(project, text_only=True)
    with tempfile.TemporaryDirectory(prefix="apps-", ignore_cleanup_errors=True) as scratch:
        data, notebooks = Path(scratch) / "data", Path(scratch) / "notebooks"
        files = write_pages(baked_book, Path(scratch) / "sphinx")
        titles = {}
        for name, baked in baked_book.chapters.items():
            page = (files / f"{name}.html").read_text("utf-8")
            metadata = json.loads((files / f"{name}{FRAME}").read_bytes())
            write_json(notebooks / f"{name}.ipynb", notebook(baked, page, metadata))
            titles[name] = metadata["title"]
        # Kernels may read any of the book's files. A visitor can fetch only those that Sphinx put in `files`.
        for path in project.files:
            _copy(path, notebooks / path.relative_to(project.book))
        _copy_scripts(files)
        install_kernel(project, data, "witless_widgets.hosts.voila_kernel")
        Frame(baked_book, titles, base_url).write_template(data)
        config = _config(address, baked_book.chapters, preheat, idle_seconds)
        config.Voila.update(base_url=base_url, root_dir=str(notebooks))
        print(f"The apps are at {address.url}{base_url}  (Ctrl-C stops them)", flush=True)
        voila_server.launch(config, files, baked_book)
