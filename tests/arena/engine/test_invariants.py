"""What holds in every duel, checked at each decision of random play under every kind of rule."""

import gc
import json
import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from tests.arena.helpers import BOOK, secrets, snapshot
from witless.arena import Duel, IllegalMoveError, Match, Move, make_bot, next_step, play_duel
from witless.arena.bots import BOTS, seat_bots
from witless.arena.bots.search import SearchBot
from witless.arena.cards import DECK
from witless.arena.combos import COMBOS
from witless.arena.engine import moves
from witless.arena.engine.choices import Step
from witless.arena.engine.events import Event
from witless.arena.engine.legality import refusal

FIGHTERS, MAPS = list(BOOK.arena.fighters), list(BOOK.arena.maps)
SWITCHES = [
    {},
    {"clash_cards": "top"},
    {"margin_adds_damage": False},
    {"ace_critical": True},
    {"focus_limit": "none"},
    {"focus_limit": 0},
    {"assess_keeps": 2},
    {"defend_action": True},
    {"round_limit": 3},
    {"straight_length": 3, "ace_high_straights": True},
    {"straight_length": 5},
    {"hand_size": 1},
    {"hand_size": 10, "clash_cards": "top", "defend_action": True, "focus_limit": "none"},
]
TABLES = [(2, None), (3, None), (4, None), (4, [0, 1, 0, 1]), (3, [0, 1, 1])]
KINDS = sorted({kind for kinds in moves.KINDS_BY_PHASE.values() for kind in kinds})


def matches(switch):
    """Every table size under the book's rules. The switches go round the tables, two for each."""
    rules = BOOK.changed({f"arena.{key}": value for key, value in switch.items()})
    rng = Random(str(switch))
    for turn in range(2 if switch else len(TABLES)):
        number = (2 * SWITCHES.index(switch) + turn) % len(TABLES)
        count, teams = TABLES[number]
        fighters = [FIGHTERS[number], FIGHTERS[-1], *rng.choices(FIGHTERS, k=2)][:count]
        yield Match(rules, fighters, map_id=MAPS[number % len(MAPS)], teams=teams)


def check_table(duel):
    state = duel._state
    standing = [figure.square for figure in state.figures if figure.wounds > 0]
    assert len(set(standing)) == len(standing)
    for seat, figure in enumerate(state.figures):
        assert sorted(state.decks[seat] + state.hands[seat] + state.focus[seat] + figure.discards) == list(
            DECK
        )
        extra = sum(duel.match.statuses[held.status].extra_cards for held in figure.statuses)
        assert len(state.hands[seat]) == figure.hand_size == max(1, figure.kit.hand_size + extra)
        assert (figure.focus_count, figure.deck_count) == (len(state.focus[seat]), len(state.decks[seat]))
        assert figure.wounds <= figure.kit.wounds
        assert duel.match.board.terrain[figure.square] == "."


def wild_move(view, rng):
    cards = [*view.cards, 0, -1, 99, rng.choice(DECK)]
    return Move(
        rng.choice([*KINDS, "dance"]),
        rng.choice(cards),
        rng.randint(-2, 100),
        rng.randint(-2, 5),
        rng.randint(-1, 3),
        rng.choice(["", "", "flush", *COMBOS]),
        tuple(rng.choices(cards, k=rng.randint(0, 4))),
    )


def redealt(duel, seat, rng):
    """The same duel, with every card that `seat` cannot see somewhere else."""
    twin = duel.clone()
    state = twin._state
    rng.shuffle(state.decks[seat])
    for other in set(duel.match.seats) - {seat}:
        piles = state.hands[other], state.focus[other], state.decks[other]
        hidden = [card for pile in piles for card in pile]
        rng.shuffle(hidden)
        for pile in piles:
            pile[:] = [hidden.pop() for _ in pile]
    if state.committed:
        state.committed = state.committed._replace(card=state.hands[state.turn.seat][0], combo="", cards=())
    return twin


@pytest.mark.parametrize("switch", SWITCHES, ids=str)
def test_random_play_keeps_52_cards_ends_and_is_unchanged_by_illegal_moves(switch):
    rng = Random(1)
    for seed, match in enumerate(matches(switch)):
        duel, bots = Duel(match, seed, events=seed == 0), seat_bots(match, "random", seed)
        while not duel.over:
            view = duel.view(duel.waiting)
            if rng.random() < 0.2 and refusal(view, move := wild_move(view, rng)):
                before = secrets(duel)
                with pytest.raises(IllegalMoveError):
                    duel.play(move)
                assert secrets(duel) == before
            duel.play(bots[view.seat].choose(view))
            check_table(duel)
        assert duel.round <= match.arena.round_limit
        alive = {match.teams[figure.seat] for figure in duel.view(0).figures if figure.wounds > 0}
        assert {match.teams[seat] for seat in duel.winners} == (alive if len(alive) == 1 else set())


