"""Edit a fighter or a switch, and watch every match-up fill in."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from witless import Rules, WitlessError
from witless.arena.balance.batches import pairings, play_batch, rules_hash, run_trials
from witless.arena.balance.explanations import Explanation, explaining
from witless.arena.balance.parameters import changes_for_copies, parameters
from witless.arena.balance.tally import Pairing, Tally, margin_of_error, overall, records
from witless.arena.balance.tuning import Tuning, tuning
from witless.arena.balance.tuning_words import so_far_text
from witless.arena.bots import BOTS, DEFAULT_BOT
from witless.arena.names import fighter_names, twins_text
from witless.errors import unknown
from witless.jobs import Job
from witless.rules import rules_toml
from witless.words import count
from witless_widgets.arena.duel.game import DuelTheatre
from witless_widgets.arena.duel.lineup import map_choice
from witless_widgets.arena.table.invented import blind_spots
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Host,
    Html,
    action,
    button,
    fold,
    heading,
    hint,
    notice,
    percent,
    row,
    stack,
    stat,
    stats,
    tag,
)
from witless_widgets.kit.state import key_for
from witless_widgets.lab import subjects
from witless_widgets.lab.findings import explanation_html, standing_text, tuning_html
from witless_widgets.lab.heatmap import (
    BATCH_DUELS,
    NEW_LUCK,
    figures_shown,
    heatmap,
    plus_or_minus,
    rate_text,
    tally_csv,
)
from witless_widgets.lab.stored_run import Setup
from witless_widgets.lab.tally_cache import DUEL_COUNTS, PairingTallies
from witless_widgets.workshop.settings import value_of

# A picked pairing is played this often, which holds any win rate to two points.
PICKED_DUELS = DUEL_COUNTS[2]
# The search bot is left out: one of its duels takes longer than a whole heatmap of the others'.
_BOTS = "plain", DEFAULT_BOT, "counter"
_IN_SIGHT = 7
_TUNING = "Tuning, which takes some minutes"
EXPLAINING_DUELS = 400
_IN_THE_PAGE: dict[str, Any] = {"workers": 1, "batch_size": BATCH_DUELS}


class BalanceLab(Host):
    """The match-up heatmap. `edits` maps rules' keys to the values that it opens with."""

    title = "Balance lab"
    first = ("kind", "entry", "duels")
    more_label = "Bot and map"
    back_label = "Back to the lab"
    edited: Rules
    _setup: Setup

    def __init__(self, *, edits: Mapping[str, Any] | None = None, **scenario: Any) -> None:
        self.storage_key = key_for(subjects.LAB_KEY, {**scenario, **(edits or {})})
        self.edits = dict(edits or {})
        self.picked: Pairing | None = None
        self.explanation: Explanation | None = None
        # The last tuning's result, and the hashes of the pairings that it evened out.
        self._last_tuning: Tuning | None = None
        self._evened: list[str] = []
        # The edits that a tuning made, which the next one may change again.
        self._tuned_keys: set[str] = set()
        # How far an unfinished tuning has come: in words, and as edits. It outlasts a reload.
        self._nearest: tuple[str, dict[str, Any]] | None = None
        self._cached_tallies = lru_cache(maxsize=2_000)(PairingTallies)
        super().__init__(**scenario)
        subjects.with_edits(self.rules, edits or {})

    @property
    def _unedited(self) -> Rules:
        """The rules in force, with any gear that a tuning has copied."""
        copies = {key: value for key, value in self.edits.items() if subjects.is_copy(value)}
        return subjects.with_copies(self.rules, subjects.applicable(self.rules, copies))

    def controls(self) -> list[Control]:
        counts = {n: f"{n:,} (±{margin_of_error(Tally(n // 2, n // 2)) * 100:.0f})" for n in DUEL_COUNTS}
        return [
            *subjects.subject_controls(self._unedited, self.values),
            Choice("duels", "Duels a pairing, at least", DUEL_COUNTS[0], counts),
            Choice("bot", "Both sides played by", DEFAULT_BOT, {bot: BOTS[bot].title for bot in _BOTS}),
            Choice("map", "Map", "", {"": "The usual one", **map_choice(self.rules).options}),
        ]

    def changed(self, name: str | None) -> None:
        if name in ("kind", "entry"):
            return
        if name == "duels":
            self.resume()
            return
        self.guest = self.explanation = None
        tuning_under = self._is_tuning and (self.edited.arena, self._setup.map_id)
        self.edits = subjects.effective(self.rules, self.edits)
        self._tuned_keys = self._tuned_keys & set(self.edits)
        self.assign({})
        self.edited = subjects.with_edits(self.rules, self.edits)
        map_id = self.values["map"] or self.edited.arena.default_map
        self._setup = Setup(self.edited, self.seed, self.values["bot"], map_id)
        self._hashes = {pair: rules_hash(self.edited, pair, map_id) for pair in pairings(self.edited)}
        self._pairings = {pair: self._cached_tallies(self._setup.cache_key(pair)) for pair in self._hashes}
        if tuning_under != (self.edited.arena, map_id):
            self.job = None
        if self.picked and not set(self.picked) <= set(self.edited.arena.fighters):
            self.picked = None
        self.resume()

    def _wanted(self, pair: Pairing) -> int:
        # At a hundred duels, luck would seem to contradict a tuning.
        close = set(pair) == set(self.picked or ()) or self._hashes[pair] in self._evened
        return max(int(self.values["duels"]), PICKED_DUELS if close else 0, self._pairings[pair].stored)

    @property
    def tuned(self) -> Tuning | None:
        """The last tuning's result, while the rules in force are still those that it measured."""
        return self._last_tuning if set(self._evened) <= set(self._hashes.values()) else None

    def _refuse_while_tuning(self) -> None:
        if self._is_tuning:
            raise WitlessError("A tuning is under way. Wait for it, or cancel it first.")

    def set(self, **values: Any) -> None:
        if "map" in values and not self.guest:
            self._refuse_while_tuning()
        super().set(**values)

    @property
    def tallies(self) -> dict[Pairing, Tally]:
        return {pair: results.at(self._wanted(pair)) for pair, results in self._pairings.items()}

    @property
    def finished(self) -> bool:
        return all(tally.duels == self._wanted(pair) for pair, tally in self.tallies.items())

    @property
    def totals(self) -> dict[str, Tally]:
        """Each fighter against all the others, once every one of its pairings has reached a milestone."""
        settled = {pair: results.settled(self._wanted(pair)) for pair, results in self._pairings.items()}
        seen = {fighter: its.values() for fighter, its in records(settled).items()}
        return {fighter: overall(its) for fighter, its in seen.items() if all(tally.duels for tally in its)}

    @property
    def _is_tuning(self) -> bool:
        return self.job is not None and self.job.label == _TUNING

    @action
    def resume(self) -> None:
        # A look at a cell must not throw away minutes of work.
        if self._is_tuning:
            return
        self.job = None
        if not self.finished:
            self.start(self._play(), "Duelling")

    def _play(self) -> Iterator[float]:
        """Play on until each pairing has its number of duels."""
        trials = [
            (results, self._setup.trial(pair, self._wanted(pair), results.latest.duels))
            for pair, results in self._pairings.items()
        ]
        for results, tally, done in run_trials(play_batch, trials, in_passes=True, **_IN_THE_PAGE):
            results.add(tally)
            yield done

    @action
    def edit(self, key: str, text: object) -> None:
        self._refuse_while_tuning()
        value = subjects.control_of(self.edited, self.edited.setting(key)).accept(text)
        self._revise(self.edits | {key: value})
        self._tuned_keys.discard(key)

    @action
    def undo(self, key: str | None = None) -> None:
        self._refuse_while_tuning()
        rules = self._unedited
        what = subjects.title_of(rules, rules.setting(key)) if key else count(len(self._listed), "edit")
        self.undoable(f"Took back {'the edit to ' if key else ''}{what}.")
        self._revise({other: value for other, value in self.edits.items() if key not in (None, other)})

    @property
    def _listed(self) -> list[str]:
        """The keys of the edits that the reader sees. A copy shows as the edit that hands it over."""
        return [key for key, value in self.edits.items() if not subjects.is_copy(value)]

    def _revise(self, edits: dict[str, Any]) -> None:
        try:
            subjects.with_edits(self.rules, edits)
        except WitlessError as error:
            raise WitlessError(subjects.in_words(self.edited, error)) from None
        self.edits, self._nearest = edits, None
        self.changed(None)

    @action
    def pick(self, a: str, b: str) -> None:
        if (a, b) not in self._pairings and (b, a) not in self._pairings:
            raise unknown("pairing", f"{a} {b}", map(" ".join, self._pairings))
        self.picked = None if self.picked == (a, b) else (a, b)
        self.explanation = None
        self.resume()

    @action
    def explain(self) -> None:
        if self.picked and not self._is_tuning:
            self.start(self._explain(self.picked), "Finding out why")

    def _explain(self, pair: Pairing) -> Iterator[float]:
        setup = self._setup
        how: dict[str, Any] = {"bots": (setup.bot, setup.bot), "map_id": setup.map_id, **_IN_THE_PAGE}
        self.explanation = yield from explaining(self.edited, pair, EXPLAINING_DUELS, self.seed, **how)
        self.resume()

    @action
    def watch(self) -> None:
        if self.picked and self.explanation:
            (a, b), setup = self.picked, self._setup
            lineup = {"a": a, "b": b, "a_player": setup.bot, "b_player": setup.bot, "map": setup.map_id}
            seed = self.explanation.typical_seed
            self.guest = DuelTheatre(rules=self.edited, seed=seed, step=0, show=[], more=False, **lineup)

    @action
    def tune(self) -> None:
        """Even out the fighter being edited, and leave alone the numbers that the designer has set."""
        if self.values["kind"] != "fighters" or self._is_tuning:
            return
        fighter, by_hand = self.values["entry"], self.edits.keys() - self._tuned_keys
        locked = [parameter.key for parameter in parameters(self.edited, fighter) if parameter.key in by_hand]
        job = tuning(
            self.edited,
            fighter,
            self.seed,
            locked=locked,
            map_id=self._setup.map_id,
            report=self._note_nearest,
            **_IN_THE_PAGE,
        )
        self._last_tuning, self._nearest = None, ("", {})
        self.start(self._tune(job), _TUNING)

    def _note_nearest(self, nearest: Tuning) -> None:
        self._nearest = so_far_text(nearest), self._edits_of(nearest)

    def _edits_of(self, result: Tuning) -> dict[str, Any]:
        edits = subjects.as_edits(self.edited, changes_for_copies(self.edited, result.fighter, result.copies))
        return edits | {change.key: change.after for change in result.changes}

    def _apply_tuned(self, edits: dict[str, Any]) -> None:
        self._revise(self.edits | edits)
        self._tuned_keys = (self._tuned_keys | set(edits)) & set(self.edits)

    def _tune(self, job: Job[Tuning]) -> Iterator[float]:
        result = yield from job
        self.job = None
        self._apply_tuned(self._edits_of(result))
        self._last_tuning = result
        self._evened = [digest for pair, digest in self._hashes.items() if result.fighter in pair]
        self.resume()

    @action
    def take_nearest(self) -> None:
        """Apply the best numbers that a stopped tuning had found."""
        self._refuse_while_tuning()
        if self._nearest:
            self._apply_tuned(subjects.applicable(self.edited, self._nearest[1]))

    @action
    def again(self) -> None:
        self._refuse_while_tuning()
        self.undoable(NEW_LUCK)
        self.reseed()
        self.changed(None)

    @action
    def keep(self) -> None:
        self.undoable(f"Added {count(len(self._listed), 'edit')} to your house rules.")
        self.amend(self.edited)

    @action
    def export(self) -> None:
        setup, changes = self._setup, rules_toml(self.edited, self.book_rules)
        about = [setup.bot, setup.map_id, setup.seed, changes if self.edited != self.book_rules else ""]
        rows = [([*pair, *about], tally) for pair, tally in self.tallies.items() if tally.duels]
        self.download(
            "balance.csv",
            tally_csv(["a", "b", "bot", "map", "seed", "house_rules"], rows, fighter_names(self.edited)),
        )

    def link_state(self) -> Any:
        return {
            "edits": self.edits,
            "picked": self.picked,
            "tuned": sorted(self._tuned_keys),
            "evened": self._evened,
            "nearest": self._nearest,
        }

    def restore_link(self, state: Any) -> None:
        try:
            edits, picked = dict(state["edits"]), state["picked"] and tuple(map(str, state["picked"]))
            edits, tuned = subjects.applicable(self.rules, edits), set(map(str, state.get("tuned", ())))
            evened, nearest = list(map(str, state.get("evened", ()))), state.get("nearest")
            nearest = (str(nearest[0]), dict(nearest[1])) if nearest else None
        except (TypeError, LookupError, AttributeError, ValueError):
            raise WitlessError("The link's edits are damaged.") from None
        self.edits, self.picked = edits, picked if picked and len(set(picked)) == len(picked) == 2 else None
        self._last_tuning = self._last_tuning if evened == self._evened else None
        self._tuned_keys, self._evened = tuned, evened
        if not self._is_tuning:
            self._nearest = nearest

    def summary(self) -> str:
        if self.picked and (tally := records(self.tallies)[self.picked[0]][self.picked[1]]).duels:
            a, b = (fighter_names(self.edited)[key] for key in self.picked)
            return f"{a} beats {b} in {rate_text(tally)} of {tally.duels:,} duels."
        return self._verdict()

    def _verdict(self) -> str:
        if not self.finished:
            return "Stopped early. These are the duels played so far."
        return standing_text(self.edited, self.totals, figures_shown(len(self.edited.arena.fighters)))

    def body(self) -> Child:
        if self.guest:
            return self.guest_body(self.guest)
        editing = self.shown is None or "kind" in self.shown or "entry" in self.shown
        return self.first_controls(), self._editor() if editing else None, self.view(), self.more_controls()

    def _editor(self) -> Html:
        kind, entry = self.values["kind"], self.values["entry"]
        opening = subjects.settings_of(self._unedited, kind, entry)
        current = {setting.key: setting for setting in subjects.settings_of(self.edited, kind, entry)}
        # What the subject really uses comes first.
        keys = [s.key for s in sorted(opening, key=lambda s: kind != "fighters" and not s.value)]
        fields = [
            subjects.control_of(self.edited, current[key]).bound(value_of(current[key]), "edit", key)
            for key in keys
        ]
        rest = tag("div", fields[_IN_SIGHT:], class_="w-controls")
        return tag(
            "div",
            tag(
                "fieldset",
                tag("div", fields[:_IN_SIGHT], class_="w-controls"),
                fold("More to edit", rest, key=kind) if fields[_IN_SIGHT:] else None,
                disabled=self._is_tuning,
            ),
            self._tuner() if kind == "fighters" or self._nearest else None,
            class_="l-editor",
        )

    def _tuner(self) -> Child:
        """Draw the tuning's button, progress and result together, since a phone hides the table."""
        so_far, edits = self._nearest or ("", {})
        if self._is_tuning:
            return self.progress(), hint(so_far), hint("The numbers are locked until it ends.")
        stopped = notice(f"The tuning stopped, with nothing changed or confirmed. {so_far}", tone="warn")
        other_bot = self.values["bot"] != DEFAULT_BOT
        return (
            tuning_html(self.tuned) if self.tuned else None,
            stopped if self._nearest else None,
            row(
                button("Even out this fighter", "tune") if self.values["kind"] == "fighters" else None,
                button("Try those numbers", "take_nearest") if edits else None,
            ),
            hint(f"It tunes for the {BOTS[DEFAULT_BOT].title.lower()} bot, not this one.")
            if other_bot
            else None,
        )

    def view(self) -> Child:
        idle, twins = not self.job, twins_text(self.edited)
        return (
            notice(twins, " Until then, the second has a number.", tone="warn") if twins else None,
            heatmap(self.edited, self.tallies, self.totals, self.picked),
            (not self._is_tuning and self.progress()) or tag("p", self._verdict(), class_="l-verdict"),
            blind_spots(self.edited, self.values["bot"]),
            self._edit_list(),
            self._picked_pairing(),
            row(
                button("Carry on", "resume", primary=True) if idle and not self.finished else None,
                button("Keep as my house rules", "keep") if self.edits else None,
                button("Export CSV", "export"),
                button("Run again with new luck", "again", disabled=self._is_tuning),
            ),
        )

    def _edit_list(self) -> Html | None:
        chips, unedited = [], self._unedited
        for key in self._listed:
            before, after = (subjects.shown_value(r, r.setting(key)) for r in (unedited, self.edited))
            title = subjects.title_of(unedited, unedited.setting(key))
            text = f"{title} {after} (was {before})"
            undo = button("Take back", "undo", key, class_="w-quiet", aria_label=f"Take back {title}")
            chips.append(tag("span", text, undo, class_="l-edit", data_key=key))
        return (
            row(*chips, button("Take all back", "undo", class_="w-quiet") if chips[1:] else None)
            if chips
            else None
        )

    def _picked_pairing(self) -> Html:
        if not self.picked:
            return hint(
                "± is the 95% interval, in points, and a draw is half a win. A cell gets a colour and an "
                "arrow when luck cannot explain it. Pick a cell for a closer look."
            )
        a, b = (fighter_names(self.edited)[key] for key in self.picked)
        tally = records(self.tallies)[self.picked[0]][self.picked[1]]
        low, high = tally.first_player_interval
        figures = stats(
            stat(f"{a} wins", percent(tally.rate), f"{plus_or_minus(tally)} points"),
            stat("Duels", f"{tally.duels:,}", f"{tally.draws:,} drawn"),
            stat("Rounds", f"{tally.median_rounds:g}", "median"),
            stat("First player", percent(tally.first_player_rate), f"±{(high - low) * 50:.1f} points"),
        )
        ask = None if self._is_tuning else row(button("Why?", "explain"))
        why = explanation_html(self.explanation) if self.explanation else ask
        return tag(
            "div", stack(heading(f"{a} against {b}"), figures if tally.duels else None, why), class_="l-look"
        )
