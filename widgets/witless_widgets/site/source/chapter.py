"""Finds the code in a chapter's text: its cells, and the values that its prose quotes."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import yaml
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
EVAL_FIGURE = "{eval:figure}"
# The directives whose contents are not Markdown.
_LITERAL = re.compile(r"(?!\{)|\{(code|sourcecode|literalinclude|raw|math|eval(?!:figure))")


@dataclass(frozen=True)
class Snippet:
    """A piece of code at `start:end` of a chapter's text: a `cell`, an `eval` role or a `choice`."""

    kind: str
    source: str
    line: int
    start: int
    end: int
    tags: tuple[str, ...] = ()
    # A cell's options, as JSON.
    options: str = "{}"


class ChapterError(WitlessError):
    """Something at `line` of a chapter cannot be read."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@lru_cache(maxsize=256)
def _code_blocks(text: str) -> tuple[tuple[Token, int, int], ...]:
    """Return each fence that holds code, with its span. It may lie inside directives such as tabs."""
    starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text)]

    def inside(content: str, first: int) -> Iterator[tuple[Token, int, int]]:
        for token in MarkdownIt().disable("inline").parse(content):
            if token.type == "fence" and token.map and _LITERAL.match(token.info):
                yield token, starts[first + token.map[0]], starts[first + token.map[1]]
            elif token.type == "fence" and token.map:
                # Only this directive's first line is code. Its caption is prose.
                if token.info.startswith(EVAL_FIGURE):
                    yield token, starts[first + token.map[0]], starts[first + token.map[0] + 1]
                yield from inside(token.content, first + token.map[0] + 1)

    return tuple(inside(text, 0))


def without_notebook_header(text: str) -> str:
    """Return `text` with only MyST's own settings left in its front matter, and every line at its number."""
    if not (found := _FRONT_MATTER.match(text)):
        return text
    try:
        header = yaml.safe_load(found[0][:-3])
        settings = {key: header[key] for key in ("substitutions", "html_meta") if key in header}
        settings |= header.get("myst", {})
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        settings = {}
    kept = f"---\n{json.dumps({'myst': settings}, default=str)}\n---" if settings else ""
    return kept + "\n" * (found[0].count("\n") - kept.count("\n")) + text[found.end() :]


def title_of(text: str) -> str:
    """Return the chapter's first heading as it is typed, less any comment, or an empty string."""
    tokens = MarkdownIt().disable("inline").parse(_FRONT_MATTER.sub("", text))
    title = next((words.content for token, words in pairwise(tokens) if token.type == "heading_open"), "")
    return re.sub(r"\s*<!--.*?-->", "", title).strip()


def roles(text: str) -> Iterator[re.Match[str]]:
    """Yield the roles in the prose, which includes the inside of directives but not of code blocks."""
    code = [(start, end) for _, start, end in _code_blocks(text)]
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
    # Older books write remove_cell.
    tags = [each.replace("_", "-") for each in tags]
    source = "\n".join(lines).lstrip("\n").rstrip()
    first_line = line + 1 + content.rstrip().count("\n") - source.count("\n")
    return Snippet(
        "cell", source, first_line, start, end, tuple(sorted(tags)), json.dumps(options, default=str)
    )


def snippets_of(text: str) -> list[Snippet]:
    """Return the chapter's cells and quoted values, in order."""
    snippets = [
        _cell(token.content, text.count("\n", 0, start) + 1, start, end)
        for token, start, end in _code_blocks(text)
        if token.info.startswith("{code-cell}")
    ]
    snippets += [
        Snippet("cell", found[1], text.count("\n", 0, start) + 1, start, end, ("remove-input",))
        for token, start, end in _code_blocks(text)
        if (found := re.match(r"\{eval(?::figure)?\} +(.+)", token.info))
    ]
    for found in roles(text):
        line = text.count("\n", 0, found.start()) + 1
        if found["stray"]:
            raise ChapterError(line, choices.HOW_TO_WRITE)
        source = choices.as_python(found[0]) if found["choice"] else found["eval"].replace("\n", " ")
        snippets.append(Snippet("choice" if found["choice"] else "eval", source, line, *found.span()))
    return sorted(snippets, key=lambda snippet: snippet.start)


def rewritten(text: str, snippets: list[Snippet], replacement: Callable[[int, Snippet], str]) -> str:
    """Return `text` with each snippet replaced by `replacement(number, snippet)`."""
    for number, snippet in reversed(list(enumerate(snippets))):
        text = text[: snippet.start] + replacement(number, snippet) + text[snippet.end :]
    return text


def inline(markup: str) -> str:
    """Escape markup for a line of Markdown, whose own signs must not act on it."""

    def entities(found: re.Match[str]) -> str:
        return re.sub(r"[\\`*_\[\]{}|~$\n]", lambda sign: f"&#{ord(sign[0])};", found[0])

    return re.sub(r'"[^"<>]*"|(?<=>)[^<]+', entities, markup)
