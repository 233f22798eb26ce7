"""The bots come for a foe who will not fight, and choose their weapons on the merits."""

from math import inf

import pytest

from tests.arena.helpers import BOOK
from witless.arena import Duel, Match, make_bot
from witless.arena.balance import balance
from witless.arena.bots.probes.passive import Runner, Waiter
from witless.arena.chase import can_escape, solved


def draws(match, bot, shirker, duels):
    count = 0
    for seed in range(duels):
        duel = Duel(match, seed, events=False, swap_starts=seed % 2 == 1)
        duel.play_out([make_bot(bot).choose, shirker().choose])
        count += not duel.winners
    return count


@pytest.mark.parametrize("bot", ["heuristic", "counter"])
@pytest.mark.parametrize(
    ("hunter", "foe", "shirker", "map_id"),
    [
        ("knight", "rogue", Waiter, "open"),
        ("knight", "cleric", Waiter, "chasm"),
        ("cleric", "rogue", Waiter, "ruins"),
        ("knight", "rogue", Runner, "open"),
        ("barbarian", "rogue", Runner, "open"),
        ("knight", "barbarian", Runner, "pillars"),
    ],
)
def test_a_foe_who_waits_or_runs_is_beaten(bot, hunter, foe, shirker, map_id):
    assert draws(Match(BOOK, [hunter, foe], map_id=map_id), bot, shirker, 6) == 0


RING = {"arena.maps.open.rows": ["1........", *[".#######."] * 7, "........2"]}


def test_a_quicker_runner_circles_a_wall_for_ever_until_runners_can_be_winded():
    match = Match(BOOK.changed(RING | {"arena.fighters.knight.weapons": ["longsword"]}), ["knight", "rogue"])
    assert can_escape(match)
    assert draws(match, "heuristic", Runner, 4) == 4
    assert not can_escape(Match(match.rules, ["rogue", "knight"]))
    assert (
        draws(Match(match.rules.changed({"arena.winded_after": 3}), match.fighters), "heuristic", Runner, 4)
        == 0
    )


def test_the_chase_is_what_trying_every_move_gives():
    board = Match(
        BOOK.changed({"arena.maps.open.rows": ["1....", ".###.", ".#...", "...~2"]}), ["knight"] * 2
    ).board
    floor = [square for square in range(board.size) if board.terrain[square] == "."]
    pairs = [(hunter, runner) for hunter in floor for runner in floor if board.distance(hunter, runner) > 1]
    for hunter_move, runner_move in (1, 1), (2, 1), (2, 3):
        needs = dict.fromkeys(pairs, inf)
        for _ in floor:
            for hunter, runner in pairs:
                needs[hunter, runner] = 1 + min(
                    max(needs.get((end, to), 0) for to in board.routes(runner, runner_move, (end,), ()))
                    if board.distance(end, runner) > 1
                    else 0
                    for end in board.routes(hunter, hunter_move, (runner,), ())
                )
        chase = solved(board, hunter_move, runner_move)
        assert {pair: chase.moves_needed(*pair) for pair in pairs} == needs


@pytest.mark.parametrize("bot", ["plain", "heuristic", "counter"])
def test_the_order_of_a_fighters_weapons_changes_no_duel(bot):
    twin = {"name": "Twin", "kind": "melee", "damage": 2, "keen": True, "inflicts": "poisoned"}

    def tally(*weapons):
        rules = BOOK.changed({"arena.weapons.twin": twin, "arena.fighters.knight.weapons": list(weapons)})
        return balance(rules, 15, pairs=[("knight", "barbarian")], bots=(bot, bot), workers=1)

    assert tally("longsword", "twin") == tally("twin", "longsword") == tally("twin") != tally("longsword")
