"""What the build gives the search page and the contents."""

import pytest

from witless import WitlessError
from witless_widgets.site.pages.contents import MOST_UNFOLDED, folded, turn_labels
from witless_widgets.site.pages.search import own_words, sections_of

PAGE = """<section id="chases"><h1>Chases<a class="headerlink" href="#chases">#</a></h1>
<p>Run <strong>away</strong> <a class="w-mark" href="rulings.html#rule-run">ruling</a>.</p>
<div class="w-panel">Your house rules are on</div><p hidden>Banner</p><details class="code">run()</details>
<section id="cars"><h2>Cars</h2>
<table><tr><th>Van<small>old</small></th><td><p>3</p></td></tr></table></section>
</section>"""


def test_each_section_holds_only_its_own_words_that_a_reader_sees():
    chapter, cars = sections_of(PAGE)
    assert (chapter["title"], chapter["text"], chapter["links"]) == ("Chases", "Run away.", ["rule-run"])
    assert (cars["anchor"], cars["above"], cars["text"]) == ("cars", ["Chases"], "Van old · 3")


def test_a_books_own_words_come_as_a_list_or_a_line():
    expected = {"chase": ["pursuit", "get away"]}
    assert own_words({"chase": "pursuit, get away"}) == own_words(expected) == expected


@pytest.mark.parametrize(
    "setting", [["chase"], "chase", {"chase": None}, {"chase": [True]}, {"chase": {"a": "b"}}]
)
def test_words_in_another_shape_are_refused_with_an_example(setting):
    with pytest.raises(WitlessError, match=r"witless_search_words.*chase: \[pursuit"):
        own_words(setting)


@pytest.mark.parametrize(("chapters", "unfolded"), [(2, 2), (MOST_UNFOLDED, 1)])
def test_a_long_book_unfolds_only_the_part_that_is_being_read(chapters, unfolded):
    others = '<li><a href="a.html">A</a></li>' * chapters
    parts = f'<p class="caption">One</p><ul>{others}</ul>'
    parts += '<p class="caption">Two</p><ul><li><a class="current">B</a></li></ul>'
    contents = folded(parts, None)
    assert contents.count("<details open") == unfolded
    assert '<details open=""><summary>Two' in contents


def test_parts_whose_captions_begin_alike_share_a_fold():
    others = '<li><a href="a.html">A</a></li>' * MOST_UNFOLDED
    parts = f'<p class="caption">Chase: Learn</p><ul>{others}</ul>'
    parts += '<p class="caption">Chase: Rules</p><ul><li><a class="current">B</a></li></ul>'
    parts += f'<p class="caption">Part 2: Heists</p><ul>{others}</ul>'
    contents = folded(parts, None)
    assert contents.startswith('<details open=""><summary>Chase</summary><details><summary>Learn<')
    assert '<details open=""><summary>Rules<' in contents
    assert "</details></details><details><summary>Part 2: Heists<" in contents


def test_previous_and_next_name_the_part_that_they_lead_into():
    contents = {"": ["home"], "Chase: Learn": ["a", "b"], "Chase: Rules": ["c"], "Heist": ["d"]}
    assert turn_labels(contents, "a") == {"prev": "Previous", "next": "Next"}
    assert turn_labels(contents, "c") == {"prev": "Previous: Learn", "next": "Next part: Heist"}
    assert turn_labels(contents, "d") == {"prev": "Previous part: Chase", "next": "Next"}
