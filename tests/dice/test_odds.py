"""Seeded random expressions and functions, against brute force that shares no code with the package."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod, sqrt
from random import Random

import pytest

from witless import WitlessError, load_rules
from witless.dice import PLAYING_CARDS, Cards, Dice, calculation, odds, parse, roll, sources
from witless.dice.mechanic import Definition
from witless.dice.tables import bands, chances
from witless.jobs import finish

RULES = load_rules()
TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
KINDS = {
    "1": [1],
    "2": [1, 2],
    "3": [1, 2, 3],
    "4": [1, 2, 3, 4],
    "F": [-1, 0, 1],
    "{-2,0,5,5}": [-2, 0, 5, 5],
}


def added_up(pairs):
    chances = Counter()
    for outcome, chance in pairs:
        chances[outcome] += chance
    return dict(chances)


def together(parts):
    """Each way to pick one outcome of every part, with its chance."""
    for picks in product(*(part.items() for part in parts)):
        yield [outcome for outcome, _ in picks], prod(chance for _, chance in picks)


def random_pool(rng):
    """A pool's notation, the chance of each tuple of kept dice, and what a die scores."""
    count, kind = rng.randint(0, 3), rng.choice([*KINDS])
    faces, marks = KINDS[kind], []
    rerolled, score = [], int
    if rng.random() < 0.4:
        sign, number = rng.choice([*TESTS]), rng.choice(faces)
        rerolled = [face for face in faces if TESTS[sign](face, number)]
        marks.append(f"ro{sign}{number}")
    throw = added_up(
        (second if first in rerolled else first, Fraction(1, len(faces) ** 2))
        for first, second in product(faces, repeat=2)
    )
    explosion = rng.choice(["", "", "!", "!!"])

    def exploded(throws):
        stop = next((n for n, face in enumerate(throws[:3]) if not explosion or face != max(faces)), 3)
        return (sum(throws[: stop + 1]),) if explosion == "!!" else tuple(throws[: stop + 1])

    die = added_up((exploded(throws), chance) for throws, chance in together([throw] * 4))
    mode, size = rng.choice(["", "kh", "kl", "dh", "dl"]), rng.randint(0, count + (explosion == "!"))
    if rng.random() < 0.4:
        passes, target = rng.choice([*TESTS]), rng.choice(faces)
        score = lambda face: int(TESTS[passes](face, target))  # noqa: E731
        marks.append(f"{passes}{target}")

    def kept(dice):
        ordered = sorted((face for each in dice for face in each), reverse=mode.endswith("h"))
        return tuple(sorted(ordered[:size] if mode.startswith("k") else ordered[size:] if mode else ordered))

    marks += [explosion, mode and f"{mode}{size}"]
    rng.shuffle(marks)
    outcomes = added_up((kept(dice), chance) for dice, chance in together([die] * count))
    return f"{count}d{kind}{''.join(marks)}", outcomes, score


def random_expression(rng):
    constant = rng.randint(-3, 3)
    text, parts = str(constant), [{constant: 1}]
    for _ in range(rng.randint(1, 3)):
        (notation, outcomes, score), sign = random_pool(rng), rng.choice([1, 1, -1])
        text += f" {'+' if sign > 0 else '-'} {notation}"
        parts.append(added_up((sign * sum(map(score, kept)), chance) for kept, chance in outcomes.items()))
    return text, added_up((sum(values), chance) for values, chance in together(parts))


def random_source(rng):
    """A source for a function, and the chance of each tuple of arguments that it gives."""
    kind = rng.choice(["faces", "own dice", "cards"])
    if kind == "faces":
        pools = [random_pool(rng) for _ in range(rng.randint(1, 2))]
        rolls = together([outcomes for _, outcomes, _ in pools])
        chances = added_up(((tuple(sorted(sum(kept, ()), reverse=True)),), chance) for kept, chance in rolls)
        return "+".join(notation for notation, *_ in pools), chances
    items = sorted(rng.choices("abcd", k=rng.randint(4, 6)))
    if kind == "own dice":
        count = rng.randint(0, 3)
        source, cases = Dice(count, items), [(each,) for each in product(items, repeat=count)]
    else:
        first, second = rng.randint(0, 2), rng.randint(1, 2)
        deals = permutations(items, first + second)
        source, cases = Cards(first, second, deck=items), [(each[:first], each[first:]) for each in deals]
    return source, added_up(
        (tuple(tuple(sorted(h)) for h in each), Fraction(1, len(cases))) for each in cases
    )


def as_chances(found):
    return {outcome: Fraction(ways, found.total) for outcome, ways in found.weights.items()}


def assert_agree(counts, chances):
    """Nothing impossible came up, and each count is within five standard errors of its chance."""
    trials = sum(counts.values())
    assert set(counts) <= set(chances)
    for outcome, chance in chances.items():
        assert abs(counts.get(outcome, 0) - trials * chance) <= 5 * sqrt(trials * chance * (1 - chance)) + 2


@pytest.mark.parametrize("seed", range(8))
def test_expressions_equal_brute_force(seed):
    rng = Random(seed)
    for _ in range(15):
        text, expected = random_expression(rng)
        found = odds(text)
        assert found.exact and as_chances(found) == expected, text
        assert list(found.weights) == sorted(expected)
        assert found.mean == sum(total * chance for total, chance in expected.items())


