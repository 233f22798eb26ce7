import json
from itertools import product
from random import Random

import pytest

from tests.commands import witless
from witless.dice import NotationError, odds, parse, roll


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (" 4D6 KH 3\u00a0− 1\n", "4d6kh3-1"),
        ("３ｄ６＋２", "3d6+2"),
        ("6 d10 ≥ 7", "6d10>=7"),
        ("d%", "1d100"),
        ("2d20k", "2d20kh1"),
        ("2d6+-1", "2d6-1"),
        ("6d10>=7!ro1", "6d10ro=1!>=7"),
    ],
)
def test_an_expression_as_people_type_it(typed, plain):
    assert parse(typed) == parse(plain)


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("[]", "should come here"),
        ("3d6+[]", "should come here"),
        ("3d[]", "number of sides"),
        ("3d[0]", "from 1 to 1,000 sides"),
        ("3d[1001]", "from 1 to 1,000 sides"),
        ("4d6[kh5]+1", "cannot keep 5 of 4 dice"),
        ("4d6[kx]3", "After the dice may come"),
        ("4d6kh3[dl]1", "only one keep or drop"),
        ("2d6ro[]", "face to reroll"),
        ("6d10>=[x]", "face to beat"),
        ("2d6+1[>=]7", "chance of a total"),
        ("2d6 [1d4]", r"Put \+ or -"),
        ("2d6[*]2", r"Only \+ and -"),
        ("1[.5]d6", "whole numbers"),
        ("d6[²]", "After the dice"),
        ("d{1 [2]}", "commas"),
        ("[99999999999999999999d6]", "at most 200"),
        ("150d6 + [51d8]", "at most 200"),
        ("d6+[1000001]", "at most 1,000,000"),
        ("[_]_import__('os')", "should come here"),
    ],
)
def test_a_mistake_is_shown_at_its_place(marked, reason):
    with pytest.raises(NotationError, match=reason) as caught:
        parse(marked.replace("[", "").replace("]", ""))
    assert (caught.value.start, caught.value.end) == (marked.index("["), marked.index("]") - 1)


def test_any_text_is_an_expression_that_rolls_or_else_one_message():
    rng, rolled = Random(1), 0
    scraps = [*"dd230+-!F{},%İ￣\0 ", "d6", "d6", "10", "kh", "dl", "ro", ">=", "9" * 150]
    for _ in range(3_000):
        text = "".join(rng.choices(scraps, k=rng.randint(1, 6)))
        try:
            rolled += bool(parse(text).words and roll(text, rng)[0])
        except NotationError as error:
            assert 0 <= error.start <= error.end <= len(error.text) and str(error).count("\n") == 2
    assert rolled > 100


def test_a_count_that_was_meant_for_the_total_is_pointed_out():
    assert "at least" in parse("2d6>=7").warning and not parse("2d6>=6").warning


@pytest.mark.parametrize("sides", ["66", "666"])
def test_a_die_that_was_meant_as_digits_is_pointed_out(sides):
    said, advice = parse(f"d{sides}").warning.removesuffix(".").split(" write ")
    assert f"one die of {sides} sides" in said
    digits = ["".join(each) for each in product("123456", repeat=len(sides))]
    assert [str(total) for total in odds(advice).weights] == digits


def test_the_command_prints_odds_a_roll_and_a_mistakes_place(tmp_path):
    data = json.loads(witless("dice", "2d6", "+", "1", "d12", "--json", "--seed", "3", cwd=tmp_path).stdout)
    assert (data["mean"], data["at_least"]["13"], data["others"][0]["mean"]) == (8, 1 / 36, 6.5)
    assert data["roll"]["total"] == sum(data["roll"]["faces"]) + 1
    assert data["contests"][0]["tie"] == pytest.approx(35 / 432)
    printed = " ".join(witless("dice", "6d10>=7", cwd=tmp_path).stdout.split())
    assert "Average 2.4," in printed and "1 18.66% 95.33%" in printed
    refused = witless("dice", "4d6kh3 + 900d6", cwd=tmp_path)
    assert refused.returncode == 2 and refused.stderr.endswith("  4d6kh3 + 900d6\n           ^^^^^\n")
