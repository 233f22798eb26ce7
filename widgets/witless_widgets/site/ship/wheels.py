"""Fetches the packages that a book lists, as wheels that run in the browser."""

import json
import shutil
import sys
import tempfile
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from witless import WitlessError
from witless_widgets.site.ship import assets
from witless_widgets.site.source.cache import cached, digest, run, user_cache
from witless_widgets.site.source.packages import FILE, listed
from witless_widgets.site.source.project import Project


def installed_version(requirement: Requirement) -> str | None:
    try:
        return version(requirement.name)
    except PackageNotFoundError:
        return None


def _browser_platform() -> list[str]:
    lock = assets.node_modules() / "pyodide" / "pyodide-lock.json"
    info = json.loads(lock.read_text("utf-8"))["info"]
    return ["--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--python-version", info["python"]]


def _fetch(requirement: Requirement, line: int) -> list[Path]:
    """Its wheel and those that it needs: of the version that the build runs, or else the newest."""
    installed, platform = installed_version(requirement), _browser_platform()
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:", *platform]
    attempts = [[f"{requirement.name}=={installed}"]] * bool(installed) + [[], ["--pre"]]

    def download(folder: Path) -> None:
        print(f"Fetching {requirement} for the browser. This happens once.", file=sys.stderr)
        for attempt in attempts:
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    run([*pip, str(requirement), *attempt], Path(scratch), f"fetch {requirement}")
                except WitlessError as error:
                    reason = str(error)
                    continue
                shutil.copytree(scratch, folder, dirs_exist_ok=True)
            if installed and attempt is not attempts[0]:
                print(
                    f"The browser gets another {requirement.name} than the build's {installed}.",
                    file=sys.stderr,
                )
            return
        errors = [text for text in reason.splitlines() if text.startswith("ERROR")] or [reason]
        raise WitlessError(
            f"{FILE}, line {line}: no wheel of {requirement} that runs in a browser could be fetched. It and "
            f"all that it needs must be pure Python, or built for Pyodide. pip says:\n{errors[-1]}"
        )

    key = digest(repr([str(requirement), installed, platform]).encode())
    return sorted(cached(user_cache() / "wheels" / key, download).glob("*.whl"))


def wheels_of(project: Project) -> list[Path]:
    """One wheel of each listed package, and of each that those need. A listed one outranks a needed one."""
    chosen: dict[str, Path] = {}
    for line, requirement in listed(project).items():
        for wheel in _fetch(requirement, line):
            name = parse_wheel_filename(wheel.name)[0]
            if name not in chosen or name == canonicalize_name(requirement.name):
                chosen[name] = wheel
    return list(chosen.values())
