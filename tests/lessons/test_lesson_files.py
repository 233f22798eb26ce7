from pathlib import Path

import pytest
from typer.testing import CliRunner

import witless
from witless import WitlessError, load_rules
from witless.cli.commands import app
from witless.lessons import load_lesson, parse_lesson

BOOK = load_rules()
DUEL, ATTACK = (
    (Path(__file__).parent / f"{name}-format-1.toml").read_text("utf-8") for name in ("duel", "attack")
)


def ours(name, base):
    return parse_lesson(
        next(Path(witless.__file__).parent.glob(f"*/lessons/{name}.toml")).read_text("utf-8"), base=base
    )


def events(lesson):
    duel = lesson.deal()
    for step in lesson.rehearse():
        for move in step:
            duel.play(move)
    return duel.events


def test_our_lessons_play_the_same_whatever_becomes_of_the_books_rules():
    arena, minion = BOOK.arena, BOOK.minion
    changes = {f"arena.fighters.{key}.wounds": 1 for key in arena.fighters}
    changes |= {f"arena.weapons.{key}.damage": 20 for key in arena.weapons}
    changes |= {f"minion.weapons.{key}.dice": 1 for key in minion.weapons}
    changes |= {f"minion.armor.{key}.wound_on": 10 for key in minion.armor}
    for setting in BOOK.settings():
        if setting.key.startswith(("arena.", "minion.")) and setting.key.count(".") == 1:
            others = [not setting.value] if setting.kind == "switch" else [*setting.choices, setting.low]
            changes[setting.key] = next(
                each for each in [*others, setting.high] if each not in (None, setting.value)
            )
    retuned = BOOK.changed(changes)
    assert events(ours("first-duel", retuned)) == events(load_lesson("first-duel"))
    usual, theirs = load_lesson("first-attack"), ours("first-attack", retuned)
    assert theirs.step == usual.step
    assert [each.steps for _, each in theirs.rehearse()] == [each.steps for _, each in usual.rehearse()]


def test_a_lesson_notices_only_the_differences_that_could_touch_it():
    theirs = BOOK.changed(
        {
            "minion.success_on": 7,
            "minion.weapons.heavy-ranged.dice": 9,
            "minion.weapons.unarmed.dice": 1,
            "arena.fighters.knight.wounds": 5,
        }
    )
    keys = [each.key for each in load_lesson("first-attack").differences(theirs)]
    assert keys == ["minion.success_on", "minion.weapons.heavy-ranged.dice"]
    assert load_lesson("first-duel").differences(theirs) == []


def test_a_lesson_as_people_type_it_is_the_same_lesson():
    typed = DUEL.replace('"move-and-attack"', '"Move and Attack"').replace('square = "d2"', 'Square = "D2"')
    typed = typed.replace('"2♣ 4♦ 9♥ 10♣ A♠"', '"2c, 4d, 9H, Tc, as"').replace(
        '"Your first duel"', "“Your first duel”"
    )
    assert events(parse_lesson(typed)) == events(parse_lesson(DUEL))
    assert parse_lesson(ATTACK.replace("defense_roll", "Defence-Roll")) == parse_lesson(ATTACK)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (
            DUEL,
            'card = "9♥"',
            'card = "9♦"',
            r"line \d+: step.3.moves.1: Squire is to move, and holds 4♦ 9♥ .*“attack 9♦”: You do not hold",
        ),
        (DUEL, 'square = "d2"', 'square = "h1"', "step.1.moves.1: .*cannot reach that square"),
        (DUEL, 'square = "d2"', 'square = "z9"', "squares a1 to i3"),
        (DUEL, ', square = "d2"', "", "step.1.moves.1: This move needs a square, such as square ="),
        (DUEL, '"assess" }', '"assess", card = "4♦" }', "takes no card"),
        (DUEL, '"9♥" }', '"9♥", combo = "pair" }', "You hold no Pair"),
        (
            DUEL,
            'expect = "miss"',
            'expect = "hit"',
            "step.2.expect: It expects a hit, but Bandit's 7♦ makes 8",
        ),
        (DUEL, '"2♣ 4♦ 9♥', '"4♦ 9♥', "duel.you: The hand needs 5 cards, not 4"),
        (DUEL, '"3♠ 6♠', '"2♣ 6♠', "lists 2♣ more than once"),
        (DUEL, '"3♦"', '"9♠"', "The two pulls tie"),
        (DUEL, 'title = "Move"', 'title = "Move"\nbot = "plain"', "Only the last step"),
        (DUEL, "hand_size = 5", "hand_size = 50", r"line \d+: rules.arena.hand_size: must be a whole number"),
        (DUEL, "{arena.ace_value}", "{arena.ace_valeu}", "step.2.hint: Unknown rule .* Did you mean"),
        (ATTACK, "[7, 3, 9, 1]", "[7, 3, 9]", "step.1.attack: The defense roll needs 4 dice, not 3"),
        (ATTACK, "[7, 3, 9, 1]", "[7, 8, 9, 10]", "has a damage_roll, but it misses"),
        (ATTACK, 'ask = "hit"\nafter', 'ask = "wounds"\nafter', "step.9.ask: The attack misses"),
        (ATTACK, 'ask = "wounds"', 'ask = "wound"', "Did you mean 'wounds'"),
        (DUEL, 'title = "Your first duel"', "", "lesson: needs title"),
        (DUEL, "[[step]]", "[[steps]]", "Did you mean 'step'"),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_is_named_with_its_place(text, old, new, message):
    assert old in text
    with pytest.raises(WitlessError, match=message):
        parse_lesson(text.replace(old, new))


def test_a_misspelt_key_and_a_misquoted_rule_are_listed_together():
    with pytest.raises(WitlessError, match=r"step.1.hnit: .*\n.*step.2.hint: Unknown rule"):
        parse_lesson(DUEL.replace("hint", "hnit", 1).replace("{arena.ace_value}", "{arena.ace}"))


def test_the_check_command_knows_a_lesson(tmp_path):
    (tmp_path / "mine.toml").write_text(ATTACK, encoding="utf-8")
    assert "a lesson of 9 steps" in CliRunner().invoke(app, ["check", str(tmp_path / "mine.toml")]).stdout
