"""Runs a book's chapters at build time, and caches the results until something they depend on changes."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from witless import Rules, WitlessError
from witless.jobs import all_cores
from witless.rules.games import installed_games, load
from witless_widgets.site.bake import dependencies
from witless_widgets.site.bake.plan import Plan
from witless_widgets.site.bake.portability import BrowserCode, for_browser, globals_read
from witless_widgets.site.runtime.edits import Cell, needed_by
from witless_widgets.site.source import packages
from witless_widgets.site.source.cache import digest, write_json
from witless_widgets.site.source.chapter import Snippet
from witless_widgets.site.source.project import Project
from witless_widgets.site.source.tags import CODE_HIDING, HIDING, SKIPPING

TIME_LIMIT = 300
# A book lists its packages in packages.txt, and needs no set-up for figures or for reloading modules.
_SET_UP = re.compile(
    r"(?m)^([ \t]*)(?:[%!](?:pip3?|conda|mamba) install|%matplotlib|%(?:load_ext )?autoreload)\b.*"
)


@dataclass(frozen=True)
class Baked:
    """A chapter after the build has run it. Each of its `steps` has an entry in the next three lists."""

    text: str
    steps: list[Snippet] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    in_browser: list[BrowserCode] = field(default_factory=list)
    # The book's files that the step reads or names.
    uses: list[set[str]] = field(default_factory=list)
    # What the chapter stored with `glue`, by name.
    glued: dict[str, dict[str, str]] = field(default_factory=dict)
    # How its text follows house rules.
    plan: Plan = field(default_factory=Plan)
    # Every module of Witless that it imports.
    all_modules: list[str] = field(default_factory=list)
    # If it shows a widget, the browser runs these cells again. They import these libraries and modules of
    # Witless, and the page draws its ordinary ipywidgets from this saved state.
    cells: list[dict[str, Any]] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)
    state: dict[str, Any] | None = None

    @cached_property
    def editable(self) -> list[int]:
        """The cells that the editor gets: those whose code is shown, and the hidden ones that they need.

        A hidden cell that is build-only is never published, so a cell that needs one cannot be edited.
        """
        steps = {n: step for n, step in enumerate(self.steps) if step.kind == "cell" and step.source}
        cells = [Cell(number, self.in_browser[number].source) for number in steps]
        hidden = {number for number, step in steps.items() if CODE_HIDING & {*step.tags}}
        private = {number for number in hidden if "build-only" in steps[number].tags}
        shown = (number for number in steps.keys() - hidden if not self.in_browser[number].obstacles)
        needs = ({cell.number for cell in needed_by([number], cells)} for number in shown)
        return sorted({number for needed in needs if not needed & private for number in needed})

    def files_in_browser(self, has_editor: bool) -> set[str]:
        """Return the files that are used by the steps that a browser may run."""
        numbers = {step["number"] for step in (*self.cells, *self.plan.steps)}
        if has_editor:
            numbers.update(number for number in self.editable if "build-only" not in self.steps[number].tags)
        return {file for number in numbers for file in self.uses[number]}


def _in_own_process(project: Project, name: str, request: dict[str, Any]) -> dict[str, Any]:
    """Send `request` to execute.py in a new process, in the chapter's folder, and return its answer."""
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder) / "result.json"
        try:
            process = subprocess.run(
                [sys.executable, "-P", "-m", "witless_widgets.site.bake.execute", answer],
                input=json.dumps(request | {"book": str(project.book)}).encode(),
                cwd=(project.book / name).parent,
                env=os.environ | project.environment,
                capture_output=True,
                timeout=TIME_LIMIT,
            )
        except subprocess.TimeoutExpired:
            raise WitlessError(
                f"{project.place(name)}: it was still running after {TIME_LIMIT} seconds."
            ) from None
        if not answer.exists():
            last = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise WitlessError(f"{project.place(name)}: Python stopped while running it. {last}")
        result: dict[str, Any] = json.loads(answer.read_text("utf-8"))
    return result


