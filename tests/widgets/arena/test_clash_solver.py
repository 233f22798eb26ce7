import re

from tests.arena.helpers import RULES
from tests.widgets.helpers import markup, text_of
from witless.arena.bots.probes.strategies import STRATEGIES
from witless_widgets.arena import ClashSolver, exploit_table, good_play_table, measured_exploits


def test_a_face_card_is_safe_once_the_foes_aces_are_face_up():
    panel = ClashSolver()
    assert panel.summary().startswith("Mix it")
    panel.set(aces=4)
    assert panel.summary() == "Always play K♣."
    first = markup(panel)
    panel.do("deal")
    assert markup(panel) != first


def test_good_play_follows_the_rules():
    assert "Ace" in text_of(good_play_table(RULES)).partition("Answer")[2]
    meek = RULES.changed({"arena.ace_against_face": 1})
    assert "Ace" not in text_of(good_play_table(meek)).partition("Answer")[2]
    blind = RULES.changed({"arena.clash_cards": "top"})
    assert "nothing to choose" in text_of(markup(ClashSolver(rules=blind)))


def test_the_stored_search_covers_every_strategy():
    shown = text_of(exploit_table(measured_exploits()))
    assert [name for name, strategy in STRATEGIES.items() if strategy.words not in shown] == []


def test_good_play_sets_each_share_apart_from_its_card():
    words = text_of(good_play_table(RULES))
    assert re.search(r"10 \(\d+%\)", words) and not re.search(r"\d \d+%", words)
