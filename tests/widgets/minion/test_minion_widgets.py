from dataclasses import replace
from random import Random

import pytest

from tests.widgets.helpers import figures, markup, text_of
from witless import WitlessError, load_rules
from witless.minion import Attack, Roll, attack_odds, roll_attack, shots_to_drop
from witless.minion.attack import attack_terms
from witless_widgets import percent
from witless_widgets.kit.conversation import Conversation
from witless_widgets.minion import (
    ArmorComparison,
    AttackRoller,
    GMSheet,
    InitiativeRoller,
    PenaltyPicker,
    PoolRoller,
    RankLadder,
    WoundTrack,
    ability_table,
    weapon_table,
)
from witless_widgets.minion.dice import dice_html
from witless_widgets.minion.wounds import CHECKS

RULES = load_rules()
RIFLE = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light")
PANELS = [
    ArmorComparison,
    AttackRoller,
    GMSheet,
    InitiativeRoller,
    PenaltyPicker,
    PoolRoller,
    RankLadder,
    WoundTrack,
]


def through_a_link(panel):
    link = Conversation(panel).answer([{"type": "do", "call": ["kit-link"]}])["link"]
    opened = type(panel)()
    assert "w-error" not in Conversation(opened).answer([{"type": "link", "text": link}])["html"]
    return opened


def test_dice_are_marked_by_shape_and_described_in_words():
    drawn = dice_html(Roll((3, 10, 7), 6, 2))
    assert 'aria-label="10 (critical), 7, 3: 3 successes"' in drawn
    assert [drawn.count(f"w-die-{look}") for look in ("critical", "mark", "success", "fail")] == [1, 1, 1, 1]


def test_the_roller_shows_the_packages_roll_and_odds():
    shown = markup(AttackRoller(dice=8, armor="half-heavy", target_rank=3, seed=5))
    attack = replace(RIFLE, dice=8, armor="half-heavy", target_rank=3)
    odds = attack_odds(attack, RULES)
    assert all(step.reason in text_of(shown) for step in roll_attack(attack, RULES, Random(5)).steps)
    assert f"Chance to hit {percent(odds.hit)}" in text_of(shown)
    assert figures(shown)[0]["data"][0]["y"][:5] == list(odds.wounds.floats()[:5])


def test_the_roller_takes_any_attack_as_its_arguments():
    attack = replace(RIFLE, dice=40, defense=None, successes_shift=-1, attacker_on_last_wound=True)
    assert AttackRoller(**vars(attack)).attack() == attack
    with pytest.raises(WitlessError, match="200"):
        AttackRoller(dice=201)


def test_naming_its_controls_makes_the_roller_compact():
    assert not figures(markup(AttackRoller(show=["dice"])))
    assert figures(markup(AttackRoller(show=["dice"], compact=False)))


def test_a_drama_point_lasts_for_one_roll_and_goes_into_a_link():
    roller = AttackRoller(seed=35)
    roller.do("spend", "attack", "add-dice")
    with pytest.raises(WitlessError, match="already"):
        roller.do("spend", "attack", "reroll")
    assert len(roller.result().attack_roll.faces) == 8
    assert through_a_link(roller).result() == roller.result()
    roller.do("roll")
    assert len(roller.result().attack_roll.faces) == 6


def test_the_armor_comparison_charts_both_measures_and_names_the_trap():
    shown = markup(ArmorComparison(at_least=7))
    wounds = [attack_odds(replace(RIFLE, armor=armor), RULES).wounds for armor in RULES.minion.armor]
    averages, risks = (figure["data"][0]["x"] for figure in figures(shown))
    assert averages == [float(each.mean) for each in wounds]
    assert risks == [float(each.at_least(7)) for each in wounds]
    assert "3.06 wounds against 2.62" in shown
    assert "lets more through" not in markup(ArmorComparison(unaware=True))


def test_the_ladder_says_when_a_gambit_backfires():
    ladder = RankLadder(target_rank=4, target_gambits=1)
    assert f"{shots_to_drop(replace(RIFLE, target_rank=3), RULES):.1f} attacks" in ladder.summary()
    assert "backfires" not in markup(ladder)
    ladder.set(reading="named-rank")
    assert "backfires" in markup(ladder)
    assert "cannot be dropped" in RankLadder(target_rank=5, dice=2).summary()


def test_the_picker_nets_out_circumstances():
    assert "1 penalty to spend" in PenaltyPicker(penalties=1, bonuses=1, extra_effects=1).summary()
    assert "from 11% to 45%" in PenaltyPicker().summary()
    assert "2 bonuses to spend" in PenaltyPicker(penalties=0, bonuses=2).summary()
    assert not figures(markup(PenaltyPicker(bonuses=1)))


