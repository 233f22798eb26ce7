from dataclasses import replace

import pytest

from tests.minion.fights.helpers import RULES, fighter
from tests.minion.invented.helpers import HERE, invented, only, shot
from witless import load_rules
from witless.minion import attack_odds, roll_attack, roll_pool
from witless.minion.attack import attack_terms, circumstance_names
from witless.minion.fights import Roster, Tracker
from witless.minion.fights.stance import plan_attack
from witless.minion.invented.in_play import fields_read, rules_in_attack
from witless.minion.wounds import can_stay_awake
from witless.rules import parse_rules, rules_toml

SENTENCES = {
    "all": "On every roll, each 10 scores as usual and adds a die, up to 3 more for each die.",
    "ones-cancel": "On attack and defense rolls, each 1 cancels a success.",
    "steady-aim": "If the attacker has Marksman and the weapon is ranged, on attack rolls, "
    "each 1 is rolled again once.",
    "desperate": "If the attacker has at most 3 wounds left, the attack rolls 2 more dice.",
    "glancing-shot": "If the weapon is ranged and the target's armor is heavy, "
    "a hit rolls 1 fewer damage die.",
    "weak-spot": "If the target is unaware, armor takes nothing off the damage.",
    "on-fire": "If the GM ticks “On fire”, the target's defense needs a face 1 higher.",
    "first-rush": "If it is round 1 and the attacker's rank is 1, the attack rolls 1 more die.",
    "spotlight": "When a fighter takes a foe out, the fighter gains 1 drama point.",
    "body-blow": "When a fighter hits, if the hit does at least 5 wounds, the target becomes Winded.",
}


@pytest.mark.parametrize("key", SENTENCES)
def test_each_rule_reads_as_a_sentence(key):
    (rule,) = only(key).invented_rules()
    assert rule.sentence == SENTENCES[key]


def test_all_ten_load_from_one_file_and_write_back_the_same():
    rules = load_rules(HERE / "ten-rules.toml")
    assert len(rules.invented_rules()) == 10
    assert parse_rules(rules_toml(rules)) == rules


def test_each_chapter_gets_the_rules_that_touch_it():
    rules = load_rules(HERE / "ten-rules.toml")

    def about(topic):
        return [rule.key.split(".")[2] for rule in rules.invented_rules() if topic in rule.topics]

    assert about("turns") == about("ranks") == ["first-rush"]
    assert about("complications") == ["on-fire"]
    assert about("abilities") == ["steady-aim", "body-blow"]
    assert about("damage") == ["all", "glancing-shot", "weak-spot"]
    assert about("wounds") == ["all", "desperate", "spotlight"]


def test_an_author_gives_a_rule_a_mark_a_reason_and_wording():
    entry = {
        "explode": [10],
        "name": "Aces",
        "mark": "ruling",
        "reason": "More swing.",
        "wording": "Tens ace.",
    }
    rules = invented(dice={"all": entry})
    note = rules.note("minion.dice.all")
    assert (note.mark, note.title, note.reason) == ("ruling", "Aces", "More swing.")
    assert rules.invented_rules()[0].sentence == "Tens ace."


def test_tens_explode_on_every_roll():
    rules = only("all")
    faces = {"attack": [10, 2, 3, 10, 7], "defense": [10, 1, 6], "damage": [10, *[1] * 8, 5]}
    result = roll_attack(shot(), rules, faces=faces)
    assert [roll.successes for roll in result.rolls.values()] == [3, 2, 3]
    assert result.steps[0].reason == "3 dice needing 6+, for 3 successes. 2 dice were added (Exploding 10s)."
    assert roll_pool(1, rules, faces=[10, 10, 10, 10]).successes == 4
    assert can_stay_awake(1, -3, rules) and not can_stay_awake(1, -4, rules)


def test_each_one_cancels_a_success_on_attack_and_defense():
    faces = {"attack": [9, 9, 1], "defense": [1, 1], "damage": [5, 1, 1, 1, 1, 1, 1]}
    result = roll_attack(shot(), only("ones-cancel"), faces=faces)
    assert [roll.successes for roll in result.rolls.values()] == [1, 0, 1]
    assert "1 die cancels a success (Ones Cancel)" in result.steps[0].reason


def test_a_marksman_rolls_ones_again_when_shooting():
    rules, marksman = only("steady-aim"), shot(dice=1, abilities=["marksman"])
    result = roll_attack(marksman, rules, faces={"attack": [1, 1, 1, 8], "defense": [9, 9]})
    assert result.attack_roll.faces == (1, 8)
    assert "(1, +1 for Marksman)" in result.steps[0].reason
    assert "2 dice were rolled again (Steady Aim)" in result.steps[0].reason
    for other in shot(), replace(marksman, weapon="unarmed"):
        assert attack_odds(other, rules) == attack_odds(other, RULES)


def test_a_fighter_with_three_wounds_or_fewer_attacks_with_two_more_dice():
    rules = only("desperate")
    pools = [attack_terms(shot(attacker_wounds_left=n), rules).attack_dice for n in (None, 4, 3, 2, 1)]
    assert pools == [3, 3, 5, 5, 3]
    assert attack_terms(shot(dice=0, attacker_on_last_wound=True), rules).attack_dice == 0
    assert fields_read(rules) == {"attacker_wounds_left"}


