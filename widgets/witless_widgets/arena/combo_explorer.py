"""How often a hand holds each combo, and how long each takes to collect."""

from collections.abc import Iterator
from fractions import Fraction
from math import log10
from typing import Any

from witless import Rules
from witless.arena.cards import NAME
from witless.arena.combo_odds import PLANS, Collection, collecting, combo_chances, out_of_order
from witless.arena.combos import ladder_of
from witless.words import count
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Panel,
    Segments,
    Slider,
    Toggle,
    chart,
    classes,
    hand_html,
    heading,
    hint,
    line,
    notice,
    percent,
    stack,
    stat,
    stats,
    tag,
)

TRIALS = 400
_MOST_CARDS = 15
_TURNS_DRAWN = 20
# A bar runs out at one hand in ten to this power.
_DECADES = 5


class ComboExplorer(Panel):
    """Shows each combo's exact chance. With `ladder=False`, a simulation is shown in place of the chances."""

    title = "Combo explorer"
    first = ("cards", "straight_length", "ace_high")
    more_label = "Turns needed to collect each"

    def __init__(self, *, ladder: bool = True, **scenario: Any) -> None:
        self.ladder = ladder
        super().__init__(**scenario)

    def controls(self) -> list[Control]:
        arena, lengths = self.rules.arena, self.rules.setting("arena.straight_length")
        choices = {n: str(n) for n in range(lengths.low or 0, (lengths.high or 0) + 1)}
        return [
            Slider("cards", "Cards held", arena.hand_size, 1, _MOST_CARDS),
            Segments("straight_length", "Cards in a straight", arena.straight_length, choices),
            Toggle("ace_high", "An Ace may follow the King", arena.ace_high_straights),
            Choice(
                "plan",
                "Way of collecting",
                "",
                {"": "Do not simulate"} | {plan: plan.capitalize() for plan in PLANS},
            ),
        ]

    def use(self, rules: Rules) -> None:
        # A control that the reader has left alone follows the new rules.
        if rules != self.rules:
            self.values = {
                c.name: self.values[c.name] for c in self.controls() if self.values[c.name] != c.default
            }
        super().use(rules)

    def changed(self, name: str | None) -> None:
        values = self.values
        self.tried = self.rules.changed(
            {
                "arena.straight_length": values["straight_length"],
                "arena.ace_high_straights": values["ace_high"],
            }
        )
        self.chances = combo_chances(values["cards"], self.tried)
        self.collected: dict[str, Collection] = {}
        self.job = None
        if values["plan"]:
            self.start(self._collect(), "Collecting")

    def _collect(self) -> Iterator[float]:
        values = self.values
        attempts = collecting(values["cards"], self.tried, plan=values["plan"], trials=TRIALS, seed=self.seed)
        for done, self.collected in enumerate(attempts, 1):
            yield done / TRIALS

    def summary(self) -> str:
        faults = [
            f"{self._name(high)} is more common than {self._name(low)}"
            for low, high in out_of_order(self.chances)
        ]
        if faults:
            return f"The ladder is out of order: {'; '.join(faults)}."
        return "The ladder is in order: no rung is more common than the one before it."

    def view(self) -> Child:
        ladder = self._ladder() if self.ladder or not self.values["plan"] else None
        return ladder, self._turns() if self.collected else None, self.progress()

    def _name(self, combo: str) -> str:
        return self.tried.arena.combos[combo].name

    def _ladder(self) -> Child:
        misplaced = [high for _, high in out_of_order(self.chances)]
        rungs = (self._rung(combo, chance, combo in misplaced) for combo, chance in self.chances.items())
        return (
            notice(self.summary(), tone="warn" if misplaced else "good"),
            tag("div", rungs, class_="a-rungs"),
            hint("Exact chances from a full deck. Each tick along a bar is ten times as likely."),
        )

    def _rung(self, combo: str, chance: Fraction, misplaced: bool) -> Html:
        examples = ladder_of(self.tried.arena).examples(combo)
        length = max(0.01, 1 + log10(chance) / _DECADES) if chance else 0
        one_in = f"1 in {float(1 / chance):,.{1 if chance > Fraction(1, 100) else 0}f}" if chance else "never"
        return tag(
            "div",
            hand_html(NAME[card] for card in examples[(len(examples) - 1) // 2]),
            tag("b", self._name(combo), tag("small", " ▲ too common") if misplaced else None),
            tag(
                "span",
                tag("b", percent(chance, 3)),
                tag("small", one_in),
                class_="a-chance",
                title=str(chance),
            ),
            tag("div", tag("span", style=f"width:{length:.1%}"), class_="a-bar"),
            class_=classes("a-rung", misplaced and "a-misplaced"),
        )

    def _turns(self) -> Child:
        limit, plan = self.tried.arena.round_limit, PLANS[self.values["plan"]]
        turns = range(min(limit, _TURNS_DRAWN) + 1)
        trials = next(iter(self.collected.values())).trials
        medians = (
            stat(
                self._name(combo),
                f"over {limit}" if result.median is None else result.median,
            )
            for combo, result in self.collected.items()
        )
        curves = (
            line(self._name(combo), turns, map(result.within, turns), mode="lines")
            for combo, result in self.collected.items()
        )
        rarest = min(self.collected, key=lambda combo: self.collected[combo].within(turns[-1]))
        share = percent(self.collected[rarest].within(turns[-1]), 0)
        title = f"After {count(turns[-1], 'turn')}, {share} of collectors have {self._name(rarest)}"
        return (
            stack(heading("Turns until half of the collectors have it"), stats(*medians)),
            chart(title, *curves, x="Turns spent", y="Have the combo", as_percent=True),
            hint(
                f"Simulated: {count(trials, 'attempt')} at each combo, with no other use for a card. {plan}."
            ),
        )
