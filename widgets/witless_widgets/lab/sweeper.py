"""Turn one number through a range, and plot what it does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from witless import WitlessError
from witless.arena.balance.batches import Batch, play_batch, split
from witless.arena.balance.sweeps import spaced, sweep_trials
from witless.arena.balance.tally import Tally
from witless.arena.engine.figures import Kit
from witless.arena.names import fighter_names
from witless.rules import Rules, Setting, rules_toml
from witless.words import listed
from witless_widgets.arena.table.invented import blind_spots
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Number,
    Panel,
    action,
    button,
    chart,
    hint,
    line,
    notice,
    percent,
    row,
    table,
    tag,
)
from witless_widgets.lab import subjects
from witless_widgets.lab.heatmap import BATCH_DUELS, EVEN, NEW_LUCK, plus_or_minus, tally_csv

DUEL_COUNTS = 200, 600, 2_400, 9_600
_POINTS = 5
_SUBJECT = "kind", "entry", "number"


@lru_cache(maxsize=4)
def _with_lab_edits(rules: Rules, stored: str | None) -> Rules:
    return subjects.with_edits(rules, subjects.applicable(rules, subjects.edits_in(stored)))


class NumberSweep(Panel):
    """One `number` of a subject, from `low` to `high`, against how often `fighter` wins."""

    title = "Sweep a number"
    first = ("kind", "entry", "number", "low", "high")
    more_label = "Fighters, duels and plot"
    shared_keys = (subjects.LAB_KEY,)
    _ran_under: Rules | None = None

    def controls(self) -> list[Control]:
        kind, entry = subjects.subject_controls(self.edited, self.values)
        assert isinstance(kind, Choice) and isinstance(entry, Choice)
        chosen = self.values["kind"] if self.values.get("kind") in kind.options else kind.default
        entries = {key: name for key, name in entry.options.items() if self._numbers(chosen, key)}
        entry = Choice("entry", entry.label, next(iter(entries)), entries)
        subject = self.values["entry"] if self.values.get("entry") in entries else entry.default
        numbers = self._numbers(chosen, subject)
        usual = "wounds" if "wounds" in numbers else max(numbers, key=lambda name: bool(numbers[name].value))
        setting = numbers.get(self.values.get("number", ""), numbers[usual])
        assert setting.low is not None and setting.high is not None
        now = setting.low if setting.value is None else setting.value
        reach = max(2, now // 6 * 2)
        names = fighter_names(self.rules)
        return [
            replace(kind, label="Look at"),
            entry,
            Choice("number", "Number", usual, {key: subjects.label_of(s) for key, s in numbers.items()}),
            Number("low", "From", max(setting.low, now - reach), setting.low, setting.high),
            Number("high", "To", min(setting.high, now + reach), setting.low, setting.high),
            Choice("fighter", "Follow", self._user_of(chosen, subject), names),
            Choice("against", "Against", "", {"": "All the others"} | names),
            Choice("duels", "Duels a value", DUEL_COUNTS[0], {n: f"{n:,}" for n in DUEL_COUNTS}),
            Choice("points", "Values to try", _POINTS, {n: str(n) for n in (3, _POINTS, 9, 17)}),
            Choice("plot", "Plot", "wins", {"wins": "Wins", "rounds": "Length of a duel"}),
        ]

    def _numbers(self, kind: str, entry: str) -> dict[str, Setting]:
        settings = subjects.settings_of(self.edited, kind, entry)
        return {s.key.rpartition(".")[2]: s for s in settings if s.kind == "number"}

    def _user_of(self, kind: str, entry: str) -> str:
        """Find the first fighter who uses the subject, or else the first fighter of all."""
        arena = self.edited.arena
        users = [key for key in arena.fighters if (kind, entry) in Kit(arena, key).entries()]
        return next(iter(users or arena.fighters))

    def set(self, **values: Any) -> None:
        # A range, and whom to follow, belong to the number that they were chosen for.
        self.assign(values)
        if any(name in values for name in _SUBJECT):
            stale = {"low", "high", *(["fighter"] if values.keys() & {"kind", "entry"} else [])} - set(values)
            self.values = {name: value for name, value in self.values.items() if name not in stale}
        super().set(**values)

    @property
    def _setting(self) -> Setting:
        return self._numbers(self.values["kind"], self.values["entry"])[self.values["number"]]

    @property
    def edited(self) -> Rules:
        """The rules in force, with the edits that the reader has made in the lab."""
        return _with_lab_edits(self.rules, self.shared.get(subjects.LAB_KEY))

    def assign(self, values: dict[str, Any]) -> None:
        super().assign(values)
        if self._ran_under and self._ran_under != self.edited:
            self.changed(None)

    def changed(self, name: str | None) -> None:
        if name == "plot":
            return
        values, self._ran_under = self.values, self.edited
        self.tallies: dict[int, Tally] = {}
        self._tried = spaced(values["low"], values["high"], values["points"])
        self._refused: dict[int, str] = {}
        duelling = values["fighter"], values["against"] or None, values["duels"], self.seed
        # By value, each batch that is still to play, and the tally of those played.
        self._waiting: dict[int, list[Batch]] = {}
        self._so_far = dict.fromkeys(self._tried, Tally())
        for value in self._tried:
            try:
                trials = sweep_trials(self.edited, self._setting.key, [value], *duelling)
                self._waiting[value] = [part for _, batch in trials for part in split(batch, BATCH_DUELS)]
            except WitlessError as error:
                self._refused[value] = subjects.in_words(self.edited, error)
        self.resume()

    @action
    def resume(self) -> None:
        self.start(self._measure(), "Duelling")

    def _measure(self) -> Iterator[float]:
        """Play the waiting batches.

        A value is plotted only once it has met every foe, so that none skews it.
        """
        total = sum(map(len, self._waiting.values()))
        for value, batches in self._waiting.items():
            while batches:
                self._so_far[value] += play_batch(batches.pop())
                if not batches:
                    self.tallies[value] = self._so_far[value]
                yield 1 - sum(map(len, self._waiting.values())) / total

    @action
    def again(self) -> None:
        self.undoable(NEW_LUCK)
        self.reseed()
        self.changed(None)

    @action
    def export(self) -> None:
        changes = rules_toml(self.edited, self.book_rules) if self.edited != self.book_rules else ""
        about = [self.values["fighter"], self.values["against"] or "all the others", self.seed, changes]
        rows = [([self._setting.key, value, *about], tally) for value, tally in self.tallies.items()]
        self.download(
            "sweep.csv",
            tally_csv(["key", "value", "a", "b", "seed", "house_rules"], rows, fighter_names(self.rules)),
        )

    def summary(self) -> str:
        if not self.tallies:
            return ""
        (low, first), (high, last) = (pick(self.tallies.items()) for pick in (min, max))
        name = fighter_names(self.rules)[self.values["fighter"]]
        if self.values["plot"] == "rounds":
            start, end = f"The {name}'s duels last {first.median_rounds:g} rounds", f"{last.median_rounds:g}"
        else:
            start, end = f"The {name} wins {percent(first.rate, 0)}", percent(last.rate, 0)
        return f"{start} at {low}" + (f", and {end} at {high}." if high != low else ".")

    def body(self) -> Child:
        return tag("div", self.first_controls(), class_="l-sweep"), self.view(), self.more_controls()

    def view(self) -> Child:
        refused = f"{listed([*map(str, self._refused)])}. {next(iter(self._refused.values()), '')}"
        wins = self.values["plot"] == "wins"
        key = "Bars show the 95% interval. " if wins else ""
        edits = " Your edits in the lab are counted." * (self.edited != self.rules)
        stopped = not self.job and any(self._waiting.values())
        return (
            notice(f"Left out, as the rules refuse it: {refused}", tone="warn") if self._refused else None,
            self._chart(wins),
            self.progress(),
            blind_spots(self.edited),
            hint(f"{key}The upright line is the value in force.{edits}"),
            row(
                button("Carry on", "resume", primary=True) if stopped else None,
                button("Export CSV", "export"),
                button("Run again with new luck", "again"),
            ),
        )

    def _chart(self, wins: bool) -> Html:
        tallies, title = self.tallies, subjects.title_of(self.edited, self._setting)
        dotted = {"type": "line", "line": {"color": "var(--w-edge)", "width": 1.5, "dash": "dot"}}
        now = self._setting.value
        shapes = [] if now is None else [dotted | {"x0": now, "x1": now, "y0": 0, "y1": 1, "yref": "paper"}]
        if wins:
            shapes.append(dotted | {"x0": 0, "x1": 1, "y0": EVEN, "y1": EVEN, "xref": "paper"})
            bars = {
                "array": [tally.interval[1] - tally.rate for tally in tallies.values()],
                "arrayminus": [tally.rate - tally.interval[0] for tally in tallies.values()],
                "symmetric": False,
                "color": "var(--w-series-1)",
            }
            trace = line("Wins", tallies, [tally.rate for tally in tallies.values()], error_y=bars)
        else:
            trace = line("Median rounds", tallies, [tally.median_rounds for tally in tallies.values()])
        rows: Iterator[list[Child]] = (
            [value, f"{percent(t.rate)} {plus_or_minus(t)}", f"{t.median_rounds:g}", t.draws, f"{t.duels:,}"]
            for value, t in tallies.items()
        )
        pad = max(0.5, (self._tried[-1] - self._tried[0]) / 20)
        return chart(
            self.summary().removesuffix(".") or "No value has been measured yet",
            trace,
            x=title,
            y=trace["name"],
            as_percent=wins,
            layout={
                "shapes": shapes,
                "xaxis": {
                    "zeroline": False,
                    "tickvals": self._tried,
                    "range": [self._tried[0] - pad, self._tried[-1] + pad],
                },
                "yaxis": {"range": [0, 1]} if wins else {"rangemode": "tozero"},
            },
            table_view=table([title, "Wins", "Rounds", "Draws", "Duels"], rows, "The sweep's results"),
        )
