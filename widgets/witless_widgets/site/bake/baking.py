"""Runs a book's chapters ahead of a host, and keeps the results until something they depend on changes."""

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
from witless_widgets.site.bake import portability
from witless_widgets.site.bake.plan import Plan
from witless_widgets.site.runtime.edits import Cell, needed_by
from witless_widgets.site.source import packages
from witless_widgets.site.source.cache import digest
from witless_widgets.site.source.chapter import Snippet
from witless_widgets.site.source.project import Project
from witless_widgets.site.source.tags import CODE_HIDING, HIDING, SKIPPING

TIME_LIMIT = 300
# What a notebook installs, a book lists in packages.txt.
_INSTALLING = re.compile(r"(?m)^([ \t]*)[%!](?:pip3?|conda|mamba) install\b.*")


@dataclass(frozen=True)
class Baked:
    """A chapter with the markup that each step gave.

    If it shows a widget, the browser runs its `cells` again, which import `libraries`, and draws its
    ordinary widgets from `state`. Its text follows house rules by its `plan`. Each step `uses` some of the
    book's files.
    """

    text: str
    steps: list[Snippet]
    outputs: list[str]
    cells: list[dict[str, Any]]
    libraries: list[str]
    state: dict[str, Any] | None
    plan: Plan = field(default_factory=Plan)
    uses: list[set[str]] = field(default_factory=list)
    # The modules of Witless that the live cells import, and those that any step does.
    modules: list[str] = field(default_factory=list)
    all_modules: list[str] = field(default_factory=list)

    @cached_property
    def editable(self) -> list[int]:
        """The cells that the editor gets: those whose code is shown, and the hidden ones that they need.

        A hidden cell that is build-only is never published, so a cell that needs one cannot be edited.
        """
        steps = {n: step for n, step in enumerate(self.steps) if step.kind == "cell" and step.source}
        cells = [Cell(number, step.source) for number, step in steps.items()]
        hidden = {number for number, step in steps.items() if CODE_HIDING & {*step.tags}}
        private = {number for number in hidden if "build-only" in steps[number].tags}
        needs = ({cell.number for cell in needed_by([number], cells)} for number in steps.keys() - hidden)
        return sorted({number for needed in needs if not needed & private for number in needed})

    def files_in_browser(self, has_editor: bool) -> set[str]:
        """Return the files that are used by the steps that a browser may run."""
        numbers = {step["number"] for step in (*self.cells, *self.plan.steps)}
        if has_editor:
            numbers.update(number for number in self.editable if "build-only" not in self.steps[number].tags)
        return {file for number in numbers for file in self.uses[number]}


def _in_own_process(project: Project, name: str, request: dict[str, Any]) -> dict[str, Any]:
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


def _is_portable(project: Project, name: str, step: Snippet) -> bool:
    """Whether the browser could run it. Only a cell that a widget needs, or that is text-only, has to."""
    if "build-only" in step.tags:
        return False
    try:
        portability.check(project, name, [step] if step.kind == "cell" and "import" in step.source else [])
    except WitlessError:
        if "text-only" in step.tags:
            raise
        return False
    return True


def _execute(
    project: Project, name: str, steps: dict[int, Snippet], *, rehearsing: bool = False
) -> dict[str, Any]:
    numbered = [
        vars(step) | {"number": number, "portable": _is_portable(project, name, step)}
        for number, step in steps.items()
    ]
    return _in_own_process(project, name, {"steps": numbered, "rehearsing": rehearsing})


def rewrite(
    project: Project, chapters: Mapping[str, Baked], house_rules: str, *, widgets: bool = False
) -> list[dict[str, Any]]:
    """The news of each place in these chapters under `house_rules`, as the site's worker sends it."""
    plans = [{"name": name, "steps": baked.plan.steps} for name, baked in chapters.items()]
    request = {"chapters": plans, "houseRules": house_rules, "widgets": widgets}
    news: list[dict[str, Any]] = _in_own_process(project, next(iter(chapters)), request)["news"]
    return news


