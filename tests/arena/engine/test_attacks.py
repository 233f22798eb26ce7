from fractions import Fraction

import pytest

from tests.arena.helpers import RULES, Bout, code
from witless.arena import IllegalMoveError
from witless.arena.engine.hints import answer_hints, attack_hints


def stick(**fields):
    return {"weapons__stick": {"name": "Stick", "kind": "melee", **fields}}


def armored(value):
    return {"b": {"armor": "iron"}, "armor__iron": {"name": "Iron", "value": value}}


def test_damage_is_pull_plus_physique_weapon_and_margin_less_armor():
    bout = Bout({"physique": 2, "skill": 1}, **armored(4), **stick(damage=3, accuracy=1))
    assert bout.attack("9H", "5S", pull="7C") == 7 + 2 + 3 + (9 + 1 + 1 - 5) - 4
    assert sum(amount for _, amount in bout.last("damage").parts) == 14


def test_the_defender_adds_agility_and_a_miss_pulls_no_card():
    bout = Bout(b={"agility": 2})
    assert bout.attack("9H", "8S") == 0
    assert bout.figures[0].discards == [code("9H")]
    assert [len(bout.duel.view(seat).hand) for seat in (0, 1)] == [5, 5]


def test_the_margin_is_a_switch():
    assert Bout(margin_adds_damage=False).attack("KH", "2S", pull="7C") == 7


def test_damage_never_goes_below_zero():
    assert Bout(**armored(20)).attack("6H", "5S") == 0


def test_pierce_ignores_armor_but_adds_nothing():
    assert Bout(**armored(4), **stick(pierce=3)).attack("5H", "5S") == 4
    assert Bout(**stick(pierce=3)).attack("5H", "5S") == 5


def test_a_spell_is_skill_against_will_and_will_adds_to_damage():
    bout = Bout({"will": 3, "physique": 9}, {"will": 1, "agility": 9}, **stick(kind="spell"))
    assert bout.attack("9H", "5S") == 5 + 3 + (9 - 6)


@pytest.mark.parametrize(("distance", "total"), [(4, 9), (5, 7), (6, 7)])
def test_a_shot_is_free_to_short_range_and_penalised_to_long(distance, total):
    bout = Bout(at=((0, 0), (distance, 0)))
    bout.attack("9H", "5S", weapon=1)
    assert bout.last("clash").total == total


@pytest.mark.parametrize(("distance", "weapon"), [(2, 0), (7, 1)])
def test_an_attack_beyond_range_is_illegal(distance, weapon):
    with pytest.raises(IllegalMoveError, match="range"):
        Bout(at=((0, 0), (distance, 0))).attack("9H", "5S", weapon=weapon)


def test_a_weapon_may_be_clumsy_at_close_quarters():
    bout = Bout(**stick(close_penalty=2))
    bout.attack("9H", "5S")
    assert bout.last("clash").total == 7


@pytest.mark.parametrize(("distance", "against"), [(1, 5), (2, 7)])
def test_a_shield_counts_only_against_attacks_from_a_distance(distance, against):
    bout = Bout(at=((0, 0), (distance, 0)), constants__plain={"name": "Shield", "shield": 2})
    bout.attack("9H", "5S", weapon=1)
    assert bout.last("clash").against == against


@pytest.mark.parametrize(("wounds", "damage"), [(51, 5), (50, 8)])
def test_fury_starts_at_half_wounds(wounds, damage):
    bout = Bout(constants__plain={"name": "Fury", "fury": 3})
    bout.figures[0].wounds = wounds
    assert bout.attack("5H", "5S") == damage


@pytest.mark.parametrize("rules", [{"ace_critical": True}, stick(keen=True)])
def test_an_ace_on_the_damage_pull_is_critical_by_the_switch_or_a_keen_weapon(rules):
    assert Bout().attack("5H", "5S", pull="AC") == 1
    bout = Bout(**rules)
    bout.attack("5H", "5S", pull="AC")
    hit = next(event for event in bout.duel.events if event.kind == "damage")
    assert (hit.detail, hit.amount) == ("critical", RULES.arena.critical_value)
    assert bout.statuses(1) == [RULES.arena.critical_status]


@pytest.mark.parametrize(("pull", "statuses"), [("KC", ["pinned"]), ("10C", [])])
def test_a_weapon_inflicts_its_status_when_the_damage_pull_is_a_face_card(pull, statuses):
    bout = Bout(**stick(inflicts="pinned"))
    bout.attack("5H", "5S", pull=pull)
    assert bout.statuses(1) == statuses


def test_zero_wounds_is_a_knock_out():
    bout = Bout(b={"wounds": 5})
    bout.attack("5H", "5S")
    assert (bout.duel.over, bout.duel.winners) == (True, (0,))
    assert [event.kind for event in bout.duel.events[-3:]] == ["damage", "knockout", "end"]


def test_blind_clash_cards_come_from_the_top_of_the_deck():
    bout = Bout(clash_cards="top")
    bout.deal(0, "", "9H 3C")
    bout.deal(1, "", "5D")
    with pytest.raises(IllegalMoveError, match="blind"):
        bout.play("attack", "2S", target=1)
    bout.play("attack", target=1)
    bout.play("answer")
    assert (bout.last("clash").cards, bout.figures[1].wounds) == (("9♥", "5♦"), 100 - 3 - 4)


def test_hints_count_the_unseen_cards():
    bout = Bout()
    bout.deal(0, "3H 3C")
    bout.deal(1, "KH")
    hints = attack_hints(bout.duel.view(0), 1, 0)
    assert (hints[code("3H")].hit, hints[code("3C")].hit) == (Fraction(12, 52), Fraction(8, 52))
    bout.figures[1].discards.append(code("2D"))
    assert attack_hints(bout.duel.view(0), 1, 0)[code("3C")].hit == Fraction(7, 51)
    bout.play("attack", "3H", target=1)
    # Four Aces and six red Face cards get past a King.
    assert answer_hints(bout.duel.view(1))[code("KH")].hit == Fraction(10, 52)
