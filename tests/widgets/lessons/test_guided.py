import pytest

from tests.widgets.tabs import Browser
from witless import WitlessError
from witless.arena import Card
from witless_widgets.lessons import GuidedAttack, GuidedDuel

HOUSE = "minion.success_on = 9\nminion.weapons.heavy-ranged.dice = 2\narena.hand_size = 3"


def tap(tab, *names):
    for name in names:
        tab.do("pick", tab.panel.game.serial, "card", Card.parse(name).code)
    return tab


def count(tab, *faces):
    tab.do("roll", tab.panel.step)
    for face in faces:
        tab.press(str(face))
    return tab.press("That is all of them")


def ending(tab, words):
    return tab.press(next(label for label, *_ in tab.buttons() if words in label))


@pytest.mark.parametrize("rules", ["", HOUSE])
def test_the_first_attack_is_played_through_under_its_own_rules(rules):
    tab = Browser({"rules": rules}).open(GuidedAttack)
    assert ("keeps to the rules that it was written for" in tab.text) == bool(rules)
    assert ("Heavy ranged, dice: 8 here, 2 in yours" in tab.text) == bool(rules)
    count(tab, 10, 6, 8).reload().press("Next")
    count(tab, 7, 9).press("Next").press("Yes").press("Next").press("9").press("Next")
    count(tab, 6, 10, 8).press("Next").press("3")
    assert "stops 1, so the target takes 3 wounds" in tab.text
    count(tab.press("Next").press("Parry").press("Next"), 6, 10).press("Next").press("No")
    assert "Lesson complete" in tab.reload().text
    assert "Lesson complete" in tab.press("Start again").undo().text


def test_a_wrong_count_or_answer_is_corrected_and_does_not_move_the_lesson_on():
    tab = count(Browser().open(GuidedAttack), 10, 8)
    assert "The 6 is a success too" in tab.text and 'class="t-misread" aria-label="6"' in tab.html
    assert "The 5 falls short" in count(tab, 6, 5).text
    assert tab.do("go", 1).panel.step == 0
    count(count(tab, 5).press("Next"), 7, 9).press("Next").press("Yes").press("Next")
    assert "if you forget the attack's tens" in tab.press("8").text
    assert "so roll 9" in tab.press("7").text and "Next" not in tab.text


def test_the_first_duel_is_played_through_under_its_own_rules():
    tab = tap(Browser({"rules": HOUSE}).open(GuidedDuel), "2♣")
    assert "Size of a hand: 5 here, 3 in yours" in tab.text
    (square,) = tab.panel.game.draft.squares()
    tab.do("pick", tab.panel.game.serial, "square", square).press("Next")
    for card in "10♣", "9♥", "A♠":
        tap(tab, card).reload().press("Next")
    tap(tab.press("Assess").press("Draw a new hand").press("Next"), "J♠").press("Next")
    assert "want the red 8" in ending(tap(tab, "8♥"), "alone").text
    assert "a tie, and a red attack hits" in ending(tab, "Lunge").text
    tab.press("Next")
    for card in "9♠", "K♥":
        tap(tab.wake(), card).reload()
    assert "Lesson complete Squire wins" in tab.wake().reload().text


def test_a_card_that_leaves_the_script_gets_the_hint_and_then_the_move():
    tab = tap(Browser().open(GuidedDuel), "10♣")
    assert "Keep that card" in tab.text and "playing 2♣" not in tab.text and "Yours differ" not in tab.text
    assert "Move to d2, playing 2♣" in tap(tab, "9♥").text
    assert tab.panel.game.moves == []


def test_a_lesson_in_the_wrong_widget_or_misspelt_says_so():
    with pytest.raises(WitlessError, match="a lesson for GuidedAttack"):
        GuidedDuel("first-attack")
    with pytest.raises(WitlessError, match="Did you mean 'first-duel'"):
        GuidedDuel("frist-duel")