def test_entrants_can_be_changed_and_their_names_stay_text():
    scene = InitiativeRoller({"Pru": 0, "Guards": 0})
    scene.do("add", {"name": " <b>Zoë</b> ", "fast": "2"})
    scene.do("retune", "Pru", "15")
    scene.do("remove", "Guards")
    for name in "Pru", " ":
        with pytest.raises(WitlessError):
            scene.do("add", {"name": name, "fast": "0"})
    assert scene.summary() == "The order is: Pru, <b>Zoë</b>."
    assert "<b>Zoë" not in markup(scene)
    assert through_a_link(scene).order() == scene.order()


@pytest.mark.parametrize(
    ("character", "checks"),
    [
        ({"damage": 8}, []),
        ({"damage": 9}, ["Bear a strain"]),
        ({"damage": 10}, ["Stay awake", "Bear a strain"]),
        ({"damage": 9, "state": "out"}, ["Medic wakes them", "Death check"]),
        ({"damage": 14}, ["Death check"]),
        ({"damage": 14, "state": "dead"}, []),
    ],
)
def test_the_track_offers_each_check_when_it_is_due(character, checks):
    shown = markup(WoundTrack(physique=4, **character))
    assert [name for name in CHECKS.values() if name in shown] == checks


def test_a_failed_check_puts_the_character_out_and_healing_wakes_nobody():
    track = WoundTrack(damage=9, physique=0)
    track.do("check", "strain")
    track.do("drama")
    assert track.summary().endswith("4 of 10 wounds left. Unconscious.")
    with pytest.raises(WitlessError, match="not due"):
        track.do("check", "strain")
    track.do("check", "death")
    assert track.summary().endswith("Dead.")


def test_the_track_heals_easily_only_once():
    track = WoundTrack(damage=12)
    track.do("rest")
    track = through_a_link(track)
    track.do("rest")
    assert track.values["damage"] == 7
    track.do("drama")
    assert track.summary() == "A drama point heals 3 wounds. 6 of 10 wounds left. No penalty."


def test_the_sheet_follows_the_rules_in_force():
    sheet = GMSheet()
    assert "Each 6+ is a success" in markup(sheet)
    sheet.use(RULES.changed({"minion.success_on": 7, "minion.heavy_armor_loses_ties": False}))
    shown = text_of(markup(sheet))
    assert "Each 7+ is a success" in shown
    assert "whatever they wear" in shown
    assert "House rules change: Face that succeeds; Heavy armor loses ties." in shown


def test_a_new_weapon_reaches_the_table_and_the_roller():
    rules = RULES.changed({"minion.weapons.ray": {"name": "<i>Ray</i>", "dice": 13}})
    assert "&lt;i&gt;Ray" in weapon_table(rules)
    assert AttackRoller(rules=rules, weapon="ray").result().terms.damage_dice == 13


@pytest.mark.parametrize("kind", PANELS)
def test_every_control_works_at_both_ends(kind):
    for control in kind().controls():
        ends = getattr(control, "options", None) or [
            getattr(control, "low", False),
            getattr(control, "high", True),
        ]
        for value in ends:
            panel = kind(**{control.name: value})
            assert panel.summary()
            assert not {"nan", "inf", "Infinity"} & set(text_of(Conversation(panel).opening()).split())
    assert kind.title in markup(kind())


@pytest.mark.parametrize(
    ("chosen", "changes"),
    [
        ({"abilities": ["Marksman", "headshot", "strong-swing"]}, {"dice": 7, "damage_dice_shift": 1}),
        ({"abilities": ["brawler"], "weapon": "unarmed"}, {"weapon": "unarmed", "dice": 7}),
        (
            {"abilities": ["brawler"], "weapon": "unarmed", "for_damage": True},
            {"weapon": "unarmed", "damage_dice_shift": 1},
        ),
        ({"target_abilities": ["acrobat", "force-field"]}, {"defense": 6, "force_field": 2}),
        ({"target_abilities": ["deflection", "brawler"]}, {"defense": 6, "defense_kind": "parry"}),
        ({"conditions": ["blinded"]}, {"attack_number_shift": 2}),
        ({"target_conditions": ["entangled"]}, {"defense_number_shift": 1}),
    ],
)
def test_the_roller_honours_abilities_and_conditions(chosen, changes):
    assert AttackRoller(**chosen).result().terms == attack_terms(replace(RIFLE, **changes), RULES)


def test_a_house_rules_ability_is_printed_and_rolled():
    glue = {"name": "<i>Glue</i>", "power": True, "damage_dice": 3, "inflicts": "entangled"}
    rules = RULES.changed({"minion.abilities.glue": glue})
    assert "<i>Glue</i> addition +3 damage dice" in text_of(ability_table(rules, powers=True))
    assert "Glue" not in ability_table(rules)
    roller = AttackRoller(rules=rules, abilities=["glue"], dice=20, unaware=True)
    assert roller.result().terms.damage_dice == 8 + 3
    assert "Entangled." in roller.summary()
    assert "<i>" not in markup(roller)