@pytest.mark.parametrize("switch", SWITCHES, ids=str)
def test_every_bot_plays_legally_and_is_blind_to_hidden_cards(switch):
    def bot(name):
        return SearchBot(budget=60) if name == "search" else make_bot(name)

    rng = Random(2)
    for seed, match in enumerate(matches(switch)):
        duel = Duel(match, seed, events=False)
        while not duel.over:
            name = rng.choices(list(BOTS), weights=[1, 2, 12, 4, 0.5])[0]
            view = duel.view(duel.waiting)
            move, reason = bot(name).decide(view)
            if name == "search" or rng.random() < 0.2:
                other = redealt(duel, view.seat, rng).view(view.seat)
                assert snapshot(other) == snapshot(view)
                assert bot(name).decide(other) == (move, reason)
            assert reason.endswith(".")
            duel.play(move)
            check_table(duel)


def test_no_secret_can_be_reached_from_a_view():
    duel = Duel(Match(BOOK, ["knight", "ranger"]), 1)
    state = duel._state
    secret = {id(thing) for thing in (state, state.rng, *state.decks, state.hands[1], state.focus[1])}
    seen, edge = set(), [duel.view(0)]
    while edge:
        thing = edge.pop()
        if id(thing) not in seen and not callable(thing):
            seen.add(id(thing))
            edge += gc.get_referents(thing)
    assert id(state.hands[0]) in seen
    assert not seen & secret


def test_choosing_in_steps_offers_short_lists_with_no_dead_ends():
    rng, offered = Random(3), set()
    match = Match(BOOK.changed({"arena.defend_action": True}), ["rogue", "wizard", "knight"], map_id="ruins")
    for seed in range(5):
        duel = Duel(match, seed, events=False)
        while not duel.over:
            view, picks = duel.view(duel.waiting), {}
            while isinstance(step := next_step(view, picks), Step):
                assert 0 < len(step.options) < match.board.size
                picks[step.field] = rng.choice(step.options)
            offered.add(step.kind)
            duel.play(step)
    assert offered == set(KINDS)
    with pytest.raises(IllegalMoveError):
        next_step(duel.view(0), {})


def test_events_round_trip_as_json_and_do_not_change_the_duel():
    match = Match(BOOK, ["barbarian", "ranger", "wizard"])
    duel, quiet = play_duel(match, 5), play_duel(match, 5, events=False)
    assert [Event.from_data(json.loads(json.dumps(e.to_data()))) for e in duel.events] == duel.events
    assert secrets(duel)[:4] == secrets(quiet)[:4]
    assert [seat.wounds for seat in duel.events[-1].scene] == [f.wounds for f in duel.view(0).figures]


def test_public_events_are_the_same_whichever_card_is_committed_or_set_aside():
    duel = Duel(Match(BOOK.changed({"arena.maps.open.rows": ["12"]}), ["knight", "rogue"]), 1)
    for kind in (moves.ATTACK, moves.FOCUS):
        logs = []
        for card in duel.view(duel.waiting).hand[:2]:
            twin = duel.clone()
            twin.play(Move(kind, card, target=1 - duel.waiting), f"Because of {card}.")
            logs.append([replace(event, private=None) for event in twin.events])
        assert logs[0] == logs[1]


def test_a_clone_has_the_same_future_and_leaves_the_original_alone():
    duel = Duel(Match(BOOK, ["cleric", "rogue"]), 7)
    before, twin = secrets(duel), duel.clone()
    twin.play_out([make_bot("heuristic").choose] * 2)
    assert secrets(duel) == before
    duel.play_out([make_bot("heuristic").choose] * 2)
    assert secrets(duel) == secrets(twin)


def test_a_seed_gives_the_same_duel_under_any_hash_seed():
    script = """
from witless import load_rules
from witless.arena import Duel, Match, make_bot
from witless.arena.bots.search import SearchBot
duel = Duel(Match(load_rules(), ["knight", "ranger", "wizard", "rogue"], map_id="ruins"), 9)
bots = [SearchBot(9, budget=100), *(make_bot(name, 9) for name in ("random", "heuristic", "counter"))]
while not duel.over and duel.round < 5:
    duel.play(*bots[duel.waiting].decide(duel.view(duel.waiting)))
print(ascii(duel.events))
"""
    logs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(logs) == 1
    assert b"kind='clash'" in logs.pop()
