"""Conditional prose: `[This]{if a}[that]{else if b}[the other]{else}`, where `a` and `b` are Python.

A whole chain is a choice, and each bracket is a branch. Running a choice gives the number of its branch and
the values that the branch quotes. Sphinx renders every branch, so a branch may hold any inline MyST, and the
page keeps them all for a reader whose house rules pick another. The same syntax is in lab-source.js.
"""

import html
import re

_TEXT = r"(?:`[^`]+`|\\.|\[[^\[\]`]*\](?!\{(?:if|else)\b)|(?!\n\n)[^\[\]`\\])*"
CHOICE = (
    rf"(?<!\\)\[{_TEXT}\]\{{if\s[^{{}}]+\}}"
    rf"(?:\s?\[{_TEXT}\]\{{else\s+if\s[^{{}}]+\}})*(?:\s?\[{_TEXT}\]\{{else\}})?"
)
# What is left in the prose of a choice that is not well formed.
STRAY = r"\]\{(?:if\s|else\b)"
HOW_TO_WRITE = (
    "This conditional text cannot be read. Write `[text]{if condition}`, then any "
    "`[text]{else if condition}` and `[text]{else}`, all in one paragraph, and not one inside another."
)

_BRANCH = re.compile(rf"\[(?P<text>{_TEXT})\]\{{(?:(?:else\s+)?if\s(?P<condition>[^{{}}]+)|else)\}}")
_EVAL = re.compile(r"\{eval\}`([^`]+)`")
# A line break, with the indent or the quotation marks of the next line.
_LINE_BREAK = re.compile(r"[ \t]*\n(?:[ \t]*>(?=\s))*[ \t]*")
_VALUE = re.compile(r"<w-value>.*?</w-value>", re.S)
_TEMPLATE = re.compile(r'( data-text="\d+")?( data-branch="\d+")><template>(.*?)</template>', re.S)


def _branches(choice: str) -> list[tuple[str, str | None]]:
    """List each branch's text and condition. The last has no condition, and may be empty."""
    found = [(each["text"], each["condition"]) for each in _BRANCH.finditer(_LINE_BREAK.sub(" ", choice))]
    return found if found[-1][1] is None else [*found, ("", None)]


def as_python(choice: str) -> str:
    """Return the expression that gives a choice's branch number, followed by that branch's values.

    >>> as_python("[Lose {eval}`n` dice.]{if n}[Lose none.]{else}")
    '(0, (n),) if (n) else (1,)'
    """
    return " else ".join(
        f"({number},{''.join(f' ({value}),' for value in _EVAL.findall(text))})"
        + (f" if ({condition})" if condition else "")
        for number, (text, condition) in enumerate(_branches(choice))
    )


def as_markdown(choice: str, result: str) -> str:
    """Return a choice for Sphinx: the markup of its `result`, with the branches' text around the values."""
    branches = [text for text, _ in _branches(choice)]
    start_tag, values = result[: result.index(">") + 1], iter(_VALUE.findall(result))
    chosen = branches[int(re.findall(r'data-branch="(\d+)"', start_tag)[0])]
    every = "".join(f"<span>{_EVAL.sub('<w-value></w-value>', text)}</span>" for text in branches)
    return f"{start_tag}<template>{every}</template>{_EVAL.sub(lambda _: next(values), chosen)}</span>"


def put_branches_aside(page: str) -> str:
    """Move each choice's rendered branches to an attribute, or drop them if house rules cannot pick one."""

    def aside(found: re.Match[str]) -> str:
        place, branch, every = found.groups()
        return f'{place}{branch} data-branches="{html.escape(every)}">' if place else f"{branch}>"

    return _TEMPLATE.sub(aside, page)
