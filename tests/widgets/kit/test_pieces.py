import re
from xml.etree import ElementTree

import pytest

from tests.widgets.tabs import Browser
from witless import WitlessError
from witless_widgets.kit import (
    Clock,
    Die,
    Track,
    card_html,
    clock_html,
    dice_html,
    die_html,
    hand_html,
    track_html,
)


def labels(markup):
    return re.findall(r'aria-label="([^"]*)"', markup)


def test_each_kind_of_die_has_its_own_shape_and_each_look_its_own_markup():
    outlines = {
        ElementTree.fromstring(die_html(1, sides))[0].get("d") for sides in (4, 6, 8, 10, 12, 20, 100)
    }
    assert len(outlines) == 7
    assert [die_html(face).count("<circle") for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    with pytest.raises(WitlessError, match="Did you mean 'critical'"):
        die_html(6, look="crit")


def test_a_screen_reader_hears_faces_marks_and_cards():
    row = [Die(-1, "F"), Die(0, "F"), Die(2, look="dropped"), Die(5, badge="↻", note="was 1"), Die("", None)]
    assert labels(dice_html(row, result="4"))[0] == "minus, blank, 2 (dropped), 5 (was 1), blank: 4"
    spoken = ["Queen of spades", "10 of hearts", "The Tower", "Face-down card"]
    assert labels(hand_html(["Q♠", "10H", "The Tower", None])) == spoken
    assert hand_html("Q♠ 10H") == hand_html(["Q♠", "10H"])
    assert labels(clock_html(6, 2)) == ["2 of 6 filled"]
    assert labels(track_html(4, 1)) == ["1 of 4 ticked"]


@pytest.mark.parametrize("draw", [card_html, lambda text: die_html(text, None)])
def test_words_on_a_piece_stay_text(draw):
    assert "".join(ElementTree.fromstring(draw('<b>&"')).itertext()) == '<b>&"'


@pytest.mark.parametrize(("kind", "part"), [(Clock, "Segment"), (Track, "Box")])
def test_a_counter_keeps_its_ticks_and_a_clearing_can_be_undone(kind, part):
    browser = Browser()
    tab = browser.open(lambda: kind("Alarm", 4, full="The guards come."))
    assert f'aria-label="{part} 3"' in tab.html
    assert "4 of 4. The guards come." in tab.do("tick", 3).press("Tick").text
    assert "0 of 4" in tab.press("Clear").text
    assert "4 of 4" in tab.undo().text
    assert "4 of 4" in browser.open(lambda: kind("Alarm", 4)).text
    assert "0 of 4" in browser.open(lambda: kind("Doom", 4)).text
    assert "from 0 to 4" in tab.do("tick", 5).error


def test_a_track_takes_its_size_from_the_readers_rules_and_loses_no_ticks():
    panel = Track("Wounds", "minion.wounds", ticked=5)
    book = panel.rules
    panel.use(book.changed({"minion.wounds": 3}))
    assert panel.summary() == "3 of 3"
    panel.use(book)
    assert panel.summary() == f"5 of {book.minion.wounds}"


def test_a_word_leaves_a_margin_on_its_card():
    # In a bold serif, "Calm" is 2.8 times as wide as its size. A card is 50 wide.
    size = float(re.search(r"font-size:([\d.]+)px", card_html("Calm"))[1])
    assert 30 < 2.8 * size < 42
