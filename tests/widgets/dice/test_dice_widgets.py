from random import Random

import pytest

from tests.widgets.helpers import figures, markup, text_of
from tests.widgets.tabs import Browser
from witless import WitlessError, load_rules
from witless.dice import calculation
from witless.rules import parse_rules
from witless.rules.in_force import this_python
from witless_widgets.dice import Cards, Dice, DiceLab, Mechanic, mechanic

BOOK = parse_rules(
    '[heist.sixes]\nvalue = 2\nlow = 1\nhigh = 4\nmark = "written"\nreason = "Rare."', load_rules()
)
EASY = BOOK.changed({"heist.sixes": 1})


@pytest.fixture(autouse=True)
def heist_book(monkeypatch):
    monkeypatch.setattr(this_python, "stand_in", BOOK)


@mechanic("{dice}d6>=4", outcomes=["Bust", "Win", "Critical"], looks={6: "critical"}, dice=(1, 4))
def action(faces, rules, dice=2):
    if faces.count(6) >= rules.heist.sixes:
        return "Critical", "Enough sixes."
    return "Win" if faces[0] >= 4 else "Bust", f"The best die is {faces[0]}."


def test_the_lab_compares_in_three_ways_and_a_link_carries_it():
    tab = Browser().open(DiceLab).enter("a", "2d6").enter("b", "d12").enter("c", "d4")
    assert [each["name"] for each in tab.fields()][:4] == ["a", "b", "c", "d"]
    assert "7 16.67% 8.33% 0.00%" in tab.text
    assert "7 58.33% 50.00% 0.00%" in tab.enter("reading", "at least").text
    assert "A against B 50.0% 8.3% 41.7%" in tab.enter("reading", "beats").press("Roll").text
    friend = Browser().open(DiceLab, link=tab.link())
    assert friend.panel.rolls == tab.panel.rolls and "B against C 79.2% 8.3% 12.5%" in friend.text
    for reading in "exactly", "at least":
        assert figures(markup(DiceLab("8d6!", "d1000", "5", "4dF", reading=reading)))


def test_a_mistake_stays_in_its_box_and_spoils_no_other_expression():
    tab = Browser().open(DiceLab).enter("a", "2d6+<b>").enter("c", "9999d6")
    assert "2d6+<mark>&lt;</mark>b&gt;" in tab.html and "<mark>9999d6</mark>" in tab.html
    assert list(tab.panel.odds) == ["B"] and not tab.error
    assert tab.reload().panel.values["a"] == "2d6+<b>"
    assert "The notation" in tab.enter("a", "").enter("b", " ").enter("c", "").text


def test_a_very_rare_sampled_outcome_is_quoted_as_a_bound():
    all_red_faces = Mechanic(Cards(4), function=lambda hand: all(card.red and card.face for card in hand))
    assert 0 < all_red_faces.chance(True) < 0.0005
    assert [str(all_red_faces.chance(each)) for each in (True, False)] == ["under 0.1%", "over 99.9%"]


def test_a_large_pool_is_sampled_in_the_background_and_says_so(monkeypatch):
    monkeypatch.setattr(calculation, "SAMPLES", 300)
    lab = DiceLab("100d100")
    lab.do("cancel")
    assert "Work out the odds" in text_of(markup(lab))
    lab.do("again")
    assert "Average about" in text_of(markup(lab)) and "random trials" in text_of(markup(lab))
    poker = Mechanic(Cards(5), function=lambda hand: len({card.rank for card in hand}) < 5)
    assert str(poker.chance(True)).startswith("about ")
    assert all("random trials" in each for each in (poker.table(), poker.chart(), markup(poker.roller())))


def test_one_definition_gives_quoted_values_a_table_and_a_chart():
    assert f"{action.chance('Critical')} {action.at_least('Win', dice=3)}" == "2.8% 87.5%"
    assert action.chance("Critical", dice=1) == 0 and action.chance("Critical", rules=EASY) == 11 / 36
    assert "Dice Bust Win Critical 1 50.0% 50.0% 0.0% 2 25.0% 72.2% 2.8%" in text_of(action.table())
    assert "3 100.0% 87.5% 7.4%" in text_of(action.table("at least", dice=[3]))
    assert figures(action.chart())[0]["data"][0]["x"] == [1 / 2, 1 / 4, 1 / 8, 1 / 16]
    assert text_of(Mechanic("6d10!>=7").table()).endswith("10 <0.1% 11 to 24 <0.1%")
    with pytest.raises(WitlessError, match="Did you mean 'Critical'"):
        action.chance("Critcal")
    with pytest.raises(WitlessError, match="Did you mean 'dice'"):
        action.table(die=3)


@pytest.mark.parametrize("reading", ["exactly", "at least"])
@pytest.mark.parametrize(
    "made",
    [
        action,
        Mechanic("3d6"),
        Mechanic("{dice}d{sides}!", dice=(0, 8), sides={"Small": 4, "Large": 6}),
        Mechanic("2d6", function=lambda total, half: total / 2 if half else total, half=True),
        Mechanic(Cards(2, deck=["Sun", "Moon", "Moon"]), function=lambda hand: "Sun" in hand),
        Mechanic(Dice(2, ["Hit", ""]), "d20", function=lambda faces, total: faces.count("Hit") * total),
    ],
)
def test_every_kind_of_mechanic_can_be_shown_in_every_way(made, reading):
    assert "%" in made.table(reading) and figures(made.chart(reading=reading))
    assert figures(markup(made.roller())) and "What it does" in markup(made.comparison())
    assert "<svg" in made.roll(Random(1)).picture


def test_the_roller_draws_what_it_judges_and_sets_house_rules_beside_the_books():
    roller, seen = action.roller(dice=3), set()
    for seed in range(40):
        roller.seed = seed
        (faces,), drawn = roller.result.arguments, roller.view()
        assert action(faces, BOOK) == (roller.result.outcome, roller.result.why)
        assert "".join(drawn[:2]).count("w-die-critical") == faces.count(6)
        seen.add(roller.result.outcome)
    assert len(seen) == 3 and len(figures(markup(roller))[0]["data"]) == 1
    assert f"▸ {roller.result.outcome}" in figures(markup(roller))[0]["data"][0]["y"]
    assert action.roll(Random(1), dice=9).picture.count("w-die-plain") == 9
    roller.use(EASY)
    assert "House rules The book's rules Bust 12.5% 12.5% Win 45.4% 80.1%" in text_of(markup(roller))
    assert "Critical 2.8% 30.6%" in text_of(markup(action.comparison(rule="heist.sixes", value=1)))


def test_the_lab_shows_every_sample_as_it_grows_and_says_how_small_it_is():
    lab = DiceLab("100d100kh50", "200d20", "2d6")
    for _ in range(4):
        lab.work(0)
    assert [odds.total for odds in lab.odds.values()] == [200, 200, 36]
    lab.do("cancel")
    text = text_of(markup(lab))
    assert "only the first 200 of 20,000 random trials. A chance may be off by about 6.9 points" in text
    assert "Work out the odds" in text and "only the first 200" in lab.summary()
