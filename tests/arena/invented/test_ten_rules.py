"""Ten invented rules from one file: what each does in play, and how it is worded."""

import tomllib
from pathlib import Path

import pytest

from tests.arena.helpers import RULES, Bout, code, codes
from witless import WitlessError
from witless.arena import Card, IllegalMoveError, Match, clash, legal_moves, play_duel
from witless.arena.balance import balance
from witless.arena.commentary import tell
from witless.arena.describe import specials_text
from witless.arena.dungeon import DungeonMatch, play_delve
from witless.arena.engine import moves, statuses
from witless.arena.engine.hints import attack_hints
from witless.arena.replay import Replay
from witless.rules import merge, parse_rules, rules_toml

FILE = Path(__file__).with_name("rules.toml")
TEN, DATA = parse_rules(FILE.read_text("utf-8"), RULES), tomllib.loads(FILE.read_text("utf-8"))["arena"]
NO_CLERIC = '[arena.fighters]\ncleric = "none"'


def entries(*keys):
    """The file's entries, as changes for a `Bout`."""
    return {key.replace(".", "__"): DATA[key.split(".")[0]][key.split(".")[1]] for key in keys}


def told(bout):
    return " ".join(tell(event, bout.duel.match) for event in bout.duel.events)


@pytest.mark.parametrize(
    ("key", "sentence", "topic"),
    [
        (
            "actions.feint",
            "You may discard a Face card as your action. "
            "A foe next to you discards its highest card and draws again.",
            "actions",
        ),
        ("combos.flush", "A Flush is 5 cards of one suit. It buys Charge for the Knight.", "combos"),
        (
            "combos.two-pair",
            "Two Pair is two cards of one rank and two of another. It buys Sap for the Rogue.",
            "combos",
        ),
        (
            "modifiers.clubbing",
            "If the weapon is the Mace and the attack card is a Club, a hit does 2 more damage.",
            "fighters",
        ),
        ("attack_ties", "A tied attack hits if the attack card is black, and otherwise misses.", "attacks"),
        (
            "modifiers.last-stand",
            "If the attacker has at most 10 Wounds left, the attacker gets +3 to hit.",
            "attacks",
        ),
        (
            "triggers.second-wind",
            "When an attack hits you, if you have less than 50% of full Wounds, regain 5 Wounds. "
            "Each fighter gets this once a game.",
            "attacks",
        ),
        (
            "triggers.composure",
            "When an attack misses you, if the clash was won by at least 5, become Poised.",
            "statuses",
        ),
        ("statuses.dazed", "Hold 2 cards fewer, discarding your highest. It lasts 2 turns.", "statuses"),
        ("squares.high-ground", "Maps draw this square as “=”. A fighter on it gets +1 to hit.", "terrain"),
        ("fighters.cleric", "This table plays without the Cleric.", "setup"),
    ],
)
def test_each_rule_has_its_sentence_and_its_chapter(key, sentence, topic):
    (rule,) = (
        each for each in parse_rules(NO_CLERIC, TEN).invented_rules("arena") if each.key == f"arena.{key}"
    )
    assert rule.sentence == sentence
    assert topic in rule.topics


def test_the_book_has_no_invented_rule_and_an_author_may_word_and_mark_one():
    assert RULES.invented_rules("arena") == ()
    own = TEN.changed(
        {"arena.actions.feint": {"wording": "Fool them.", "mark": "ruling", "reason": "Why not."}}
    )
    assert "Fool them." in [rule.sentence for rule in own.invented_rules("arena")]
    note = own.note("arena.actions.feint")
    assert (note.mark, note.reason) == ("ruling", "Why not.")


def test_a_feint_costs_a_face_card_and_takes_an_adjacent_foes_highest():
    bout = Bout(**entries("actions.feint"))
    bout.deal(0, "KH 9H")
    bout.deal(1, "KD")
    assert [move.card for move in legal_moves(bout.duel.view(0), {"kind": "feint"})] == [code("KH")]
    with pytest.raises(IllegalMoveError, match="Feint costs a Face card"):
        bout.play("feint", "9H", target=1)
    bout.play("feint", "KH", target=1)
    assert (bout.figures[0].discards, bout.figures[1].discards) == ([code("KH")], [code("KD")])
    assert (bout.duel.waiting, len(bout.state.hands[1])) == (1, 5)
    assert "discards K♥ and uses Feint on Dummy 2" in told(bout)
    apart = Bout(at=((0, 0), (2, 0)), **entries("actions.feint"))
    apart.deal(0, "KH")
    assert not list(legal_moves(apart.duel.view(0), {"kind": "feint"}))


@pytest.mark.parametrize(
    ("key", "cards", "wrong"),
    [("flush", "9H 2H 4H 7H KH", "9H 2H 4H 7H KD"), ("two-pair", "9H 9C 3H 3D", "9H 9C 9S 9D")],
)
def test_a_new_combo_buys_its_ability_for_the_fighter_who_lists_it(key, cards, wrong):
    def bout(hand, fighter):
        bout = Bout(fighter, **entries(f"combos.{key}", "abilities.charge"))
        bout.deal(0, hand)
        return bout

    for refused, hand in (bout(wrong, {key: "charge"}), wrong), (bout(cards, {}), cards):
        assert key not in {move.combo for move in legal_moves(refused.duel.view(0))}
        with pytest.raises(IllegalMoveError):
            refused.play(moves.ATTACK, "9H", target=1, combo=key, cards=hand)
    held = bout(cards, {key: "charge"})
    offered = next(legal_moves(held.duel.view(0), {"kind": "attack", "card": code("9H"), "combo": key}))
    assert sorted(offered.cards) == sorted(codes(cards))
    held.duel.play(offered)
    held.play(moves.ANSWER, "2S")
    assert ("ability", 12) in held.last("damage").parts
    assert f"shows {'a Flush' if key == 'flush' else 'Two Pair'}" in told(held)


