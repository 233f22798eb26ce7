"""Builds the static site with Jupyter Book, redoing only what has changed since the last good build."""

import filecmp
import io
import json
import re
import shutil
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from filelock import FileLock

from witless import WitlessError, load_rules
from witless_widgets.site import icon, offline, paper, shipping
from witless_widgets.site.baking import Baked, bake_all
from witless_widgets.site.project import Project, digest, files_under

# Lists what a build put in a folder, so that the next replaces those files and no others.
RECEIPT = ".witless-site.json"

# What the site's theme and runtime depend on. The book's own configuration holds the rest.
_SPHINX = {
    "html_theme": "witless",
    "html_copy_source": False,
    "html_use_index": False,
    "html_permalinks_icon": "#",
    "nb_execution_mode": "off",
    "external_toc_exclude_missing": True,
    "latex_individualpages": False,
    "pygments_style": None,
}


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_text("utf-8"))
    except (OSError, ValueError):
        return {}


def _sphinx(project: Project, chapters: dict[str, Baked], changed: frozenset[str], draft: Path) -> None:
    from jupyter_book.sphinx import build_sphinx

    from witless_widgets.site.extension import Edition, building

    toc = {"external_toc_path": (project.book / "_toc.yml").as_posix()}
    with (
        building(Edition(project, chapters, changed)),
        redirect_stderr(io.StringIO()) as log,
        redirect_stdout(log),
    ):
        outcome = build_sphinx(
            project.book,
            draft / "html",
            path_config=str(project.config),
            noconfig=True,
            confoverrides=_SPHINX | toc,
            quiet=True,
            warningiserror=True,
            keep_going=True,
        )
    if outcome:
        text = re.sub(r"\x1b\[[\d;]*m", "", log.getvalue()).replace(str(project.book), "book").strip()
        text = re.sub(r"(?m)^(.+?\.md)(?:\.rst)?:(\d+): (?:WARNING|ERROR|CRITICAL): ", r"\1, line \2: ", text)
        raise WitlessError(text if isinstance(outcome, int) else f"Jupyter Book stopped: {outcome}")


def _furnish(project: Project, html: Path, libraries: list[str]) -> None:
    shutil.rmtree(html / "_runtime", ignore_errors=True)
    shipping.ship(project, html, libraries)
    offline.write_manifest(html, project.title)
    (html / "_static" / "icon.svg").write_text(icon.svg(), encoding="utf-8")
    for size in 192, 512:
        (html / "_static" / f"icon-{size}.png").write_bytes(icon.png(size))
    # GitHub Pages would otherwise drop every folder whose name begins with an underscore.
    (html / ".nojekyll").touch()


def _draft(project: Project) -> Path:
    """Bring the working copy of the site up to date. A failure leaves it unfit to publish."""
    load_rules(project.rules_file)
    draft = project.build / "draft"
    html, record = draft / "html", draft / "good.json"
    # Any other Markdown may be included in a chapter.
    others = [
        project.book / "_toc.yml",
        *sorted({p for p in files_under(project.book) if p.suffix == ".md"} - project.chapter_files),
    ]
    # Every page's menu shows every title.
    titles = [re.findall(r"(?m)^# .*", text)[:1] for text in project.chapters.values()]
    now: dict[str, Any] = {
        "frame": digest(
            project.fingerprint.encode(),
            repr(titles).encode(),
            *map(Path.read_bytes, [project.config, *others]),
        ),
        "chapters": {name: digest(text.encode()) for name, text in project.chapters.items()},
    }
    good = _read_json(record)
    if good.get("frame") != now["frame"]:
        good = {"chapters": {}}
    elif good["chapters"] == now["chapters"]:
        return html
    chapters = bake_all(project)
    if "frame" not in good:
        shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True, exist_ok=True)
    changed = frozenset(name for name in chapters if good["chapters"].get(name) != now["chapters"][name])
    # If this build fails, these pages must be read again even if their text goes back to what it was.
    good["chapters"] = {name: mark for name, mark in good["chapters"].items() if name not in changed}
    record.write_text(json.dumps(good), encoding="utf-8")
    _sphinx(project, chapters, changed, draft)
    now["libraries"] = sorted({library for baked in chapters.values() for library in baked.libraries})
    now["files"] = [name for name, _ in shipping.book_files(project)]
    if any(good.get(shipped) != now[shipped] for shipped in ("libraries", "files")):
        _furnish(project, html, now["libraries"])
    paper.write_paper(project, html)
    offline.write_worker(html)
    record.write_text(json.dumps(now), encoding="utf-8")
    return html


def check(project: Project) -> None:
    """Run and read every chapter, and publish nothing. It needs no npm."""
    chapters = bake_all(project)
    with tempfile.TemporaryDirectory() as scratch:
        _sphinx(project, chapters, frozenset(chapters), Path(scratch))


def _check_target(project: Project, out: Path) -> None:
    if out.resolve().is_relative_to(project.book):
        raise WitlessError(f"{out} is among the chapters. Build the site into a folder outside book/.")
    if out.exists() and not (out / RECEIPT).is_file() and (out.is_file() or any(files_under(out))):
        raise WitlessError(f"{out} holds files that are not a Witless site. Name a new or empty folder.")


def _publish(html: Path, out: Path) -> None:
    names = [".nojekyll", *(path.relative_to(html).as_posix() for path in files_under(html))]
    earlier = set(_read_json(out / RECEIPT).get("files", ()))
    out.mkdir(parents=True, exist_ok=True)
    (out / RECEIPT).write_text(
        json.dumps({"format": 1, "files": sorted({*names, *earlier})}), encoding="utf-8"
    )
    # Pages go in after what they load, and the service worker last of all.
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
    (out / RECEIPT).write_text(json.dumps({"format": 1, "files": names}), encoding="utf-8")


def build(project: Project, out: Path | None = None) -> Path:
    """Build the site into `out`, which keeps the last good site if this build fails."""
    out = out or project.build / "site"
    try:
        _check_target(project, out)
        project.build.mkdir(parents=True, exist_ok=True)
        with FileLock(project.build / "lock"):
            _publish(_draft(project), out)
    except OSError as error:
        raise WitlessError(f"Cannot build the site: {error.strerror}: {error.filename}.") from None
    return out
