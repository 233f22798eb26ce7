"""Every armor against the same attack."""

from collections.abc import Mapping
from fractions import Fraction

from witless.minion import AttackOdds, attack_odds, words
from witless_widgets.kit import Child, Control, Html, Slider, bar, chart, columns, notice, percent, table
from witless_widgets.minion.scenario import SLIDER_DICE, AttackPanel


class ArmorComparison(AttackPanel):
    """The wounds that each armor lets through: on average, and `at_least` so many in one attack."""

    title = "Compare the armors"
    first = ("dice", "defense", "weapon", "at_least")
    more_label = "Ranks, wounds and circumstances"
    varies = ("armor",)

    def controls(self) -> list[Control]:
        return [*super().controls(), Slider("at_least", "At least N wounds", 5, 1, SLIDER_DICE)]

    def view(self) -> Child:
        odds, least = self._odds(), self.values["at_least"]
        averages = {key: each.wounds.mean for key, each in odds.items()}
        risks = {key: each.wounds.at_least(least) for key, each in odds.items()}
        bad_hit = f"at least {words.count(least, 'wound')}"
        risk = f"The chance of {bad_hit} runs from {percent(min(risks.values()))}"
        risk += f" to {percent(max(risks.values()))}"
        if len(set(risks.values())) == 1:
            risk = f"The chance of {bad_hit} is {percent(max(risks.values()))} in any armor"
        rows = [
            [self._name(key), percent(each.hit), f"{float(averages[key]):.2f}", percent(risks[key])]
            for key, each in odds.items()
        ]
        figures = table(["Armor", "Is hit", "Average wounds", bad_hit.capitalize()], rows, "Each armor")
        return (
            columns(
                self._chart(self._best(averages), "Average wounds", averages, figures, as_percent=False),
                self._chart(risk, f"Chance of {bad_hit}", risks, figures, as_percent=True),
            ),
            [notice(trap, tone="warn") for trap in self._traps(averages)],
        )

    def summary(self) -> str:
        averages = {key: each.wounds.mean for key, each in self._odds().items()}
        return " ".join([f"{self._best(averages)}.", *self._traps(averages)])

    def _odds(self) -> dict[str, AttackOdds]:
        return {key: attack_odds(self.attack(armor=key), self.rules) for key in self.rules.minion.armor}

    def _name(self, key: str) -> str:
        return self.rules.minion.armor[key].name

    def _best(self, averages: Mapping[str, Fraction]) -> str:
        if len(set(averages.values())) == 1:
            return "Armor makes no difference to this attack"
        best = min(averages, key=averages.__getitem__)
        return f"{self._name(best)} lets the least through: {float(averages[best]):.2f} wounds an attack"

    def _traps(self, averages: Mapping[str, Fraction]) -> list[str]:
        """Find each heavy armor that does worse here than a light one that is wounded on the same face."""
        armors = self.rules.minion.armor
        return [
            f"{heavy.name} lets more through than {light.name.lower()}: "
            f"{float(averages[heavy_id]):.2f} wounds against {float(averages[light_id]):.2f}."
            for heavy_id, heavy in armors.items()
            for light_id, light in armors.items()
            if heavy.heavy and not light.heavy and heavy.wound_on == light.wound_on
            if averages[heavy_id] > averages[light_id]
        ]

    def _chart(
        self, point: str, axis: str, values: Mapping[str, Fraction], figures: Html, *, as_percent: bool
    ) -> Html:
        labels = [percent(value) if as_percent else f"{float(value):.2f}" for value in values.values()]
        bars = bar(
            axis,
            values.values(),
            map(self._name, values),
            orientation="h",
            text=labels,
            textposition="outside",
            marker={"color": "var(--w-series-3)" if as_percent else "var(--w-series-1)"},
        )
        room = {"xaxis": {"range": [0, 1.4 * float(max(values.values())) or 1], "nticks": 4}}
        height = 70 + 32 * len(values)
        return chart(
            point, bars, x=axis, as_percent=as_percent, layout=room, table_view=figures, height=height
        )
