"""Voilà, with the pictures, downloads and links of Sphinx's pages served where those pages expect them."""

import asyncio
import os
import tempfile
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from tornado.web import RequestHandler, StaticFileHandler
from traitlets import Type
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from witless import WitlessError
from witless.files import check_size
from witless.jobs import all_cores
from witless_widgets.site.bake.baking import rewrite
from witless_widgets.site.pages.baked_book import BakedBook

# A socket's path may be 103 bytes long on macOS, and Voilà and Jupyter add 65 to their folder's.
_LONGEST_SOCKET_FOLDER = 38


class _RedirectToApp(RequestHandler):
    """Redirects a link to a chapter's page to its app. The browser keeps the link's anchor."""

    def initialize(self, chapters: Collection[str]) -> None:
        self.chapters = chapters

    def get(self, name: str) -> None:
        if name in self.chapters:
            self.redirect(quote(f"{name.rpartition('/')[2]}.ipynb"))
        else:
            self.send_error(404)


class _AppPage(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str | None = None) -> None:
        """Set the XSRF cookie, without which a page that is closed may not end its kernel."""
        _ = self.xsrf_token
        await super().get(path)


class _RewriteText(RequestHandler):
    """Answers a visitor's house rules with the chapter's text under them."""

    # Each answer takes a process, so they wait their turn.
    _pool = ThreadPoolExecutor(all_cores())

    def initialize(self, chapters: Collection[str], news: Callable[[str, str], list[dict[str, Any]]]) -> None:
        self.chapters, self.news = chapters, news

    async def post(self, name: str) -> None:
        if name not in self.chapters:
            return self.send_error(404)
        try:
            check_size(len(self.request.body), "Your house rules")
            rules = self.request.body.decode(errors="replace")
            news = await asyncio.wrap_future(self._pool.submit(self.news, name, rules))
        except WitlessError as error:
            return self.write({"cause": str(error)})
        return self.write(news[0] if news and "cause" in news[0] else {"news": news})


class _ShellChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        """Send a message, which an `Output` widget makes Voilà do while it awaits the cell's reply.

        Sending can use up the socket's one signal that the reply has come, and the page would then never
        finish. Asking for the socket's events makes pyzmq look again.
        """
        super().send(msg)
        assert self.socket is not None
        self.socket.get(zmq.EVENTS)


class KernelClient(AsyncKernelClient):
    shell_channel_class = Type(_ShellChannel)


def socket_folder() -> str:
    """Return a temporary folder whose path is short enough for the kernels' sockets."""
    usual = tempfile.gettempdir()
    return usual if len(os.fsencode(usual)) <= _LONGEST_SOCKET_FOLDER else "/tmp"


def _preheat(manager: Any, notebooks: Iterable[str]) -> None:
    """Fill the pools of preheated kernels, and restart a kernel's idle time as it is handed out.

    Voilà would name each pool by a file's path, which on Windows never matches the address of a chapter in a
    subfolder. It would also count the time in the pool as idle, and so end a kernel that a visitor just got.
    """
    hand_out = manager.get_rendered_notebook

    async def hand_out_fresh(*arguments: Any, **options: Any) -> Any:
        task, cells, kernel_id = await hand_out(*arguments, **options)
        manager.get_kernel(kernel_id).last_activity = datetime.now(UTC)
        return task, cells, kernel_id

    manager.get_rendered_notebook = hand_out_fresh
    for notebook in notebooks:
        manager.fill_if_needed(delay=0, notebook_name=notebook)


def launch(config: Config, files: Path, baked_book: BakedBook) -> None:
    """Run Voilà until it is stopped, and serve `files` beside the apps."""
    chapters = baked_book.chapters

    @lru_cache(maxsize=128)
    def rewritten(name: str, house_rules: str) -> list[dict[str, Any]]:
        return rewrite(baked_book.project, {name: chapters[name]}, house_rules)

    class Server(Voila):  # type: ignore[misc]
        def init_settings(self) -> Any:
            settings = super().init_settings()
            if self.voila_configuration.preheat_kernel:
                _preheat(self.kernel_manager, (f"{name}.ipynb" for name in chapters if chapters[name].cells))
            return settings

        def init_handlers(self) -> list[Any]:
            apps = f"{self.server_url}voila/render/"
            return [
                (rf"{apps}(?!_downloads/)(.*)\.html", _RedirectToApp, {"chapters": chapters}),
                (
                    rf"{apps}(?!_downloads/)(.*)\.text",
                    _RewriteText,
                    {"chapters": chapters, "news": rewritten},
                ),
                (rf"{apps}(_downloads/.*|.*(?<!\.ipynb))", StaticFileHandler, {"path": str(files)}),
                *(
                    (address, _AppPage if handler is TornadoVoilaHandler else handler, *options)
                    for address, handler, *options in super().init_handlers()
                ),
            ]

    config.VoilaKernelManager.preheat_denylist = [".*"]
    config.KernelManager.client_class = f"{__name__}.KernelClient"
    if os.name == "posix":
        # Kernels that start together would otherwise race for TCP ports.
        config.KernelManager.transport = "ipc"
        config.Voila.connection_dir_root = socket_folder()
    Server.launch_instance([], config=config)
