from random import Random

import pytest

from tests.arena.helpers import BOOK, Bout, code
from witless import WitlessError
from witless.arena import Duel, Match, make_bot, play_duel
from witless.arena.balance.batches import balance
from witless.arena.balance.tally import Tally
from witless.arena.bots.search import SearchBot
from witless.arena.cards import DECK, IS_FACE, RANK
from witless.arena.combos import COMBOS

ARENA = BOOK.arena


def choice(bout, name):
    return make_bot(name).choose(bout.duel.view(bout.duel.waiting))


def test_the_plain_bot_closes_in_and_then_plays_its_highest_card():
    far = Bout(at=((0, 2), (11, 2)))
    assert far.board.xy[choice(far, "plain").square][0] == 3
    near = Bout()
    near.deal(0, "AH QD 9D")
    assert choice(near, "plain")[:2] == ("attack", code("QD"))


def test_the_heuristic_bot_does_not_attack_with_a_clogged_hand():
    bout = Bout(focus_limit=0)
    bout.deal(0, "2H 3H 4S 6D 7C")
    assert choice(bout, "heuristic").kind == "assess"


def test_the_heuristic_bot_holds_three_of_a_kind_only_while_the_fourth_can_come():
    blow = {"name": "HitValue", "when": "attack", "accuracy": 10, "damage": 30}
    bout = Bout({"four_of_a_kind": "blow"}, abilities__blow=blow, focus_limit=0)
    bout.deal(0, "KH KD KS 10D 2H")
    assert choice(bout, "heuristic").card == code("10D")
    bout.figures[0].discards.append(code("KC"))
    assert IS_FACE[choice(bout, "heuristic").card]


def test_the_counter_spends_an_ace_only_while_face_cards_are_unseen():
    def answer(discards):
        bout = Bout()
        bout.deal(0, "9H")
        bout.deal(1, "AH 10D 2H 3H 5H")
        bout.figures[0].discards += [card for card in DECK if discards(card) and card != code("9H")]
        bout.play("attack", "9H", target=1)
        return choice(bout, "counter").card

    assert answer(lambda card: RANK[card] < 11) == code("AH")
    assert answer(lambda card: IS_FACE[card]) == code("10D")


def test_the_search_bot_thinks_in_small_steps_and_chooses_as_it_would_in_one():
    view = Bout().duel.view(0)
    thinking, shares = SearchBot(1, budget=3000).think(view), []
    with pytest.raises(StopIteration) as done:
        while True:
            shares.append(next(thinking))
    assert len(shares) > 10
    assert shares == sorted(shares)
    assert done.value.value == SearchBot(1, budget=3000).decide(view)


@pytest.mark.parametrize(("length", "ace_high"), [(3, True), (4, False), (4, True), (5, False), (5, True)])
def test_the_quick_reading_of_a_hand_finds_exactly_its_combos(length, ace_high):
    bout, rng = Bout(straight_length=length, ace_high_straights=ace_high), Random(length)
    view = bout.duel.view(0)
    reader = make_bot("heuristic").load_playbook(view).finder
    for _ in range(3000):
        view.hand[:] = rng.sample(DECK[:16] + DECK[-20:], 7)
        found = [(holding.combo, holding.ranks) for holding in reader.read(view).action]
        assert found == list(view.match.ladder.patterns([RANK[card] for card in view.hand]))


@pytest.mark.parametrize(
    ("strong", "weak", "duels", "least"),
    [("plain", "random", 5, 0.8), ("heuristic", "plain", 40, 0.75), ("counter", "heuristic", 60, 0.5)],
)
def test_each_bot_beats_the_one_below_it(strong, weak, duels, least):
    mirrors = [(fighter, fighter) for fighter in ARENA.fighters]
    tallies = balance(BOOK, duels, 11, pairs=mirrors, bots=(strong, weak), workers=1)
    assert sum(tallies.values(), Tally()).rate > least


def test_the_bots_finish_duels_with_any_mix_of_parts_on_any_map():
    rng, draws = Random(4), 0
    for seed in range(40):
        changes = {}
        for name in ("knight", "rogue"):
            parts = {stat: rng.randint(1, 3) for stat in ("physique", "skill", "agility", "will")}
            parts["armor"] = rng.choice(list(ARENA.armor))
            parts["weapons"] = rng.sample(list(ARENA.weapons), rng.randint(1, 3))
            parts["constant"] = rng.choice(list(ARENA.constants))
            parts |= {combo.replace("-", "_"): rng.choice(list(ARENA.abilities)) for combo in COMBOS}
            changes |= {f"arena.fighters.{name}.{key}": value for key, value in parts.items()}
        match = Match(BOOK.changed(changes), ["knight", "rogue"], map_id=rng.choice(list(ARENA.maps)))
        draws += not play_duel(match, seed, ["heuristic", "counter"], events=False).winners
    assert draws <= 1


@pytest.mark.parametrize("name", ["plain", "heuristic", "counter"])
def test_fighters_who_can_never_meet_draw(name):
    rules = BOOK.changed({"arena.maps.open.rows": [".1#2."], "arena.round_limit": 8})
    duel = play_duel(Match(rules, ["knight", "wizard"]), 1, name)
    assert (duel.winners, duel.round) == ((), 8)


def test_a_reason_is_logged_in_private_with_the_decision():
    duel = play_duel(Match(BOOK, ["knight", "ranger"]), 2)
    commits = [event for event in duel.events if event.kind == "commit"]
    assert commits
    for event in commits:
        assert event.private.chooser == event.seat
        assert event.private.committed in event.private.reason


def test_an_unknown_bot_or_a_bad_seed_is_refused():
    with pytest.raises(WitlessError, match="Did you mean 'counter'"):
        make_bot("countr")
    with pytest.raises(WitlessError, match="seed"):
        Duel(Match(BOOK, ["knight", "ranger"]), -1)
