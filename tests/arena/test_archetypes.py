"""The six fighters are true to their names, and each has a signature."""

import pytest

from tests.arena.helpers import BOOK
from tests.widgets.helpers import text_of
from witless.arena import Match, play_duel
from witless.arena.balance.parameters import parameters
from witless.arena.bots.blind_spots import unweighed_rules
from witless.arena.describe import named_rules, signatures
from witless.arena.engine.figures import Kit
from witless.arena.schema.tuning import broken_orderings, inequalities
from witless.rules import parse_rules
from witless_widgets.arena.table.fighter_cards import fighter_card

ARENA = BOOK.arena
KITS = {key: Kit(ARENA, key) for key in ARENA.fighters}


def leaders(number):
    """The fighters for whom a number is highest."""
    most = max(map(number, KITS.values()))
    return {key for key, kit in KITS.items() if number(kit) == most}


def test_wounds_come_in_fives_from_the_wizard_up_to_the_barbarian():
    assert (leaders(lambda kit: -kit.wounds), leaders(lambda kit: kit.wounds)) == ({"wizard"}, {"barbarian"})
    assert KITS["knight"].wounds > max(KITS["rogue"].wounds, KITS["ranger"].wounds)
    assert {kit.wounds % 5 for kit in KITS.values()} == {0}


def test_the_knight_has_the_armor_the_rogue_the_agility_and_the_two_casters_the_will():
    assert leaders(lambda kit: kit.armor.value) == {"knight"}
    assert leaders(lambda kit: kit.agility) == leaders(lambda kit: kit.fighter.agility) == {"rogue"}
    will = {key: kit.will for key, kit in KITS.items()}
    assert min(will.pop("wizard"), will.pop("cleric")) >= max(will.values())


def test_a_bigger_blade_does_more_damage():
    damage = {key: weapon.damage for key, weapon in ARENA.weapons.items()}
    assert damage["dagger"] < damage["shortsword"] < damage["longsword"] < damage["greataxe"] > damage["mace"]


def test_a_tuning_keeps_the_six_in_character_and_leaves_a_designers_own_fighter_free():
    stated = [each for text in ARENA.tuning.orderings for each in inequalities(ARENA, text)]
    assert stated and ([each.text for each in stated if not each.holds], ARENA.tuning.wounds_step) == ([], 5)
    rules = BOOK.changed({"arena.fighters.apprentice": ARENA.fighters["wizard"]})
    most = {
        fighter: next(each.high for each in parameters(rules, fighter) if each.name == "wounds")
        for fighter in ("wizard", "apprentice")
    }
    assert most["wizard"] < KITS["rogue"].wounds < KITS["barbarian"].wounds < most["apprentice"]


def test_an_ordering_of_ours_lapses_where_a_designers_numbers_break_it():
    rules = BOOK.changed({"arena.fighters.rogue.wounds": 300})
    wounds = next(each for each in parameters(rules, "knight") if each.name == "wounds")
    assert wounds.low <= wounds.start <= wounds.high < KITS["barbarian"].wounds
    assert broken_orderings(rules.arena) == []


def told(rules, fighter):
    """The names and keys of the rules that show in some duels of a fighter against the next."""
    match = Match(rules, [fighter, [*KITS, *KITS][[*KITS].index(fighter) + 1]])
    events = (event for seed in range(6) for event in play_duel(match, seed).events)
    return {word for each in events for word in (each.detail, *dict(each.parts + each.against_parts))}


@pytest.mark.parametrize("fighter", KITS)
def test_each_has_a_signature_which_a_house_rule_can_take_away_without_giving_it_to_everyone(fighter):
    constant, key = KITS[fighter].constant, f"arena.constants.{ARENA.fighters[fighter].constant}"
    names = [name for name, _ in signatures(constant, ARENA)]
    signs = {*names, *(f"triggers.{each}" for each in constant.triggers)}
    assert f"Signature {names[0]}" in text_of(fighter_card(BOOK, fighter))
    assert signs & told(BOOK, fighter)
    assert not signs & told(BOOK.changed({key: {"modifiers": [], "triggers": []}}), fighter)


def test_a_rule_against_monsters_is_not_told_as_a_signature():
    card = text_of(fighter_card(BOOK, "rogue"))
    assert ("Signature Backstab" in card, "Dungeon Ambush" in card, card.count("Signature")) == (
        True,
        True,
        1,
    )


def test_a_house_rule_for_one_number_keeps_the_signatures_and_is_not_said_to_invent_them():
    rules = parse_rules("format = 1\narena.constants.fury.fury = 9\narena.fighters.cleric = 'none'")
    assert rules.arena.constants["fury"].fury == 9
    assert named_rules(rules.arena.constants["fury"], rules.arena) == named_rules(
        ARENA.constants["fury"], ARENA
    )
    assert [rule.name for rule in rules.invented_rules("arena")] == ["No Cleric"]
    assert unweighed_rules(rules, "plain") == unweighed_rules(rules, dungeon=True) == []
