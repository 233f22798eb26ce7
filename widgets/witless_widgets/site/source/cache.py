"""Hashes, file listings and the build's caches, which several builds may share at once."""

import hashlib
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock

from witless import WitlessError


def digest(*parts: bytes) -> str:
    """Return a short hash of `parts`."""
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def files_under(folder: Path) -> Iterator[Path]:
    """Yield every file that is neither hidden nor generated, in a fixed order."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and path.name not in ("__pycache__", "node_modules", "_build"):
            yield from files_under(path) if path.is_dir() else [path]


def write_json(path: Path, data: object) -> None:
    """Write `data` to a file as JSON, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data), encoding="utf-8")


def user_cache() -> Path:
    return platformdirs.user_cache_path("witless")


def run(command: list[str], folder: Path, job: str, stdin: str = "") -> str:
    """Run a command in `folder` and return its output. `job` names it in the error if it fails."""
    process = subprocess.run(
        command, cwd=folder, input=stdin, capture_output=True, encoding="utf-8", errors="replace"
    )
    if process.returncode:
        raise WitlessError(f"Could not {job}:\n{process.stderr.strip()[-1500:]}")
    return process.stdout


def create_atomically(target: Path, fill: Callable[[Path], None]) -> Path:
    """Create the folder `target` unless it exists. `fill` writes a scratch folder, which is then renamed."""
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            folder = Path(scratch) / "made"
            folder.mkdir()
            fill(folder)
            try:
                folder.rename(target)
            except OSError:
                if not target.exists():
                    raise
    return target


def cached(target: Path, fill: Callable[[Path], None]) -> Path:
    """Create the folder `target` under a lock, so that two builds never do the same slow work."""
    if target.exists():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f"{target.name}.lock")):
        return create_atomically(target, fill)
