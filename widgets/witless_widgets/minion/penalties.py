"""What the same penalty costs on each of the GM's levers."""

from witless.minion import attack_odds, words
from witless.minion.circumstances import LeverCost, lever_costs, net_penalties
from witless.minion.dice import SIDES
from witless.minion.levers import LEVERS
from witless_widgets.kit import Child, Control, Number, bar, chart, notice, percent, signed, table, tag
from witless_widgets.minion.scenario import AttackPanel


def _share(lever: LeverCost) -> float:
    """Return the share of the average wounds that is lost or gained."""
    return abs(float(lever.cost or 0))


class PenaltyPicker(AttackPanel):
    """Net out `penalties`, `bonuses` and `extra_effects`, and price what is left on each lever."""

    title = "Pick a penalty"
    first = ("penalties", "bonuses", "extra_effects", "armor")
    more_label = "The attack"
    varies = tuple(lever.field for lever in LEVERS.values())

    def controls(self) -> list[Control]:
        return [
            Number("penalties", "Penalties", 1, 0, SIDES),
            Number("bonuses", "Bonuses", 0, 0, SIDES),
            Number("extra_effects", "Extra effects", 0, 0, SIDES),
            *super().controls(),
        ]

    def view(self) -> Child:
        net, plain = self._net(), attack_odds(self.attack(), self.rules)
        rows = [["No change", percent(plain.hit), f"{float(plain.wounds.mean):.2f}"]]
        if not net:
            return notice(self.summary()), self._table(rows)
        costs = self._costs()
        names = [f"{LEVERS[each.lever].name} {signed(LEVERS[each.lever].penalty * net)}" for each in costs]
        rows += [
            [name, percent(each.odds.hit), f"{float(each.odds.wounds.mean):.2f}"]
            for name, each in zip(names, costs, strict=True)
        ]
        left = tag("p", f"{self._left()} to spend.", class_="w-result")
        if not plain.wounds.mean:
            return left, notice("As it stands, this attack cannot wound at all."), self._table(rows)
        shares = [_share(each) for each in costs]
        axis = f"Wounds {'lost' if net > 0 else 'gained'}"
        labels = [f"{share:.0%}" for share in shares]
        bars = bar(axis, shares, names, orientation="h", text=labels, textposition="outside")
        room = {"xaxis": {"range": [0, 1.25 * max(shares) or 1], "nticks": 5}}
        return (
            left,
            chart(self._point(costs), bars, x=axis, as_percent=True, layout=room, height=230),
            self._table(rows),
        )

    def summary(self) -> str:
        if not self._net():
            return "No penalty or bonus is left: roll the attack as it stands."
        return f"{self._left()} to spend. {self._point(self._costs())}."

    def _net(self) -> int:
        return net_penalties(
            **{name: self.values[name] for name in ("penalties", "bonuses", "extra_effects")}
        )

    def _left(self) -> str:
        net = self._net()
        return words.count(net, "penalty", "penalties") if net > 0 else words.count(-net, "bonus", "bonuses")

    def _costs(self) -> list[LeverCost]:
        """Return what a penalty costs on each lever, starting with the gentlest."""
        costs = lever_costs(self.attack(), self.rules, self._net())
        return sorted(costs.values(), key=_share)

    def _point(self, costs: list[LeverCost]) -> str:
        if costs[0].cost is None:
            return "As it stands, this attack cannot wound at all"
        verb = "costs" if self._net() > 0 else "gains"
        least, most = f"{_share(costs[0]):.0%}", f"{_share(costs[-1]):.0%}"
        return f"Depending on the lever, that {verb} the attacker from {least} to {most} of their wounds"

    def _table(self, rows: list[list[str]]) -> Child:
        return table(["Lever", "Hits", "Average wounds"], rows, "The attack after each choice")
