"""The five questions that the sketch's author asks, answered by duels.

Every duel is played twice from the same shuffle: under the rules in force, and with the other answer.
Luck that both share cancels out, so the noise is that of the differences between the two.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from witless.arena.balance.batches import MAX_DUELS, Batch, pairings, split, trial
from witless.arena.bots import DEFAULT_BOT, Bot, make_bot
from witless.arena.engine import moves
from witless.arena.engine.duel import Duel
from witless.arena.engine.match import Match
from witless.arena.engine.view import View
from witless.compare.changes import noise_factor
from witless.errors import check_range, unknown
from witless.jobs import finish, run_batches
from witless.rules import Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor


DUELS = 600
MIN_DUELS, MOST_DUELS = 150, MAX_DUELS // 10
ROUNDS, DRAWS, FIRST, COMBOS_SHOWN, GOOD_PLAY = "rounds", "draws", "first", "combos", "good-play"
WINS = "wins:"
_YARDSTICK = "plain"


class Question(NamedTuple):
    """A rule and the values worth trying. `figures` are those that bear on it, or kinds of move to count."""

    text: str
    key: str
    values: tuple[Any, ...]
    figures: tuple[str, ...]


_SWITCH = False, True
QUESTIONS = {
    "margin": Question(
        "Should the margin add to damage?", "arena.margin_adds_damage", _SWITCH, (GOOD_PLAY, FIRST)
    ),
    "focus": Question(
        "Should Focus have a limit?", "arena.focus_limit", (0, 2, None), (moves.FOCUS, COMBOS_SHOWN)
    ),
    "keep": Question(
        "May everyone keep a card on Assess?", "arena.assess_keeps", (0, 1), (moves.ASSESS, COMBOS_SHOWN)
    ),
    "criticals": Question("Is an Ace on the damage pull critical?", "arena.ace_critical", _SWITCH, (FIRST,)),
    "defend": Question("Is a Defend action needed?", "arena.defend_action", _SWITCH, (moves.DEFEND,)),
}


class Effect(NamedTuple):
    """A figure's average under the rules in force and under another. Luck could move it by `noise`."""

    before: float
    after: float
    noise: float

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def real(self) -> bool:
        return abs(self.change) > self.noise


@dataclass(frozen=True)
class Answer:
    """By each other value of the question's rule, and then by figure, what that value does."""

    question: Question
    duels: int
    effects: dict[Any, dict[str, Effect]]


# What one duel showed. Each figure is doubled, so that half a win is whole and every sum exact.
Outcome = dict[str, int]


# Bots remember what they have worked out about a match, so its batches share it.
_match = lru_cache(maxsize=2)(Match)


def _observe(batch: Batch) -> list[Outcome]:
    match = _match(batch.rules, (batch.a, batch.b))
    stream = Random(f"{batch.seed} {batch.a} {batch.b}").getrandbits(64) << 32
    return [_outcome(match, batch, stream + number) for number in range(batch.start, batch.stop)]


def _outcome(match: Match, batch: Batch, seed: int) -> Outcome:
    made: Counter[str] = Counter()

    def counted(bot: Bot) -> Callable[[View], moves.Move]:
        def choose(view: View) -> moves.Move:
            move = bot.choose(view)
            made[move.kind] += 1
            return move

        return choose

    duel = Duel(match, seed, events=False, swap_starts=seed % 2 == 1)
    duel.play_out([counted(make_bot(bot, seed, seat)) for seat, bot in enumerate(batch.bots)], trusted=True)
    if _YARDSTICK in batch.bots:
        # The better bot nearly always wins, so its lead says more than its wins do.
        good, plain = (max(0, figure.wounds) for figure in duel.view(0).figures)
        return {GOOD_PLAY: 2 * (good - plain)}
    score = [2 * (seat in duel.winners) if duel.winners else 1 for seat in match.seats]
    return {
        ROUNDS: 2 * duel.round,
        DRAWS: 2 * (not duel.winners),
        FIRST: score[duel.order[0]],
        COMBOS_SHOWN: 2 * len(duel.abilities_used),
        WINS + batch.a: score[0],
        WINS + batch.b: score[1],
        **{kind: 2 * made[kind] for kind in (moves.FOCUS, moves.ASSESS, moves.DEFEND)},
    }


