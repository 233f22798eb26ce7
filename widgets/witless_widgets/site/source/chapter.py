"""A chapter's text, taken apart into the code that it runs: cells, and numbers quoted in the prose."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from witless import WitlessError
from witless_widgets.site.source import choices

# A code span is matched whole, so that a role shown as an example is left alone. A directive's fence is none.
ROLE = re.compile(
    r"\{eval\}`(?P<eval>[^`]+)`|^[ \t>]*`{3,}|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)"
    rf"|(?P<choice>{choices.CHOICE})|(?P<stray>{choices.STRAY})",
    re.S | re.M,
)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---(?=\n)", re.S)


@dataclass(frozen=True)
class Snippet:
    """A piece of code at `start:end` of a chapter's text: a `cell`, an `eval` role or a `choice`."""

    kind: str
    source: str
    line: int
    start: int
    end: int
    tags: tuple[str, ...] = ()


class ChapterError(WitlessError):
    """Something at `line` of a chapter cannot be read."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@lru_cache(maxsize=256)
def _fences(text: str) -> tuple[tuple[Token, int, int], ...]:
    starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]
    blocks = MarkdownIt().disable("inline").parse(text)
    return tuple(
        (token, starts[token.map[0]], starts[token.map[1]])
        for token in blocks
        if token.type == "fence" and token.map
    )


def without_front_matter(text: str) -> str:
    """`text` with its notebook header blanked, and every line still at its number."""
    return _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)


def title_of(text: str) -> str:
    """The chapter's first heading as it is typed, or nothing."""
    tokens = MarkdownIt().disable("inline").parse(without_front_matter(text))
    return next((words.content for token, words in pairwise(tokens) if token.type == "heading_open"), "")


def roles(text: str) -> Iterator[re.Match[str]]:
    """The roles in the prose, which includes the inside of directives but not of code blocks."""
    code = [(start, end) for token, start, end in _fences(text) if not re.match(r"\{(?!code)", token.info)]
    for start, end in zip(
        [0, *(end for _, end in code)], [*(start for start, _ in code), len(text)], strict=True
    ):
        yield from (
            found for found in ROLE.finditer(text, start, end) if found.lastgroup not in (None, "ticks")
        )


def _cell(content: str, line: int, start: int, end: int) -> Snippet:
    """Read the options and code of the cell whose fence opens at `line`, as JupyterLab would."""
    from jupytext.myst import parse_directive_options

    try:
        lines, options = parse_directive_options(content, "")
        tags = options.get("tags") or []
        tags = tags.replace(",", " ").split() if isinstance(tags, str) else list(map(str, tags))
    except Exception:  # Neither YAML's errors nor those of options in another shape have a common base.
        raise ChapterError(
            line, "This cell's options cannot be read. Write them as in `:tags: [remove-input]`."
        ) from None
    source = "\n".join(lines).lstrip("\n").rstrip()
    first_line = line + 1 + content.rstrip().count("\n") - source.count("\n")
    return Snippet("cell", source, first_line, start, end, tuple(sorted(tags)))


def snippets_of(text: str) -> list[Snippet]:
    """Return the chapter's cells and quoted values, in order."""
    snippets = [
        _cell(token.content, text.count("\n", 0, start) + 1, start, end)
        for token, start, end in _fences(text)
        if token.info.startswith("{code-cell}")
    ]
    for found in roles(text):
        line = text.count("\n", 0, found.start()) + 1
        if found["stray"]:
            raise ChapterError(line, choices.HOW_TO_WRITE)
        source = choices.as_python(found[0]) if found["choice"] else found["eval"].replace("\n", " ")
        snippets.append(Snippet("choice" if found["choice"] else "eval", source, line, *found.span()))
    return sorted(snippets, key=lambda snippet: snippet.start)


def rewritten(text: str, snippets: list[Snippet], replacement: Callable[[int, Snippet], str]) -> str:
    """`text` with each snippet's span given over to `replacement(number, snippet)`."""
    for number, snippet in reversed(list(enumerate(snippets))):
        text = text[: snippet.start] + replacement(number, snippet) + text[snippet.end :]
    return text


def inline(markup: str) -> str:
    """Markup made fit to stand in a line of Markdown, whose own signs must not act on it."""

    def entities(found: re.Match[str]) -> str:
        return re.sub(r"[\\`*_\[\]{}|~$\n]", lambda sign: f"&#{ord(sign[0])};", found[0])

    return re.sub(r'"[^"<>]*"|(?<=>)[^<]+', entities, markup)
