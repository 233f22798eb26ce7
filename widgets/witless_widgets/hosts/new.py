"""`witless new`: a copy of the book, or a blank one, to edit and publish."""

import base64
import hashlib
import json
import re
import shutil
import textwrap
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from witless import Rules, WitlessError, load_rules
from witless.errors import unknown
from witless.files import FORMAT, slug
from witless.rules.books import CONFIG_FILE, RULES_FILE
from witless.rules.games import Game, installed_games
from witless.rules.house import toml_value
from witless.rules.schema import plain
from witless_widgets.hosts.one_game import book_of, foreign_paths, with_passages_of
from witless_widgets.kit.book import new_book_id
from witless_widgets.site.source.cache import files_under
from witless_widgets.site.source.project import PACKAGES, original_book, own_files

_STARTER = Path(__file__).parent / "starter"
# A run that is killed outright leaves only this, and the next run clears it away.
_DRAFT = ".witless-new"
# The chapters of our book that a blank book has too.
_SHARED = ("workshop/dice-lab.md",)


def _starter(name: str) -> str:
    return (_STARTER / f"{name}.txt").read_text("utf-8")


def commented_rules(rules: Rules) -> str:
    """Return a house-rules file that lists every switch, commented out and with its reason."""
    lines = [_starter("rules-head"), f"format = {FORMAT}"]
    if rules.games != load_rules().games:
        lines += [
            "",
            "## The games of this book. Keep this line above every [heading].",
            f"games = {toml_value(rules.games)}",
        ]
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
    paths = own_files()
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


def _book_files(folder: Path, games: Sequence[Game]) -> dict[str, bytes]:
    """Return the files of the book in `folder`, by path, cut down if there is only one game.

    Such a game's `cli/starter` folder holds chapters, such as a front page, to replace the book's own.
    """
    paths = {path.relative_to(folder).as_posix(): path for path in files_under(folder)}
    is_cut = 0 < len(games) < len(installed_games())
    if is_cut and (starter := PACKAGES[0] / games[0].name / "cli" / "starter").is_dir():
        # Its front page does the work of the game's opening page.
        paths.pop(f"{games[0].name}/index.md", None)
        paths |= {path.relative_to(starter).as_posix(): path for path in files_under(starter)}
    texts = {name: path.read_text("utf-8") for name, path in paths.items() if path.suffix in (".md", ".yml")}
    others = {name: path.read_bytes() for name, path in paths.items() if name not in texts}
    if is_cut:
        texts = book_of(games[0], texts)
        others = {name: data for name, data in others.items() if not name.startswith(foreign_paths(games[0]))}
    return others | {name: with_passages_of(installed_games(), text).encode() for name, text in texts.items()}


def _write_book(folder: Path, title: str, games: Sequence[Game]) -> None:
    """Write a book of all our games, of one, or of none. Only one of none takes the `title`."""
    original = original_book()
    config = (original / CONFIG_FILE).read_text("utf-8")
    config = re.sub(r"(?m)^book_id:.*", f"book_id: {new_book_id()}", config)
    if games:
        rules = commented_rules(load_rules().changed({"games": [game.name for game in games]}))
    else:
        config, rules = _blank_config(config, title), f"{_starter('rules-blank')}\n{_starter('rules-own')}"
    chapters = _book_files(original / "book" if games else _STARTER / "blank", games)
    if not games:
        chapters |= {name: (original / "book" / name).read_bytes() for name in _SHARED}
    contents = {f"book/{name}": data for name, data in chapters.items()} | {
        CONFIG_FILE: config.encode(),
        RULES_FILE: rules.encode(),
        ".gitignore": b"_build/\n.venv/\n.ipynb_checkpoints/\n",
        ".github/workflows/pages.yml": (_STARTER / "pages.yml").read_bytes(),
    }
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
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


def new_book(folder: Path, blank: bool = False, game: str | None = None) -> None:
    """Write a copy of our book, or of one `game`'s part of it; or, if `blank`, a book for another game."""
    games = installed_games()
    if blank and game is not None:
        raise WitlessError("A book is either blank or of one game. Give --blank or --game, not both.")
    if game is not None and slug(game) not in games:
        raise unknown("game", game, games)
    chosen = [] if blank else [games[slug(game)]] if game else list(games.values())
    try:
        if folder.exists() and (
            folder.is_file() or {path.name for path in folder.iterdir()} - {".git", _DRAFT}
        ):
            raise WitlessError(f"{folder} is not empty, and nothing is ever overwritten. Name a new folder.")
        words = re.sub(r"[-_\s]+", " ", folder.resolve().name).strip() or "My game"
        with _all_or_nothing(folder) as draft:
            _write_book(draft, words[0].upper() + words[1:], chosen)
    except OSError as error:
        raise WitlessError(f"Cannot make a book in {folder}: {error.strerror}.") from None