def _failure(project: Project, name: str, fault: dict[str, Any], *, rehearsing: bool) -> WitlessError:
    cause = fault["cause"]
    if rehearsing and fault["kind"] == "NameError":
        cause = f"{fault['name']} comes from a build-only cell or a text-only one, which the browser skips. "
        cause += "Remove that tag."
    elif rehearsing:
        cause = f"This fails in the browser, which skips build-only and text-only cells. {cause}"
    elif fault["kind"] == "ModuleNotFoundError" and packages.lists(project, fault["name"].partition(".")[0]):
        cause += f". Install the book's packages: pip install -r {packages.FILE}"
    elif fault["kind"] == "ModuleNotFoundError":
        cause += f". If it is a package, install it, and list it in {packages.FILE}."
    return WitlessError(f"{project.place(name, fault['line'])}: {cause}")


def _rehearse(project: Project, name: str, cells: dict[int, Snippet], live: list[int]) -> dict[str, Any]:
    """Run only what the browser will. A cell that needs a build-only one is left to the build as well."""
    while True:
        rehearsal = _execute(project, name, cells, rehearsing=True)
        failed = {fault["number"]: fault for fault in rehearsal["faults"]}
        if not failed:
            return rehearsal
        if failed.keys() & live:
            raise _failure(project, name, failed[min(failed.keys() & live)], rehearsing=True)
        cells = {number: cell for number, cell in cells.items() if number not in failed}


def _run(project: Project, name: str, steps: list[Snippet]) -> dict[str, Any]:
    """The chapter's results, with a checksum for each cell that the browser runs, and for no other."""
    result = _execute(project, name, dict(enumerate(steps)))
    if result["faults"]:
        raise _failure(project, name, result["faults"][0], rehearsing=False)
    if result["live"] and any(SKIPPING & {*step.tags} for step in steps):
        cells = {
            n: each for n, each in enumerate(steps) if each.kind == "cell" and not SKIPPING & {*each.tags}
        }
        rehearsal = _rehearse(project, name, cells, result["live"])
        # Where skipping those cells changes a result, the built one is the right one, and stays.
        built = result["checksums"]
        result["checksums"] = {
            n: each if each == built[n] else None for n, each in rehearsal["checksums"].items()
        }
        result["imported"] = rehearsal["imported"]
        result["live_modules"] = rehearsal["modules"]
        for number, files in rehearsal["reads"].items():
            result["reads"][number] += files
    return result


def _result(project: Project, name: str, steps: list[Snippet]) -> dict[str, Any]:
    # Line numbers are no part of the key, so that an edit to the prose alone runs nothing.
    key = digest(repr([name, *((step.kind, step.source, step.tags) for step in steps)]).encode())
    kept = project.build / "results" / project.fingerprint / f"{key}.json"
    if not kept.exists():
        text = json.dumps(_run(project, name, steps))
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_text(text, encoding="utf-8")
        partial.replace(kept)
    result: dict[str, Any] = json.loads(kept.read_text("utf-8"))
    return result


def without_installs(step: Snippet) -> Snippet:
    return replace(step, source=_INSTALLING.sub(r"\1pass", step.source))


def bake(project: Project, name: str) -> Baked:
    text = project.chapters[name]
    steps = project.steps[name]
    if not steps:
        return Baked(text, [], [], [], [], None)
    runnable = list(map(without_installs, steps))
    result = _result(project, name, runnable)
    plan = Plan(**result["plan"])
    again = [runnable[step["number"]] for step in plan.steps if step["kind"] == "cell"]
    plan = replace(plan, libraries=sorted(portability.check(project, name, again)))
    uses = [
        {*result["reads"][str(number)], *portability.files_named(project, name, step)}
        for number, step in enumerate(runnable)
    ]
    if not result["live"]:
        return Baked(text, steps, result["outputs"], [], [], None, plan, uses, [], result["modules"])
    in_browser = {int(number): runnable[int(number)] for number in result["checksums"]}
    imported = portability.check(project, name, in_browser.values()) | {*result["imported"]}
    cells = [
        {
            "number": number,
            "source": step.source,
            "line": step.line,
            "mayRaise": "raises-exception" in step.tags,
            "checksum": None if HIDING & {*step.tags} else result["checksums"][str(number)],
        }
        for number, step in in_browser.items()
    ]
    modules = result.get("live_modules", result["modules"]), result["modules"]
    return Baked(
        text, steps, result["outputs"], cells, sorted(imported), result["state"], plan, uses, *modules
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
    """Every chapter, run on all cores. The error lists the faults of all of them."""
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
