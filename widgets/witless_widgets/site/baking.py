"""Runs a book's chapters ahead of a host, and keeps the results until something they depend on changes."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from witless import WitlessError, load_rules
from witless.files import read_text
from witless.jobs import all_cores
from witless_widgets.site import portability
from witless_widgets.site.chapter import ChapterError, Snippet, snippets_of
from witless_widgets.site.project import Project, digest

TIME_LIMIT = 300


@dataclass(frozen=True)
class Baked:
    """A chapter with the markup that each step gave, and the `cells` that the browser must run again."""

    text: str
    steps: list[Snippet]
    outputs: list[str]
    cells: list[dict[str, Any]]
    libraries: list[str]
    state: dict[str, Any] | None


def _libraries(project: Project, name: str, steps: list[Snippet]) -> list[str]:
    """The libraries that the chapter needs shipped. Whatever cannot run in a browser is refused."""
    folder = (project.book / name).parent
    modules = {
        path.stem: path for path in project.companions if path.suffix == ".py" and path.parent == folder
    }
    cells = [step for step in steps if step.kind == "cell"]
    code = [(f"book/{name}.md", step.line, step.source, "build-only" not in step.tags) for step in cells]
    unread = dict(modules)
    # The list grows as it is walked, since one module may import another.
    for _, _, source, in_browser in code:
        for stem in [stem for stem in unread if in_browser and stem in source]:
            path = unread.pop(stem)
            code.append((path.relative_to(project.root).as_posix(), 1, read_text(path), True))
    faults = [
        str(ChapterError(file, first + line - 1, message))
        for file, first, source, in_browser in code
        for line, message in portability.faults(source, modules, in_browser=in_browser)
    ]
    if faults:
        raise WitlessError("\n".join(dict.fromkeys(faults)))
    return sorted(
        {each for *_, source, in_browser in code if in_browser for each in portability.libraries(source)}
    )


def _execute(project: Project, name: str, request: dict[str, Any]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder) / "result.json"
        try:
            process = subprocess.run(
                [sys.executable, "-P", "-m", "witless_widgets.site.execute", answer],
                input=json.dumps(request).encode(),
                cwd=(project.book / name).parent,
                env=os.environ | project.environment,
                capture_output=True,
                timeout=TIME_LIMIT,
            )
        except subprocess.TimeoutExpired:
            raise WitlessError(f"book/{name}.md: it was still running after {TIME_LIMIT} seconds.") from None
        if not answer.exists():
            last = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise WitlessError(f"book/{name}.md: Python stopped while running it. {last}")
        result: dict[str, Any] = json.loads(answer.read_text("utf-8"))
    if "fault" in result:
        raise ChapterError(f"book/{name}.md", result["line"], result["fault"])
    return result


def bake(project: Project, name: str) -> Baked:
    text = project.chapters[name]
    steps = snippets_of(text)
    if not steps:
        return Baked(text, [], [], [], [], None)
    libraries = _libraries(project, name, steps)
    # Line numbers are no part of the key, so that an edit to the prose alone runs nothing.
    key = digest(repr([name, *((step.kind, step.source, step.tags) for step in steps)]).encode())
    kept = project.build / "results" / project.fingerprint / f"{key}.json"
    if kept.exists():
        result = json.loads(kept.read_text("utf-8"))
    else:
        result = _execute(project, name, {"steps": [vars(step) for step in steps], "libraries": libraries})
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps(result), encoding="utf-8")
        partial.replace(kept)
    return Baked(text, steps, result["outputs"], result["cells"], libraries, result["state"])


def bake_all(project: Project) -> dict[str, Baked]:
    """Every chapter, run on all cores. The error lists the faults of all of them."""
    load_rules(project.rules_file)
    for stale in project.build.glob("results/*"):
        if stale.name != project.fingerprint:
            shutil.rmtree(stale, ignore_errors=True)
    pool = ThreadPoolExecutor(all_cores())
    try:
        futures = {name: pool.submit(bake, project, name) for name in project.chapters}
        faults = [str(error) for f in futures.values() if isinstance(error := f.exception(), WitlessError)]
    finally:
        pool.shutdown(cancel_futures=True)
    if faults:
        raise WitlessError("\n".join(faults))
    return {name: future.result() for name, future in futures.items()}