def rewrite(
    project: Project, chapters: Mapping[str, Baked], house_rules: str, *, widgets: bool = False
) -> list[dict[str, Any]]:
    """Run these chapters under `house_rules`, and return the messages that the site's worker would send."""
    plans = [{"name": name, "steps": baked.plan.steps} for name, baked in chapters.items()]
    request = {"chapters": plans, "houseRules": house_rules, "widgets": widgets}
    news: list[dict[str, Any]] = _in_own_process(project, next(iter(chapters)), request)["news"]
    return news


def _failure(project: Project, name: str, fault: dict[str, Any], *, rehearsing: bool) -> WitlessError:
    """Return the error for a fault in a chapter, with its place and a remedy."""
    cause = fault["cause"]
    if rehearsing and fault["kind"] == "NameError":
        cause = f"{fault['name']} comes from a build-only cell or a text-only one, which the browser skips. "
        cause += "Remove that tag."
    elif rehearsing:
        cause = f"This fails in the browser, which skips build-only and text-only cells. {cause}"
    elif fault["kind"] == "ModuleNotFoundError" and packages.listing_of(
        project, fault["name"].partition(".")[0]
    ):
        cause += f". Install the book's packages: pip install -r {packages.FILE}"
    elif fault["kind"] == "ModuleNotFoundError":
        cause += f". If it is a package, install it, and list it in {packages.FILE}."
    return WitlessError(f"{project.place(name, fault['line'])}: {cause}")


def _rehearse(project: Project, name: str, cells: list[dict[str, Any]], live: list[int]) -> dict[str, Any]:
    """Run only what the browser will. A cell that needs a build-only one is left to the build as well."""
    while True:
        rehearsal = _in_own_process(project, name, {"steps": cells, "rehearsing": True})
        failed = {fault["number"]: fault for fault in rehearsal["faults"]}
        if not failed:
            return rehearsal
        if failed.keys() & live:
            raise _failure(project, name, failed[min(failed.keys() & live)], rehearsing=True)
        cells = [cell for cell in cells if cell["number"] not in failed]


def _check_widgets(code: list[BrowserCode], live: list[int], rehearsed: list[int]) -> None:
    """Refuse a chapter whose widget was cut out of the browser's code, or is changed by what was."""
    for number in live:
        statements = dependencies.parse(code[number].source).body
        names = set().union(*map(globals_read, statements))
        causes = [each.stale[name] for each in code[number:] for name in sorted(names & each.stale.keys())]
        if number not in rehearsed:
            causes += code[number].obstacles
        if causes:
            raise WitlessError(causes[-1].message())


def _run(project: Project, name: str, steps: list[Snippet], code: list[BrowserCode]) -> dict[str, Any]:
    """Run a chapter. The result has a checksum for each cell that the browser runs, and for no other."""
    numbered: list[dict[str, Any]] = [
        vars(step) | {"number": n, "in_browser": code[n].source} for n, step in enumerate(steps)
    ]
    result = _in_own_process(project, name, {"steps": numbered, "rehearsing": False})
    if result["faults"]:
        raise _failure(project, name, result["faults"][0], rehearsing=False)
    result["all_modules"] = result["modules"]
    if result["live"] and any(SKIPPING & {*step.tags} or code[n].obstacles for n, step in enumerate(steps)):
        run_there = (each for each in numbered if each["kind"] == "cell" and not SKIPPING & {*each["tags"]})
        cells = [each | {"source": each["in_browser"]} for each in run_there if each["in_browser"]]
        rehearsal = _rehearse(project, name, cells, result["live"])
        _check_widgets(code, result["live"], rehearsal["live"])
        # Where leaving code out changes a result, the built one is the right one, and stays.
        result["checksums"] = {
            n: each if each == result["checksums"][n] and not code[int(n)].obstacles else None
            for n, each in rehearsal["checksums"].items()
        }
        result |= {key: rehearsal[key] for key in ("imported", "modules")}
        result["reads"] |= {
            n: [*files, *result["reads"].get(n, ())] for n, files in rehearsal["reads"].items()
        }
    return result


