"""Edit a fighter or a switch, and watch every match-up fill in."""

from collections.abc import Mapping
from typing import Any

from witless import WitlessError
from witless.arena.balance.batches import pairings
from witless.arena.balance.tally import Pairing, Tally, margin_of_error, noise_factor, records
from witless.arena.bots import BOTS, DEFAULT_BOT
from witless.errors import unknown
from witless.rules import rules_toml
from witless.words import count
from witless_widgets.arena.lineup import map_choice
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Panel,
    action,
    button,
    fold,
    heading,
    hint,
    percent,
    row,
    stack,
    stat,
    stats,
    tag,
)
from witless_widgets.kit.state import key_for
from witless_widgets.lab import subjects
from witless_widgets.lab.heatmap import EVEN, heatmap, leaning, plus_or_minus, rate_text, tally_csv
from witless_widgets.lab.tally_cache import Setup, TallyCache
from witless_widgets.workshop.settings import value_of

DUEL_COUNTS = 100, 400, 2_400, 9_600
# A picked pairing is played this often, which holds any win rate to two points.
CLOSE_LOOK = DUEL_COUNTS[2]
# The search bot is left out: one of its duels takes longer than a whole heatmap of the others'.
_BOTS = "plain", DEFAULT_BOT, "counter"
_IN_SIGHT = 7


