"""A new book of one game runs and links up without the other game's chapters."""

import pytest

from tests.commands import witless
from witless_widgets.site.build import check
from witless_widgets.site.source.project import Project


@pytest.mark.parametrize("game", ["minion", "arena"])
def test_every_chapter_of_a_book_of_one_game_runs_and_every_link_has_a_target(tmp_path, game):
    assert witless("new", "one", "--game", game, cwd=tmp_path).returncode == 0
    check(Project.find(start=tmp_path / "one"))
