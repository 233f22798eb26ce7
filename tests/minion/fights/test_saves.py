import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.minion.fights.helpers import RULES, fighter, random_fight, table
from witless import WitlessError
from witless.limits import MAX_BYTES
from witless.minion.fights import AttackOptions, Tracker, from_cast
from witless.minion.fights.tracker.history import MAX_UNDO, Entry

# Written by the first release. It must open for ever: add new samples, and never rewrite this one.
FIRST_RELEASE = (Path(__file__).parent / "fight-format-1.json").read_text(encoding="utf-8")
SECOND_FORMAT = (Path(__file__).parent / "fight-format-2.json").read_text(encoding="utf-8")
THIRD_FORMAT = (Path(__file__).parent / "fight-format-3.json").read_text(encoding="utf-8")


def random_step(tracker, rng):
    name, typed = rng.choice(tracker.fight.fighters).name, rng.random() < 0.3
    other = rng.choice(tracker.fight.fighters).name
    steps = [
        lambda: tracker.attack(name, AttackOptions(effects=("prone",)), typed=typed),
        lambda: tracker.attack(name, typed=typed),
        lambda: tracker.check("stay-awake", tracker.fight.current.name, typed=typed),
        lambda: tracker.check(rng.choice(["strain", "wake", "death", "care"]), name, dice=4, typed=typed),
        lambda: tracker.spend_drama(rng.choice(["attack", "defense", "damage", "test"]), "reroll"),
        lambda: tracker.spend_drama(rng.choice(["attack", "defense", "damage", "test"]), "add-dice"),
        lambda: tracker.give(None),
        lambda: tracker.give(None),
        lambda: tracker.set_drama(name, 3),
        lambda: tracker.heal(name, rng.choice([2, "rest", "drama"])),
        lambda: tracker.wound(name, 4),
        lambda: tracker.gambit(name),
        lambda: tracker.join(fighter("c")) if typed else tracker.new_scene(by="row"),
        lambda: tracker.attack(
            name, AttackOptions(also=(other,), blast=True, effects=("blinded",)), typed=typed
        ),
        lambda: tracker.spend_drama(rng.choice(list(tracker.drama_choices) or ["test"]), "add-dice"),
        lambda: tracker.escape(typed=typed),
        lambda: tracker.test(name, "agility", opponent=other, typed=typed),
        lambda: tracker.add_effect(name, "winded"),
        lambda: tracker.gambit(name, "force-field"),
        lambda: (
            tracker.change_scene([from_cast("lighthouse")], staying=[name], rest=typed) if typed else None
        ),
        tracker.next_turn,
        tracker.undo,
        tracker.redo,
    ]
    with suppress(WitlessError):
        rng.choice(steps)()


@pytest.mark.parametrize("seed", range(3))
def test_a_loaded_fight_plays_on_as_the_open_one_would(seed):
    tracker, rng = Tracker(*random_fight(seed), seed=seed), Random(seed)
    for number in range(5):
        loaded = Tracker.load(tracker.save())
        assert (loaded.rules.minion, loaded.log) == (tracker.rules.minion, tracker.log)
        luck = rng.random()
        for each in tracker, loaded:
            same = Random(luck + number)
            for _ in range(30):
                random_step(each, same)
        assert loaded.save() == tracker.save()


def test_a_save_from_the_first_release_opens_whole():
    tracker = Tracker.load(FIRST_RELEASE)
    zoe = tracker.fight.named("<b>Zoë</b>")
    assert (tracker.rules.minion.success_on, zoe.benefits.rank, zoe.damage) == (7, 2, 3)
    assert (tracker.waiting.name, tracker.history.to_redo) == ("defense", "the defense roll")
    assert tracker.log[-1].text.startswith("=1+1 attacks <b>Zoë</b>")
    assert tracker.log[-1].steps[0].roll.faces
    while tracker.history.to_undo:
        tracker.undo()
    assert tracker.fight.named("<b>Zoë</b>").left == 14


