"""Books and plain file hosts for tests and benchmarks to use."""

import shutil
import subprocess
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).parent.parent
SUB_PATH = "/some/book/"
RELEASE = "c0be11c"


def export_release(folder, *paths):
    """Write `paths` as the release had them into `folder`, from this repository's history."""
    archive = subprocess.run(["git", "archive", RELEASE, *paths], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise LookupError(f"This clone lacks commit {RELEASE}. Fetch it.")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def small_book(folder, chapters):
    """A book of the given `{name: text}` chapters, the first of which is its front page."""
    (folder / "book").mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "jupyter_book_config.yml", folder)
    for name, text in chapters.items():
        path = folder / "book" / f"{name}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    first, *rest = chapters
    listing = "".join(f"- file: {name}\n" for name in rest)
    (folder / "book" / "_toc.yml").write_text(
        f"format: jb-book\nroot: {first}\n" + (listing and f"chapters:\n{listing}")
    )
    return folder


def excerpt(folder, names):
    """A book of some of the real chapters. Links to the others are let pass."""
    chapters = {name: (ROOT / "book" / f"{name}.md").read_text("utf-8") for name in names}
    small_book(folder, {"index": "# Excerpt\n"} | chapters)
    for picture in (ROOT / "book").glob("*/*.svg"):
        copy = folder / picture.relative_to(ROOT)
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(picture, copy)
    with (folder / "jupyter_book_config.yml").open("a") as config:
        config.write("    suppress_warnings: [myst.xref_missing, myst.domains, ref.term, ref.doc]\n")
    return folder


def cell(source, *tags):
    options = f":tags: [{', '.join(tags)}]\n\n" if tags else ""
    return f"\n```{{code-cell}} ipython3\n{options}{source}\n```\n"


class _Host(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(
            "/" + path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "/-"
        )

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A tab that closes mid-download is no fault of the site's."""


@contextmanager
def plain_host(site, port=0):
    """Serve `site` under a sub-path, with nothing that a static file host would not do."""
    with _Server(("127.0.0.1", port), partial(_Host, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
