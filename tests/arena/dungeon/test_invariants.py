"""Random play, with the default bot mixed in so that fights happen, in ready and generated dungeons."""

from collections import Counter
from random import Random

import pytest

from tests.arena.helpers import snapshot
from witless import load_rules
from witless.arena.cards import DECK
from witless.arena.dungeon import Delve, DungeonMatch, generate, make_bot, play_delve, tell
from witless.arena.engine.board import SOLID

RULES = load_rules()
HOUSE = RULES.changed(
    {
        "arena": {"clash_cards": "top", "defend_action": True, "hand_size": 2, "winded_after": 1},
        "arena.abilities.mend": {"hazard": 5, "reach": 3, "cost": 1},
        "arena.dungeon": {"pace": "none", "wounds_percent": 15, "spill_wounds": 1, "light": 50},
    }
)
GAMES = [
    (RULES, "knight ranger rogue barbarian", "barrow"),
    (RULES, "wizard ranger barbarian", "chasm"),
    (RULES, "cleric", "furnace"),
    (RULES, "rogue wizard", "random-1"),
    (HOUSE, "cleric knight ranger wizard", "random-2"),
]


def tokens(state):
    return Counter(token for pile in (*state.loot.values(), *state.packs, state.spent) for token in pile)


def check(game, dealt):
    state, match = game._state, game.match
    for seat in match.party:
        piles = state.decks[seat], state.hands[seat], state.focus[seat], state.figures[seat].discards
        assert sorted(card for pile in piles for card in pile) == list(DECK)
        assert state.table.purses[seat].tokens == len(state.packs[seat])
    assert sorted([*state.deck, *state.discards, state.table.omen]) == list(DECK)
    assert tokens(state) == dealt
    assert state.table.floor == {square: len(pile) for square, pile in state.loot.items()}
    standing = [figure for figure in state.figures if figure.wounds > 0]
    assert len({figure.square for figure in standing}) == len(standing)
    assert not any(match.board.terrain[figure.square] in SOLID for figure in standing)
    assert not any(figure.square in state.loot for figure in standing if figure.seat in match.party)
    assert game.round <= match.dungeon.torch
    assert game.over or (game.waiting in match.party and state.figures[game.waiting].wounds > 0)


def mixed_play(game, seed, watch):
    rng, bots = Random(seed), [make_bot("default", seed), make_bot("random", seed)]
    while not game.over:
        game.play(*bots[rng.random() < 0.35].decide(game.view(game.waiting)))
        watch()


@pytest.mark.parametrize(("rules", "fighters", "dungeon"), GAMES, ids=[game[2] for game in GAMES])
def test_cards_and_treasure_are_conserved_and_every_game_ends(rules, fighters, dungeon, seed=1):
    game = Delve(DungeonMatch(rules, fighters.split(), dungeon), seed, events=False)
    dealt = tokens(game._state)
    assert dealt.total() == len(game.match.board.chests) + 1
    mixed_play(game, seed, lambda: check(game, dealt))
    assert set(game.winners) <= set(game.view(0).table.left)


def with_other_secrets(game, seat):
    """A twin in which all that this seat cannot see is different."""
    twin = game.clone()
    state, prize = twin._state, game.match.dungeon.prize
    others = [other for other in game.match.party if other != seat]
    for pile in (*state.loot.values(), *(state.packs[other] for other in others)):
        pile[:] = [token if token == prize else "ruby" for token in pile]
    for other in others:
        cards, held = [*state.hands[other], *state.decks[other]][::-1], len(state.hands[other])
        state.hands[other][:], state.decks[other][:] = cards[:held], cards[held:]
    state.deck.reverse()
    state.decks[seat].reverse()
    return twin


def test_neither_a_view_nor_a_bot_depends_on_anything_hidden():
    game = Delve(DungeonMatch(RULES, ["knight", "rogue"], "chasm"), 2, events=False)
    bot = make_bot("default")
    while not game.over:
        seat = game.waiting
        mine, twins = game.view(seat), with_other_secrets(game, seat).view(seat)
        assert snapshot(mine) == snapshot(twins)
        decision = bot.decide(mine)
        assert bot.decide(twins) == decision
        game.play(*decision)


def test_no_face_down_token_is_named_in_public_until_it_is_used_or_brought_out():
    match = DungeonMatch(RULES, ["knight", "rogue", "wizard"], "barrow")
    treasures, shown = match.dungeon_rules.treasures, {match.dungeon.prize}
    game = play_delve(match, 3)
    for event in game.events:
        shown.update([event.item] * (event.kind == "use"), *(purse.haul for purse in event.purses))
        public = f"{tell(event, match)} {event.to_data() | {'private': None}}"
        assert not [
            key
            for key, each in treasures.items()
            if key not in shown and (each.name in public or f"'{key}'" in public)
        ]
    assert {"take", "spill", "leave"} <= {event.kind for event in game.events}


def test_a_log_a_clone_and_unchecked_moves_leave_the_game_as_it_is():
    match = DungeonMatch(RULES, ["barbarian", "cleric"], generate(RULES, 5))
    told, silent = play_delve(match, 4), play_delve(match, 4, events=False)
    assert snapshot(told.view(0)) == snapshot(silent.view(0))
    game, bot = Delve(match, 4), make_bot("default")
    while not game.over:
        game.play(*bot.decide(game.view(game.waiting)))
        game = game.clone()
    assert game.events == told.events
