"""Actions: the only methods of a panel that its page can call."""

from collections.abc import Callable
from typing import TypeVar

Method = TypeVar("Method", bound=Callable[..., None])


def action(method: Method) -> Method:
    """Let the page call this method."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


def is_action(kind: type, name: str) -> bool:
    """Return whether a class has this action. A method that overrides one is an action too."""
    return any(hasattr(vars(base).get(name), "is_action") for base in kind.__mro__)
