import pytest

from tests.arena.helpers import BOOK, Bout, code, snapshot
from witless import WitlessError
from witless.arena import IllegalMoveError, Match
from witless.arena.bots.valuation.abilities import Appraiser
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.combos import COMBOS

ARENA = BOOK.arena
PAIR = {"combo": "pair", "cards": "5H 5D"}
ARMOR = 5


def with_ability(seat=0, at=((2, 2), (3, 2)), teams=None, **effects):
    fighters = [None, None]
    fighters[seat] = {"pair": "trick"}
    bout = Bout(*fighters, at=at, teams=teams, abilities__trick={"name": "Trick", **effects})
    bout.deal(seat, "5H 5D", "9D 8D 3C")
    return bout


def test_the_six_fighters_have_thirty_different_abilities():
    used = [fighter.abilities[combo] for fighter in ARENA.fighters.values() for combo in COMBOS]
    assert sorted(used) == sorted(ARENA.abilities)
    assert len(used) == 30


@pytest.mark.parametrize("fighter", ARENA.fighters)
def test_power_follows_real_rarity(fighter):
    match = Match(BOOK, [fighter, "cleric"])
    by_rarity = ["pair", "small-straight", "three-of-a-kind", "full-house", "four-of-a-kind"]
    appraiser = Appraiser(match, *match.kits, WEIGHTS, beside=True)
    worths = [appraiser.one_use(match.kits[0].abilities[combo]) for combo in by_rarity]
    assert worths == sorted(worths)


@pytest.mark.parametrize("ability_id", ARENA.abilities)
def test_each_ability_has_exactly_its_printed_effects(ability_id):
    """The user holds a pair of fives at 50 Wounds; its foe wears armor and fails every test."""
    ability = ARENA.abilities[ability_id]
    user = int(ability.when == "defense")
    foe = 1 - user
    fighters = {user: {"pair": ability_id, "physique": 0}, foe: {"armor": "iron"}}
    bout = Bout(fighters[0], fighters[1], base=BOOK, armor__iron={"name": "Iron", "value": ARMOR})
    bout.deal(user, "5H 5D", "9D 8D 7C KC")
    bout.deal(foe, "KH" if user else "5S", "2D 2H 2C")
    bout.figures[user].wounds = 50
    armor = max(0, ARMOR - ability.pierce)
    taken, dealt = 0, max(0, ability.damage - armor)
    if ability.when == "attack":
        bout.play("attack", "5H", target=1, **PAIR)
        bout.play("answer", "5S")
        dealt = max(0, 7 + ability.accuracy + ability.damage - armor)
    elif ability.when == "defense":
        bout.play("attack", "KH", target=1)
        bout.play("answer", "5H", **PAIR)
        margin = 11 - 5 - ability.guard
        taken = max(0, 2 + margin - ability.block) if margin >= 0 else 0
    else:
        end = (2 + ability.step, 3) if ability.step else (2, 2)
        bout.play("ability", to=end, target=1, **PAIR)
        assert bout.xy(0) == end

    events = bout.duel.events
    assert bout.last("ability").ability == ability_id
    assert bout.figures[user].discards[:2] == [code("5H"), code("5D")]
    assert sum(e.amount for e in events if e.kind == "damage" and e.seat == foe and not e.status) == dealt
    assert bout.figures[user].wounds == 50 - taken + ability.heal
    assert bout.xy(foe) == ((3 + ability.push, 2) if foe else (2 - ability.push, 2))
    gained = {e.seat: e.status for e in events if e.detail == "gained"}
    assert (gained.get(user), gained.get(foe)) == (ability.gains, ability.inflicts)
    assert (bout.duel.turns_taken == 0) == ability.quick


def test_a_declared_ability_looks_like_any_attack_and_stays_hidden_on_a_miss():
    bout, plain = (with_ability(when="attack", accuracy=2) for _ in range(2))
    bout.play("attack", "5H", target=1, **PAIR)
    plain.play("attack", "5H", target=1)
    assert snapshot(bout.duel.view(1)) == snapshot(plain.duel.view(1))
    for duel in (bout, plain):
        duel.play("answer", "8S")
    assert bout.duel.events == plain.duel.events
    assert code("5D") in bout.duel.view(0).hand


