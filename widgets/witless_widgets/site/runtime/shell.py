"""Starts the real IPython when a chapter first needs it, with its displays sent to the page."""

import sys
import tempfile
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from witless import WitlessError
from witless_widgets.site.runtime.outputs import Router


def start(names: dict[str, Any], router: Router, own_bundle: Callable[[Any], dict[str, Any] | None]) -> Any:
    """Return a shell on the chapter's `names`. `own_bundle` shows the things that need no IPython."""

    class Publisher(DisplayPublisher):
        def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
            display_id = (options.get("transient") or {}).get("display_id")
            (router.update if options.get("update") else router.display)(data, metadata, display_id or "")

        def clear_output(self, wait: bool = False) -> None:
            router.clear(wait)

    class Formatter(DisplayFormatter):
        def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
            bundle = own_bundle(obj)
            return (bundle, {}) if bundle else super().format(obj, include, exclude)  # type: ignore[no-untyped-call]

    class Shell(InteractiveShell):
        # An Output widget captures only while a kernel has a request in hand.
        kernel = SimpleNamespace(get_parent=lambda: {"header": {"msg_id": "page"}})

        def init_display_formatter(self) -> None:
            self.display_formatter = Formatter(parent=self)

        def init_virtualenv(self) -> None:
            """Do nothing: the chapter runs in the build's environment, whichever is active outside."""

        def enable_gui(self, gui: Any = None) -> None:
            """Do nothing, since there are no windows."""

        def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
            if error := exc_tuple[1] if exc_tuple else sys.exception():
                router.error(error)

        def system(self, cmd: str) -> None:
            print(*self.getoutput(cmd), sep="\n")

        def getoutput(self, cmd: str, *arguments: Any, **options: Any) -> Any:
            if sys.platform == "emscripten":
                raise WitlessError("Shell commands cannot run in a browser. Write it as plain Python.")
            return super().getoutput(cmd, *arguments, **options)  # type: ignore[no-untyped-call]

    config = Config({"HistoryManager": {"enabled": False}})
    folder = tempfile.TemporaryDirectory()
    shell = Shell.instance(config=config, user_ns=names, display_pub_class=Publisher, ipython_dir=folder.name)
    # The folder lasts as long as the shell does.
    vars(shell)["folder"] = folder
    return shell
