"""A book gets only its own games' style sheets, so no game may lean on another's, and the tool on none."""

import re
from importlib.resources import files

import pytest

from witless.rules.games import installed_games
from witless_widgets.kit.styles import widget_css
from witless_widgets.site.ship.shipping import theme_css

GAMES = installed_games()
TOOL = "dice", "exercises", "kit", "lessons", "playtests", "reference", "site", "workshop"


def styled(css):
    return set(re.findall(r"\.([a-z]-[a-z][\w-]*)", css))


def drawn_by(packages):
    paths = [path for each in packages for kind in ("*.py", "*.js") for path in files(each).rglob(kind)]
    return {name for path in paths for name in re.findall(r"\b[a-z]-[a-z][\w-]*", path.read_text("utf-8"))}


@pytest.mark.parametrize("game", GAMES)
def test_a_book_of_one_game_has_the_styles_of_all_that_the_game_draws(game):
    needed = drawn_by(GAMES[game].widgets) & styled(widget_css())
    assert needed
    assert needed - styled(widget_css((game,))) == set()


@pytest.mark.parametrize("game", GAMES)
def test_the_tools_style_sheets_name_no_class_of_a_game(game):
    own = drawn_by(GAMES[game].widgets) - drawn_by(f"witless_widgets.{each}" for each in TOOL)
    # The kit's classes begin with w-, and are there for any game to use.
    assert {name for name in own & styled(widget_css(()) + theme_css()) if name[0] != "w"} == set()
