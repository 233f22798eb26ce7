"""The chapters as Voilà apps, each visitor with a kernel of their own."""

import base64
import html
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from traitlets.config import Config

from witless import WitlessError
from witless.errors import shown
from witless_widgets.hosts.address import Address
from witless_widgets.hosts.jupyter import prepare, write_json
from witless_widgets.hosts.notebooks import definitions, notebook, title_of
from witless_widgets.kit import tag
from witless_widgets.kit.styles import widget_css
from witless_widgets.site import assets
from witless_widgets.site.baking import Baked, bake_all
from witless_widgets.site.project import Project
from witless_widgets.site.shipping import theme_css

_TEMPLATE = Path(__file__).parent / "voila"
_DENIED_EXTENSIONS = ["jupyterlab-jupytext", "@voila-dashboards/jupyterlab-preview"]


def _index(project: Project, chapters: Mapping[str, Baked], base_url: str) -> str:
    def door(name: str) -> str:
        baked = chapters[name]
        titles = dict.fromkeys(re.findall(r'class="w-title">([^<]+)<', "".join(baked.outputs)))
        link = tag("a", title_of(baked), href=f"{base_url}voila/render/{name}.ipynb")
        return tag("li", link, html.unescape(" · ".join(titles)))

    return "".join(
        (caption and tag("h2", caption)) + tag("div", tag("ul", map(door, names)), class_="doors")
        for caption, names in project.contents.items()
    )


def _write_template(project: Project, chapters: Mapping[str, Baked], base_url: str, data: Path) -> None:
    folder = Path(shutil.copytree(_TEMPLATE, data / "voila" / "templates" / "witless"))
    icon = (assets.HERE / "icons" / "icon.svg").read_bytes()
    picture = "data:image/svg+xml;base64," + base64.b64encode(icon).decode()
    brand = tag(
        "a",
        tag("img", src=picture, alt="", width=30, height=30),
        project.title,
        class_="brand",
        href=base_url,
    )
    css = widget_css() + theme_css() + (_TEMPLATE / "app.css").read_text("utf-8")
    patience = (assets.HERE / "js" / "anywidget-timeout.js").read_text("utf-8")
    parts = {
        "head": tag("link", rel="icon", href=picture) + f"<style>{css}</style><script>{patience}</script>",
        "bar": tag(
            "header", brand, tag("a", "All apps", href=base_url, class_="w-button w-quiet"), class_="bar"
        ),
        "index": tag("h1", f"{project.title} apps") + _index(project, chapters, base_url),
    }
    for name, markup in parts.items():
        # A chapter's title is text, even if it looks like Jinja.
        literal = re.sub(r"\{(?=[{%#])", '{{ "{" }}', markup)
        (folder / f"witless-{name}.html").write_text(literal, encoding="utf-8")


def _write_notebooks(project: Project, chapters: Mapping[str, Baked], folder: Path) -> None:
    terms = definitions(chapters)
    for name, baked in chapters.items():
        write_json(folder / f"{name}.ipynb", notebook(name, baked, terms))
    for path in project.companions:
        target = folder / path.relative_to(project.book)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)


def _config(address: Address, chapters: Mapping[str, Baked], preheat: int, idle_seconds: int) -> Config:
    denied = [] if any("plotly" in baked.libraries for baked in chapters.values()) else ["jupyterlab-plotly"]
    text_only = [
        str(Path("notebooks", f"{name}.ipynb")) for name, baked in chapters.items() if not baked.cells
    ]
    config = Config()
    config.Voila.update(ip=address.host, port=address.port, port_retries=0)
    config.Voila.update(open_browser=address.opens_browser, log_level="ERROR")
    config.VoilaConfiguration.update(
        template="witless",
        classic_tree=True,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_denylist=[*_DENIED_EXTENSIONS, *denied],
        preheat_kernel=preheat > 0,
        default_pool_size=preheat,
    )
    config.VoilaKernelManager.preheat_denylist = [f".*{re.escape(path)}$" for path in text_only]
    config.MappingKernelManager.update(
        cull_idle_timeout=idle_seconds, cull_interval=max(1, idle_seconds // 10), cull_connected=True
    )
    if os.name == "posix":
        # Kernels that start together would otherwise race for TCP ports.
        config.KernelManager.transport = "ipc"
    return config


def serve_apps(project: Project, address: Address, base_url: str, preheat: int, idle_seconds: int) -> None:
    from voila.app import Voila

    if not re.fullmatch(r"[\w~./-]*", base_url, re.ASCII) or ".." in base_url:
        raise WitlessError(f"--base-url must be a path such as /witless/, not {shown(base_url)}.")
    base_url = re.sub("/+", "/", f"/{base_url}/")
    print("Preparing the apps…", flush=True)
    chapters = bake_all(project)
    with tempfile.TemporaryDirectory(prefix="apps-", ignore_cleanup_errors=True) as scratch:
        data, notebooks = Path(scratch) / "data", Path(scratch) / "notebooks"
        prepare(project, data)
        _write_template(project, chapters, base_url, data)
        _write_notebooks(project, chapters, notebooks)
        config = _config(address, chapters, preheat, idle_seconds)
        config.Voila.update(base_url=base_url, root_dir=str(notebooks))
        print(f"The apps are at {address.url}{base_url}  (Ctrl-C stops them)", flush=True)
        Voila.launch_instance([], config=config)
