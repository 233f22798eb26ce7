"""The lab's verdicts, explanations and tuning, and the sweep that follows its edits."""

from collections import Counter
from itertools import repeat

import pytest

from tests.widgets.helpers import downloaded
from tests.widgets.tabs import Browser
from witless import WitlessError
from witless.arena.balance import Tally
from witless.arena.balance.parameters import parameters, with_numbers
from witless.arena.balance.tuning import Tuning
from witless.arena.first_release import first_release_rules
from witless_widgets.lab import BalanceLab, FighterBuilder, NumberSweep

BOOK = first_release_rules()
SKILL = "arena.fighters.knight.skill"
KNIGHT = BOOK.arena.fighters["knight"]


@pytest.fixture
def by_wounds(monkeypatch):
    """Duels that are won in proportion to the square of the Wounds, with no luck and in no time."""

    def play(batch, watch=None):
        a, b = (batch.rules.arena.fighters[side].wounds ** 2 for side in (batch.a, batch.b))
        wins = round(batch.stop * a / (a + b)) - round(batch.start * a / (a + b))
        duels = batch.stop - batch.start
        return Tally(wins, duels - wins, lengths=Counter({5: duels}))

    for module in (
        "witless.arena.balance.batches",
        "witless.arena.balance.estimate",
        "witless_widgets.lab.sweeper",
        "witless_widgets.lab.balance_lab",
    ):
        monkeypatch.setattr(f"{module}.play_batch", play)
    monkeypatch.setattr("witless.arena.balance.proposals._STEPS", 100)


def test_a_cell_says_why_and_shows_its_typical_duel(by_wounds, monkeypatch):
    monkeypatch.setattr("witless_widgets.lab.balance_lab.EXPLAINING_DUELS", 20)
    lab = BalanceLab(edits={"arena.fighters.knight.wounds": 200})
    for call in ("pick", "knight", "rogue"), ("explain",), ("watch",):
        lab.do(*call)
        lab.work()
    assert "Wounds to lose" in " ".join(lab.explanation.reasons)
    assert (lab.guest.replay.seed, lab.guest.replay.events[-1].winners) == (
        lab.explanation.typical_seed,
        (0,),
    )


def test_the_sweep_follows_the_labs_edits_carries_on_and_exports_its_rules(by_wounds):
    browser = Browser()
    browser.open(BalanceLab).do("edit", "arena.fighters.rogue.wounds", 999)
    sweep = browser.open(lambda: NumberSweep(against="rogue")).panel
    sweep.changed(None)
    sweep.work(0)
    sweep.do("cancel")
    assert "Carry on" in str(sweep.view())
    sweep.do("resume")
    sweep.work()
    assert [(tally.duels, tally.rate < 0.05) for tally in sweep.tallies.values()] == [(200, True)] * 5
    sweep.do("export")
    assert "wounds = 999" in downloaded(sweep).text


def test_tuning_arrives_as_edits_keeps_the_designers_own_and_outlasts_a_look_at_a_cell(
    by_wounds, monkeypatch
):
    monkeypatch.setattr("witless_widgets.lab.balance_lab._IN_THE_PAGE", {"workers": 1})
    monkeypatch.setattr("witless.arena.balance.tuning.parameters", lambda *given: parameters(*given)[:6])
    wounds = {f"arena.fighters.{key}.wounds": 45 if key == "knight" else 70 for key in BOOK.arena.fighters}
    lab = BalanceLab(rules=BOOK.changed(wounds), edits={"arena.fighters.knight.skill": 0})
    lab.do("tune")
    lab.work(0)
    lab.do("pick", "rogue", "wizard")
    lab.work()
    assert "With 1 change, the Knight is even" in str(lab.body())
    assert lab.edits.pop("arena.fighters.knight.skill") == 0
    assert list(lab.edits) == ["arena.fighters.knight.wounds"]
    assert 64 <= lab.edits["arena.fighters.knight.wounds"] <= 76


@pytest.fixture
def tuning_tab(monkeypatch):
    """A lab with one edit, in the middle of a tuning that never ends."""

    def endless(rules, fighter, seed, *, report, **how):
        wounds = next(parameter for parameter in parameters(rules, fighter) if parameter.name == "wounds")
        report(Tuning(fighter, *with_numbers(rules, fighter, {wounds: 61}), {}, {"rogue": Tally(2, 3)}))
        yield from repeat(0.5)

    monkeypatch.setattr("witless_widgets.lab.balance_lab.tuning", endless)
    return Browser().open(BalanceLab, work=False).do("edit", SKILL, 1).press("Even out this fighter")


