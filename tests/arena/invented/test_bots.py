"""The bots play to invented rules, and say where they cannot."""

from collections import Counter

import pytest

from tests.arena.helpers import RULES, Bout, code
from tests.arena.invented.test_ten_rules import TEN, entries
from witless.arena import Duel, Match, Move, dungeon, make_bot, play_duel
from witless.arena.bots.blind_spots import unweighed_rules
from witless.arena.bots.game_theory.clash_game import ATTACKER, ClashGame
from witless.arena.bots.search import SearchBot
from witless.arena.bots.valuation.threats import threats_for
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import NAME, SUIT_NAMES, SUITS
from witless.arena.engine.board import CLEAR


def favouring(suit):
    return {"name": "Favour", "when": [f"attack_card.suit == {suit}"], "change": "damage", "by": 15}


@pytest.mark.parametrize(
    "bot", ["heuristic", "counter", SearchBot(budget=600)], ids=["heuristic", "counter", "search"]
)
@pytest.mark.parametrize("suit", SUIT_NAMES)
def test_a_bot_attacks_with_the_suit_that_a_rule_favours(bot, suit):
    # The lead in Skill makes ties rare, and the favoured card is likely to end the duel at once.
    bout = Bout({"skill": 3}, modifiers__favour=favouring(suit))
    bout.figures[0].wounds, bout.figures[1].wounds = 17, 22
    bout.deal(0, "JS QC KH JD 2S")
    move, reason = make_bot(bot).decide(bout.duel.view(0))
    assert (move.kind, NAME[move.card][-1]) == ("attack", SUITS[SUIT_NAMES.index(suit)])
    assert "Favour" in reason


@pytest.mark.parametrize(("colour", "card"), [("red", "KH"), ("black", "QS")])
def test_a_bot_attacks_with_the_colour_that_wins_ties(colour, card):
    bout = Bout(attack_ties=colour)
    bout.deal(0, "QS KH 3C 5D 2S")
    assert NAME[make_bot("heuristic").choose(bout.duel.view(0)).card] == NAME[code(card)]


def test_the_solver_tells_suits_apart_when_a_rule_does():
    match = Match(RULES.changed({"arena.modifiers.favour": favouring("clubs")}), ["knight", "knight"])
    assert ClashGame(match).solve().from_hand(ATTACKER, [code("KS"), code("KC")])[
        code("KC")
    ] == pytest.approx(1)


def test_a_defender_spends_a_higher_card_to_set_off_a_strong_trigger():
    def answer(**rules):
        bout = Bout(b={"agility": 9}, **rules)
        bout.deal(0, "9C")
        bout.deal(1, "KH 3S 4D 2C 5H")
        bout.duel.play(Move("attack", code("9C"), target=1))
        return make_bot("heuristic").choose(bout.duel.view(1)).card

    riposte = {"name": "Riposte", "on": "dodged", "when": ["margin >= 9"], "damage": 20}
    assert answer() != code("KH") == answer(triggers__riposte=riposte)


@pytest.mark.parametrize(
    ("occasions", "gain"), [(["hit", "missed"], 2), (["was-hit", "dodged"], -2)], ids=["own", "foe's"]
)
def test_the_worth_of_a_position_counts_the_triggers_that_hold_there(occasions, gain):
    def worths(rules):
        threats = threats_for(Match(rules, ["wizard", "wizard"]), 0, 1, WEIGHTS)
        return [threats.best(distance, CLEAR).wounds for distance in (3, 4)]

    spark = {"name": "Spark", "when": ["distance == 3"], "damage": 2, "pierce": 9}
    near, far = worths(RULES)
    sparking = RULES.changed(
        {f"arena.triggers.spark{n}": spark | {"on": on} for n, on in enumerate(occasions)}
    )
    assert worths(sparking) == pytest.approx([near + gain, far])


