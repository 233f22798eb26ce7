"""The tracker's form for a plain or opposed test."""

from witless.limits import MAX_DICE
from witless.minion.fights import Tracker
from witless.minion.invented.facts import CHARACTERISTICS
from witless_widgets.kit import Choice, Control, Html, Number, Text, form, hint, tag

_POOL = Number("dice", "Dice", 0, 0, MAX_DICE)


def _controls(tracker: Tracker) -> list[Control]:
    able = {each.name: each.name for each in tracker.fight.fighters if not each.beaten}
    characteristics = {name: name.capitalize() for name in CHARACTERISTICS}
    return [
        Choice("who", "Who", "", able),
        Choice("characteristic", "Tests", "agility", characteristics),
        Text("what", "In order to", "", placeholder="pick the lock"),
        Text("dice", "Dice", "", placeholder="as on the sheet", keyboard="numeric"),
        Number("extra_dice", "Extra dice", 0, -MAX_DICE, MAX_DICE),
        Number("needs", "Successes needed", 1, 1, MAX_DICE),
        Choice("opponent", "Opposed by", "", {"": "Nobody"} | able),
        Choice("opposed_by", "The opponent rolls", "", {"": "The same characteristic"} | characteristics),
        Text("opposing_dice", "Opposing dice", "", placeholder="as on the sheet", keyboard="numeric"),
    ]


def any_test_form(tracker: Tracker) -> Html:
    fields = tag("div", (control.in_form() for control in _controls(tracker)), class_="w-controls")
    advice = hint(
        "An opposed test must beat the other roll. For someone not in the fight, give only their dice."
    )
    return form("test", fields, advice, submit="Roll the test", key="test")


def roll_test(tracker: Tracker, fields: dict[str, str], *, typed: bool) -> None:
    given = {each.name: each.accept(fields.get(each.name, each.default)) for each in _controls(tracker)}
    for name in "dice", "opposing_dice":
        given[name] = _POOL.accept(given[name]) if given[name].strip() else None
    given["opposed_by"] = given["opposed_by"] or None
    tracker.test(given.pop("who"), given.pop("characteristic"), typed=typed, **given)
