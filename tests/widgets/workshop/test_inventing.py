"""The page on which a reader invents a rule: the gallery, the menus, the preview, keeping and links."""

import html
import json
import re
from functools import partial
from random import Random

import pytest

from tests.widgets.helpers import markup, text_of
from tests.widgets.tabs import Browser
from witless import load_rules
from witless.arena.first_release import first_release_rules
from witless.minion import attack_odds
from witless.minion.attack import RIFLE_SHOT
from witless.rules import parse_rules
from witless.rules.games import installed_games, load
from witless_widgets.arena.inventing import duels
from witless_widgets.kit import join, links, percent
from witless_widgets.workshop import HouseRules, InventRule
from witless_widgets.workshop.rule_forms import Draft, Trial

BOOK = load_rules()
GAMES = {name: load(game.inventing) for name, game in installed_games().items() if game.inventing}
READY = [(game, rule) for game, inventing in GAMES.items() for rule in inventing.gallery]
BLANK = [(game, f"new-{name}") for game in GAMES for name, form in GAMES[game].forms.items() if form.blank]


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr(duels, "DUELS", 1)
    monkeypatch.setattr("witless_widgets.fights.inventing._FIGHTS", 20)


def opened(browser=None, work=False, **scenario):
    return (browser or Browser()).open(partial(InventRule, **scenario), work=work)


def stored(tab):
    return parse_rules(tab.browser.storage.get("rules", ""))


def sentence(tab):
    return text_of(re.search(r'class="k-sentence[^>]*><p>(.*?)</p>', tab.html)[1])


@pytest.mark.parametrize(("game", "rule"), READY + BLANK)
def test_every_rule_on_the_menu_is_said_measured_tried_kept_and_removed(game, rule):
    tab = opened(game=game, rule=rule, work=True)
    assert "k-faulty" not in tab.html and "cannot be worked out" not in tab.text
    assert text_of(re.search(r'class="k-headline">(.*?)</p>', tab.html)[1])
    said = sentence(tab)
    tab.do("try_it").reload()
    assert tab.panel.guest.rules.invented_rules(game) and stored(tab) == BOOK
    tab.press("Back to the rule").press("Keep it")
    kept = stored(tab).invented_rules(game)
    assert kept and all(each.sentence in said for each in kept)
    assert "one of your house rules" in tab.reload().text and sentence(tab) == said
    assert all(each.sentence in tab.browser.open(HouseRules).text for each in kept)
    assert (stored(tab.press("Remove it")), tab.error, sentence(tab)) == (BOOK, "", said)


def test_the_first_view_has_two_controls_and_the_true_odds_before_and_after():
    drawn = markup(InventRule())
    assert set(re.findall(r'name="(\w+)" data-set', drawn)) == {"game", "rule"}
    exploding = BOOK.changed({"minion.dice.all.explode": [10]})
    before, after = (attack_odds(RIFLE_SHOT, rules) for rules in (BOOK, exploding))
    assert f"{percent(before.hit)} → {percent(after.hit)}" in text_of(drawn)
    assert f"2.62 → {float(after.wounds.mean):.2f}" in text_of(drawn)


def built():
    tab = opened().enter("rule", "new-modifier").enter("name", "Last Gasp").enter("by", 3)
    tab.enter("fact", "attacker.wounds_left").enter("op", "<").enter("value", 4)
    return tab.enter("fact", "weapon.ranged").enter("value", "False", 1)


def test_a_rule_built_from_menus_is_the_one_that_a_file_would_hold():
    tab = built()
    assert sentence(tab) == (
        "Last Gasp. If the attacker has less than 4 wounds left and the weapon is not ranged, "
        "the attack rolls 3 more dice."
    )
    when = ["attacker.wounds_left < 4", "not weapon.ranged"]
    rule = {"name": "Last Gasp", "change": "attack_dice", "by": 3, "when": when}
    assert stored(tab.reload().press("Keep it")) == BOOK.changed({"minion.modifiers.last-gasp": rule})


def test_a_rule_that_cannot_be_used_says_why_and_cannot_be_kept():
    tab = built().enter("by", 0)
    assert sentence(tab) == "“By” is 0, so the rule changes nothing."
    assert "can never apply" in sentence(tab.enter("by", 1).enter("fact", "weapon.ranged"))
    assert "can never apply" in tab.do("keep").error and stored(tab) == BOOK


def test_a_draft_stays_on_the_menu_and_its_replacement_can_be_undone():
    tab = built().enter("rule", "desperate").enter("game", "arena").enter("game", "minion")
    assert "Last Gasp" in sentence(tab.enter("rule", "draft"))
    assert "earlier draft" in tab.enter("rule", "desperate").enter("by", 5).text
    assert "Last Gasp" in sentence(tab.undo().enter("rule", "draft"))


def test_a_kept_rule_can_be_changed_again_and_replaces_itself_only_when_asked():
    tab = built().press("Keep it").enter("rule", "desperate").enter("by", 5)
    tab.enter("rule", "minion.modifiers.last-gasp").enter("by", 1).press("Keep it")
    assert stored(tab).minion.modifiers["last-gasp"].by == 3
    assert stored(tab.press("Replace mine")).minion.modifiers["last-gasp"].by == 1


