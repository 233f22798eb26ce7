"""Follows a page of the manual as its reader would."""

import re
import shlex

from markdown_it import MarkdownIt

from tests.commands import WITLESS, run_python, witless

_FILE = re.compile(r"<!-- (write|append): (\S+) -->")
# These run until stopped. The browser tests start each of them.
_SERVERS = ("read", "apps", "lab")


def _shell(text, folder, program, made):
    for line in text.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        if words[:1] == ["cd"] and (folder / words[1]).is_dir():
            folder /= words[1]
        elif words[:1] == ["witless"] and words[1] not in _SERVERS:
            target = words[-1] if words[-2] == ">" else None
            result = witless(*words[1 : -2 if target else None], cwd=folder, program=program)
            assert result.returncode == 0, f"{line}\n{result.stderr}"
            if words[1] == "new" and made:
                made(folder / words[2])
            if target:
                (folder / target).write_text(result.stdout, encoding="utf-8")
    return folder


def follow(page, folder, program=WITLESS, python=WITLESS[0], made=None):
    """Save the page's files, run its `witless` commands, then its Python. Returns the folder it ends in.

    A block is saved when `<!-- write: NAME -->` or `<!-- append: NAME -->` stands above it. `made` is
    called with the folder of each new book.
    """
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    script = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type != "fence":
            continue
        if saved := before and _FILE.match(before.content):
            with (folder / saved[2]).open(saved[1][0], encoding="utf-8") as file:
                file.write(token.content if saved[1] == "write" else f"\n{token.content}")
        elif token.info in ("sh", "console"):
            folder = _shell(token.content, folder, program, made)
        elif token.info == "python":
            script.append(token.content)
    if script:
        result = run_python("\n".join(script), folder, python)
        assert result.returncode == 0, result.stderr
    return folder