class BalanceLab(Panel):
    """The match-up heatmap. `edits` maps rules' keys to the values that it opens with."""

    title = "Balance lab"
    first = ("kind", "entry", "duels")
    more_label = "Bot and map"

    def __init__(self, *, edits: Mapping[str, Any] | None = None, **scenario: Any) -> None:
        self.storage_key = key_for("balance-lab", {**scenario, **(edits or {})})
        self.edits = dict(edits or {})
        self.picked: Pairing | None = None
        self._cache = TallyCache(DUEL_COUNTS)
        super().__init__(**scenario)
        subjects.with_edits(self.rules, edits or {})

    def controls(self) -> list[Control]:
        counts = {n: f"{n:,} (±{margin_of_error(Tally(n // 2, n // 2)) * 100:.0f})" for n in DUEL_COUNTS}
        return [
            *subjects.subject_controls(self.rules, self.values),
            Choice("duels", "Duels a pairing", DUEL_COUNTS[0], counts),
            Choice("bot", "Both sides played by", DEFAULT_BOT, {bot: BOTS[bot].title for bot in _BOTS}),
            Choice("map", "Map", "", {"": "The usual one", **map_choice(self.rules).options}),
        ]

    def changed(self, name: str | None) -> None:
        if name in ("kind", "entry"):
            return
        self.edits = subjects.fitting(self.rules, self.edits)
        self.edited = subjects.with_edits(self.rules, self.edits)
        self.edits = {k: v for k, v in self.edits.items() if self.edited.value(k) != self.rules.value(k)}
        map_id = self.values["map"] or self.edited.arena.default_map
        self._setup = Setup(self.edited, self.seed, self.values["bot"], map_id)
        self._pages = self._cache.pages(self._setup, pairings(self.edited))
        if self.picked and not set(self.picked) <= set(self.edited.arena.fighters):
            self.picked = None
        self.resume()

    def _wanted(self, pair: Pairing) -> int:
        picked = set(pair) == set(self.picked or ())
        return max(int(self.values["duels"]), CLOSE_LOOK if picked else 0)

    @property
    def tallies(self) -> dict[Pairing, Tally]:
        return {pair: page.at(self._wanted(pair)) for pair, page in self._pages.items()}

    @property
    def finished(self) -> bool:
        return all(tally.duels == self._wanted(pair) for pair, tally in self.tallies.items())

    def _totals(self) -> dict[str, Tally]:
        """Each fighter against all the others, once every foe has an equal share of its duels."""
        seen = records(self.tallies)
        totals: dict[str, Tally] = {}
        for duels in (n for n in DUEL_COUNTS if n <= self.values["duels"]):
            reached = records({p: g.at(duels) for p, g in self._pages.items() if duels in g.milestones})
            totals |= {
                a: sum(its.values(), Tally()) for a, its in reached.items() if len(its) == len(seen[a])
            }
        return totals

    @action
    def resume(self) -> None:
        self.job = None
        if not self.finished:
            wanted = [(pair, page, self._wanted(pair)) for pair, page in self._pages.items()]
            self.start(self._cache.fill(self._setup, wanted), "Duelling")

    @action
    def edit(self, key: str, text: object) -> None:
        value = subjects.control_of(self.edited.setting(key)).accept(text)
        self._revise(self.edits | {key: value})

    @action
    def undo(self, key: str | None = None) -> None:
        what = (
            subjects.title_of(self.rules, self.rules.setting(key)) if key else count(len(self.edits), "edit")
        )
        self.undoable(f"Took back {'the edit to ' if key else ''}{what}.")
        self._revise({other: value for other, value in self.edits.items() if key not in (None, other)})

    def _revise(self, edits: dict[str, Any]) -> None:
        subjects.with_edits(self.rules, edits)
        self.edits = edits
        self.changed(None)

    @action
    def pick(self, a: str, b: str) -> None:
        if (a, b) not in self._pages and (b, a) not in self._pages:
            raise unknown("pairing", f"{a} {b}", map(" ".join, self._pages))
        self.picked = None if self.picked == (a, b) else (a, b)
        self.resume()

    @action
    def again(self) -> None:
        self.reseed()
        self.changed(None)

    @action
    def keep(self) -> None:
        self.undoable(f"Added {count(len(self.edits), 'edit')} to your house rules.")
        self.amend(self.edited)

    @action
    def export(self) -> None:
        setup, changes = self._setup, rules_toml(self.edited, self.book_rules)
        about = [setup.bot, setup.map_id, setup.seed, changes if self.edited != self.book_rules else ""]
        rows = [([*pair, *about], tally) for pair, tally in self.tallies.items() if tally.duels]
        self.download("balance.csv", tally_csv(["a", "b", "bot", "map", "seed", "house_rules"], rows))

    def link_state(self) -> Any:
        return {"edits": self.edits, "picked": self.picked}

    def restore_link(self, state: Any) -> None:
        try:
            edits, picked = dict(state["edits"]), state["picked"] and tuple(map(str, state["picked"]))
            edits = subjects.fitting(self.rules, edits)
        except (TypeError, LookupError, AttributeError, ValueError):
            raise WitlessError("The link's edits are damaged.") from None
        self.edits, self.picked = edits, picked if picked and len(set(picked)) == len(picked) == 2 else None

    def summary(self) -> str:
        if self.picked and (tally := records(self.tallies)[self.picked[0]][self.picked[1]]).duels:
            a, b = (self.edited.arena.fighters[key].name for key in self.picked)
            return f"{a} beats {b} in {rate_text(tally)} of {tally.duels:,} duels."
        return self._verdict()

    def _verdict(self) -> str:
        if not self.finished:
            return "Stopped early. These are the duels played so far."
        totals = self._totals()
        key = max(totals, key=lambda each: abs(totals[each].rate - EVEN))
        name, tally = self.edited.arena.fighters[key].name, totals[key]
        record = f"winning {percent(tally.rate, 0)} {plus_or_minus(tally)} overall"
        # It is the farthest of several, so luck has had as many tries at it: hence the wider test.
        if abs(tally.rate - EVEN) <= margin_of_error(tally) * noise_factor(len(totals)) / noise_factor(1):
            return f"No fighter stands out. The farthest from even is the {name}, {record}."
        return f"The {name} is {'ahead' if leaning(tally) > 0 else 'behind'}, {record}."

    def body(self) -> Child:
        editing = self.shown is None or "kind" in self.shown or "entry" in self.shown
        return self.first_controls(), self._editor() if editing else None, self.view(), self.more_controls()

    def _editor(self) -> Html:
        kind, entry = self.values["kind"], self.values["entry"]
        opening = subjects.settings_of(self.rules, kind, entry)
        current = {setting.key: setting for setting in subjects.settings_of(self.edited, kind, entry)}
        # What the subject really uses comes first.
        keys = [s.key for s in sorted(opening, key=lambda s: kind != "fighters" and not s.value)]
        fields = [
            subjects.control_of(current[key]).bound(value_of(current[key]), "edit", key) for key in keys
        ]
        rest = tag("div", fields[_IN_SIGHT:], class_="w-controls")
        return tag(
            "div",
            tag("div", fields[:_IN_SIGHT], class_="w-controls"),
            fold("More to edit", rest, key=kind) if fields[_IN_SIGHT:] else None,
            class_="l-editor",
        )

    def view(self) -> Child:
        idle = not self.job
        return (
            heatmap(self.edited, self.tallies, self._totals(), self.picked),
            self.progress() or tag("p", self._verdict(), class_="l-verdict"),
            self._edit_list(),
            self._close_look(),
            row(
                button("Carry on", "resume", primary=True) if idle and not self.finished else None,
                button("Keep as my house rules", "keep") if self.edits else None,
                button("Export CSV", "export"),
                button("Run again with new luck", "again"),
            ),
        )

    def _edit_list(self) -> Html | None:
        chips = []
        for key in self.edits:
            before, after = self.rules.setting(key), self.edited.setting(key)
            title = subjects.title_of(self.rules, before)
            text = f"{title} {subjects.shown_value(after)} (was {subjects.shown_value(before)})"
            undo = button("Take back", "undo", key, class_="w-quiet", aria_label=f"Take back {title}")
            chips.append(tag("span", text, undo, class_="l-edit", data_key=key))
        return (
            row(*chips, button("Take all back", "undo", class_="w-quiet") if chips[1:] else None)
            if chips
            else None
        )

    def _close_look(self) -> Html:
        if not self.picked:
            return hint(
                "± is the 95% interval, in points, and a draw is half a win. A cell gets a colour and an "
                "arrow when its interval leaves out an even match. Pick a cell for a closer look."
            )
        a, b = (self.edited.arena.fighters[key].name for key in self.picked)
        tally = records(self.tallies)[self.picked[0]][self.picked[1]]
        low, high = tally.first_player_interval
        figures = stats(
            stat(f"{a} wins", percent(tally.rate), f"{plus_or_minus(tally)} points"),
            stat("Duels", f"{tally.duels:,}", f"{tally.draws:,} drawn"),
            stat("Rounds", f"{tally.median_rounds:g}", "median"),
            stat("First player", percent(tally.first_player_rate), f"±{(high - low) * 50:.1f} points"),
        )
        return tag(
            "div", stack(heading(f"{a} against {b}"), figures if tally.duels else None), class_="l-look"
        )
