import random
from fractions import Fraction

import plotly.graph_objects as go
import pytest
from ipywidgets import interactive

from tests.widgets.helpers import figures, markup, text_of
from witless import WitlessError, load_rules
from witless_widgets import bar, chart, explore, percent, reader_rules
from witless_widgets.kit.conversation import Conversation


def test_each_shorthand_makes_its_control():
    def echo(n, x, pick, named, on, word, step=4):
        return repr((n, x, pick, named, on, word, step))

    panel = explore(
        echo, n=(1, 9), x=(0.0, 1.0), pick=[3, 5], named={"Big": [9]}, on=True, word="hi", step=(0, 10, 2)
    )
    assert "(5, 0.5, 3, [9], True, 'hi', 4)" in text_of(markup(panel))
    panel.set(n="2", x="0.25", pick="5", on=False)
    assert "(2, 0.25, 5, [9], False, 'hi', 4)" in text_of(markup(panel))


def test_it_gets_the_rules_in_force_and_shows_what_is_printed():
    panel = explore(lambda rules, n: print("<b>", rules.minion.success_on + n), n=(0, 2))
    panel.use(load_rules().changed({"minion.success_on": 9}))
    assert "<pre>&lt;b&gt; 10" in markup(panel)


def test_a_plotly_figure_is_drawn_with_a_table_view():
    drawn = markup(
        explore(lambda n: go.Figure(go.Bar(x=["a"], y=[n], name="Size"), {"title": "Grows"}), n=(0, 14))
    )
    assert figures(drawn)[0]["data"][0]["y"] == [7]
    assert "Size a 7" in text_of(drawn)


@pytest.mark.parametrize(
    ("controls", "words"),
    [
        ({"dise": (1, 2)}, "Did you mean 'dice'"),
        ({}, "a control for dice"),
        ({"dice": (5, 1)}, "upwards"),
        ({"dice": []}, "a list of choices"),
    ],
)
def test_a_bad_control_is_refused(controls, words):
    with pytest.raises(WitlessError, match=words):
        explore(lambda dice: dice, **controls)


def test_a_label_stays_text_in_a_chart():
    (figure,) = figures(chart("T", bar("<b>Zoë</b>", ["<i>"], [Fraction(1, 4)])))
    assert [figure["data"][0][key] for key in ("name", "x", "y")] == [
        "&lt;b&gt;Zoë&lt;/b&gt;",
        ["&lt;i&gt;"],
        [0.25],
    ]


def test_a_percentage_never_rounds_to_a_false_certainty():
    assert [percent(p) for p in (0, 1e-9, 0.4343, 1 - 1e-9, 1)] == [
        "0.0%",
        "<0.1%",
        "43.4%",
        ">99.9%",
        "100.0%",
    ]


@pytest.mark.parametrize("roll", [lambda rng: rng.getrandbits(60), lambda: random.getrandbits(60)])
def test_a_function_that_rolls_can_roll_again_and_a_link_shows_the_same_roll(roll):
    outside = random.getstate()
    sender, receiver = Conversation(explore(roll)), Conversation(explore(roll))
    first = sender.panel.summary()
    assert "Roll again" in markup(sender.panel) and receiver.panel.summary() == first
    sender.panel.do("roll")
    link = sender.answer([{"type": "do", "call": ["kit-link"]}])["link"]
    receiver.answer([{"type": "link", "text": link}])
    assert receiver.panel.summary() == sender.panel.summary() != first
    assert random.getstate() == outside


def test_a_function_that_rolls_nothing_has_no_such_button():
    panel = explore(lambda n, rng=30: n + rng, n=(0, 2))
    assert (panel.summary(), "Roll again" in markup(panel)) == ("31", False)


def test_ordinary_widgets_follow_the_readers_rules():
    rules = reader_rules()
    roller = interactive(lambda rules, n: rules.minion.success_on + n, n=(0, 2), rules=rules)
    assert rules in roller.children and roller.result == 7
    rules.panel.use(load_rules().changed({"minion.success_on": 9}))
    assert roller.result == 10
