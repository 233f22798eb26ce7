"""Where each rule comes from: its mark, and the reason for it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

Mark = Literal["written", "ruling", "addition"]


@dataclass(frozen=True)
class Note:
    """`written` is in the author's post, `ruling` reads a gap in it, and `addition` is ours."""

    key: str
    mark: Mark
    title: str
    reason: str


@cache
def data_files() -> tuple[dict[str, Any], ...]:
    """The package's own rule data: values as in a house-rules file, and `[[note]]` tables."""
    folder = files("witless.rules") / "data"
    paths = sorted((path for path in folder.iterdir() if path.name.endswith(".toml")), key=lambda p: p.name)
    return tuple(tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)


@cache
def all_notes() -> dict[str, Note]:
    return {note["key"]: Note(**note) for data in data_files() for note in data.get("note", ())}
