import pytest

from tests.widgets.helpers import downloaded, markup, text_of
from witless import WitlessError, load_rules
from witless.compare import compare
from witless.rules import parse_rules
from witless_widgets.kit.conversation import Conversation
from witless_widgets.workshop import HouseRules, RulesComparison

BOOK = load_rules()
SEVENS = BOOK.changed({"minion.success_on": 7})


def do(conversation, *call):
    return conversation.answer([{"type": "do", "call": list(call)}])


def test_the_panel_has_a_control_and_a_reason_for_every_setting():
    shown = "".join(markup(HouseRules(game=game)) for game in ("minion", "arena", "arena.dungeon"))
    for setting in BOOK.settings():
        assert f'name="{setting.key}"' in shown
        assert setting.note.reason in text_of(shown)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("minion.success_on", "7", 7),
        ("minion.heavy_armor_loses_ties", "False", False),
        ("minion.rank_bonuses", "summed", "summed"),
        ("minion.weapons.really-heavy-ranged.dice", "9", 9),
        ("arena.focus_limit", "none", None),
    ],
)
def test_a_switch_is_stored_as_toml_and_can_be_undone(key, typed, value):
    page = Conversation(HouseRules())
    assert parse_rules(do(page, "switch", key, typed)["store"]["rules"]).value(key) == value
    assert do(page, "undo", key)["store"]["rules"] is None


def test_what_is_exported_imports_again_and_a_bad_file_changes_nothing():
    first, second = HouseRules(), HouseRules()
    first.do("edit", {"toml": '[minion.weapons.ray]\nname = "<b>Ray</b>"\ndice = 9\n'})
    first.do("switch", "arena.focus_limit", "3")
    first.do("export")
    second.do("load", "mine.toml", downloaded(first).text)
    with pytest.raises(WitlessError, match=r"bad\.toml, line 2.*success_on"):
        second.do("load", "bad.toml", "[minion]\nsucess_on = 7\n")
    assert second.rules == first.rules != BOOK
    assert "<b>Ray" not in markup(second)


def test_a_links_rules_become_the_readers_only_when_asked():
    sender, receiver = Conversation(HouseRules()), Conversation(HouseRules())
    do(sender, "switch", "minion.success_on", "7")
    opened = receiver.answer([{"type": "link", "text": do(sender, "kit-link")["link"]}])
    assert ("This link has 1 house rule" in opened["html"], opened["store"]) == (True, {})
    assert parse_rules(do(receiver, "keep")["store"]["rules"]) == SEVENS


def test_the_comparison_opens_on_a_change_and_shows_the_packages_figures():
    shown = text_of(markup(RulesComparison()))
    assert "Armor: Half armor (heavy) 72.5% → 50.0% down 22.5 points 3.06 → 2.13 down 0.93" in shown
    assert "Armor: jacket" not in shown


def test_every_rule_is_offered_with_a_value_that_differs():
    panel = RulesComparison()
    for setting in BOOK.settings():
        panel.set(rule=setting.key)
        next(panel.job.steps)
        assert [difference.key for difference in panel.report.differences] == [setting.key]


def test_a_reader_with_house_rules_sees_those_compared():
    panel = RulesComparison()
    panel.use(SEVENS)
    panel.work()
    assert panel.report == compare(BOOK, SEVENS, duels=400, seed=1, workers=1)


def test_a_trial_can_be_kept():
    page = Conversation(RulesComparison(rule="minion.success_on", value=7))
    assert parse_rules(do(page, "keep")["store"]["rules"]) == SEVENS


def test_two_files_are_compared_and_travel_in_a_link():
    sender, receiver = Conversation(RulesComparison(source="files")), Conversation(RulesComparison())
    do(sender, "load_before", "a.toml", "[minion]\nsuccess_on = 5")
    do(sender, "load_after", "b.toml", "[minion]\nsuccess_on = 7")
    receiver.answer([{"type": "link", "text": do(sender, "kit-link")["link"]}])
    assert "minion.success_on 5 7" in text_of(markup(receiver.panel))


def test_cancelling_keeps_the_match_ups_that_have_finished():
    panel = RulesComparison(rule="arena.margin_adds_damage", duels=100)
    while not (panel.report and panel.report.matchups):
        panel.work(0)
    panel.do("cancel")
    assert "of 1 case measured so far" in panel.summary()
    assert "Match-ups" in markup(panel)


def test_the_dungeons_switches_have_a_tab_of_their_own():
    shown = {game: str(HouseRules(game=game).view()) for game in ("arena", "arena.dungeon")}
    assert ["arena.dungeon.light" in each for each in shown.values()] == [False, True]
    assert ["arena.hand_size" in each for each in shown.values()] == [True, False]