def test_an_attack_ability_is_shown_when_it_turns_a_miss_into_a_hit():
    bout = with_ability(when="attack", accuracy=2)
    bout.play("attack", "5H", target=1, **PAIR)
    bout.play("answer", "6S")
    assert (bout.last("clash").success, bout.last("ability").cards) == (True, ("5♥", "5♦"))


def test_a_defense_ability_stays_hidden_when_the_attack_misses_anyway():
    bout = with_ability(1, when="defense", damage=9)
    bout.play("attack", "2S", target=1)
    bout.play("answer", "5H", **PAIR)
    assert (bout.duel.abilities_used, bout.figures[0].wounds) == ([], 100)


def test_a_fallen_defender_does_not_strike_back():
    bout = with_ability(1, when="defense", damage=9)
    bout.figures[1].wounds = 1
    bout.play("attack", "10S", target=1)
    bout.play("answer", "5H", **PAIR)
    assert (bout.duel.winners, bout.figures[0].wounds) == ((0,), 100)


@pytest.mark.parametrize(
    ("card", "combo", "cards", "message"),
    [
        ("5H", "pair", "5H 2S", "not exactly a Pair"),
        ("5H", "pair", "5H 5H", "not exactly a Pair"),
        ("5H", "pair", "5H 5C", "do not hold"),
        ("2S", "pair", "5H 5D", "part of the combo"),
        ("5H", "full-house", "5H 5D", "no attack ability"),
    ],
)
def test_a_combo_must_be_held_exact_and_timely(card, combo, cards, message):
    with pytest.raises(IllegalMoveError, match=message):
        with_ability(when="attack").play("attack", card, target=1, combo=combo, cards=cards)


@pytest.mark.parametrize("when", ["attack", "action"])
def test_an_ability_cannot_go_beyond_its_reach(when):
    bout = with_ability(at=((0, 0), (3, 0)), when=when, damage=1, reach=2)
    with pytest.raises(IllegalMoveError, match="reach"):
        bout.play("attack" if when == "attack" else "ability", "5H", target=1, weapon=1, **PAIR)


def test_an_area_catches_nearby_foes_only_and_a_reflex_test_halves_it():
    at = ((0, 0), (3, 0), (4, 1), (6, 0))
    bout = with_ability(at=at, when="action", damage=9, inflicts="pinned", reach=5, area=1, reflex=True)
    bout.deal(1, "", "KH")
    bout.deal(2, "", "10H")
    bout.play("ability", target=1, **PAIR)
    assert [figure.wounds for figure in bout.figures] == [100, 96, 91, 100]
    assert (bout.statuses(1), bout.statuses(2)) == ([], ["pinned"])


def test_an_area_spares_friends():
    bout = with_ability(
        at=((2, 2), (3, 2), (3, 3)), teams=[0, 1, 0], when="action", damage=9, reach=1, area=2
    )
    bout.play("ability", target=1, **PAIR)
    assert [figure.wounds for figure in bout.figures] == [100, 91, 100]


def test_a_push_stops_at_a_figure():
    bout = with_ability(at=((0, 0), (1, 0), (4, 0)), when="action", push=9, reach=1)
    bout.play("ability", target=1, **PAIR)
    assert bout.xy(1) == (3, 0)


def test_only_one_quick_ability_a_turn():
    bout = with_ability(when="action", quick=True)
    bout.deal(0, "5H 5D 7H 7D")
    bout.play("ability", **PAIR)
    with pytest.raises(IllegalMoveError, match="one quick"):
        bout.play("ability", combo="pair", cards="7H 7D")


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ({"when": "action", "accuracy": 2}, "no meaning"),
        ({"when": "action", "damage": 2}, "needs a reach"),
        ({"when": "action", "damage": 2, "reach": 1, "step": 2}, "cannot go with harm"),
        ({"when": "attack", "inflicts": "stuned"}, "stunned"),
    ],
)
def test_an_ability_that_makes_no_sense_is_refused(effects, message):
    with pytest.raises(WitlessError, match=message):
        with_ability(**effects)
