"""Reads a lesson with the reader of rules files, and then plays it through to check it."""

import os
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from witless.errors import WitlessError, unknown
from witless.files import read_text
from witless.lessons.model import Lesson
from witless.rules import Rules, load_rules
from witless.rules.games import Lessons, installed_games, load
from witless.rules.house import faults_by_line, rule_data
from witless.rules.model import laid_over
from witless.rules.reader import Fault, Faults, Key, Reader, match, raise_faults

_QUOTED = re.compile(r"\{\s*([\w-]+(?:\.[\w-]+)+)\s*\}")


def lessons_by_game() -> dict[str, Lessons]:
    """Return what each game that has lessons says of them."""
    return {name: game.lessons for name, game in installed_games().items() if game.lessons}


def load_lesson(name: str | os.PathLike[str]) -> Lesson:
    """Load a game's ready lesson by its name, or the lesson in a file."""
    ready = {each: game for game, lessons in lessons_by_game().items() for each in lessons.ready}
    if str(name) in ready:
        return _ready_lesson(ready[str(name)], str(name))
    if not PurePath(name).suffix:
        raise WitlessError(f"{unknown('lesson', str(name), ready)} A lesson of your own is a .toml file.")
    return parse_lesson(read_text(name), str(name))


@cache
def _ready_lesson(game: str, name: str) -> Lesson:
    return parse_lesson((files(f"witless.{game}") / "lessons" / f"{name}.toml").read_text("utf-8"), name)


def _script_class(data: dict[str, Any], name: str) -> type[Lesson]:
    """Return the class that reads this lesson: that of the game whose key it has, or else the first's."""
    kinds = list(lessons_by_game().values())
    if not kinds:
        raise WitlessError(f"{name} cannot be played, since no game here has lessons.")
    steps = data.get(match("step", data) or "")
    tables = (
        [data, *(each for each in steps if isinstance(each, dict))] if isinstance(steps, list) else [data]
    )
    found = next((kind for table in tables for kind in kinds if match(kind.key, table)), kinds[0])
    script: type[Lesson] = load(found.script)
    return script


def parse_lesson(text: str, name: str = "The lesson", base: Rules | None = None) -> Lesson:
    """Parse and check a lesson. Its `[rules]` are laid over `base`, by default Witless's own rules."""
    data, rules, faults = rule_data(text, name), base or load_rules(), list[Fault]()
    own = data.pop(match("rules", data) or "", {})
    with faults_by_line(text, name):
        if not isinstance(own, dict):
            raise Faults(Fault(("rules",), "must be tables, such as [rules.arena]."))
        try:
            rules = laid_over(rules, own)
            data = _fill_in_rules(data, (), rules, faults)
        except Faults as error:
            faults += (replace(each, key=("rules", *each.key)) for each in error.found)
        reader = Reader()
        lesson: Lesson = reader.read(_script_class(data, name), data)
        faults += [replace(each, key=each.key or ("lesson",)) for each in reader.faults]
        raise_faults(faults)
        lesson = replace(lesson, rules=rules)
        lesson.rehearse()
    return lesson


def _fill_in_rules(data: Any, key: Key, rules: Rules, faults: list[Fault]) -> Any:
    """Replace each `{game.rule}` in the text of `data` by its value. Add to `faults` where that fails."""
    if isinstance(data, dict):
        return {name: _fill_in_rules(each, (*key, name), rules, faults) for name, each in data.items()}
    if isinstance(data, list):
        return [_fill_in_rules(each, (*key, str(n)), rules, faults) for n, each in enumerate(data, 1)]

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
