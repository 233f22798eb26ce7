from random import Random

from witless.arena import Card, Duel, Match, Move
from witless.arena.first_release import first_release_rules
from witless.arena.review import Choice, Effort, gain, review
from witless.jobs import finish

RULES = first_release_rules().changed(
    {"arena.maps.lane": {"name": "Lane", "rows": ["12"]}, "arena.fighters.knight.wounds": 5}
)
QUICK = Effort(300, 40)


def codes(names):
    return [Card.parse(name).code for name in names.split()]


def last_blow(foe_holds, seed):
    """Either Knight falls to one good hit. The first is to move, and holds a red King."""
    tops = [codes("K♠ K♥ 2♣ 4♠ 6♣ 7♠"), codes(f"2♦ {foe_holds}")]
    return Duel(Match(RULES, ["knight"] * 2, map_id="lane"), seed, events=False, top_cards=tops).view(0)


def attack(card):
    return Move("attack", *codes(card), target=1)


def test_a_blunder_is_found_and_the_hidden_cards_have_no_say_in_it():
    # An Ace would have stopped the King, and the other hand could stop nothing.
    views = last_blow("A♠ A♣ K♦ Q♣ J♣", 1), last_blow("2♠ 3♣ 4♦ 2♥ 3♥", 2)
    (one,), (other,) = (finish(review([Choice(0, view, attack("2♣"))], QUICK, QUICK)) for view in views)
    assert (one.better, one.gain) == (other.better, other.gain)
    assert one.better.card in codes("K♥") and one.gain.clear


def test_the_stated_noise_is_the_spread_between_runs():
    view, rng = last_blow("2♠ 3♣ 4♦ 2♥ 3♥", 1), Random(1)
    gains = [finish(gain(view, attack("7♠"), attack("6♣"), 30, rng.random())) for _ in range(20)]
    mean = sum(each.chance for each in gains) / len(gains)
    spread = (sum((each.chance - mean) ** 2 for each in gains) / (len(gains) - 1)) ** 0.5
    assert 1.5 < sum(each.noise for each in gains) / len(gains) / spread < 3.5
