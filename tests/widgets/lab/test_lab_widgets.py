import csv
import io
from dataclasses import replace

import pytest

from tests.arena.helpers import only
from tests.widgets.helpers import downloaded, figures, markup, text_of
from witless import WitlessError, load_rules
from witless.arena.balance.batches import balance
from witless.arena.balance.questions import QUESTIONS, Answer, Effect
from witless.arena.balance.sweeps import sweep
from witless.arena.pointbuy.builds import cost
from witless.rules import parse_rules
from witless_widgets.kit import percent
from witless_widgets.kit.conversation import Conversation
from witless_widgets.lab import (
    BalanceLab,
    FighterBuilder,
    NumberSweep,
    QuestionLab,
    ability_prices,
    answer_table,
    effect_text,
    shifts_text,
    subjects,
)
from witless_widgets.lab.subjects import KINDS

BOOK = load_rules()
KNIGHT = BOOK.arena.fighters["knight"]
SKILL = "arena.fighters.knight.skill"


TRIO, DUO = only("knight", "barbarian", "rogue"), only("rogue", "knight")


def shown(panel):
    """What the panel shows now, with its work left undone."""
    panel.do("cancel")
    return markup(panel)


def exported(panel):
    panel.do("export")
    return list(csv.DictReader(io.StringIO(downloaded(panel).text.lstrip("\ufeff"))))


def through_a_link(panel, fresh):
    link = Conversation(panel).answer([{"type": "do", "call": ["kit-link"]}])["link"]
    assert "w-error" not in Conversation(fresh).answer([{"type": "link", "text": link}])["html"]
    return fresh


def test_an_edit_replays_only_its_own_pairings_and_undoing_it_replays_none():
    lab = BalanceLab(rules=TRIO)
    lab.work()
    before = lab.tallies
    lab.do("edit", SKILL, "-2")
    assert [pair for pair, tally in lab.tallies.items() if tally.duels] == [("barbarian", "rogue")]
    page = text_of(markup(lab))
    knights = [("knight", "barbarian"), ("knight", "rogue")]
    assert lab.tallies == before | balance(TRIO.changed({SKILL: -2}), 100, lab.seed, pairs=knights, workers=1)
    assert "The Knight is behind" in page and f"Knight: Skill −2 (was {KNIGHT.skill})" in page
    rows = exported(lab)
    assert [int(row["a_wins"]) for row in rows] == [tally.a_wins for tally in lab.tallies.values()]
    assert parse_rules(rows[0]["house_rules"], TRIO) == lab.edited
    lab.do("undo", SKILL)
    assert lab.job is None and lab.tallies == before


def test_a_cancelled_run_keeps_its_duels_and_carries_on_to_the_same_result():
    lab = BalanceLab(rules=DUO)
    lab.work(0)
    assert "Stopped early" in shown(lab)
    assert 0 < lab.tallies["rogue", "knight"].duels < 100
    lab.do("resume")
    lab.work()
    assert lab.tallies == balance(DUO, 100, lab.seed, workers=1)


def test_a_picked_pairing_is_played_further_and_told_from_the_picked_side(monkeypatch):
    monkeypatch.setattr("witless_widgets.lab.balance_lab.PICKED_DUELS", 400)
    lab = BalanceLab(rules=DUO)
    lab.do("pick", "knight", "rogue")
    assert "Knight against Rogue" in markup(lab)
    tally = lab.tallies["rogue", "knight"]
    assert (
        tally.duels == 400 and f"Knight beats Rogue in {percent(tally.b_wins / tally.duels)}" in lab.summary()
    )


def test_edits_travel_in_a_link_and_can_be_kept():
    lab = BalanceLab(rules=DUO, edits={"arena.focus_limit": "none"})
    lab.do("edit", "arena.fighters.knight.weapons.2", "sling")
    house = DUO.changed({"arena.focus_limit": None, "arena.fighters.knight.weapons": ["longsword", "sling"]})
    assert through_a_link(lab, BalanceLab(rules=DUO)).edited == house
    lab.do("keep")
    assert lab.rules.arena.focus_limit is None
    assert lab.rules == house and lab.edits == {}


@pytest.mark.parametrize(
    ("key", "text"),
    [(SKILL, "99"), (SKILL, "two"), ("arena.weapons.longbow.long_range", "1"), ("arena", "1")],
)
def test_a_bad_edit_is_refused_and_the_others_stay(key, text):
    lab = BalanceLab(edits={"arena.ace_critical": True})
    with pytest.raises(WitlessError):
        lab.do("edit", key, text)
    assert lab.edits == {"arena.ace_critical": True}


def test_edits_to_a_fighter_go_when_the_house_rules_that_held_it_do():
    lab = BalanceLab(rules=BOOK.changed({"arena.fighters.monk": replace(KNIGHT, name="<b>Monk</b>")}))
    lab.do("edit", "arena.fighters.monk.skill", "0")
    lab.do("edit", SKILL, "0")
    lab.do("pick", "monk", "knight")
    assert "<b>Monk" not in shown(lab)
    lab.use(BOOK)
    assert "Monk" not in shown(lab) and lab.edits == {SKILL: 0}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if getattr(load_rules().arena, kind, True)])
def test_every_subject_can_be_edited_and_swept(kind):
    lab, sweeper = BalanceLab(kind=kind), NumberSweep(kind=kind)
    for entry in subjects.subject_controls(BOOK, {"kind": kind})[1].options:
        lab.set(entry=entry)
        assert "&quot;edit&quot;" in shown(lab)
    assert sweeper.job and "No value has been measured" in shown(sweeper)


