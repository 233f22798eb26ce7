"""Serves the static site, and with `watch` rebuilds it as its files are saved."""

import json
import sys
import threading
import time
import uuid
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import watchfiles

from witless import Rules, WitlessError
from witless.editions.records import FOLDER
from witless.errors import printable
from witless.files import read_text
from witless.rules.books import RULES_FILE
from witless.words import count
from witless_widgets.hosts.address import Address
from witless_widgets.kit import tag
from witless_widgets.site.bake.baking import Baked, bake_all
from witless_widgets.site.bake.passages import between_builds
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

_STATUS_PATH = "/.watch"
# Of one chapter's changed passages.
_MOST_LISTED = 12


@dataclass
class Status:
    """What open pages poll for. `build_id` changes with each good build, and `error` says why one failed."""

    build_id: str = ""
    error: str = ""
    # What to say of each chapter that the table of contents leaves out, by its name.
    unlisted: dict[str, str] = field(default_factory=dict)


class RuleEdits:
    """Remembers the results of the last good build, in order to say what an edit to the rules has changed."""

    def __init__(self) -> None:
        self._fingerprint = ""
        self._rules: Rules | None = None
        self._chapters: dict[str, Baked] = {}

    def report(self, project: Project) -> Iterator[str]:
        """Yield the lines to print after a good build of `project`."""
        if project.fingerprint == self._fingerprint:
            return
        rules, before = self._rules, self._chapters
        # The build has just cached every result.
        self._fingerprint, self._rules, self._chapters = project.fingerprint, project.rules, bake_all(project)
        if rules in (None, project.rules):
            return
        changed = between_builds(before, self._chapters)
        for name, passages in changed.items():
            yield project.place(name)
            for was, now in passages[:_MOST_LISTED]:
                yield from (
                    [f"  changed: {now}"]
                    if was == now
                    else [f"  - {was}"] * bool(was) + [f"  + {now}"] * bool(now)
                )
            if passages[_MOST_LISTED:]:
                yield f"  and {len(passages) - _MOST_LISTED} more"
        total = count(sum(map(len, changed.values())), "sentence or figure", "sentences and figures")
        yield (
            f"The edit to the rules changed {total}"
            + f", in {count(len(changed), 'chapter')}" * bool(changed)
            + "."
        )


class Handler(SimpleHTTPRequestHandler):
    """Serves the built site. With a `status`, it adds to each page the script that reloads it."""

    def __init__(self, *arguments: Any, site: Path, status: Status | None) -> None:
        self.status = status
        super().__init__(*arguments, directory=str(site))

    def do_GET(self) -> None:
        page = Path(self.translate_path(self.path))
        page = page / "index.html" if self.path.partition("?")[0].endswith("/") else page
        if self.status and self.path == _STATUS_PATH:
            self._send(json.dumps(vars(self.status)), "application/json")
        elif self.status and page.suffix == ".html" and "text/html" in self.headers.get("Accept", ""):
            found = page.is_file()
            text = page.read_text("utf-8") if found else self._not_found_page(page, self.status)
            script = (Path(__file__).parent / "watch.js").read_text("utf-8")
            call = f"watch({json.dumps(_STATUS_PATH)}, {json.dumps(self.status.build_id)})"
            self._send(
                f"{text}<script>{script}{call}</script>", "text/html; charset=utf-8", 200 if found else 404
            )
        else:
            # A build can follow another within the second that this header can tell apart.
            del self.headers["If-Modified-Since"]
            super().do_GET()

    def _not_found_page(self, page: Path, status: Status) -> str:
        name = page.relative_to(self.directory).with_suffix("").as_posix()
        absence = "The book has no such page." if status.build_id else "The book has not been built yet."
        words = tag("p", status.unlisted.get(name, absence), " ", tag("a", "Go to the first page.", href="/"))
        return f'<!DOCTYPE html><title>No such page</title><body style="font: 18px system-ui">{words}'

    def _send(self, text: str, kind: str, code: int = 200) -> None:
        self.send_response(code)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def guess_type(self, path: Any) -> str:
        # The Windows registry may call a script plain text, which a browser refuses to run.
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(path)

    def end_headers(self) -> None:
        self.send_header(
            "Cache-Control", "max-age=3600" if "/_runtime/" in getattr(self, "path", "") else "no-cache"
        )
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _rebuild(project: Project, status: Status, edits: RuleEdits) -> None:
    """Build the site, and record the result in `status` instead of raising."""
    began = time.perf_counter()
    # The book's own rules file may have come or gone.
    named = project.rules_file not in (None, project.root / RULES_FILE)
    project = replace(project) if named else Project.find(start=project.root)
    try:
        before, status.unlisted = status.unlisted, project.left_out
        for name in sorted(status.unlisted.keys() - before.keys()):
            print(printable(status.unlisted[name]), file=sys.stderr, flush=True)
        build(project)
        changes = list(edits.report(project))
    except WitlessError as error:
        status.error = str(error)
        print(printable(f"{error}\nThe last good site stays up."), file=sys.stderr, flush=True)
    else:
        status.build_id, status.error = uuid.uuid4().hex, ""
        for line in changes:
            print(printable(line))
        print(f"Built in {time.perf_counter() - began:.1f} s.", flush=True)


def _watch(project: Project, rebuild: Callable[[], None]) -> None:
    """Call `rebuild` whenever a file of the book changes, for ever."""
    files = {project.config, project.root / RULES_FILE, project.root / "packages.txt"}
    files |= {project.rules_file} if project.rules_file else set()
    editions = project.root / FOLDER

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if path.is_relative_to(project.book):
            parts = path.relative_to(project.book).parts
            hidden = any(part.startswith(".") for part in parts)
            return not hidden and not name.endswith("~") and not {"__pycache__", "_build"} & {*parts}
        return path in files or (editions in (path, path.parent) and path.suffix in ("", ".toml"))

    # Folders are watched one level deep each, since an editor saves by replacing the file, and the
    # book's root may hold a whole virtual environment. The list is made again after every change.
    while True:
        folders = {
            project.book,
            *(path.parent for path in files),
            *filter(Path.is_dir, [editions, *project.book.rglob("*")]),
        }
        changes = watchfiles.watch(
            *folders, watch_filter=matters, recursive=False, yield_on_timeout=True, rust_timeout=200
        )
        next(changes)
        rebuild()
        for batch in changes:
            if any(Path(name).is_dir() for _, name in batch):
                break
            if batch:
                rebuild()


def serve_site(project: Project, address: Address, *, watch: bool) -> None:
    """Build the site and serve it until stopped."""
    if project.rules_file:
        read_text(project.rules_file)
    status, edits = Status() if watch else None, RuleEdits()
    print("Bringing the book up to date…", flush=True)
    if status:
        _rebuild(project, status, edits)
    else:
        build(project)

    class Server(ThreadingHTTPServer):
        address_family = address.family
        request_queue_size = 64

    with Server(
        (address.host, address.port), partial(Handler, site=project.build / "site", status=status)
    ) as server:
        print(f"The book is at {address.url}/  (Ctrl-C stops it)", flush=True)
        if address.opens_browser:
            threading.Thread(target=webbrowser.open, args=(f"{address.url}/",), daemon=True).start()
        if status:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            _watch(project, partial(_rebuild, project, status, edits))
        else:
            server.serve_forever()