def _cached_run(project: Project, name: str, steps: list[Snippet], code: list[BrowserCode]) -> dict[str, Any]:
    # Line numbers are no part of the key, so that an edit to the prose alone runs nothing.
    inputs = [(step.kind, step.source, step.tags, code[n].source) for n, step in enumerate(steps)]
    file = project.build / "results" / project.fingerprint / f"{digest(repr([name, inputs]).encode())}.json"
    if not file.exists():
        partial = file.with_suffix(f".{os.getpid()}")
        write_json(partial, _run(project, name, steps, code))
        partial.replace(file)
    result: dict[str, Any] = json.loads(file.read_text("utf-8"))
    return result


def _runnable(step: Snippet) -> Snippet:
    return replace(step, source="" if "skip-execution" in step.tags else _SET_UP.sub(r"\1pass", step.source))


def bake(project: Project, name: str) -> Baked:
    """Run one chapter, unless its results are cached."""
    text, steps = project.chapters[name], project.steps[name]
    if not steps:
        return Baked(text)
    runnable = list(map(_runnable, steps))
    code = for_browser(project, name, runnable)
    result = _cached_run(project, name, runnable, code)
    planned = (step["source"] for step in result["plan"]["steps"] if step["kind"] == "cell")
    plan = Plan(**result["plan"] | {"libraries": sorted(dependencies.libraries_of(project, name, planned))})
    uses = [
        {*dependencies.files_named(project, name, each.source), *result["reads"].get(str(number), ())}
        for number, each in enumerate(code)
    ]
    baked = Baked(text, steps, result["outputs"], code, uses, result["glued"], plan, result["all_modules"])
    if not result["live"]:
        return baked
    cells: list[dict[str, Any]] = [
        {
            "number": number,
            "source": code[number].source,
            "line": step.line,
            "mayRaise": "raises-exception" in step.tags,
            "checksum": None
            if {*HIDING, "remove-stdout"} & {*step.tags}
            else result["checksums"][str(number)],
        }
        for number, step in enumerate(steps)
        if str(number) in result["checksums"]
    ]
    libraries = dependencies.libraries_of(project, name, (cell["source"] for cell in cells))
    libraries.update(result["imported"])
    return replace(
        baked, cells=cells, libraries=sorted(libraries), modules=result["modules"], state=result["state"]
    )


def _run_build_steps(project: Project, rules: Rules) -> None:
    """Run the build step of each game, if a chapter imports the package that holds the step."""
    done = project.build / "results" / project.fingerprint
    code = "\n".join(step.source for steps in project.steps.values() for step in steps)
    for name, game in installed_games().items():
        if game.build_step and game.build_step.rpartition(".")[0] in code and not (done / name).exists():
            load(game.build_step)(rules, project.built_files)
            done.mkdir(parents=True, exist_ok=True)
            (done / name).touch()


def games_of(project: Project, chapters: Mapping[str, Baked]) -> list[str]:
    """Return the games that the book's rules list or change, or that its chapters import."""
    # Listing the installed games imports the record of each.
    records = {f"witless.{name}{ending}" for name in installed_games() for ending in ("", ".game")}
    modules = {module for baked in chapters.values() for module in baked.all_modules} - records
    packages = {".".join(module.split(".")[:2]) for module in modules}
    listed = {*project.rules.games, *project.rules.edited}
    return [name for name, game in installed_games().items() if name in listed or packages & {*game.packages}]


def bake_all(project: Project) -> dict[str, Baked]:
    """Run every chapter, on all cores. The error lists the faults of all of them."""
    rules = project.rules
    packages.listed(project)
    for stale in project.build.glob("results/*"):
        if stale.name != project.fingerprint:
            shutil.rmtree(stale, ignore_errors=True)
    _run_build_steps(project, rules)
    pool = ThreadPoolExecutor(all_cores())
    try:
        futures = {name: pool.submit(bake, project, name) for name in project.chapters}
        faults = [str(error) for f in futures.values() if isinstance(error := f.exception(), WitlessError)]
    finally:
        pool.shutdown(cancel_futures=True)
    if faults:
        raise WitlessError("\n".join(faults))
    return {name: future.result() for name, future in futures.items()}
