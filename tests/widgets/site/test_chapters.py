import re

from tests.books import ROOT
from witless_widgets.site.source.chapter import snippets_of
from witless_widgets.site.source.project import Project

PROJECT = Project.find(start=ROOT)


def test_every_chapter_is_in_the_contents():
    assert PROJECT.unlisted == []


def test_our_chapters_use_only_syntax_that_jupyterlab_can_run():
    for name, text in PROJECT.chapters.items():
        quoted = [text[each.start : each.end] for each in snippets_of(text) if each.kind == "eval"]
        assert [each for each in quoted if not re.fullmatch(r"\{eval\}`.*`", each)] == [], name
        assert [each for each in quoted if re.match(r'.{7}f?"[^"]*" if ', each)] == [], (
            "Write [text]{if ...}."
        )
        assert "{container}" not in text, name


def test_the_glossary_is_in_alphabetical_order():
    terms = re.findall(r"(?m)^(\w.*)\n  ", PROJECT.chapters["reference/glossary"].partition("{glossary}")[2])
    assert len(terms) > 40
    assert terms == sorted(terms, key=str.lower)


def test_your_turn_heads_only_exercises():
    for name, text in PROJECT.chapters.items():
        for section in re.split(r"(?m)^#+ ", text):
            assert not section.startswith("Your turn") or "YourTurn(" in section, name