def test_a_sweep_plots_and_exports_the_packages_figures():
    sweeper = NumberSweep(rules=DUO, entry="knight", number="skill", low=0, high=4, points=3)
    (trace,) = figures(markup(sweeper))[0]["data"]
    tallies = sweep(DUO, SKILL, [0, 2, 4], "knight", duels=200, seed=sweeper.seed, workers=1)
    assert (trace["x"], trace["y"]) == ([0, 2, 4], [tally.rate for tally in tallies.values()])
    assert [int(row["a_wins"]) for row in exported(sweeper)] == [tally.a_wins for tally in tallies.values()]


def test_a_new_number_gets_its_own_range_and_its_own_fighter():
    sweeper = NumberSweep(number="skill")
    sweeper.set(number="wounds")
    assert sweeper.values["low"] < KNIGHT.wounds < sweeper.values["high"]
    sweeper.set(kind="weapons")
    sweeper.set(entry="firebolt")
    assert sweeper.values["fighter"] == "wizard"
    sweeper.set(number="long_range", low=1, high=2)
    assert "Left out, as the rules refuse it: 1 and 2." in shown(sweeper)


def test_a_sweep_of_a_signature_follows_its_owner():
    assert NumberSweep(kind="modifiers", entry="backstab").values["fighter"] == "rogue"


def test_an_answer_tells_noise_from_effect():
    effects = {f"wins:{key}": Effect(0.5, 0.55, 0.1) for key in BOOK.arena.fighters}
    effects |= {"rounds": Effect(11, 13.5, 0.5), "wins:rogue": Effect(0.5, 0.3, 0.1)}
    answer = Answer(QUESTIONS["margin"], 600, {False: effects})
    page = text_of(answer_table(answer, BOOK))
    assert "11.00 13.50 up 2.50 ±0.50" in page and "Knight wins 50.0% 55.0% noise ±10.0" in page
    assert effect_text(answer, "rounds") == "rises from 11.00 to 13.50"
    assert "within the noise" in effect_text(answer, "wins:knight")
    assert shifts_text(answer, BOOK) == "In points of win rate, the Rogue loses 20."


def test_a_question_waits_to_be_asked():
    lab = QuestionLab(rules=DUO, question="criticals")
    assert lab.job is None
    lab.do("run")
    assert "Rounds in a duel" in markup(lab)
    rounds = next(row for row in exported(lab) if row["figure"] == "rounds")
    assert float(rounds["after"]) != float(rounds["before"])
    assert f"{float(rounds['after']):.2f}" in text_of(markup(lab))


def test_the_builder_opens_on_budget_and_can_get_back_there():
    builder, prices = FighterBuilder(), BOOK.arena.point_buy
    assert 0 <= prices.budget - cost(builder.build, BOOK) < max(prices.five_wounds)
    builder.set(skill=3)
    assert f"{cost(builder.build, BOOK) - prices.budget} over budget" in shown(builder)
    builder.do("spend")
    assert 0 <= prices.budget - cost(builder.build, BOOK) < max(prices.five_wounds)
    builder.do("surprise")
    assert cost(builder.build, BOOK) == prices.budget
    assert through_a_link(builder, FighterBuilder()).build == builder.build


def test_a_build_is_measured_against_each_fighter():
    builder = FighterBuilder(rules=DUO, skill=3, agility=3, wounds=140)
    assert "of 200 duels" in markup(builder)
    assert all(tally.rate > 0.8 for tally in builder.tallies.values())


def test_a_build_saves_with_the_house_gear_that_it_carries():
    house = BOOK.changed({"arena.weapons.flail": {"name": "Flail", "kind": "melee"}})
    builder = FighterBuilder()
    builder.use(house)
    builder.set(weapon="flail", name="<b>Zoë</b>")
    page = shown(builder)
    assert "without a price" in page and "At least" in page and "<b>Zoë" not in page
    assert "Flail no price" in text_of(ability_prices(house))
    builder.do("save")
    fighter = parse_rules(downloaded(builder).text).arena.fighters["b-zoë-b"]
    assert (fighter.name, fighter.weapons[0]) == ("<b>Zoë</b>", "flail")


def test_keeping_a_build_again_replaces_it_but_never_one_of_the_books():
    builder = FighterBuilder(name="Knight!")
    builder.do("keep")
    builder.set(will=3)
    assert "Replace in my house rules" in shown(builder)
    builder.do("keep")
    assert builder.rules != builder.book_rules
    fighters = builder.rules.arena.fighters
    assert (len(fighters), fighters["knight"], fighters["knight-2"].will) == (7, KNIGHT, 3)
    with pytest.raises(WitlessError, match="name needs"):
        builder.set(name="???")


def test_a_build_duels_at_once_and_the_builder_waits():
    builder = FighterBuilder(name="Zoë")
    builder.do("watch", "wizard")
    assert "Wizard" in markup(builder) and builder.guest.replay.match.names == ("Zoë", "Wizard")
    builder.do("save")
    assert downloaded(builder).name.endswith(".json")
    builder.do("dismiss")
    assert builder.job
    builder.do("play")
    builder.set(b="rogue")
    builder.do("deal")
    assert builder.guest.game.duel.match.names == ("Zoë", "Rogue")
