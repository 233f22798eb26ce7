"""`witless new`: a copy of the book, or a blank one, to edit and publish."""

import base64
import hashlib
import json
import re
import shutil
import textwrap
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from witless import Rules, WitlessError, load_rules
from witless.files import FORMAT
from witless.rules.house import toml_value
from witless.rules.schema import plain
from witless_widgets.kit.book import CONFIG_FILE, RULES_FILE, new_book_id
from witless_widgets.site.source.cache import files_under
from witless_widgets.site.source.project import PACKAGES, original_book

_STARTER = Path(__file__).parent / "starter"
# A run that is killed outright leaves only this, and the next run clears it away.
_DRAFT = ".witless-new"


def _starter(name: str) -> str:
    return (_STARTER / f"{name}.txt").read_text("utf-8")


def commented_rules(rules: Rules) -> str:
    """Return a house-rules file that lists every switch, commented out and with its reason."""
    lines = [_starter("rules-head"), f"format = {FORMAT}"]
    game = ""
    for setting in rules.settings():
        section, _, name = setting.key.partition(".")
        # A key in a table is set under that table's own heading, as the examples at the foot show.
        if "." in name:
            continue
        if section != game:
            game = section
            lines += ["", f"[{game}]"]
        note = setting.note
        about = f"{note.title} ({note.origin}; {setting.accepts}). {note.reason}"
        lines += ["", *textwrap.wrap(about, 100, initial_indent="## ", subsequent_indent="## ")]
        lines.append(f"# {name} = {toml_value(plain(setting.value))}")
    examples = (files(f"witless.{name}") / "cli" / "table-examples.txt" for name in rules.games)
    tables = [example.read_text("utf-8") for example in examples if example.is_file()]
    return "\n".join([*lines, "", *tables, _starter("rules-own")])


def _write_wheel(folder: Path) -> None:
    """Pack this Witless as a wheel, for the publishing workflow to install. It is on no package index."""
    installed, original = distribution("witless"), original_book()
    stem = f"witless-{installed.version}"
    paths = {path.relative_to(p.parent).as_posix(): path for p in PACKAGES for path in files_under(p)}
    for path in (original / CONFIG_FILE, *files_under(original / "book")):
        paths[f"witless_widgets/original/{path.relative_to(original).as_posix()}"] = path
    members = {name: path.read_bytes() for name, path in paths.items()}
    for name in "METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE.md":
        members[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    record = "".join(
        f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, data in members.items()
    )
    members[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    folder.mkdir()
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, data in members.items():
            wheel.writestr(name, data)


def _blank_config(config: str, title: str) -> str:
    """Return the book's configuration with another title, and without our name or licence."""
    rest = re.sub(r"(?ms)^(?:title|author|copyright):.*?(?=^\S|\Z)", "", config)
    return f'title: {json.dumps(title, ensure_ascii=False)}\nauthor: ""\ncopyright: ""\n\n{rest}'


def _write_book(folder: Path, blank_title: str | None) -> None:
    original = original_book()
    chapters = _STARTER / "blank" if blank_title else original / "book"
    copies = {Path("book", path.relative_to(chapters)): path for path in files_under(chapters)}
    copies[Path(".github/workflows/pages.yml")] = _STARTER / "pages.yml"
    for name, source in copies.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    config = re.sub(
        r"(?m)^book_id:.*", f"book_id: {new_book_id()}", (original / CONFIG_FILE).read_text("utf-8")
    )
    texts = {
        CONFIG_FILE: _blank_config(config, blank_title) if blank_title else config,
        RULES_FILE: f"{_starter('rules-blank')}\n{_starter('rules-own')}"
        if blank_title
        else commented_rules(load_rules()),
        ".gitignore": "_build/\n.venv/\n.ipynb_checkpoints/\n",
    }
    for file, text in texts.items():
        (folder / file).write_text(text, encoding="utf-8")
    _write_wheel(folder / "vendor")


@contextmanager
def _all_or_nothing(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder to write in, and move its contents into `folder` only if all goes well."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    draft = folder / _DRAFT
    names: list[str] = []
    try:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        yield draft
        names = [path.name for path in draft.iterdir()]
        for name in names:
            (draft / name).rename(folder / name)
        draft.rmdir()
    except BaseException:
        for name in names:
            with suppress(OSError):
                (folder / name).rename(draft / name)
        shutil.rmtree(draft, ignore_errors=True)
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise


def new_book(folder: Path, blank: bool = False) -> None:
    """Write a copy of our book or, if `blank`, a book for another game, titled after the folder."""
    try:
        if folder.exists() and (
            folder.is_file() or {path.name for path in folder.iterdir()} - {".git", _DRAFT}
        ):
            raise WitlessError(f"{folder} is not empty, and nothing is ever overwritten. Name a new folder.")
        words = re.sub(r"[-_\s]+", " ", folder.resolve().name).strip() or "My game"
        with _all_or_nothing(folder) as draft:
            _write_book(draft, words[0].upper() + words[1:] if blank else None)
    except OSError as error:
        raise WitlessError(f"Cannot make a book in {folder}: {error.strerror}.") from None