@pytest.mark.parametrize("stop", ["cancel", "reload", "other rules"])
def test_a_stopped_tuning_says_so_and_offers_the_nearest_that_it_came(tuning_tab, stop):
    tab = tuning_tab
    if stop == "other rules":
        tab.browser.storage["rules"] = "arena.hand_size = 6"
        tab.catch_up()
    else:
        tab.press("Cancel") if stop == "cancel" else tab.reload()
    assert "nothing changed or confirmed. Nearest so far: 40% to 40%, with Wounds 61" in tab.text
    assert tab.panel.edits == {SKILL: 1}
    assert tab.press("Try those numbers").panel.edits == {SKILL: 1, "arena.fighters.knight.wounds": 61}
    assert "Nearest" not in tab.text


def test_nothing_but_cancel_ends_a_tuning(tuning_tab):
    tab, job = tuning_tab, tuning_tab.panel.job
    for call in ("edit", SKILL, 0), ("undo",), ("again",):
        assert "A tuning is under way" in tab.do(*call).error
    assert "A tuning is under way" in tab.enter("map", "ruins").error
    tab.enter("bot", "plain").enter("duels", 400).press("Keep as my house rules")
    assert (tab.panel.job, tab.panel.rules.value(SKILL)) == (job, 1)


def test_a_tuned_fighter_keeps_its_long_runs_and_its_verdict_until_it_is_edited(by_wounds, monkeypatch):
    def toughen(rules, fighter, seed, **how):
        yield 0
        wounds = next(parameter for parameter in parameters(rules, fighter) if parameter.name == "wounds")
        return Tuning(fighter, *with_numbers(rules, fighter, {wounds: 61}), {}, {"rogue": Tally(900, 900)})

    monkeypatch.setattr("witless_widgets.lab.balance_lab.tuning", toughen)
    monkeypatch.setattr("witless_widgets.lab.balance_lab._IN_THE_PAGE", {"workers": 1, "batch_size": 2_400})
    tab = Browser().open(BalanceLab).press("Even out this fighter")

    def duels():
        return tab.panel.tallies["knight", "rogue"].duels

    for label in "Keep as my house rules", "Run again with new luck":
        assert ("the Knight is even" in tab.press(label).text, duels()) == (True, 2_400)
    assert tab.undo().panel.seed == 1
    assert (tab.reload().panel.edits, duels()) == ({}, 2_400)
    assert ("the Knight is even" in tab.do("edit", SKILL, 0).text, duels()) == (False, 100)


def test_a_tunings_copy_of_gear_outlasts_a_reload_can_be_tuned_again_and_goes_when_taken_back(
    by_wounds, monkeypatch
):
    locks = []

    def sharpen(rules, fighter, seed, *, locked, **how):
        yield locks.append(locked)
        damage = next(parameter for parameter in parameters(rules, fighter) if parameter.name == "damage")
        return Tuning(
            fighter, *with_numbers(rules, fighter, {damage: damage.start + 1}), {}, {"rogue": Tally(1, 1)}
        )

    monkeypatch.setattr("witless_widgets.lab.balance_lab.tuning", sharpen)
    rules, weapon = BOOK.changed({"arena.fighters.rogue.weapons": KNIGHT.weapons}), KNIGHT.weapons[0]
    tab = Browser().open(lambda: BalanceLab(rules=rules))
    lab = tab.press("Even out this fighter").reload().press("Even out this fighter").panel
    sword = BOOK.arena.weapons[weapon]
    assert locks == [[], []]
    assert f"{sword.name}: Damage {sword.damage + 2} (was {sword.damage})" in str(lab.view())
    assert lab.edited.arena.weapons[weapon] == sword
    lab.set(kind="weapons", entry=f"knight-{weapon}")
    lab.do("undo", "arena.fighters.knight.weapons.1")
    assert lab.edits == {} and f"knight-{weapon}" not in str(lab.body())


def test_the_lab_shows_names_and_tells_twins_apart():
    changes = {"arena.armor.x1": {"name": "Silk", "value": 0}, "arena.fighters.x2": KNIGHT}
    lab = BalanceLab(rules=BOOK.changed(changes), edits={"arena.fighters.x2.armor": "x1"})
    page = str(lab.body())
    assert "Knight 2: Armor Silk (was" in page and "Two fighters are named" in page and ">X1<" not in page
    with pytest.raises(WitlessError, match=r"^Longbow: Long range: must be"):
        lab.do("edit", "arena.weapons.longbow.long_range", 1)


@pytest.mark.parametrize("keeping", ["keep", "save"])
def test_a_built_fighter_is_not_kept_under_a_name_that_is_taken(keeping):
    with pytest.raises(WitlessError, match="already a fighter named knight"):
        FighterBuilder(name="knight").do(keeping)
