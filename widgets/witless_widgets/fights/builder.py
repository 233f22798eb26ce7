"""The encounter builder: a roster in, and the odds of the whole fight out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from witless import WitlessError
from witless.jobs import part
from witless.minion.fights import EncounterOdds, Roster
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.questions import (
    EvenFight,
    GambitStep,
    RulingEffect,
    even_fight,
    gambit_ladder,
    minion_side,
    power_gambits,
    ruling_effects,
)
from witless_widgets.fights.answers import even_view, ladder_view, rounds_view, rulings_view, verdict_view
from witless_widgets.fights.editor import RosterPanel
from witless_widgets.fights.stored import BUILDER_KEY, read_draft
from witless_widgets.fights.tactics_controls import chosen_method, tactics_controls
from witless_widgets.kit import Child, Control, action, button, classes, fold, hint, notice, percent, row, tag


@dataclass
class _Answers:
    """What is known so far about one roster. `with_rounds` is its odds, with the distribution of rounds."""

    roster: Roster
    odds: EncounterOdds | None = None
    odds_finished: bool = False
    ladder: list[GambitStep] | None = None
    powers: dict[str, EncounterOdds] | None = None
    with_rounds: EncounterOdds | None = None
    even: EvenFight | None = None
    rulings: list[RulingEffect] | None = None

    def ladder_view(self) -> Child:
        return ladder_view(self.roster, self.ladder, self.powers or {}) if self.ladder else None


class EncounterBuilder(RosterPanel):
    """Opens on a `scene` or a `roster`. With `remember`, the browser keeps the reader's own roster."""

    title = "Who wins?"
    first = ("scene",)
    more_label = "Tactics and simulation"

    def __init__(self, *, remember: bool = False, **options: Any) -> None:
        if remember:
            self.storage_key = BUILDER_KEY
        self.answers: _Answers | None = None
        self._earlier: _Answers | None = None
        self._fault = ""
        self._asked: set[str] = set()
        super().__init__(**options)

    def controls(self) -> list[Control]:
        return [self.scene_control(), *tactics_controls("Fights, if simulated")]

    def changed(self, name: str | None) -> None:
        super().changed(name)
        # The last full answer stays up, faded, so that the controls under it do not jump about.
        if self.answers and self.answers.with_rounds:
            self._earlier = self.answers
        self.answers, self.job, self._asked = None, None, set()
        try:
            self.answers = _Answers(Roster(each.equipped(self.rules) for each in self.rows))
        except WitlessError as error:
            self._fault = str(error)
        else:
            self.carry_on()

    @action
    def carry_on(self) -> None:
        if self.answers:
            self.start(self._work(self.answers), "Working it out")

    @action
    def ask(self, question: str) -> None:
        self._asked = self._asked | {question}
        self.carry_on()

    @action
    def resample(self) -> None:
        self.reseed()
        self.changed(None)

    def _work(self, known: _Answers) -> Iterator[float]:
        """Find whatever is still missing, the main answer first."""
        roster, rules = known.roster, self.rules
        method = chosen_method(self.values, self.seed, roster.players, roster.sides)

        def so_far(odds: EncounterOdds) -> None:
            known.odds = odds

        if not known.odds_finished:
            known.odds = yield from part(method.odds(roster, rules, rounds=False, so_far=so_far), 0, 0.3)
            known.odds_finished = True
        if known.ladder is None and roster.players:
            known.ladder = yield from part(gambit_ladder(roster, rules, method, known.odds), 0.3, 0.7)
        if known.powers is None and roster.players:
            known.powers = yield from part(power_gambits(roster, rules, method), 0.7, 0.8)
        if known.odds and known.odds.trials:
            known.with_rounds = known.odds
        elif known.with_rounds is None:
            known.with_rounds = yield from part(method.odds(roster, rules), 0.8, 1)
        if "even" in self._asked and known.even is None:
            known.even = yield from even_fight(roster, rules, method)
        if "rulings" in self._asked and known.rulings is None:
            known.rulings = yield from ruling_effects(roster, rules, method)

    def view(self) -> Child:
        known = self.answers
        if known is None:
            return notice(self._fault, tone="warn"), self.roster_view()
        old = (self._earlier if self.job else None) or _Answers(known.roster)
        odds, full = known.odds or old.odds, known.with_rounds or old.with_rounds
        return (
            _part("verdict", verdict_view(odds) if odds else None, known.odds),
            _part("ladder", (known if known.ladder else old).ladder_view(), known.ladder),
            tag("div", self._status(known), class_="f-status"),
            self.players_view("Choose it to see what gambits buy, and to set its tactics."),
            self.roster_view(),
            row(
                button("How many make it even?", "ask", "even", disabled=not known.roster.players),
                button("Which rulings matter?", "ask", "rulings", disabled=not known.roster.players),
                button("Simulate afresh", "resample") if odds and odds.trials else None,
            ),
            self.progress() if self._asked else None,
            known.even and even_view(known.even),
            None if known.rulings is None else rulings_view(known.rulings, minion_side(known.roster)),
            fold(
                "Rounds and losses",
                _part("course", rounds_view(full) if full else None, known.with_rounds),
                key="course",
            ),
        )

    def _status(self, known: _Answers) -> Child:
        if self.job and not self._asked:
            return self.progress()
        if self.job or known.with_rounds:
            return hint(wording.length_text(known.with_rounds)) if known.with_rounds else None
        return row("Stopped before the end.", button("Carry on", "carry_on"))

    def summary(self) -> str:
        known = self.answers
        if not known or not known.odds:
            return "" if known else self._fault
        chances = ", ".join(f"{side} {wording.chance_text(known.odds, side)}" for side in known.odds.wins)
        even = f" {wording.even_text(known.even)}" if known.even else ""
        ruling = f" The ruling that matters most: {known.rulings[0].title}." if known.rulings else ""
        escapes = "".join(f" Escape for {side}: {percent(p)}." for side, p in known.odds.escapes.items() if p)
        return f"Chance to win: {chances}{wording.sample_text(known.odds)}.{escapes}{even}{ruling}"

    def saved(self) -> str:
        return self.draft()

    def restore(self, text: str) -> None:
        self.restore_draft(read_draft(text))
        self.changed(None)


def _part(key: str, drawn: Child, current: object) -> Child:
    return drawn and tag("div", drawn, class_=classes("f-part", not current and "f-stale"), data_key=key)
