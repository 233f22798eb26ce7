"""The ladder of ranks, and what gambits do to a target's place on it."""

from itertools import pairwise
from math import isfinite

from witless import Rules
from witless.minion import attack_odds, rank_benefits, shots_to_drop, words
from witless.minion.ranks import RANKS, RankBenefits
from witless_widgets.kit import Child, Choice, Control, Html, classes, hint, notice, percent, signed, tag
from witless_widgets.minion.scenario import AttackPanel

__all__ = ["READINGS"]

READINGS = {"carried": "Carried up", "named-rank": "Named rank only", "summed": "Summed"}


def _shots(average: float) -> str:
    return f"{average:,.1f}" if isfinite(average) else "never"


class RankLadder(AttackPanel):
    """Each rank's benefits, and the attacks needed to drop it. `reading` tries another `rank_bonuses`."""

    title = "Climb the ladder"
    first = ("target_rank", "target_gambits", "dice", "reading")
    more_label = "The attack"
    varies = ("target_on_last_wound",)
    opening_rank = 3

    def controls(self) -> list[Control]:
        readings = {"in-force": "As in force"} | READINGS
        return [*super().controls(), Choice("reading", "Rank bonuses", "in-force", readings)]

    def view(self) -> Child:
        shots = {rank: self._shots_at(rank) for rank in RANKS}
        longest = max(filter(isfinite, shots.values()), default=1)
        rungs = (self._rung(rank, shots[rank], longest) for rank in reversed(RANKS))
        return (
            tag("ol", rungs, class_="m-ladder"),
            hint("The bar is the average number of attacks that takes a fresh target to zero wounds."),
            [self._gambit(number, *step, shots) for number, step in enumerate(pairwise(self._descent()), 1)],
        )

    def summary(self) -> str:
        rank = self._descent()[-1].rank
        shots = self._shots_at(rank)
        fate = f"drops after {_shots(shots)} attacks on average" if isfinite(shots) else "cannot be dropped"
        return f"The target fights at rank {rank}, and {fate}."

    def changed(self, name: str | None) -> None:
        reading = self.values["reading"]
        if name in (None, "reading"):
            self._tried: Rules = self.rules
            if reading in READINGS:
                self._tried = self.rules.changed({"minion.rank_bonuses": reading})

    def _shots_at(self, rank: int) -> float:
        return shots_to_drop(self.attack(target_rank=rank, target_gambits=0), self._tried)

    def _descent(self) -> list[RankBenefits]:
        """Return the target's rank before any gambit, and after each."""
        played = range(self.values["target_gambits"] + 1)
        return [rank_benefits(self.values["target_rank"], gambits, self._tried) for gambits in played]

    def _rung(self, rank: int, shots: float, longest: float) -> Html:
        has, descent = rank_benefits(rank, 0, self._tried), self._descent()
        hit = attack_odds(self.attack(target_rank=rank, target_gambits=0), self._tried).hit
        here = rank == descent[-1].rank
        badge = "target" if here else "before gambits" if rank == descent[0].rank else None
        facts = [words.count(has.actions, "action"), words.count(has.wounds, "wound")]
        facts += [f"{signed(has.wound_number)} to wound"] if has.wound_number else []
        facts += [f"{signed(has.hit_difficulty)} to hit"] if has.hit_difficulty else []
        length = tag("i", style=f"width:{min(1, shots / longest):.1%}")
        lasts = f"{_shots(shots)} attacks" if isfinite(shots) else "Never drops"
        return tag(
            "li",
            tag("span", rank, class_="m-rank"),
            tag("div", tag("b", has.name), " ", badge and tag("em", badge), hint(" · ".join(facts))),
            tag(
                "div",
                tag("b", lasts),
                tag("span", f" · hit {percent(hit, 0)}", class_="w-hint"),
                tag("span", length, class_="m-length"),
            ),
            class_=classes(here and "m-here"),
            aria_current=here,
        )

    def _gambit(
        self, number: int, before: RankBenefits, after: RankBenefits, shots: dict[int, float]
    ) -> Html:
        name = tag("b", f"Gambit {number}. ")
        if before.rank == after.rank:
            return notice(name, "The target is at the bottom already, so nothing changes.")
        changes = {
            "actions": after.actions - before.actions,
            "wounds": after.wounds - before.wounds,
            "number to wound": after.wound_number - before.wound_number,
            "difficulty to hit": after.hit_difficulty - before.hit_difficulty,
        }
        listed = ", ".join(f"{what} {signed(change)}" for what, change in changes.items() if change)
        was, now = shots[before.rank], shots[after.rank]
        return notice(
            name,
            f"Rank {before.rank} to {after.rank}: {listed or 'no change'}. ",
            f"Attacks to drop the target: from {_shots(was)} to {_shots(now)}.",
            " It backfires: the target now lasts longer." if now > was else None,
            tone="warn" if now > was else "good",
        )
