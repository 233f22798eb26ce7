from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from witless import WitlessError, load_rules
from witless.arena import Match, play_duel
from witless.arena.pointbuy.builds import (
    STATS,
    Build,
    ability_sets,
    bill,
    cost,
    random_build,
    spend_on_wounds,
    with_build,
)
from witless.rules import parse_rules, rules_toml

BOOK = load_rules()
RULES = parse_rules(
    """
    [arena.point_buy]
    budget = 200
    free_wounds = 30
    wound_bands = [50, 100]
    wound_prices = [3, 1]
    physique = [0, 10, 20]
    skill = [0, 40, 70]
    agility = [0, 30, 60]
    will = [0, 4, 8]
    spell_physique = [0, 1, 2]
    spell_will = [0, 15, 25]
    armor.hide = 7
    weapons = { longsword = 11, firebolt = 13 }
    ability_sets = { rogue = 17, wizard = 17 }
    extras.rogue = { skill = [0, 0, 0], weapons.longsword = 0 }
    extras.wizard = { skill = [0, -15, -20], weapons = { longsword = -30, firebolt = 6 } }
    """
)
BUILD = Build(
    physique=3, skill=2, agility=1, will=2, wounds=60, armor="hide", weapon="longsword", abilities="rogue"
)
FLAIL = RULES.changed({"arena.weapons.flail": {"name": "Flail", "kind": "melee", "damage": 3}})


def test_a_build_costs_the_sum_of_its_choices():
    assert [line.price for line in bill(BUILD, RULES)] == [20, 40, 0, 4, 20 * 3 + 10 * 1, 7, 11, 17]
    assert cost(BUILD, RULES) == 169


def test_a_caster_pays_other_prices_for_physique_and_will():
    prices = {line.choice: line.price for line in bill(replace(BUILD, weapon="firebolt"), RULES)}
    assert (prices["physique"], prices["will"], prices["skill"]) == (2, 15, 40)


@pytest.mark.parametrize(("weapon", "price"), [("firebolt", 19), ("longsword", 0)])
def test_abilities_change_the_price_of_skill_and_weapons_but_never_below_nothing(weapon, price):
    prices = {
        line.choice: line.price for line in bill(replace(BUILD, abilities="wizard", weapon=weapon), RULES)
    }
    assert (prices["skill"], prices["weapon"]) == (25, price)


@pytest.mark.parametrize(("budget", "wounds"), [(200, 91), (104, 31), (105, 32), (0, 30), (999, 100)])
def test_what_is_left_buys_wounds_within_their_range(budget, wounds):
    assert spend_on_wounds(BUILD, RULES.changed({"arena.point_buy.budget": budget})).wounds == wounds


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"skill": 4}, "Skill must be from 1 to 3"),
        ({"will": 0}, "Will must be from 1 to 3"),
        ({"wounds": 101}, "Wounds must be from 30 to 100"),
        ({"weapon": "longswrod"}, "Did you mean 'longsword'"),
        ({"armor": "tin"}, "Unknown armor"),
        ({"abilities": "bard"}, "Unknown set of abilities"),
    ],
)
def test_a_choice_that_is_not_on_offer_is_refused(change, message):
    with pytest.raises(WitlessError, match=message):
        cost(replace(BUILD, **change), RULES)


def test_the_book_prices_everything_that_it_offers_as_an_addition():
    arena, prices = BOOK.arena, BOOK.arena.point_buy
    assert set(prices.armor) == set(arena.armor)
    assert set(prices.weapons) == set(arena.weapons)
    assert set(prices.ability_sets) == set(arena.fighters)
    assert BOOK.note("arena.point_buy.weapons.dagger").mark == "addition"


def test_a_house_weapon_has_no_price_until_it_is_given_one():
    build = replace(BUILD, weapon="flail")
    with pytest.raises(WitlessError, match=r"'flail' has no price yet.*arena.point_buy.weapons"):
        cost(build, FLAIL)
    assert cost(build, FLAIL.changed({"arena.point_buy.weapons.flail": 12})) == cost(BUILD, RULES) + 1
    rng = Random(1)
    assert all(random_build(FLAIL, rng).weapon != "flail" for _ in range(30))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("weapons.dager = 3", "line 2.*Did you mean 'dagger'"),
        ("ability_sets.bard = 3", "is not in arena.fighters"),
        ("extras.rogue.weapons.dager = 3", "Did you mean 'dagger'"),
        ("skill = [0, 5]", "must hold 3 items"),
        ("wound_bands = [60, 50]", "must be a rising list"),
        ("wound_bands = []", "must be a rising list"),
        ("wound_prices = [1]", "one for each of wound_bands"),
    ],
)
def test_a_faulty_price_list_is_refused(text, message):
    with pytest.raises(WitlessError, match=message):
        parse_rules(f"[arena.point_buy]\n{text}")


def test_random_builds_cost_the_budget_and_cover_every_choice():
    rng, arena = Random(1), BOOK.arena
    builds = [random_build(BOOK, rng) for _ in range(150)]
    assert {cost(build, BOOK) for build in builds} == {arena.point_buy.budget}
    offers = dict.fromkeys(STATS, (1, 2, 3))
    offers |= {"armor": arena.armor, "weapon": arena.weapons, "abilities": arena.fighters}
    for choice, values in offers.items():
        assert Counter(getattr(build, choice) for build in builds).keys() == set(values)


def test_a_budget_that_no_build_can_spend_is_refused():
    with pytest.raises(WitlessError, match="exactly the budget"):
        random_build(RULES.changed({"arena.point_buy.budget": 9_999}), Random(1))


@pytest.mark.parametrize(("weapon", "sidearm"), [("mace", "throwing-axe"), ("firebolt", "shortsword")])
def test_a_build_takes_a_sidearm_and_the_move_of_its_abilities(weapon, sidearm):
    rules, key = with_build(RULES, replace(BUILD, weapon=weapon), "Sir Zoë")
    fighter, rogue = rules.arena.fighters[key], rules.arena.fighters["rogue"]
    assert (fighter.name, fighter.weapons, fighter.wounds) == ("Sir Zoë", (weapon, sidearm), 60)
    assert (fighter.move, fighter.constant, fighter.pair) == (rogue.move, rogue.constant, rogue.pair)
    assert ability_sets(rules) == ability_sets(RULES)


@pytest.mark.parametrize("name", ["Knight", "K-night", '<b>"Zoë"</b>\n[arena]', "=1+1"])
def test_a_build_saves_as_house_rules_and_replaces_nobody(name):
    rules, key = with_build(BOOK, BUILD, name)
    loaded = parse_rules(rules_toml(rules))
    assert loaded == rules
    assert dict(islice(loaded.arena.fighters.items(), 6)) == dict(BOOK.arena.fighters)
    assert play_duel(Match(loaded, [key, "knight"]), 1, events=False).over


@pytest.mark.parametrize("name", ["", "!!!", "x" * 41])
def test_a_name_needs_a_letter_and_must_fit_a_card(name):
    with pytest.raises(WitlessError, match="name needs"):
        with_build(BOOK, BUILD, name)


@pytest.mark.parametrize(("wounds", "price"), [(30, 0), (31, 6), (35, 6), (55, 27), (63, 33)])
def test_wounds_are_sold_in_fives_and_an_odd_number_pays_for_the_next_five(wounds, price):
    rules = BOOK.changed({"arena.point_buy.five_wounds": [6, 3, 2, 1]})
    assert (
        next(line.price for line in bill(replace(BUILD, wounds=wounds), rules) if line.choice == "wounds")
        == price
    )