def test_a_mace_does_more_with_a_club_and_no_other_weapon_does():
    stick = {"name": "Stick", "kind": "melee", "modifiers": ["clubbing"]}

    def bout():
        return Bout(weapons__stick=stick, **entries("modifiers.clubbing"))

    assert [bout().attack(card, "7D") for card in ("9C", "9S")] == [9, 7]
    assert bout().attack("9C", "7D", weapon=1) == 7
    played = bout()
    played.deal(0, "9C 9S")
    hints = attack_hints(played.duel.view(0), 1, 0)
    assert hints[code("9C")].wounds - hints[code("9S")].wounds == 2
    assert [hints[code(card)].rules for card in ("9C", "9S")] == [("Clubbing",), ()]
    played.attack("9C", "7D")
    assert "+ 2 Clubbing" in told(played)
    assert specials_text(TEN.arena.weapons["mace"], TEN.arena).startswith(
        "Clubbing: If the attack card is a Club"
    )


def test_black_wins_a_tied_attack():
    black, red = Bout(attack_ties="black"), Bout(attack_ties="black")
    assert (black.attack("7C", "7D"), red.attack("7H", "7C")) == (5, 0)
    assert "a black attack hits" in told(black)
    assert "a red attack misses" in told(red)
    assert "attacker's black card" in clash(Card.parse("7C"), Card.parse("7D"), rules=TEN).reason


@pytest.mark.parametrize(("wounds", "total"), [(11, 7), (10, 10)])
def test_last_stand_starts_at_ten_wounds(wounds, total):
    bout = Bout(**entries("modifiers.last-stand"))
    bout.figures[0].wounds = wounds
    bout.attack("7C", "9H")
    assert bout.last("clash").total == total
    assert ("+ 3 Last Stand" in told(bout)) == (wounds == 10)


def test_second_wind_comes_once_to_each_fighter_below_half_wounds():
    bout = Bout(**entries("triggers.second-wind"))
    bout.figures[1].wounds, lost = 57, []
    for _ in range(3):
        lost.append(bout.attack("9C", "7D"))
        bout.wait()
    assert lost == [7, 7 - 5, 7]
    assert told(bout).count("Dummy 2's Second Wind takes effect.") == 1
    assert bout.figures[0].uses == ()


def test_second_wind_does_not_raise_the_fallen():
    bout = Bout(**entries("triggers.second-wind"))
    bout.figures[1].wounds = 7
    assert (bout.attack("9C", "7D"), bout.duel.winners) == (7, (0,))


@pytest.mark.parametrize(("answer", "gained"), [("7H", []), ("8H", ["poised"])])
def test_a_defender_who_wins_by_five_is_poised_for_its_own_attack(answer, gained):
    bout = Bout(**entries("triggers.composure"))
    bout.attack("3C", answer)
    assert bout.statuses(1) == gained
    assert bout.duel.match.aim(bout.figures[1], bout.figures[0], 0).attack == 3 * len(gained)
    bout.wait()
    bout.wait()
    assert bout.statuses(1) == []


def test_a_dazed_fighter_holds_two_cards_fewer_for_two_turns():
    bout = Bout(**entries("statuses.dazed"))
    bout.deal(1, "KH QH 2H 3H 4H")
    statuses.gain(bout.state, bout.figures[0], bout.figures[1], "dazed")
    assert sorted(bout.state.hands[1]) == list(codes("2H 3H 4H"))
    sizes = []
    for _ in range(3):
        bout.wait()
        sizes.append(len(bout.state.hands[1]))
        bout.wait()
    assert sizes == [3, 3, 5]
    assert "Dummy 2 discards Q♥ K♥, and now holds 3 cards." in told(bout)


@pytest.mark.parametrize(("row", "total"), [("1=.2", 8), ("1.=2", 7)])
def test_high_ground_helps_attacks_made_from_it(row, total):
    bout = Bout(at=((1, 0), (2, 0)), rows=[row], **entries("squares.high-ground"))
    bout.attack("7C", "9H")
    assert (bout.last("clash").total, bout.last("clash").against) == (total, 9)
    assert ("+ 1 High ground" in told(bout)) == (total == 8)


def test_a_table_without_the_cleric():
    rules = parse_rules(NO_CLERIC)
    assert "cleric" not in {fighter for pair in balance(rules, 1, workers=1) for fighter in pair}
    for game in Match, DungeonMatch:
        with pytest.raises(WitlessError, match="cleric"):
            game(rules, ["cleric", "knight"])
    assert parse_rules(rules_toml(rules)) == rules
    assert "cleric" not in merge(RULES, TEN, rules, RULES).rules.arena.fighters


def test_all_ten_survive_a_rules_file_and_a_replay_and_are_played_in_the_dungeon():
    rules = parse_rules(NO_CLERIC, TEN)
    assert parse_rules(rules_toml(rules)) == rules
    duel = play_duel(Match(rules, ["knight", "rogue"]), 1)
    opened = Replay.from_text(Replay.of(duel, ["heuristic"] * 2).to_text())
    assert list(opened.events) == duel.events
    assert opened.match.rules.invented_rules("arena") == rules.invented_rules("arena")
    delve = play_delve(DungeonMatch(rules, ["knight", "rogue", "barbarian"]), 1)
    for game in duel, delve:
        assert "triggers.second-wind" in {event.detail for event in game.events if event.kind == "rule"}
