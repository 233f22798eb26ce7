import pytest

from tests.widgets.tabs import Browser
from witless import WitlessError
from witless_widgets.minion import GMSheet


def test_an_author_can_reword_any_line_and_still_follow_the_rules():
    lines = {
        "parry": "Nobody parries a bullet.",
        "success_on": lambda rules: f"Hit on {rules.minion.success_on}.",
    }
    text = Browser({"rules": "minion.success_on = 8"}).open(lambda: GMSheet(lines=lines)).text
    assert "Nobody parries a bullet." in text and "Hit on 8." in text
    assert "No Parry against" not in text
    with pytest.raises(WitlessError, match="Did you mean 'parry'"):
        GMSheet(lines={"pary": ""})