@pytest.mark.parametrize(
    ("more", "counted"),
    [({}, True), ({"times": 1}, False), ({"when": ["distance == 1", "self.wounds_percent < 50"]}, False)],
)
def test_a_trigger_is_either_counted_in_a_position_or_named_as_a_blind_spot(more, counted):
    def worth(rules):
        return threats_for(Match(rules, ["knight", "wizard"]), 0, 1, WEIGHTS).best(1, CLEAR).wounds

    burn = {"name": "Burn", "on": "hit", "when": ["distance == 1"], "damage": 9} | more
    rules = RULES.changed({"arena.triggers.burn": burn})
    assert (worth(rules) > worth(RULES), not unweighed_rules(rules)) == (counted, counted)


def test_a_bot_keeps_away_from_a_foe_whose_trigger_punishes_closing_in():
    def closes_in(rules):
        match = Match(rules, ["knight", "wizard"])
        moves = (each for seed in range(4) for each in play_duel(match, seed).events if each.kind == "clash")
        return sum(each.seat == 0 and each.weapon == "longsword" for each in moves)

    thorns = {"name": "Thorns", "on": "was-hit", "when": ["distance == 1"], "damage": 30}
    thorny = RULES.changed(
        {"arena.triggers.thorns": thorns, "arena.constants.spellbook.triggers": ["thorns"]}
    )
    assert closes_in(RULES) > 0 == closes_in(thorny)


@pytest.mark.parametrize(("damage", "used"), [(1, False), (25, True)])
def test_bots_use_a_strong_action_and_leave_a_useless_one(damage, used):
    rules = RULES.changed(
        {"arena.actions.hurl": {"name": "Hurl", "card": "black", "damage": damage, "reach": 1}}
    )
    duel = play_duel(Match(rules, ["knight", "barbarian"]), 1)
    delve = dungeon.play_delve(dungeon.DungeonMatch(rules, ["knight", "barbarian"]), 1)
    assert [any(event.kind == "action" for event in game.events) for game in (duel, delve)] == [used] * 2


@pytest.mark.parametrize("effect", [{"gains": "raging"}, {"push": 9, "reach": 1}, {"heal": 6}])
def test_an_action_that_deals_no_damage_does_not_stall_the_duel(effect):
    match = Match(RULES.changed({"arena.actions.x": {"name": "X", **effect}}), ["knight", "barbarian"])
    assert all(play_duel(match, seed, events=False).winners for seed in range(10))


def test_a_bot_collects_a_flush_in_proportion_to_its_worth():
    def flushes(damage):
        match = Match(
            TEN.changed({"arena.abilities.charge": {"accuracy": 5, "damage": damage}}), ["knight", "cleric"]
        )
        duels = (play_duel(match, seed, events=False) for seed in range(200))
        return Counter(use for duel in duels for use in duel.abilities_used)[0, "flush"]

    assert flushes(50) > 1.5 * flushes(0) > 0


def test_an_archer_makes_for_high_ground():
    hill = entries("squares.high-ground")["squares__high-ground"] | {"attack": 8}
    rules = RULES.changed({"arena.squares.hill": hill, "arena.maps.open.rows": ["=......", ".1....2"]})
    view = next(
        duel for seed in range(9) if (duel := Duel(Match(rules, ["wizard"] * 2), seed)).waiting == 0
    ).view(0)
    assert make_bot("heuristic").choose(view).square == 0


def test_the_rules_that_a_bot_cannot_weigh_are_listed():
    spring = {"name": "Spring", "on": "turn-start", "when": ["self.square == high-ground"], "heal": 3}
    rules = TEN.changed(
        {"arena.triggers.spring": spring, "arena.combos.long": {"name": "Long Run", "run": 5}}
    )
    assert unweighed_rules(TEN) == []
    assert [spot.name for spot in unweighed_rules(rules)] == ["Spring", "Long Run"]
    assert len(unweighed_rules(rules, "plain")) == len(rules.invented_rules("arena"))
    assert "High ground" in [spot.name for spot in unweighed_rules(rules, dungeon=True)]
