"""Reading and writing text files, in whatever encoding an editor or a spreadsheet saved them."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from witless.errors import WitlessError, printable, shown
from witless.limits import MAX_BYTES

# Unless the program has configured logging, a warning goes to standard error.
log = logging.getLogger(__name__)
_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)
_SAMPLES_SHOWN = 3


def check_size(size: int, name: str, limit: int = MAX_BYTES) -> None:
    """Refuse the file `name` if its size in bytes is past the limit."""
    if size > limit:
        raise WitlessError(f"{name} is larger than the limit of {limit // 1_000_000} MB.")


@contextmanager
def collect_warnings() -> Iterator[list[str]]:
    """Gather the warnings of `decode` into a list, without duplicates, instead of logging them."""
    warnings: list[str] = []
    token = _collected.set(warnings)
    try:
        yield warnings
    finally:
        _collected.reset(token)


def decode(data: bytes, name: str, limit: int = MAX_BYTES) -> str:
    """Return a file's text, with every line ending as LF. Warn if its encoding had to be guessed."""
    # In the browser this import fetches the library, so it waits until a file is opened.
    from chardet import EncodingEra, detect

    check_size(len(data), name, limit)
    data = data.rstrip(b"\x1a")  # the end-of-file mark of DOS
    encoding = detect(data, encoding_era=EncodingEra.MODERN_WEB, max_bytes=limit)["encoding"]
    if encoding is None:
        raise WitlessError(f"{name} is not a text file. Save it as UTF-8 text.")
    text = re.sub(r"(?<!\r)\r+\n|\r", "\n", data.decode(encoding, "replace").lstrip("\ufeff"))
    if not encoding.lower().startswith(("ascii", "utf")):
        _warn(
            f"{name} is not UTF-8, so it was read as {encoding}, which is a guess. It gives "
            f"{_samples(text)}. If that is wrong, save the file as UTF-8 and load it again."
        )
    return text


def _samples(text: str) -> str:
    """Quote the first few values that depend on the encoding, taking those in comments last."""
    lines = sorted(text.split("\n"), key=lambda line: line.lstrip().startswith("#"))
    values = (value.strip() for line in lines for value in re.split(r'[,;\t|="]', line))
    foreign = list(dict.fromkeys(value for value in values if not value.isascii()))
    # A long value is cut so that its first foreign character shows.
    excerpts = (re.sub(r"^[\0-\x7f]+(?=[\0-\x7f]{30})", "...", each) for each in foreign[:_SAMPLES_SHOWN])
    return ", ".join(map(shown, excerpts)) or "only plain letters"


def _warn(message: str) -> None:
    warnings = _collected.get()
    if warnings is None:
        log.warning("%s", printable(message))
    elif message not in warnings:
        warnings.append(message)


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise WitlessError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data), str(path), limit)
    return data


def read_text(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path), limit)


def save_new(path: str | os.PathLike[str], text: str) -> None:
    """Write a file that does not exist yet. After a full disk or Ctrl-C, no part of it is left."""
    try:
        file = Path(path).open("x", encoding="utf-8", newline="")  # noqa: SIM115
        try:
            with file:
                file.write(text)
        except BaseException:
            Path(path).unlink(missing_ok=True)
            raise
    except FileExistsError:
        raise WitlessError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise WitlessError(f"Cannot write {path}: {error.strerror}.") from None
