from functools import partial

import pytest

from tests.arena.helpers import snapshot
from tests.widgets.arena.test_kept_duels import dealt, play
from tests.widgets.tabs import Browser
from witless.arena import review

SHORT = "[arena]\nround_limit = 5\n[arena.maps.open]\nrows = ['12']"


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    quick = review.Effort(100, 12)
    monkeypatch.setattr(review, "review", partial(review.review, glance=review.Effort(1, 3), study=quick))
    monkeypatch.setattr(review, "gain", partial(review.gain, worlds=quick.worlds))


def test_each_costly_choice_can_be_tried_again_and_the_duel_and_score_stay_as_they_were():
    tab = play(dealt(Browser({"rules": SHORT})), lambda game: game.duel.over)
    stored = dict(tab.browser.storage)
    learning = tab.press("Learn from this duel").panel.learning
    costs = [each.gain.chance for each in learning.findings]
    assert costs == sorted(costs, reverse=True) and 0 < len(costs) <= 3
    assert tab.text.count("Too close to call") == sum(not each.gain.clear for each in learning.findings)
    for place, (choice, *_) in enumerate(learning.findings):
        retry = tab.press("Try it again", place).panel.learning.retry
        assert snapshot(retry.draft.view) == snapshot(choice.view)
        assert "a-held" not in tab.html and "The search bot's choice" in tab.press("Advice").text
        if retry.draft.kind != "answer":
            tab.press("Assess").press("Draw a new hand")
        else:
            tab.do("pick", retry.serial, "card", retry.draft.moves[0].card)
            tab.do("pick", retry.serial, "ending", 0)
        assert learning.verdict and learning.verdict in tab.text
        tab.press("Back to your choices")
    tab.press("Back to the result")
    assert tab.browser.storage == stored


def test_the_work_comes_in_small_steps_and_can_be_cancelled():
    tab = play(
        dealt(Browser({"rules": SHORT.replace("5", "1")}), b_player="person"), lambda game: game.duel.over
    )
    assert "Learn from Ranger's choices" in tab.text
    panel = tab.panel
    panel.do("learn", 1)
    shares = list(panel.job.steps)
    assert shares == sorted(shares) and len(shares) > len(panel.learning.choices)
    assert {each.view.seat for each in panel.learning.choices} == {1}
    panel.do("learn", 0)
    panel.do("cancel")
    assert (panel.job, panel.learning) == (None, None)
