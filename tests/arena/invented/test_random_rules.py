"""Under seeded random rules, the games keep their invariants, and hints and bots agree with the engine."""

from fractions import Fraction
from random import Random

import pytest

from tests.arena.dungeon.test_invariants import check, mixed_play, tokens
from tests.arena.engine.test_invariants import check_table, redealt
from tests.arena.invented.random_rules import random_rules
from witless.arena import Duel, Match, Move, dungeon, make_bot
from witless.arena.bots.search import SearchBot
from witless.arena.bots.valuation.damage import MeanByMargin, damage_table
from witless.arena.bots.valuation.payoffs import GRADE_COUNTS, ClashValue, normalised
from witless.arena.cards import DECK
from witless.arena.engine import moves
from witless.arena.engine.formulas import NO_ABILITY, damage_pull, hit_damage, reveal, total
from witless.arena.engine.hints import attack_hints
from witless.arena.replay import Replay
from witless.rules import parse_rules, rules_toml

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_duels_keep_their_invariants_with_every_bot(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    assert parse_rules(rules_toml(rules)) == rules
    assert all(rule.sentence.endswith(".") for rule in rules.invented_rules("arena"))
    for size in 2, 4:
        match = Match(rules, rng.sample(list(rules.arena.fighters), size))
        duel = Duel(match, seed)
        while not duel.over:
            name = rng.choices(["random", "plain", "heuristic", "counter", ""], [6, 1, 8, 3, 0.4])[0]
            view = duel.view(duel.waiting)
            assert view.me.wounds > 0
            views = [view, *[redealt(duel, view.seat, rng).view(view.seat)] * (rng.random() < 0.1)]
            decisions = {
                (make_bot(name, duel.round) if name else SearchBot(budget=40)).decide(each) for each in views
            }
            assert len(decisions) == 1
            duel.play(*decisions.pop())
            check_table(duel)
        alive = [figure.seat for figure in duel.view(0).figures if figure.wounds > 0]
        assert list(duel.winners) == (alive if len(alive) == 1 else [])
        assert [event.kind for event in duel.events].index("end") == len(duel.events) - 1
        for event in duel.events:
            if event.kind == "clash":
                assert event.total - event.against == event.amount
            elif event.detail in ("hit", "critical"):
                assert max(0, total(event.parts)) == event.amount
        assert list(Replay.from_text(Replay.of(duel, [""] * size).to_text()).events) == duel.events


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_dungeons_keep_their_invariants(seed):
    rng = Random(f"dungeon {seed}")
    rules = random_rules(rng)
    rows = [row.replace("...", ".=,") for row in rules.arena.dungeon.dungeons["chasm"].rows]
    rules = rules.changed({"arena.dungeon.dungeons.chasm.rows": rows})
    match = dungeon.DungeonMatch(rules, rng.sample(list(rules.arena.fighters), 3), "chasm")
    game = dungeon.Delve(match, seed)
    dealt = tokens(game._state)

    def watch():
        check(game, dealt)
        assert not game._state.shoves
        for seat in match.party:
            figure = game.view(seat).me
            extra = sum(match.statuses[held.status].extra_cards for held in figure.statuses)
            assert len(game.view(seat).hand) == max(1, figure.kit.hand_size + extra)

    mixed_play(game, seed, watch)
    assert "hill" in match.board.ground
    assert all(dungeon.tell(event, match) for event in game.events)


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_a_bots_tables_and_the_hints_are_the_engines_formulas_over_every_card(seed):
    rng = Random(f"tables {seed}")
    by_cards = {
        "a": {"when": ["attack_card.suit == clubs"], "change": "attack", "by": 2},
        "b": {"when": ["defense_card.red", "attack_card.value >= 6"], "change": "defense", "by": 1},
        "c": {"when": ["attack_card.black", "damage_card.face"], "change": "armor", "by": -3},
    }
    rules = random_rules(rng, 4).changed(
        {f"arena.modifiers.{key}": {"name": key, **rule} for key, rule in by_cards.items()}
        | {"arena.maps.open.rows": ["12"], "arena.clash_cards": "hand"}
    )
    match = Match(rules, rng.sample(list(rules.arena.fighters), 2))
    duel = Duel(match, seed)
    view = duel.view(duel.waiting)
    arena, values, foe = match.arena, match.values, view.foes[0]
    aim = match.aim(view.me, foe, 0)

    def wounds(card, answer, pulls):
        result = reveal(values, aim, card, answer, NO_ABILITY, NO_ABILITY)
        drawn = (damage_pull(arena, values, result.aim, pull) for pull in pulls if result.hit)
        dealt = (hit_damage(arena, result.aim, pull, result.margin, NO_ABILITY, NO_ABILITY) for pull in drawn)
        return Fraction(sum(each.wounds for each in dealt), len(pulls))

    value = ClashValue.of(
        values, aim, lambda case: MeanByMargin(damage_table(arena, case, NO_ABILITY, NO_ABILITY), float)
    )
    evenly = tuple(normalised(GRADE_COUNTS))
    for card in view.hand:
        attacking = sum(wounds(card, other, DECK) for other in DECK) / len(DECK)
        answering = sum(wounds(other, card, DECK) for other in DECK) / len(DECK)
        assert value.payoffs(evenly, True).wounds[card] == pytest.approx(attacking)
        assert value.payoffs(evenly, False, [card]).wounds[card] == pytest.approx(-answering)
    card, answers = view.hand[0], view.unseen(foe.seat)
    odds = attack_hints(view, foe.seat, 0)[card]
    assert odds.hit * odds.wounds * len(answers) == sum(
        wounds(card, each, view.unseen(view.seat)) for each in answers
    )
    duel.play(Move(moves.ATTACK, card, target=foe.seat))
    duel.play(Move(moves.ANSWER, answer := duel.view(foe.seat).hand[0]))
    played = next(event for event in duel.events if event.kind == "clash")
    assert played.amount == reveal(values, aim, card, answer, NO_ABILITY, NO_ABILITY).margin
