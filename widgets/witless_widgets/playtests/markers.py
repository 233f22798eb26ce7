"""Markup by which a widget hands a finished game, or an answer, to the page. See js/editions/notes.js."""

import json

from witless import Rules
from witless.playtests.results import Result, game_entry
from witless_widgets.kit import Html, Panel, tag
from witless_widgets.kit.state import house_base


def game_marker(panel: Panel, result: Result, rules: Rules) -> Html:
    """Draw the buttons under a finished game. They show only on a page that can keep a playtest."""
    labels = {"note": "Add a note for the author", "send": "Send my playtest"}
    return tag(
        "div",
        (tag("button", label, type="button", name=name, class_="w-button") for name, label in labels.items()),
        class_="w-row",
        style="display: none",
        data_playtest=json.dumps(game_entry(result, rules, house_base(panel))),
    )


def answer_marker(case: str, name: str, right: bool) -> Html:
    """Mark the reader's first answer to one `case` of the exercise called `name`."""
    entry = {"id": f"{name} {case}", "name": name, "right": right}
    return tag("span", hidden=True, data_playtest=json.dumps({"exercise": entry}))
