import re
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from tests.widgets.helpers import downloaded, markup, text_of
from tests.widgets.tabs import Browser
from witless import load_rules
from witless.arena import Move
from witless.arena.dungeon import USE, Delve, DelveReplay, DungeonMatch, make_bot, play_delve, tell
from witless.arena.engine import moves
from witless_widgets.arena.table.fighter_cards import fighter_card
from witless_widgets.dungeon import DungeonTheatre, PlayDungeon
from witless_widgets.dungeon.draft import DelveDraft

CELLAR = {"name": "Cellar", "rows": ["a$.G.$b", ".$^.*$.", "~.>!>.~"], "torch": 7, "goal": 1}
RULES = load_rules().changed({"arena.dungeon.dungeons.cellar": CELLAR})


def cellar(**scenario):
    return PlayDungeon(rules=RULES, dungeon="cellar", **{"pace": "instant", "party": 2, "seed": 1} | scenario)


def with_other_secrets(panel):
    """The page, were every card and token that the looker may not see a different one."""
    game = panel.game
    real = game.duel
    twin = game.duel = real.clone()
    state, others = twin._state, [seat for seat in game.match.party if seat != game.looking]
    for seat in others:
        hand, deck = state.hands[seat], state.decks[seat]
        hand[:], deck[: len(hand)] = deck[: len(hand)], hand[:]
    for tokens in *state.loot.values(), *(state.packs[seat] for seat in others):
        tokens[:] = ["egg"] * len(tokens)
    for at, event in enumerate(twin.events):
        packs = [
            ("egg",) * len(pack) if seat in others else pack for seat, pack in enumerate(event.private.packs)
        ]
        twin.events[at] = replace(event, private=replace(event.private, packs=packs, hands=(), reason="Psst"))
    try:
        return markup(panel)
    finally:
        game.duel = real


@pytest.mark.parametrize("people", [1, 2])
def test_the_page_is_the_same_whatever_the_hidden_cards_and_tokens_are(people):
    panel, carried = cellar(people=people), set()
    panel.do("deal")
    game = panel.game
    while carried != {0, 1}:
        assert with_other_secrets(panel) == markup(panel)
        game.show_all()
        game.reveal()
        assert with_other_secrets(panel) == markup(panel)
        carried.update(seat for seat, purse in enumerate(game.seen[-1].purses) if purse.tokens)
        game.play(*make_bot("looter", 1, game.duel.waiting).decide(game.duel.view(game.duel.waiting)))


def test_shoves_and_every_kind_of_gear_can_be_played_by_taps():
    made = set()
    for seed, gear in enumerate(["blink-ring", "fire-flask", "runeblade"]):
        match = DungeonMatch(RULES, ["barbarian", "rogue"], "cellar")
        game, rng = Delve(match, seed, events=False), Random(seed)
        game._state.packs[0] += [gear]
        while not game.over:
            draft, move = DelveDraft(game.view(game.waiting)), None
            draft.begin(
                min(
                    draft.kinds, key=lambda kind: (kind == "leave", kind != "use", kind in made, rng.random())
                )
            )
            while move is None:
                taps = [("square", square) for square in draft.squares()]
                taps = taps if "square" not in draft.picks else []
                taps += [("card", card) for card in draft.options("card") if draft.takes_a_card]
                move = draft.pick(*rng.choice(taps + [("ending", n) for n in range(len(draft.endings()))]))
            game.play(move)
            made |= {move.kind, move.combo}
    assert made >= {"shove", "blink-ring", "fire-flask", "runeblade", moves.ANSWER, moves.WITHDRAW}


def test_a_game_survives_a_reload_and_a_change_of_rules_and_is_recorded_once():
    tab = Browser().open(partial(PlayDungeon, party=1, pace="instant", seed=3)).press("Light the torch")
    tab.press("Assess").press("Draw a new hand")
    events = list(tab.panel.game.duel.events)
    tab.browser.storage["rules"] = "arena.dungeon.pace = 9"
    assert tab.reload().panel.game.duel.events == events

    tab = Browser().open(partial(cellar, pace="slow", b_player="looter")).press("Light the torch")
    while not tab.panel.game.draft:
        tab.wake()
    tab.press("Leave").press("Leave with 0 gold").press("Skip to the end")
    assert "Knight got out with 0 gold." in tab.text
    assert f"You have won {int(0 in tab.panel.game.duel.winners)} of 1 game here." in tab.reload().text


def test_the_monsters_take_their_turns_one_at_a_time():
    panel = cellar(party=1, pace="steady")
    panel.do("deal")
    game = panel.game
    while not game.behind:
        game.play(moves.Move(moves.ASSESS))
    assert "The monsters stir" in markup(panel)
    assert "Tap the card to defend with" not in markup(panel)
    panel.wake()
    assert "Goblin moves to" in markup(panel)
    assert panel.wake_after() is None


