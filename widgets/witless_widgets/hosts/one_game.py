"""Cuts the book down to one game's, for `witless new --game`."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from itertools import filterfalse

import yaml

from witless.rules.games import Game, installed_games

_CONTENTS = "_toc.yml"
# A passage of a shared chapter that is about one game.
_PASSAGE = re.compile(r"^<!-- only with (\w+) -->\n+(.*?)^<!-- end -->\n*", re.S | re.M)
_LINK = re.compile(r"\[([^\[\]]+)\]\(([\w./-]+\.md)(?:#[^)]*)?\)")
_GLOSSARY = re.compile(r"(?<=```\{glossary\}\n).*?(?=\n```)", re.S)


def with_passages_of(games: Collection[str], text: str) -> str:
    """Keep a chapter's marked passages that are about `games`, drop the others, and remove the marks."""
    kept, marks = _PASSAGE.subn(lambda found: found[2].rstrip() + "\n\n" if found[1] in games else "", text)
    return kept.rstrip() + "\n" if marks else text


def _unlink_missing(name: str, text: str, names: Collection[str]) -> str:
    """Turn each link to a chapter that is not among `names` into its plain words."""

    def link(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        return found[0] if target in names else found[1]

    return _LINK.sub(link, text)


def _terms_in(text: str) -> set[str]:
    roles = re.findall(r"\{term\}`([^`]+)`", text)
    return {" ".join(role.rpartition("<")[2].removesuffix(">").lower().split()) for role in roles}


def _without_entries(is_foreign: Callable[[str], bool], text: str) -> str:
    """Drop the glossary entries that belong to another game."""
    return _GLOSSARY.sub(lambda found: "\n\n".join(filterfalse(is_foreign, found[0].split("\n\n"))), text)


def foreign_paths(game: Game) -> tuple[str, ...]:
    """Return how the paths of the other games' chapters and pictures begin."""
    others = (other for other in installed_games().values() if other is not game)
    return tuple(start for other in others for starts in other.chapters.values() for start in starts)


def book_of(game: Game, texts: Mapping[str, str]) -> dict[str, str]:
    """Return the chapters and contents of a book of `game` alone, from those of the whole book, by path."""
    others = [other for other in installed_games().values() if other is not game]
    kept = {
        name: with_passages_of([game.name], text)
        for name, text in texts.items()
        if not name.startswith(foreign_paths(game))
    }
    linked, still_linked = (_terms_in("".join(each.values())) for each in (texts, kept))

    def is_foreign(entry: str) -> bool:
        term = entry.partition("\n")[0].lower()
        names_other = any(re.search(rf"(?i)\b{other.name}\b", entry) for other in others)
        return term not in still_linked and (term in linked or names_other)

    kept = {
        name: _without_entries(is_foreign, _unlink_missing(name, text, kept)) for name, text in kept.items()
    }
    contents = yaml.safe_load(texts[_CONTENTS])
    for part in contents["parts"]:
        part["chapters"] = [each for each in part["chapters"] if f"{each['file']}.md" in kept]
    contents["parts"] = [part for part in contents["parts"] if part["chapters"]]
    return kept | {_CONTENTS: yaml.dump(contents, Dumper=_IndentedLists, sort_keys=False, allow_unicode=True)}


class _IndentedLists(yaml.SafeDumper):
    """Indents a list under its key, as the book's own contents do and the manual's additions expect."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)
