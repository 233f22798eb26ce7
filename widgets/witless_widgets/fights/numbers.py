"""What more minions buy against a higher rank, beside what a gambit buys."""

from collections.abc import Iterator
from dataclasses import replace

from witless import Rules
from witless.jobs import finish, part
from witless.minion.fights import Roster, from_cast
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.encounter import TRIALS, Method
from witless.minion.fights.odds.questions import GambitStep, even_fight, gambit_ladder
from witless.minion.ranks import RANKS, effective_rank
from witless_widgets.fights.answers import whole_numbers
from witless_widgets.fights.cards import cast_choices
from witless_widgets.kit import Child, Choice, Control, Html, Panel, Slider, chart, hint, line, table

# Only a house rule makes the table's crews too large to solve, and its page must still build quickly.
_ROUGH_TRIALS = 100


class WeightOfNumbers(Panel):
    title = "Numbers or gambits?"

    def controls(self) -> list[Control]:
        return [
            Choice("minion", "A crew of", "rifleman", cast_choices(self.rules)),
            Choice("foe", "Against", "vigilante", cast_choices(self.rules)),
            Slider("most", "Largest crew", 8, 2, 24),
        ]

    def changed(self, name: str | None) -> None:
        self.ladders: dict[int, list[GambitStep]] = {}
        self.start(self._work(), "Working it out")

    def _work(self) -> Iterator[float]:
        most, foe = self.values["most"], from_cast(self.values["foe"], self.rules, side="foe")
        for count in range(1, most + 1):
            roster = Roster([from_cast(self.values["minion"], self.rules, side="minions", count=count), foe])
            job = gambit_ladder(roster, self.rules, Method())
            self.ladders[count] = yield from part(job, (count - 1) / most, count / most)

    def summary(self) -> str:
        """Name the smallest crew that is favored, with each number of gambits."""
        if not self.ladders:
            return ""
        needs = []
        for gambits in self._gambits():
            enough = (n for n, ladder in self.ladders.items() if ladder[gambits].odds.wins["minions"] >= 0.5)
            needs.append(
                f"{next(enough, f'over {len(self.ladders)}')} with {wording.gambits_text(gambits).lower()}"
            )
        return f"To be favored, the crew needs {', '.join(needs)}"

    def _gambits(self) -> list[int]:
        """Return the numbers of gambits that each take a rank off."""
        ladder = self.ladders.get(1, [])
        return [
            step.gambits for step in ladder if not step.gambits or step.rank < ladder[step.gambits - 1].rank
        ]

    def view(self) -> Child:
        lines = (
            line(
                wording.gambits_text(n),
                self.ladders,
                [each[n].odds.wins["minions"] for each in self.ladders.values()],
            )
            for n in self._gambits()
        )
        sampled = any(step.odds.trials for ladder in self.ladders.values() for step in ladder)
        return (
            chart(
                "The crew's chance to win" if self.job or not self.ladders else self.summary(),
                *lines,
                x="Size of the crew",
                y="Chance to win",
                as_percent=True,
                layout=whole_numbers(self.values["most"]) | {"yaxis": {"range": [-0.03, 1.03]}},
            ),
            hint(f"The largest crews are simulated, {TRIALS:,} fights each.") if sampled else None,
            self.progress(),
        )


def even_fight_table(rules: Rules, minion: str = "rifleman", foe: str = "vigilante") -> Html:
    """Tabulate how many minions make an even fight against one stat block, by rank and gambits."""
    crew, hero = from_cast(minion, rules, side="minions"), from_cast(foe, rules, side="foe")
    method = Method(trials=_ROUGH_TRIALS)
    needed = {}
    for rank in RANKS:
        even = finish(even_fight(Roster([crew, replace(hero, rank=rank)]), rules, method))
        about = "about " if even.needed and even.tried[even.needed].trials else ""
        needed[rank] = f"{about}{even.needed}" if even.needed else "too many"
    gambits = range(rules.minion.max_gambits + 1)
    rows = ([f"Rank {rank}", *(needed[effective_rank(rank, n, rules)] for n in gambits)] for rank in RANKS)
    caption = f"The size of a {crew.name} crew that comes nearest to an even fight"
    return table(["The foe", *map(wording.gambits_text, gambits)], rows, caption)