def test_the_theatre_shows_the_packages_game_and_opens_its_replay_without_its_dungeon():
    theatre = DungeonTheatre(rules=RULES, dungeon="cellar", party=2, seed=4)
    theatre.work()
    game = play_delve(DungeonMatch(RULES, ["knight", "rogue"], "cellar"), 4)
    theatre.do("save")
    text = downloaded(theatre).text
    assert list(DelveReplay.from_text(text).events) == list(game.events)

    tab = (
        Browser().open(DungeonTheatre, work=False).upload("Load replay", "game.json", text).press("Last step")
    )
    assert tell(game.events[-1], game.match) in tab.reload().text
    assert tab.panel.values["dungeon"] == "cellar"
    assert next(event.private.reason for event in game.events if event.private.reason) in "".join(
        tab.enter("step", step).text for step in range(4)
    )


def test_worn_gear_is_not_told_as_a_status():
    panel = PlayDungeon(party=1, seed=1, pace="instant")
    panel.do("deal")
    panel.game.duel._state.packs[0].append("elf-cloak")
    panel.game.play(Move(USE, combo="elf-cloak"))
    page = text_of(markup(panel))
    assert ("Elf cloak" in page, "is Elf cloak" in page) == (True, False)


@pytest.mark.parametrize("fighter", RULES.arena.fighters)
@pytest.mark.parametrize("party", [1, 4])
def test_no_rival_is_the_players_own_fighter_unless_they_ask_for_it(fighter, party):
    panel = PlayDungeon(party=party)
    panel.do("choose_fighter", fighter)
    panel.set(party=4)
    assert (panel.values["a"], len({panel.values[seat] for seat in "abcd"})) == (fighter, 4)
    panel.set(b=fighter)
    assert panel.values["a"] == panel.values["b"]


@pytest.mark.parametrize(("light", "warnings"), [(4, 2), (5, 0)])
def test_a_card_gives_the_dungeons_numbers_and_says_what_the_torchlight_cuts(light, warnings):
    far = {"name": "Far", "when": ["distance > 4"], "change": "damage", "by": 1}
    changes = {
        "arena.dungeon": {"light": light, "pace": 2, "wounds_percent": 50},
        "arena.fighters.ranger": {"wounds": 62, "weapons": ["longbow"], "pair": "fireball"},
        "arena.weapons.longbow": {"short_range": 7, "long_range": 9, "modifiers": ["far"]},
        "arena.abilities.fireball.reach": 17,
        "arena.modifiers.far": far,
        "arena.constants.skirmisher.modifiers": ["far"],
    }
    panel = PlayDungeon(rules=RULES.changed(changes), a="ranger", party=1, seed=1)
    panel.do("deal")
    match, page = panel.game.match, text_of(markup(panel))
    card, duels = (text_of(fighter_card(match.rules, "ranger", match=each)) for each in (match, None))
    assert card in page and "everyone starts with Move 2 and 50% of a duel's Wounds" in page
    for words in "31 Wounds", "Move 2", f"Range: up to {light}", f"A foe within {light} squares":
        assert words in card
    assert "Torchlight cuts its reach from 9." in card and "Torchlight cuts its reach from 17." in card
    assert card.count("Far never applies here: torchlight reaches only 4 squares.") == warnings
    assert "torchlight" not in duels.lower()


@pytest.mark.parametrize("owned", [[], ["near"], ["far"], ["near", "far"]])
def test_of_two_rules_with_one_name_only_that_out_of_the_light_has_a_warning(owned):
    aim = {"name": "Aim", "change": "attack"}
    changes = {
        "arena.dungeon.light": 4,
        "arena.modifiers.near": aim | {"by": 1, "when": ["distance >= 2"]},
        "arena.modifiers.far": aim | {"by": 7, "when": ["distance >= 9"]},
        "arena.constants.skirmisher.modifiers": owned,
    }
    match = DungeonMatch(RULES.changed(changes), ["ranger"])
    entries = fighter_card(match.rules, "ranger", match=match).split("<dt>")
    (warned,) = (entry for entry in entries if "Aim never applies" in entry)
    assert "+7" in warned


def test_the_commentary_runs_in_order_from_the_players_own_last_play():
    panel = PlayDungeon(party=3, seed=1)
    panel.do("deal")
    game, bot, start = panel.game, make_bot("default"), 0
    while game.duel.round < 4 or game.duel.waiting != 0:
        start = len(game.seen) if game.duel.waiting == 0 else start
        game.play(*bot.decide(game.duel.view(game.duel.waiting)))
    game.show_all()
    told = re.findall(r'class="a-now a-(\w+)-line"', markup(panel))
    assert told == [event.kind for event in game.seen[start:] if event.kind not in ("omen", "monster")]
    assert (game.seen[start].seat, "torch" in told) == (0, True)
