"""`witless new`: a copy of the book to edit and publish."""

import base64
import hashlib
import shutil
import textwrap
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from witless import Rules, WitlessError, load_rules
from witless.files import FORMAT
from witless.rules.house import toml_value
from witless.rules.schema import plain
from witless_widgets.kit.book import CONFIG_FILE, RULES_FILE
from witless_widgets.site.project import PACKAGES, files_under, original_book

_STARTER = Path(__file__).parent / "starter"


def commented_rules(rules: Rules) -> str:
    """A house-rules file that changes nothing, and shows every switch ready to be changed."""
    lines = [(_STARTER / "rules-head.txt").read_text("utf-8"), f"format = {FORMAT}"]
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
        about = f"{note.title} ({note.mark}; {setting.accepts}). {note.reason}"
        lines += ["", *textwrap.wrap(about, 100, initial_indent="## ", subsequent_indent="## ")]
        lines.append(f"# {name} = {toml_value(plain(setting.value))}")
    return "\n".join([*lines, "", (_STARTER / "rules-foot.txt").read_text("utf-8")])


def _write_wheel(folder: Path) -> None:
    """This Witless as a wheel. It is on no package index, and the publishing workflow must install it."""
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


def new_book(folder: Path) -> None:
    original = original_book()
    copies = {
        path.relative_to(original): path for path in (original / CONFIG_FILE, *files_under(original / "book"))
    }
    copies[Path(".github/workflows/pages.yml")] = _STARTER / "pages.yml"
    try:
        if folder.exists() and (folder.is_file() or any(path.name != ".git" for path in folder.iterdir())):
            raise WitlessError(f"{folder} is not empty, and nothing is ever overwritten. Name a new folder.")
        for name, source in copies.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)
        (folder / RULES_FILE).write_text(commented_rules(load_rules()), encoding="utf-8")
        (folder / ".gitignore").write_text("_build/\n.venv/\n.ipynb_checkpoints/\n", encoding="utf-8")
        _write_wheel(folder / "vendor")
    except OSError as error:
        raise WitlessError(f"Cannot make a book in {folder}: {error.strerror}.") from None