def test_a_save_from_the_first_release_keeps_its_log_and_its_real_dice_when_saved_again():
    tracker = Tracker.load(FIRST_RELEASE)
    written = json.loads(FIRST_RELEASE)["log"]
    assert (json.loads(tracker.save())["log"], json.loads(tracker.save())["format"]) == (written, 3)
    assert Tracker.load(tracker.save()).real_dice


def test_a_save_in_the_second_format_opens_whole():
    tracker = Tracker.load(SECOND_FORMAT)
    hero = tracker.fight.named("Lighthouse")
    assert (tracker.scene, tracker.crew, tracker.real_dice, len(tracker.plan)) == (2, "minions", True, 3)
    assert (hero.powers_off(tracker.rules), hero.conditions) == (("dazzle",), (("winded", 2),))
    assert [each.name for each in tracker.fight.offstage] == ["Pim"]
    assert (tracker.waiting.name, tracker.waiting.dice) == ("defense 2", 2)


def test_a_save_in_the_third_format_opens_whole():
    tracker = Tracker.load(THIRD_FORMAT)
    zoe = tracker.fight.named("Zoë")
    assert (tracker.crew, zoe.stats.notes, zoe.damage, zoe.fired) == (
        "Robbers",
        "Заметки",
        2,
        (("vampire", 1),),
    )
    assert (tracker.waiting.dice, tracker.waiting.why) == (2, "added by the 10s (Exploding 10s)")
    assert tracker.log[-1].steps[0].roll.throws == ((10, 9), (1, 8), (7,), (2,))
    assert tracker.fight.named("Officer 1").effects == ("winded",)


def test_a_save_carries_gear_that_only_its_house_rules_know():
    rules = RULES.changed({"minion.weapons.ray": {"name": "Ray", "dice": 12}})
    saved = table(fighter("a", weapon="Ray"), fighter("b"), rules=rules).save()
    assert Tracker.load(saved).rules.minion.weapons["ray"].dice == 12


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FIRST_RELEASE.replace('"format":1', '"format":4'), "newer"),
        (FIRST_RELEASE[:-40], "damaged"),
        (FIRST_RELEASE.replace('"damage":3', '"damage":-3'), "damaged"),
        (FIRST_RELEASE.replace('"success_on":7', '"success_on":70'), "damaged"),
        ('{"format": 1}', "not a saved fight"),
        ("", "damaged"),
    ],
    ids=range(6),
)
def test_a_damaged_or_newer_save_is_refused(text, message):
    with pytest.raises(WitlessError, match=message):
        Tracker.load(text)


@pytest.mark.parametrize("sample", [FIRST_RELEASE, SECOND_FORMAT, THIRD_FORMAT], ids=[1, 2, 3])
def test_damage_anywhere_is_refused_or_harmless(sample):
    rng = Random(0)
    for _ in range(40):
        data = json.loads(sample)
        holder, key = (
            data,
            rng.choice(["states", "states", "states", "log", "at", "seed", "rules", *list(data)[5:]]),
        )
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice([None, -1, 3, 10**40, 1.5, "", "x", "\ud800", [], {}, True, [[]]])
        try:
            tracker = Tracker.load(json.dumps(data))
        except WitlessError as error:
            assert "damaged" in str(error)
            continue
        for _ in range(10):
            random_step(tracker, rng)
        assert Tracker.load(tracker.save()).log_text() == tracker.log_text()


def test_a_long_fight_keeps_its_whole_log_and_a_save_that_loads():
    tracker = table()
    tracker.attack("Vigilante")
    tracker.history.entries += [Entry(1, 1, "An attack.", tracker.log[-1].steps)] * 4000
    tracker.history.state["logged"] += 4000
    for _ in range(MAX_UNDO + 5):
        tracker.next_turn()
    assert len(tracker.history.states) == MAX_UNDO + 1
    assert len(tracker.save().encode()) <= MAX_BYTES + len(table().save().encode())
    assert Tracker.load(tracker.save()).log_text() == tracker.log_text()
