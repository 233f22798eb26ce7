"""Checks for saved data, such as fights and replays. Any value in such a file may be damaged."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from witless.errors import WitlessError, check_range, shown

T = TypeVar("T")
LARGEST = 10**9
# JSON can spell half a character, which no page or file could then hold.
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")

_fields = cache(get_type_hints)


def has_type(value: Any, hint: Any) -> bool:
    """Say whether a value matches an annotation, down to the last field of a dataclass."""
    if type(value) is hint:
        if hint is int:
            return bool(abs(value) <= LARGEST)
        if hint is str:
            return not _HALF_A_CHARACTER.search(value)
        fields = _fields(hint) if is_dataclass(hint) else {}
        return all(has_type(getattr(value, name), field) for name, field in fields.items())
    parts = get_args(hint)
    if isinstance(hint, UnionType):
        return any(has_type(value, part) for part in parts)
    if type(value) is not tuple or get_origin(hint) is not tuple:
        return False
    each = parts[:1] * len(value) if parts[-1] is ... else parts
    return len(each) == len(value) and all(map(has_type, value, each))


def typed(value: Any, kind: type[T]) -> T:
    """Return `value` if it has the type `kind`, and refuse it otherwise."""
    if not has_type(value, kind):
        raise WitlessError(f"{shown(value)} is not a value of the right kind.")
    checked: T = value
    return checked


def whole(value: object, low: int = 0, high: int = LARGEST) -> int:
    return check_range("A number", value, low, high)


def one_of(value: T, allowed: tuple[T, ...]) -> T:
    if value not in allowed:
        raise WitlessError(f"{shown(value)} is not a value that belongs there.")
    return value


@contextmanager
def reading(name: str, subject: str) -> Iterator[None]:
    """Turn whatever goes wrong while the file `name` is read into one message."""
    try:
        yield
    except WitlessError as error:
        raise WitlessError(f"{name} is damaged. {str(error).splitlines()[0]}") from None
    except (LookupError, TypeError, ValueError, RecursionError):
        raise WitlessError(f"{name} is damaged: a part of the {subject} is missing or unreadable.") from None