def test_ranged_attacks_on_heavy_armor_roll_one_damage_die_fewer():
    attacks = shot(armor="half-heavy"), shot(), shot(armor="half-heavy", weapon="heavy-melee")
    assert [attack_terms(each, only("glancing-shot")).damage_dice for each in attacks] == [6, 7, 7]


def test_an_unaware_targets_armor_takes_nothing_off_but_a_force_field_still_does():
    rules, faces = only("weak-spot"), {"attack": [9, 9, 9], "damage": [8] * 7}
    sneak = shot(armor="full-heavy", defense=None)
    result = roll_attack(sneak, rules, faces=faces)
    assert result.wounds == 7
    assert "for Weak Spot" in result.steps[-1].reason
    shielded = roll_attack(replace(sneak, target_abilities=["force-field"]), rules, faces=faces)
    assert shielded.steps[-1].reason.endswith(
        "for Weak Spot) and Force Field stop 2, so the target takes 5 wounds."
    )
    assert roll_attack(shot(armor="full-heavy", defense=0), rules, faces=faces).wounds == 5


def test_on_fire_applies_only_when_it_is_ticked():
    rules, burning = only("on-fire"), shot(circumstances=["On Fire"])
    assert circumstance_names(rules) == {"on-fire": "On fire"}
    assert [attack_terms(each, rules).defense_on for each in (shot(), burning)] == [6, 7]
    assert [[rule.name for rule in rules_in_attack(each, rules)] for each in (shot(), burning)] == [
        [],
        ["On fire"],
    ]


def test_attackers_of_rank_one_roll_one_more_die_in_the_first_round():
    attacks = shot(), shot(round=2), shot(attacker_rank=2)
    assert [attack_terms(each, only("first-rush")).attack_dice for each in attacks] == [4, 3, 3]


def duel(rules, **bob):
    fight = Tracker(
        Roster([fighter("a", "Ann"), fighter("b", "Bob", **bob)]), rules, initiative=[9, 1]
    ).present()
    ann, bob = fight.fighters

    def strike(wounds):
        fight.strike(ann, bob, plan_attack(ann.stance, bob.stance, rules), wounds)

    return fight, ann, bob, strike


def test_whoever_takes_a_foe_out_gains_a_drama_point():
    _, ann, _, strike = duel(only("spotlight"))
    assert [(strike(wounds), ann.drama)[1] for wounds in (9, 9, 9)] == [0, 1, 1]


def test_a_foe_who_passes_out_was_taken_out_by_whoever_last_wounded_them():
    fight, ann, bob, strike = duel(only("spotlight"))
    strike(10)
    fight.next_turn()
    assert ann.drama == 0
    fight.finish_awake_test(bob, passed=False)
    assert ann.drama == 1


def test_a_hit_of_five_wounds_or_more_leaves_its_target_winded():
    _, _, bob, strike = duel(only("body-blow"))
    assert [(strike(wounds), bob.effects)[1] for wounds in (None, 4, 5)] == [(), (), ("winded",)]


def test_a_trigger_with_a_limit_is_not_used_up_when_it_changes_nothing():
    wind = {"name": "Second Wind", "on": "was-hit", "heal": 3, "times": 1}
    _, _, bob, strike = duel(invented(triggers={"wind": wind}))
    assert [(strike(wounds), bob.damage)[1] for wounds in (0, 4, 4)] == [0, 1, 5]


def test_triggers_that_answer_one_another_end_two_deep():
    thorns = {"name": "Thorns", "on": "was-hit", "damage": 20}
    glory = {"name": "Glory", "on": "knocked-out-foe", "cost": 20}
    fight, ann, bob, strike = duel(invented(triggers={"thorns": thorns, "glory": glory}))
    strike(1)
    assert [(each.rule.name, each.fighter) for each in fight.fired] == [("Thorns", "Bob"), ("Glory", "Bob")]
    assert (ann.status, bob.status) == ("out", "out")


def test_a_modifier_never_changes_which_defense_the_target_picks():
    nimble = {"name": "Nimble", "when": ["defense == dodge"], "change": "defense_dice", "by": 9}
    rules = invented(modifiers={"nimble": nimble})
    _, ann, bob, _ = duel(rules, weapon="unarmed")
    assert attack_terms(plan_attack(bob.stance, ann.stance, rules), rules).defense_dice == 6


def test_a_modifier_can_add_dice_to_a_test():
    rule = {
        "name": "Grit",
        "when": ["test == physique", "not self.has.tough"],
        "change": "test_dice",
        "by": 1,
    }
    rules = invented(modifiers={"grit": rule})
    _, ann, bob, _ = duel(rules, abilities=["tough"])
    assert (ann.physique(rules), bob.physique(rules), ann.running_dice(rules)) == (5, 6, 5)


def test_a_rolls_own_key_wins_over_all_and_the_sentences_say_so():
    rules = invented(dice={"all": {"explode": [10], "reroll": [1]}, "Defence": {"explode": []}})
    assert attack_terms(shot(), rules).defense_faces[:2] == ((1,), ())
    assert [rule.sentence for rule in rules.invented_rules()] == [
        "On attack and damage rolls and on tests, each 1 is rolled again once; each 10 scores as usual and "
        "adds a die, up to 3 more for each die. On defense rolls, each 1 is rolled again once.",
        "On defense rolls, no die adds another.",
    ]
