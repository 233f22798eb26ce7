"""Fetches the packages that a book lists, as wheels that run in the browser."""

import shutil
import sys
import tempfile
import time
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from witless import WitlessError
from witless_widgets.site.source.cache import cached, digest, run, user_cache
from witless_widgets.site.source.packages import FILE, listed
from witless_widgets.site.source.project import Project

# Those of the Pyodide in package.json. A test holds them together.
PLATFORM, PYTHON_VERSION = "pyemscripten_2026_0_wasm32", "3.14.2"
_RETRY_SECONDS = 3600


def _installed_version(requirement: Requirement) -> str | None:
    try:
        return version(requirement.name)
    except PackageNotFoundError:
        return None


def _fetch(requirement: Requirement) -> list[Path]:
    """Return its wheel and those that it needs, of the installed version or else the newest.

    An installed package that has no such wheel gives an empty list. Any other failure is an error.
    """
    installed = _installed_version(requirement)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--retries", "1", "--only-binary", ":all:"]
    pip += ["--platform", PLATFORM, "--python-version", PYTHON_VERSION, str(requirement)]
    attempts = [[f"{requirement.name}=={installed}"]] * bool(installed) + [[], ["--pre"]]

    def download(folder: Path) -> None:
        print(f"Fetching {requirement} for the browser. This happens once.", file=sys.stderr)
        for attempt in attempts:
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    run([*pip, *attempt], Path(scratch), f"fetch {requirement} for the browser")
                except WitlessError as error:
                    if "Retrying" in str(error) or (attempt is attempts[-1] and not installed):
                        raise
                    continue
                shutil.copytree(scratch, folder, dirs_exist_ok=True)
            if installed and attempt is not attempts[0]:
                print(f"The browser gets another {requirement.name} than {installed}.", file=sys.stderr)
            return
        print(f"{requirement.name} cannot run in a browser, so only the build uses it.", file=sys.stderr)

    key = digest(repr([str(requirement), installed, PLATFORM, PYTHON_VERSION]).encode())
    folder = user_cache() / "wheels" / key
    # An index that refuses a request looks like one with no such wheel, so that answer is soon forgotten.
    if (
        folder.is_dir()
        and not any(folder.glob("*.whl"))
        and time.time() - folder.stat().st_mtime > _RETRY_SECONDS
    ):
        shutil.rmtree(folder, ignore_errors=True)
    return sorted(cached(folder, download).glob("*.whl"))


def has_wheel(requirement: Requirement) -> bool:
    """Return whether the package can run in a browser. With no network, it is assumed to."""
    try:
        return bool(_fetch(requirement))
    except WitlessError:
        return True


def wheels_of(project: Project) -> list[Path]:
    """Return one wheel of each listed package and each dependency. A listed version outranks a needed one."""
    chosen: dict[str, Path] = {}
    for line, requirement in listed(project).items():
        try:
            fetched = _fetch(requirement)
        except WitlessError as error:
            raise WitlessError(f"{FILE}, line {line}: {error}") from None
        for wheel in fetched:
            name = parse_wheel_filename(wheel.name)[0]
            if name not in chosen or name == canonicalize_name(requirement.name):
                chosen[name] = wheel
    return list(chosen.values())
