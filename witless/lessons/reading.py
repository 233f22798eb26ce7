"""Reads a lesson with the reader of rules files, and then plays it through to check it."""

import os
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from witless.errors import WitlessError, unknown
from witless.files import parse_toml, read_text, slug
from witless.lessons.attacks import AttackLesson
from witless.lessons.duels import DuelLesson
from witless.lessons.model import Lesson, ScriptError
from witless.rules import Rules, load_rules
from witless.rules.house import refusal_by_line
from witless.rules.model import laid_over
from witless.rules.reader import Fault, Key, Reader, match

OURS = ("first-attack", "first-duel")
_QUOTED = re.compile(r"\{\s*([\w-]+(?:\.[\w-]+)+)\s*\}")


def load_lesson(name: str | os.PathLike[str]) -> Lesson:
    """One of ours by its name, or the lesson in a file."""
    if name in OURS:
        return _ours(str(name))
    if not PurePath(name).suffix:
        raise WitlessError(f"{unknown('lesson', str(name), OURS)} A lesson of your own is a .toml file.")
    return parse_lesson(read_text(name), str(name))


@cache
def _ours(name: str) -> Lesson:
    return parse_lesson((files("witless.lessons") / "data" / f"{name}.toml").read_text("utf-8"), name)


def parse_lesson(text: str, name: str = "The lesson", base: Rules | None = None) -> Lesson:
    """A lesson's `[rules]` are laid over `base`: by default Witless's own, and never a reader's."""
    data = {key: value for key, value in parse_toml(text, name).items() if slug(key) != "format"}
    own = data.pop(match("rules", data) or "", {})
    if not isinstance(own, dict):
        raise refusal_by_line([Fault(("rules",), "must be tables, such as [rules.arena].")], text, name)
    reader, rules = Reader(), laid_over(base or load_rules(), own)
    faults = [] if isinstance(rules, Rules) else [replace(each, key=("rules", *each.key)) for each in rules]
    if isinstance(rules, Rules):
        data = _with_values(data, (), rules, faults)
    lesson: Lesson = reader.read(DuelLesson if match("duel", data) else AttackLesson, data)
    faults += [replace(each, key=each.key or ("lesson",)) for each in reader.faults]
    if faults or not isinstance(rules, Rules):
        raise refusal_by_line(faults, text, name)
    lesson = replace(lesson, rules=rules)
    try:
        lesson.rehearse()
    except ScriptError as error:
        raise refusal_by_line([error.fault], text, name) from None
    return lesson


def _with_values(data: Any, key: Key, rules: Rules, faults: list[Fault]) -> Any:
    """`data` with each `{minion.success_on}` in its text filled in. Those that cannot be go in `faults`."""
    if isinstance(data, dict):
        return {name: _with_values(each, (*key, name), rules, faults) for name, each in data.items()}
    if isinstance(data, list):
        return [_with_values(each, (*key, str(n)), rules, faults) for n, each in enumerate(data, 1)]

    def quoted(found: re.Match[str]) -> str:
        try:
            value = rules.value(found[1])
            if type(value) not in (int, float, str):
                raise WitlessError(f"{found[1]} is not a number or a name, so it cannot be quoted.")
        except WitlessError as error:
            faults.append(Fault(key, str(error)))
            return ""
        return str(value)

    return " ".join(_QUOTED.sub(quoted, data).split()) if isinstance(data, str) else data
