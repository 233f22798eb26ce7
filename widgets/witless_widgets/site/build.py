"""Builds the static site with Jupyter Book, redoing only what has changed since the last good build."""

import filecmp
import io
import json
import re
import shutil
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from filelock import FileLock

from witless import WitlessError
from witless.editions.records import edition_files
from witless.errors import printable
from witless_widgets.site.bake.baking import bake_all
from witless_widgets.site.pages.baked_book import BakedBook, writing
from witless_widgets.site.pages.published import remarks_in
from witless_widgets.site.ship import offline
from witless_widgets.site.source.cache import digest, files_under, write_json
from witless_widgets.site.source.chapter import title_of
from witless_widgets.site.source.project import Project

# Lists what a build put in a folder, so that the next replaces those files and no others.
RECEIPT = ".witless-site.json"


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_text("utf-8"))
    except (OSError, ValueError):
        return {}


def _in_authors_terms(project: Project, log: str) -> str:
    """Rewrite Sphinx's warnings so that each names the file, and the line or cell, that the author knows."""

    def place(found: re.Match[str]) -> str:
        name, line = found["name"].replace("\\", "/"), found["line"] and int(found["line"])
        if name in project.sources:
            return f"{project.place(name, line or None)}: "
        return f"book/{name}{found['suffix']}{f', line {line}' if line else ''}: "

    text = re.sub(r"\x1b\[[\d;]*m", "", log).replace(str(project.book), "book").strip()
    file = r"book[/\\](?P<name>.+?)(?P<suffix>\.md|\.ipynb)(?:\.rst)?"
    return re.sub(rf"(?m)^{file}:(?:(?P<line>\d*):)? (?:WARNING|ERROR|CRITICAL): ", place, text)


def write_pages(baked_book: BakedBook, folder: Path) -> Path:
    """Run Jupyter Book in `folder`, and return the folder of its pages. Any warning is an error."""
    from jupyter_book.sphinx import build_sphinx

    project = baked_book.project
    with writing(baked_book), redirect_stderr(io.StringIO()) as log, redirect_stdout(log):
        outcome = build_sphinx(
            project.book,
            folder / "html",
            path_config=str(project.config),
            noconfig=True,
            confoverrides={
                "external_toc_path": (project.book / "_toc.yml").as_posix(),
                "latex_individualpages": False,
            },
            quiet=True,
            warningiserror=True,
            keep_going=True,
        )
    # Sphinx wraps whatever an extension raises, and Jupyter Book returns it.
    cause = getattr(outcome, "orig_exc", None) or outcome
    if isinstance(cause, WitlessError | OSError | KeyboardInterrupt):
        raise cause
    if isinstance(cause, Exception):
        raise WitlessError(f"Jupyter Book stopped: {outcome}")
    if outcome:
        raise WitlessError(_in_authors_terms(project, log.getvalue()))
    return folder / "html"


def _draft(project: Project) -> Path:
    """Bring the working copy of the site up to date, and return its folder. Only a good one is published."""
    draft = project.build / "draft"
    record = draft / "good.json"
    # Any other Markdown may be included in a chapter.
    others = [project.book / "_toc.yml", *(path for path in project.unlisted if path.suffix == ".md")]
    # Every page's menu shows every title.
    titles = [(project.place(name), title_of(text)) for name, text in project.chapters.items()]
    now: dict[str, Any] = {
        "frame": digest(
            project.fingerprint.encode(),
            repr(titles).encode(),
            *map(Path.read_bytes, [project.config, *others, *edition_files(project.root)]),
        ),
        "chapters": {name: digest(text.encode()) for name, text in project.chapters.items()},
    }
    good = _read_json(record)
    if good.get("frame") != now["frame"]:
        good = {"chapters": {}}
    elif good["chapters"] == now["chapters"]:
        return draft / "html"
    chapters = bake_all(project)
    if "frame" not in good:
        shutil.rmtree(draft, ignore_errors=True)
    changed = frozenset(name for name in chapters if good["chapters"].get(name) != now["chapters"][name])
    # If this build fails, these pages must be read again even if their text goes back to what it was.
    good["chapters"] = {name: mark for name, mark in good["chapters"].items() if name not in changed}
    write_json(record, good)
    html = write_pages(BakedBook(project, chapters, changed), draft)
    write_json(record, now)
    return html


def check(project: Project) -> None:
    """Run and read every chapter, and publish nothing. It needs no npm."""
    with tempfile.TemporaryDirectory() as scratch:
        write_pages(BakedBook.whole(project, text_only=True), Path(scratch))


def _check_target(project: Project, out: Path) -> None:
    """Refuse to build among the chapters, or into a folder that holds someone's other files."""
    if out.resolve().is_relative_to(project.book):
        raise WitlessError(f"{out} is among the chapters. Build the site into a folder outside book/.")
    if out.exists() and not (out / RECEIPT).is_file() and (out.is_file() or any(files_under(out))):
        raise WitlessError(f"{out} holds files that are not a Witless site. Name a new or empty folder.")


def _publish(html: Path, out: Path) -> None:
    """Copy the changed files of `html` to `out`, and delete those that only an earlier build had."""
    names = [*offline.FOR_GIT, *(path.relative_to(html).as_posix() for path in files_under(html))]
    earlier = set(_read_json(out / RECEIPT).get("files", ()))
    write_json(out / RECEIPT, {"format": 1, "files": sorted({*names, *earlier})})
    # Scripts and pictures first, then pages, then the service worker: a visitor never meets a missing file.
    for name in sorted(names, key=lambda name: (name == offline.WORKER, name.endswith(".html"))):
        target = out / name
        if not (target.exists() and filecmp.cmp(html / name, target)):
            target.parent.mkdir(parents=True, exist_ok=True)
            Path(shutil.copy2(html / name, target.with_name(f".{target.name}.part"))).replace(target)
    for path in list(files_under(out)):
        if path.relative_to(out).as_posix() in earlier - set(names):
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
    write_json(out / RECEIPT, {"format": 1, "files": names})


def build(project: Project, out: Path | None = None) -> Path:
    """Build the site into `out`, which keeps the last good site if this build fails."""
    out = out or project.build / "site"
    try:
        _check_target(project, out)
        project.build.mkdir(parents=True, exist_ok=True)
        with FileLock(project.build / "lock"):
            html = _draft(project)
            _publish(html, out)
            if remarks := remarks_in(html.with_name(".doctrees")):
                print(printable(remarks), file=sys.stderr)
    except OSError as error:
        raise WitlessError(f"Cannot build the site: {error.strerror}: {error.filename}.") from None
    return out