@pytest.mark.parametrize("kept", [False, True])
def test_a_link_gives_a_friend_that_rule_alone_and_leaves_them_their_own(kept):
    sender = built()
    sender.browser.storage["rules"] = "minion.wounds = 12"
    link = (sender.reload().press("Keep it") if kept else sender.reload()).press("Send a link").reply["link"]
    friend = Browser({"rules": "minion.drama_dice = 3"}).open(InventRule, link=link)
    assert sentence(friend) == sentence(sender) and not stored(friend).invented_rules()
    mine = stored(friend.press("Keep it")).minion
    assert (list(mine.modifiers), mine.drama_dice, mine.wounds) == (["last-gasp"], 3, BOOK.minion.wounds)


@pytest.mark.parametrize(
    "damage", [{"form": "spell"}, {"entry": []}, {"entry": {"when": ["a b c"]}}, {"entry": {"when": 3}}]
)
def test_a_damaged_link_gets_a_message(damage):
    link = links.unpack(built().link())
    tab = Browser().open(InventRule, link=links.pack(link | {"state": link["state"] | damage}))
    assert "damaged" in tab.error and "Exploding Tens" in sentence(tab)


def test_a_name_stays_text():
    tab = built().enter("name", "<i>Zoë</i>").press("Keep it")
    assert "<i>Zo" not in tab.html + tab.browser.open(HouseRules).html


def test_the_balance_run_finds_a_strong_rule_and_none_where_it_never_applies(monkeypatch):
    monkeypatch.setattr(duels, "DUELS", 45)
    tab = opened(game="arena", rule="new-modifier", rules=first_release_rules())
    tab.enter("by", 30).do("remove_condition", 0)
    tab.enter("fact", "attacker.fighter").enter("value", "rogue")
    assert re.search(r"Rogue [\d.]+% → 100.0% up", text_of(markup(tab.panel)))
    tab.enter("fact", "round").enter("op", ">", 1).enter("value", 400, 1)
    assert "It changes 0% of duels" in text_of(markup(tab.panel))


@pytest.mark.parametrize(("game", "rule"), BLANK)
def test_whatever_the_menus_offer_gives_a_sentence_or_a_plain_reason(game, rule):
    rng, panel = Random(rule), InventRule(game=game, rule=rule)
    for _ in range(25):
        drawn = join(panel.body())
        menus = re.findall(r'<select[^>]*data-do="([^"]*)"[^>]*>(.*?)</select>', drawn)
        if not menus:
            break
        call, options = rng.choice(menus)
        value = html.unescape(rng.choice(re.findall(r'value="([^"]*)"', options)))
        panel.do(*json.loads(html.unescape(call)), value)
        panel.work(0)
        assert panel.summary().strip() and "minion." not in panel.summary()


def test_a_link_carries_the_house_rules_that_the_rule_needs_and_no_others():
    mine = 'minion.wounds = 12\n[minion.weapons.net]\nname = "Net"\ndice = 1'
    tab = (
        opened(Browser({"rules": mine}))
        .press("Keep it")
        .enter("rule", "new-modifier")
        .enter("name", "Secret")
    )
    link = links.unpack(tab.enter("rule", "desperate").link())
    assert parse_rules(link["rules"]) == BOOK and "Secret" not in str(link)
    tab.enter("rule", "draft").enter("fact", "weapon").enter("value", "net").press("Keep it")
    tab.enter("rule", "desperate").enter("by", 5).enter("rule", "minion.modifiers.secret")
    assert parse_rules(links.unpack(tab.link())["rules"]) == parse_rules(mine.partition("\n")[2])
    friend = Browser().open(InventRule, link=tab.link(), work=False)
    assert sentence(friend) == sentence(tab) and "Desperate" not in str(links.unpack(tab.link()))


def test_no_two_kept_rules_share_a_name_and_the_menu_lists_each_once():
    tab = opened().enter("rule", "new-dice").press("Keep it").enter("rule", "new-modifier").enter("by", 2)
    assert "already have a rule called “My rule”" in tab.enter("name", "my Rule").press("Keep it").error
    tab.enter("rule", "new-modifier").enter("by", 2).press("Keep it")
    assert [rule.name for rule in stored(tab).invented_rules()] == ["My rule", "My rule 2"]
    assert re.findall(r"<option[^>]*>([^<]*My rule 2)<", tab.reload().html) == ["My rule 2"]
    assert "Draft: My rule 2" in tab.enter("by", 3).text


def test_an_unfinished_balance_run_says_how_many_deals_it_rests_on(monkeypatch):
    monkeypatch.setattr(duels, "DUELS", 45)
    panel = InventRule(game="arena")
    while "duels" not in panel.summary():
        panel.work(0)
    assert re.search(r"After \d+ deals so far, it changes \S+ to \S+ of duels", panel.summary())


def test_a_triggers_preview_lets_the_page_in_between_its_simulated_fights(monkeypatch):
    monkeypatch.setattr("witless_widgets.fights.inventing._FIGHTS", 400)
    entry = {"name": "Second wind", "on": "knocked-out-foe", "heal": 1}
    rules = BOOK.changed({"minion.triggers.wind": entry})
    *pauses, result = GAMES["minion"].preview(
        Trial("minion.triggers.wind", Draft("trigger", entry), rules, rules)
    )
    assert "Simulated 400 times" in text_of(join(result.details))
    # There are two runs, before and after the rule, and each must come in several batches.
    assert len(pauses) > 2 * 2