def _batches(rules: Rules, duels: int, seed: int, good_play: bool, size: int | None) -> list[Batch]:
    """Share `duels` among the pairings. For `good_play`, add half as many mirror duels between two bots."""
    pairs, fighters = pairings(rules), rules.arena.fighters
    trials = [trial(rules, pair, -(-duels // len(pairs)), seed) for pair in pairs]
    if good_play:
        each, bots = -(-duels // 2 // len(fighters)), (DEFAULT_BOT, _YARDSTICK)
        trials += [trial(rules, (fighter, fighter), each, seed, bots=bots) for fighter in fighters]
    return [part for batch in trials for part in split(batch, size)]


def _effect(pairs: list[tuple[int, int]], among: int) -> Effect:
    """Average paired results. The more figures an effect is `among`, the wider its margin for noise."""
    count, before, after = len(pairs), sum(old for old, _ in pairs), sum(new for _, new in pairs)
    # One more duel that went each way is added, so that a change seldom seen does not seem certain.
    squares = sum((new - old) ** 2 for old, new in pairs) - (after - before) ** 2 / count + 2 * 2**2
    noise = noise_factor(among) * sqrt(squares) / count
    return Effect(before / count / 2, after / count / 2, noise / 2)


def answering(
    rules: Rules,
    questions: Iterable[str] = QUESTIONS,
    *,
    duels: int = DUELS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
    batch_size: int | None = None,
) -> Generator[float, None, dict[str, Answer]]:
    """Run `answer` as a job, yielding the share done. Closing it cancels the rest."""
    check_range("The number of duels", duels, MIN_DUELS, MOST_DUELS)
    asked = {}
    for name in [questions] if isinstance(questions, str) else questions:
        if name not in QUESTIONS:
            raise unknown("question", name, QUESTIONS)
        asked[name] = QUESTIONS[name]
    others = {
        name: {value: rules.changed({key: value}) for value in values if value != rules.value(key)}
        for name, (_, key, values, _) in asked.items()
    }
    good_play = {rules: any(GOOD_PLAY in question.figures for question in asked.values())}
    good_play |= {each: GOOD_PLAY in asked[name].figures for name in asked for each in others[name].values()}
    work = [
        b for each, mirrors in good_play.items() for b in _batches(each, duels, seed, mirrors, batch_size)
    ]
    seen: dict[Rules, dict[str, list[int]]] = {each: {} for each in good_play}
    with closing(run_batches(_observe, work, executor, workers)) as results:
        for number, (batch, outcomes) in enumerate(zip(work, results, strict=True), 1):
            columns = seen[batch.rules]
            for figure in outcomes[0]:
                columns.setdefault(figure, []).extend(outcome[figure] for outcome in outcomes)
            yield number / len(work)

    def effects(question: Question, other: Rules) -> dict[str, Effect]:
        figures = ROUNDS, DRAWS, *question.figures, *(WINS + fighter for fighter in rules.arena.fighters)
        paired = {each: list(zip(seen[rules][each], seen[other][each], strict=True)) for each in figures}
        return {figure: _effect(pairs, len(figures)) for figure, pairs in paired.items()}

    return {
        name: Answer(
            question,
            len(seen[rules][ROUNDS]),
            {value: effects(question, other) for value, other in others[name].items()},
        )
        for name, question in asked.items()
    }


def answer(
    rules: Rules,
    questions: Iterable[str] = QUESTIONS,
    *,
    duels: int = DUELS,
    seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
) -> dict[str, Answer]:
    """Measure each of `questions`, with `duels` under each value of its rule."""
    return finish(answering(rules, questions, duels=duels, seed=seed, executor=executor, workers=workers))
