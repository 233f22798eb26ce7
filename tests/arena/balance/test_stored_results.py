"""The measurements that the package ships must be of today's rules, engine and bots."""

from importlib.resources import files

import pytest

from benchmarks.stamps import exploits_stamp, prices_stamp
from witless import load_rules
from witless.arena import make_bot
from witless.arena.bots.heuristic import HeuristicBot
from witless_widgets.arena import measured_exploits

BOOK = load_rules()


@pytest.mark.parametrize("bot", ["heuristic", "counter", "search"])
def test_the_stored_exploits_are_current(bot):
    assert measured_exploits()[bot]["stamp"] == exploits_stamp(BOOK, bot), (
        "Run python -m benchmarks.exploits --write"
    )


def test_the_prices_are_current():
    prices = (files("witless.arena") / "data" / "prices.toml").read_text("utf-8")
    assert f"# Stamp: {prices_stamp(BOOK)}\n" in prices, "Run python -m benchmarks.fit_prices --out FILE"


def test_a_stamp_changes_with_a_rare_ability_or_a_bot_and_not_with_a_description(monkeypatch):
    stamp = prices_stamp(BOOK)
    assert prices_stamp(BOOK.changed({"arena.abilities.meteor.damage": 1})) != stamp
    assert prices_stamp(BOOK.changed({"arena.fighters.knight.style": "Shiny."})) == stamp
    monkeypatch.setattr(HeuristicBot, "choose", make_bot("plain").choose)
    assert prices_stamp(BOOK) != stamp