@pytest.mark.parametrize("seed", range(20))
def test_rolls_and_samples_of_an_expression_agree_with_its_odds(seed, monkeypatch):
    rng = Random(f"rolls {seed}")
    text, expected = random_expression(rng)
    assert_agree(Counter(roll(text, rng).total for _ in range(1_500)), expected)
    monkeypatch.setattr(sources, "MAX_WORK", -1)
    monkeypatch.setattr(calculation, "SAMPLES", 2_000)
    sampled = odds(text)
    assert not sampled.exact
    assert_agree(sampled.weights, expected)


@pytest.mark.parametrize("seed", range(30))
def test_functions_equal_brute_force_and_their_rolls_and_samples_agree(seed, monkeypatch):
    rng = Random(f"functions {seed}")
    described, parts = zip(*(random_source(rng) for _ in range(rng.randint(1, 2))), strict=True)
    verdicts = {}

    def arbitrary(a, b=None, c=None, d=None):
        """Any change to its arguments, even of their order, is likely to change the outcome."""
        if (a, b, c, d) not in verdicts:
            verdicts[a, b, c, d] = rng.choice("wxyz")
        return verdicts[a, b, c, d]

    expected = added_up((arbitrary(*sum(picks, ())), chance) for picks, chance in together(parts))
    definition, known = Definition(described, arbitrary), len(verdicts)
    monkeypatch.setattr(calculation, "MAX_CASES", 10**9)
    found = finish(definition.odds(RULES, {}))
    assert found.exact and as_chances(found) == expected, described
    assert_agree(Counter(definition.roll(rng, RULES, {}).outcome for _ in range(500)), expected)
    monkeypatch.setattr(calculation, "MAX_CASES", 0)
    monkeypatch.setattr(calculation, "SAMPLES", 2_000)
    assert_agree(finish(definition.odds(RULES, {})).weights, expected)
    assert len(verdicts) == known


def test_known_odds():
    assert odds("4d6kh3").weights == odds("4d6dl1").weights and odds("4d6kh3").mean == Fraction(15869, 1296)
    assert odds("2d20kl1").mean == Fraction(287, 40) and odds("2d6ro1").mean == Fraction(47, 6)
    assert odds("3d6!").mean == 3 * Fraction(7, 2) * sum(Fraction(1, 6**n) for n in range(4))
    assert odds("2d1000kh1").chance(1000) == Fraction(1999, 10**6)
    pair = Definition([Cards(2)], lambda hand: hand[0].rank == hand[1].rank)
    assert finish(pair.odds(RULES, {})).chance(True) == Fraction(1, 17)
    assert [str(card) for card in PLAYING_CARDS if card.red and card.face][-2:] == ["K♥", "K♦"]


def test_who_beats_whom_equals_brute_force():
    a, b = odds("2d4!"), odds("d8ro1-1")
    wins = sum(chance for (x, y), chance in together([as_chances(a), as_chances(b)]) if x > y)
    assert a.beats(b) == wins and a.at_most(4) + a.at_least(5) == 1


def test_the_manuals_sizes_are_exact_or_sampled_as_it_says():
    def exact(text):
        return sources.Total(parse(text)).size() < float("inf")

    assert all(map(exact, ["200d6", "100d20", "60d6!", "20d100kh10"]))
    assert not any(map(exact, ["100d100", "100d6dl1", "3d1000kh2"]))
    small = (
        *(sources.Faces(parse(text)) for text in ("17d6", "8d10")),
        Cards(3),
        Cards(5, deck=[*range(13)] * 4),
    )
    large = *(sources.Faces(parse(text)) for text in ("18d6", "9d10")), Cards(4)
    assert max(each.size() for each in small) <= calculation.MAX_CASES < min(each.size() for each in large)


@pytest.mark.parametrize("text", ["2d6", "d1000", "60d6-100", "3d{1,1000,1000000}", "d1000-d{0,900000}", "7"])
def test_a_tables_rows_are_few_and_hold_every_total_once(text):
    found = odds(text)
    rows = list(bands([found], most=60).values())
    exactly, at_least = chances(found, rows)
    assert len(rows) <= 63 and all(sum(total in row for row in rows) == 1 for total in found.weights)
    assert sum(exactly) == pytest.approx(1)
    assert at_least == pytest.approx([float(found.at_least(row.start)) for row in rows])


@pytest.mark.parametrize(
    ("described", "function", "outcomes", "message"),
    [
        (["2d6"], lambda faces: None, (), "returned None"),
        (["2d6"], lambda faces: "Hitt", ["Miss", "Hit"], "not in `outcomes`.*'Hitt'"),
        (["2d6+1"], lambda faces: 1, (), "Name its argument `total`"),
        (["2d6"], lambda faces, bonus: 1, (), "a setting for bonus"),
        ([Cards(1, 1)], lambda hand: 1, (), "needs 2 arguments"),
        (["{size}d6"], None, (), "Unknown setting 'size'"),
        ([Cards(1)], None, (), "Write a function"),
        ([6], None, (), "not 6"),
    ],
)
def test_an_authors_mistake_is_named(described, function, outcomes, message):
    with pytest.raises(WitlessError, match=message):
        finish(Definition(described, function, outcomes).odds(RULES, {}))
