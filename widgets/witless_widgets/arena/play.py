"""A duel to play: against bots, or between people who pass one screen.

Until the duel ends, the page is drawn from public events and from the view of the person who is looking.
The seed would give every card away, so it stays in Python too: there is no link, and no saved duel.
"""

from collections.abc import Iterator
from typing import Any

from witless.arena import make_bot
from witless.arena.commentary import tell
from witless.arena.replay import Replay
from witless_widgets.arena import desk, screens
from witless_widgets.arena.lineup import lineup, lineup_controls
from witless_widgets.arena.playback import PACES, Playback, wounds_chart
from witless_widgets.arena.scores import Scores
from witless_widgets.arena.sitting import Sitting
from witless_widgets.kit import Child, Choice, Control, Html, Number, Text, Toggle, action, button, row
from witless_widgets.kit.panel import MAX_SEED

_ADVISER = "counter"
_DEAL = Number("deal", "The deal number", 0, 0, MAX_SEED)
# How long a bot lets the last move sink in, as a share of the pace.
_PAUSES = {"commit": 0.3, "clash": 1.6}


class PlayDuel(Playback):
    """A `seed` fills in the first deal number. Without one, every deal is a secret."""

    title = "Play a duel"
    first = ("b", "b_player", "map")
    more_label = "More fighters, teams and pace"
    storage_key = "arena-scores"
    can_link = False

    def __init__(self, **scenario: Any) -> None:
        self.sitting: Sitting | None = None
        self.scores = Scores()
        self.reviewing = False
        if "seed" in scenario:
            scenario["deal"] = str(scenario["seed"])
        super().__init__(**scenario)

    def controls(self) -> list[Control]:
        paces = {pace: pace.capitalize() for pace in PACES} | {"instant": "No pauses"}
        return [
            *lineup_controls(self.rules, self.values, people=True),
            Choice("pace", "Pace", "steady", paces),
            Text("deal", "Deal number", "", placeholder="Secret", keyboard="numeric"),
            Toggle("odds", "Show each card's odds", True),
        ]

    def saved(self) -> str | None:
        return self.scores.to_text()

    def restore(self, text: str) -> None:
        self.scores = Scores.from_text(text)

    @action
    def choose_fighter(self, fighter: str) -> None:
        self.set(a=fighter)

    @action
    def deal(self) -> None:
        self.reseed()
        seed = _DEAL.accept(self.values["deal"]) if self.values["deal"].strip() else self.seed
        sitting = Sitting(*lineup(self.rules, self.values), seed)
        self.leave()
        self.sitting, self.values["deal"] = sitting, ""

    @action
    def leave(self) -> None:
        self.sitting, self.job, self.reviewing = None, None, False
        self.screen(None)

    @action
    def review(self) -> None:
        self.reviewing, self.playing = self.replay is not None and not self.reviewing, False

    def _at(self, serial: int) -> Sitting | None:
        return self.sitting if self.sitting and self.sitting.serial == serial else None

    @action
    def reveal(self, serial: int) -> None:
        if sitting := self._at(serial):
            sitting.reveal()

    @action
    def begin(self, serial: int, kind: str) -> None:
        if (sitting := self._at(serial)) and sitting.draft:
            sitting.draft.begin(kind)

    @action
    def pick(self, serial: int, field: str, value: int) -> None:
        if (sitting := self._at(serial)) and sitting.draft and (move := sitting.draft.pick(field, value)):
            sitting.play(move)
            self._after_a_move(sitting)

    @action
    def advise(self, serial: int) -> None:
        if (sitting := self._at(serial)) and sitting.draft:
            move, why = make_bot(_ADVISER, serial).decide(sitting.draft.view)
            sitting.advice = f"{desk.move_text(sitting.draft.view, move)} “{why}”"

    def wake_after(self) -> int | None:
        pace = PACES.get(self.values["pace"], 0)
        if self.playing:
            return pace or min(PACES.values())
        if not (self.sitting and self.sitting.bot_is_next):
            return None
        return round(pace * next((_PAUSES[e.kind] for e in self.sitting.news if e.kind in _PAUSES), 1))

    def wake(self) -> None:
        if self.playing:
            super().wake()
        elif self.sitting and self.sitting.bot_is_next:
            self.start(self._bot_turn(self.sitting), "Thinking", can_cancel=False)

    def _bot_turn(self, sitting: Sitting) -> Iterator[float]:
        yield from sitting.bot_turn()
        self._after_a_move(sitting)

    def _after_a_move(self, sitting: Sitting) -> None:
        duel = sitting.duel
        if duel.over:
            self.screen(Replay.of(duel, sitting.players))
            if len(sitting.people) == len(sitting.bots) == 1:
                (seat,) = sitting.bots
                self.scores.add(sitting.players[seat], seat not in duel.winners if duel.winners else None)

    def summary(self) -> str:
        sitting = self.sitting
        if sitting is None or self.reviewing:
            return super().summary()
        news = [tell(event, sitting.match) for event in sitting.news]
        return " ".join([*news, screens.prompt(sitting), sitting.advice]).strip()

    def body(self) -> Child:
        return self.view(), None if self.sitting else self.more_controls()

    def view(self) -> Child:
        sitting, replay = self.sitting, self.replay
        if sitting is None:
            return screens.lobby(*lineup(self.rules, self.values), self.scores, self.first_controls())
        if replay and self.reviewing:
            return self.playback(replay), self._afterwards(), self.retrospect(replay)
        if replay:
            result = screens.result(sitting, self.scores)
            return screens.table(sitting), result, self._afterwards(), wounds_chart(replay)
        options = self.control("pace", "odds"), row(button("Abandon this duel", "leave"))
        return (
            screens.table(sitting),
            screens.own_side(sitting, show_odds=self.values["odds"]),
            screens.reference(sitting, options),
        )

    def _afterwards(self) -> Html:
        return row(
            button("Play again", "deal", primary=not self.reviewing, data_focus=True),
            button("Change fighters", "leave"),
            button("Back to the result" if self.reviewing else "Review with all cards up", "review"),
            button("Save replay", "save"),
        )
