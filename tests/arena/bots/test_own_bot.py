import pytest

from tests.arena.helpers import RULES, Bout
from witless import WitlessError
from witless.arena import Bot, IllegalMoveError, Match, Move, legal_moves, play_duel
from witless.arena.balance import balance, explain, exploit
from witless.arena.bots.simple import PlainBot

MATCH = Match(RULES, ["knight", "rogue"])


def test_a_bot_needs_only_choose_and_plays_as_a_class_or_ready_made():
    class First(Bot):
        def choose(self, view):
            return next(legal_moves(view))

    duel = play_duel(MATCH, 3, [First, "plain"])
    assert duel.over
    assert duel.events == play_duel(MATCH, 3, [First(), "plain"]).events


def test_balance_gives_a_users_bot_the_same_duels_as_one_of_ours():
    class Mine(PlainBot):
        pass

    def tallies(bot):
        return balance(
            RULES, 120, pairs=[MATCH.fighters], bots=(bot, "plain"), workers=None if bot != "plain" else 1
        )

    assert tallies(Mine()) == tallies("plain")


def test_a_users_illegal_move_is_refused_even_in_a_long_run():
    class Cheat(Bot):
        def choose(self, view):
            return Move("move", view.hand[0], view.foes[0].square + 1)

    with pytest.raises(IllegalMoveError):
        balance(RULES, 2, pairs=[MATCH.fighters], bots=(Cheat, "plain"))
    with pytest.raises(WitlessError, match="subclass of Bot"):
        play_duel(MATCH, 1, len)


def test_hands_and_figures_print_readably():
    bout = Bout()
    bout.deal(0, "AH 10D QS 3C 4C")
    view = bout.duel.view(0)
    assert str(view.hand) == str(view.cards) == "[A♥ 10♦ Q♠ 3♣ 4♣]"
    assert str(view.me) == "<Dummy: 100 of 100 Wounds, square 26>"
    assert str(view.hand) in str(view)


def test_explain_and_exploit_play_a_users_bot_in_this_process(monkeypatch):
    class Mine(PlainBot):
        batch_size = 1

    monkeypatch.setattr("witless.jobs.all_cores", lambda: 2)
    assert explain(RULES, MATCH.fighters, 2, bots=(Mine, "plain")).tally.duels == 2
    assert exploit(RULES, 1, bot=Mine, fighters=["knight"], strategies=["wait"], workers=None).confirmed
