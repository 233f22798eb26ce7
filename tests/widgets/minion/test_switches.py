"""Every switch of Witless Minion reaches every widget that it concerns, and no other."""

import pytest

from tests.widgets.helpers import markup, text_of
from witless import load_rules
from witless.minion.fights import Roster, from_cast
from witless_widgets import minion
from witless_widgets.fights import EncounterBuilder
from witless_widgets.kit import Panel, join

SHOT = {"weapon": "really-heavy-ranged", "armor": "full-heavy", "dice": 9, "defense": 8}
SHOT |= {"attacker_on_last_wound": True, "earlier_defenses": 1}
ATTACKS = [
    SHOT,
    SHOT | {"target_rank": 5, "target_gambits": 1},
    SHOT | {"attacker_rank": 2},
]
FIGHT = Roster(
    [
        from_cast("rifleman", weapon="really-heavy-ranged", armor="half-heavy", count=2, physique=2, fast=1),
        from_cast("vigilante", weapon="light-ranged", rank=4, gambits=1, physique=2),
    ]
)
BRAWL = Roster([from_cast("rifleman", count=2), from_cast("rifleman", side="rivals")])
# Between them, a widget's scenarios bring every rule that concerns it into play.
SCENARIOS = {
    "AttackRoller": ATTACKS,
    "ArmorComparison": [{k: v for k, v in attack.items() if k != "armor"} for attack in ATTACKS],
    "PenaltyPicker": ATTACKS,
    "RankLadder": ATTACKS,
    "PoolRoller": [{}],
    "InitiativeRoller": [{}],
    "WoundTrack": [{"damage": 13, "rank": 2}, {"damage": 16, "state": "out"}],
    "GMSheet": [{}],
    "EncounterBuilder": [{"roster": FIGHT}, {"roster": BRAWL}],
}

ATTACK = {"AttackRoller", "ArmorComparison", "PenaltyPicker", "RankLadder", "EncounterBuilder"}
WOUNDS = {"WoundTrack", "RankLadder", "EncounterBuilder"}
# Each switch, another value for it, and whom it concerns. The GM's sheet shows them all.
SWITCHES = {
    "success_on": (7, ATTACK | {"PoolRoller", "WoundTrack"}),
    "tens_double_on_tests": (True, ATTACK | {"PoolRoller", "WoundTrack"}),
    "fast_bonus": (4, {"InitiativeRoller", "EncounterBuilder"}),
    "hit_needs_a_success": (False, ATTACK),
    "heavy_armor_loses_ties": (False, ATTACK),
    "heavy_armor_agility_penalty": (3, ATTACK),
    "gang_up_penalty": (3, ATTACK),
    "gang_up_from": ("same-or-higher", ATTACK),
    "attack_tens_add_damage": (False, ATTACK),
    "tens_double_on_damage": (False, ATTACK),
    "wounds": (7, WOUNDS),
    "last_wound_penalty": (4, ATTACK | {"WoundTrack"}),
    "death_check_step": (2, {"WoundTrack"}),
    "easy_healing": (2, {"WoundTrack"}),
    "wounds_per_rank": (1, WOUNDS),
    "rank_bonuses": ("named-rank", ATTACK),
    "hit_difficulty": ("die-number", ATTACK),
    "max_gambits": (3, ATTACK | {"WoundTrack"}),
    "drama_dice": (3, {"AttackRoller"}),
    "drama_healing": (4, {"WoundTrack"}),
    "weapons.really-heavy-ranged.dice": (9, ATTACK),
}
RULES = load_rules()


def drawn(widget, rules):
    kind = EncounterBuilder if widget == "EncounterBuilder" else getattr(minion, widget)
    panels = [kind(rules=rules, **scenario) for scenario in SCENARIOS[widget]]
    for panel in panels:
        panel.work()
    if kind is EncounterBuilder:
        return [(panel.answers.odds.wins, len(panel.answers.ladder)) for panel in panels]
    return [join(panel.body()) for panel in panels]


@pytest.fixture(scope="module")
def as_written():
    return {widget: drawn(widget, RULES) for widget in SCENARIOS}


def test_every_switch_and_every_widget_is_accounted_for():
    assert {f"minion.{key}" for key in SWITCHES} == {
        setting.key for setting in RULES.settings() if setting.key.startswith("minion.")
    }
    exported = (getattr(minion, name) for name in minion.__all__)
    panels = {each.__name__ for each in exported if isinstance(each, type) and issubclass(each, Panel)}
    assert panels <= set(SCENARIOS)


@pytest.mark.parametrize("switch", SWITCHES)
def test_a_switch_reaches_the_widgets_that_it_concerns(switch, as_written):
    value, concerned = SWITCHES[switch]
    rules = RULES.changed({f"minion.{switch}": value})
    reached = {widget for widget in SCENARIOS if drawn(widget, rules) != as_written[widget]}
    assert reached == concerned | {"GMSheet"}


def test_heavy_armor_hinders_a_dodge_in_every_widget_that_shows_an_attack():
    rules = RULES.changed({"minion.heavy_armor_agility_penalty": 3})
    roller = minion.AttackRoller(rules=rules, armor="full-heavy")
    assert "hits 96.1%" in roller.summary()
    assert "2 dice (5, -3 for heavy armor)" in markup(roller)
    assert "No change 96.1%" in text_of(markup(minion.PenaltyPicker(rules=rules, armor="full-heavy")))
    assert "Full armor (heavy) 96.1%" in text_of(markup(minion.ArmorComparison(rules=rules)))
    roller.set(weapon="light-melee")
    assert "hits 72.5%" in roller.summary()
    roller.set(defense_kind="dodge")
    assert "hits 96.1%" in roller.summary()
