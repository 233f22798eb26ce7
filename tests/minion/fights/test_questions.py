import pytest

from tests.minion.fights.helpers import RULES, WAREHOUSE, fighter
from witless import WitlessError
from witless.compare import compare
from witless.jobs import finish
from witless.minion.fights import Roster, cast, encounter_odds, evenings, from_cast, scenes
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.questions import (
    even_fight,
    gambit_ladder,
    minion_side,
    power_gambits,
    ruling_effects,
)
from witless.minion.fights.odds.wording import percent
from witless.rules.in_force import this_python


def test_each_gambit_takes_a_rank_off_the_adversary():
    ladder = finish(gambit_ladder(WAREHOUSE, RULES, Method()))
    assert [step.rank for step in ladder] == [3, 2, 1]
    assert [step.odds.wins["minions"] for step in ladder] == pytest.approx([0.434334, 0.988807, 1], abs=1e-6)


def test_a_gambit_falls_on_one_adversary_of_a_row():
    crew, hero = fighter("crew", count=3), fighter("heroes", rank=2)
    ladder = finish(gambit_ladder(Roster([crew, fighter("heroes", rank=2, count=2)]), RULES, Method()))
    one_lowered = Roster([crew, fighter("heroes", rank=2, gambits=1), hero])
    assert ladder[1].odds.wins == pytest.approx(encounter_odds(one_lowered, rounds=False).wins)


def test_the_questions_follow_the_players_side_and_never_guess_it():
    assert minion_side(Roster([fighter("guards"), fighter("Minions", rank=3)])) == "Minions"
    assert minion_side(Roster([fighter("capes", rank=3), fighter("crew")])) == "crew"
    with pytest.raises(WitlessError, match="does not say which side"):
        minion_side(Roster([fighter("capes", rank=3), fighter("robbers")]))


def test_the_even_fight_is_the_count_nearest_to_half():
    even = finish(even_fight(WAREHOUSE, RULES, Method()))
    assert even.needed == 5
    assert even.tried[5].wins["minions"] < 0.5 < even.tried[6].wins["minions"]


def test_no_number_of_minions_who_cannot_hit_is_enough():
    hopeless = Roster([fighter("minions", combat=2, physique=0), from_cast("paragon")])
    even = finish(even_fight(hopeless, RULES.changed({"minion.wounds": 1}), Method(trials=2, workers=1)))
    assert (even.needed, max(even.tried)) == (None, 199)


def test_rulings_are_ranked_by_how_far_they_move_the_answer():
    effects = finish(ruling_effects(WAREHOUSE, RULES, Method()))
    moves = [abs(effect.change) for effect in effects]
    assert moves == sorted(moves, reverse=True)
    chances = {effect.key: effect.chance for effect in effects}
    assert chances["minion.gang_up_from"] == pytest.approx(0.355031, abs=1e-6)
    assert "minion.heavy_armor_loses_ties" not in chances
    assert all(RULES.note(key).mark == "ruling" for key in chances)


def test_the_cast_covers_every_rank_and_is_marked_as_ours():
    assert {each.fighter.rank for each in cast().values()} == {1, 2, 3, 4, 5}
    assert all(each.fighter.equipped(RULES) == each.fighter for each in cast().values())
    assert {RULES.note(f"minion.cast.{key}").mark for key in cast()} == {"addition"}
    with pytest.raises(WitlessError, match="rifleman"):
        from_cast("riflman")


@pytest.mark.parametrize("scene", scenes())
def test_either_side_can_win_each_scene_and_a_gambit_helps(scene):
    plain, one, _ = finish(gambit_ladder(scenes()[scene].roster, RULES, Method()))
    assert 0.05 < plain.odds.wins["minions"] < min(0.95, one.odds.wins["minions"] - 0.1)


def test_a_chance_is_never_rounded_to_certain():
    assert [percent(p) for p in (0, 1e-9, 0.5, 1 - 1e-9, 1)] == ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]


def test_two_powers_of_one_name_each_get_their_own_odds():
    powers = {"spark": 1, "blaze": 3}
    rules = RULES.changed(
        {
            f"minion.abilities.{key}": {"name": "Fire", "power": True, "damage_dice": n}
            for key, n in powers.items()
        }
    )
    roster = Roster([fighter("crew"), fighter("heroes", abilities=tuple(powers))])
    odds = finish(power_gambits(roster, rules, Method()))
    assert odds["Fire (spark)"].wins["crew"] < odds["Fire (blaze)"].wins["crew"]


def test_a_comparison_fights_the_scenes_with_each_sides_own_cast():
    house = RULES.changed({"minion.cast.rifleman.combat": 7})
    wins = compare(RULES, house, workers=1).encounters["The warehouse"]["wins"]
    assert (
        wins.after == encounter_odds(scenes(house)["warehouse"].roster, house, rounds=False).wins["minions"]
    )
    assert wins.after > wins.before


def test_the_ready_fights_follow_the_books_rules_when_those_change(monkeypatch):
    def combat():
        return scenes()["warehouse"].roster.fighters[0].combat, evenings()["lamp"].crew[0].combat

    assert combat() == (6, 7)
    house = RULES.changed({"minion.cast.rifleman.combat": 1, "minion.cast.maurice.combat": 2})
    monkeypatch.setattr(this_python, "stand_in", house)
    assert combat() == (1, 2)


def test_a_comparison_quotes_the_minions_when_a_scenes_first_row_changes_sides():
    house = RULES.changed({"minion.cast.bruiser.side": "heroes"})
    museum = scenes(house)["museum"]
    assert (museum.roster.sides[0], museum.crew) == ("heroes", "minions")
    wins = compare(RULES, house, workers=1).encounters[museum.title]["wins"]
    assert wins.after < wins.before


def test_the_ready_evening_follows_a_renamed_side():
    heroes = [key for key, each in cast().items() if each.fighter.side == "heroes"]
    house = RULES.changed({f"minion.cast.{key}.side": "capes" for key in heroes})
    assert evenings(house)["lamp"].sides == ("minions", "capes")
