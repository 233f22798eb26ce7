"""The five questions that the sketch's author asks, answered by duels.

Every duel is played twice from the same shuffle: under the rules in force, and with the other answer.
Luck that both share cancels out, so the noise is that of the differences between the two.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any, NamedTuple, Unpack

from witless.arena.balance.batches import MAX_DUELS, Batch, choosers, match_of, pairings, run_trials, trial
from witless.arena.bots import DEFAULT_BOT, seat_bots
from witless.arena.engine import moves
from witless.arena.engine.duel import Duel
from witless.arena.engine.match import Match
from witless.arena.engine.view import View
from witless.compare.changes import noise_factor
from witless.errors import check_range, unknown
from witless.jobs import Batching, Job, finish
from witless.rules import Rules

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


# What one duel showed, by figure.
Outcome = dict[str, float]


def _observe(batch: Batch) -> list[Outcome]:
    match = match_of(batch.rules, batch.a, batch.b, batch.map_id)
    stream = Random(f"{batch.seed} {batch.a} {batch.b}").getrandbits(64) << 32
    return [_outcome(match, batch, stream + number) for number in range(batch.start, batch.stop)]


def _outcome(match: Match, batch: Batch, seed: int) -> Outcome:
    made: Counter[str] = Counter()

    def count(view: View, move: moves.Move) -> None:
        made[move.kind] += 1

    duel = Duel(match, seed, events=False, swap_starts=seed % 2 == 1)
    duel.play_out(choosers(seat_bots(match, batch.bots, seed), count), trusted=True)
    if _YARDSTICK in batch.bots:
        # The better bot nearly always wins, so its lead says more than its wins do.
        good, plain = (max(0, figure.wounds) for figure in duel.view(0).figures)
        return {GOOD_PLAY: good - plain}
    score = [seat in duel.winners if duel.winners else 0.5 for seat in match.seats]
    return {
        ROUNDS: duel.round,
        DRAWS: not duel.winners,
        FIRST: score[duel.order[0]],
        COMBOS_SHOWN: len(duel.abilities_used),
        WINS + batch.a: score[0],
        WINS + batch.b: score[1],
        **{kind: made[kind] for kind in (moves.FOCUS, moves.ASSESS, moves.DEFEND)},
    }


def _trials(rules: Rules, duels: int, seed: int, good_play: bool) -> list[Batch]:
    """Share `duels` among the pairings. For `good_play`, add half as many mirror duels between two bots."""
    pairs, fighters = pairings(rules), rules.arena.fighters
    trials = [trial(rules, pair, -(-duels // len(pairs)), seed) for pair in pairs]
    if good_play:
        each, bots = -(-duels // 2 // len(fighters)), (DEFAULT_BOT, _YARDSTICK)
        trials += [trial(rules, (fighter, fighter), each, seed, bots=bots) for fighter in fighters]
    return trials


def _effect(pairs: list[tuple[float, float]], among: int) -> Effect:
    """Average paired results. The more figures an effect is `among`, the wider its margin for noise."""
    count, before, after = len(pairs), sum(old for old, _ in pairs), sum(new for _, new in pairs)
    # One more duel that went each way is added, so that a change seldom seen does not seem certain.
    squares = sum((new - old) ** 2 for old, new in pairs) - (after - before) ** 2 / count + 2
    return Effect(before / count, after / count, noise_factor(among) * sqrt(squares) / count)


def answering(
    rules: Rules,
    questions: Iterable[str] = QUESTIONS,
    *,
    duels: int = DUELS,
    seed: int = 0,
    **how: Unpack[Batching],
) -> Job[dict[str, Answer]]:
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
    work = [(each, b) for each, mirrors in good_play.items() for b in _trials(each, duels, seed, mirrors)]
    seen: dict[Rules, dict[str, list[float]]] = {each: {} for each in good_play}
    with closing(run_trials(_observe, work, **how)) as run:
        for played_by, outcomes, done in run:
            for figure in outcomes[0]:
                seen[played_by].setdefault(figure, []).extend(outcome[figure] for outcome in outcomes)
            yield done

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


def answer(rules: Rules, questions: Iterable[str] = QUESTIONS, **how: Any) -> dict[str, Answer]:
    """Measure each of `questions`, with `duels` under each value of its rule. `how` is as for `answering`."""
    return finish(answering(rules, questions, **how))
