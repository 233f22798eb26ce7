"""A duel to play: against bots, or between people who pass one screen.

Until the duel ends, the page is drawn from public events and from the view of the one person who is looking.
The seed would give every card away, so it stays in Python too: there is no link, and no saved duel.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from witless import WitlessError
from witless.arena import Duel, Move, make_bot
from witless.arena.cards import NAME
from witless.arena.commentary import outcome, tell
from witless.arena.describe import listed
from witless.arena.events import Event
from witless.arena.moves import ANSWERING
from witless.arena.replay import Replay
from witless_widgets.arena import board, desk, stage
from witless_widgets.arena.cards import spread
from witless_widgets.arena.draft import Draft
from witless_widgets.arena.fighter_cards import ability_ladder, fighter_card
from witless_widgets.arena.lineup import lineup, lineup_controls
from witless_widgets.arena.lobby import lobby
from witless_widgets.arena.playback import PACES, Playback, wounds_chart
from witless_widgets.arena.scores import Scores
from witless_widgets.arena.seats import PERSON, seats
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Number,
    Text,
    Toggle,
    action,
    button,
    columns,
    fold,
    heading,
    hint,
    notice,
    row,
    tag,
)
from witless_widgets.kit.panel import MAX_SEED

_ADVISER = "counter"


class PlayDuel(Playback):
    title = "Play a duel"
    first = ("b", "b_player", "map")
    more_label = "More fighters, teams and pace"
    storage_key = "arena-scores"
    can_link = False

    def __init__(self, **scenario: Any) -> None:
        self.duel: Duel | None = None
        self.draft: Draft | None = None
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

    # Starting and ending.

    @action
    def choose_fighter(self, fighter: str) -> None:
        self.set(a=fighter)

    @action
    def deal(self) -> None:
        match, players = lineup(self.rules, self.values)
        if PERSON not in players:
            raise WitlessError("Let a person play at least one fighter. Bots fight alone in the theatre.")
        if self.values["deal"].strip():
            self.seed = Number("deal", "The deal number", 0, 0, MAX_SEED).accept(self.values["deal"])
        else:
            self.reseed()
        self.leave()
        self.values["deal"] = ""
        self.duel, self.players = Duel(match, self.seed), players
        self.bots = {
            seat: make_bot(name, self.seed, seat) for seat, name in enumerate(players) if name != PERSON
        }
        self.people = [seat for seat in match.seats if seat not in self.bots]
        self.looking = self.people[0] if len(self.people) == 1 else None
        self.public: list[Event] = []
        self._catch_up(self.duel)

    @action
    def leave(self) -> None:
        self.duel, self.job, self.reviewing = None, None, False
        self.screen(None)

    @action
    def review(self) -> None:
        self.reviewing, self.playing = self.replay is not None and not self.reviewing, False

    def saved(self) -> str | None:
        return self.scores.to_text()

    def restore(self, text: str) -> None:
        self.scores = Scores.from_text(text)

    # Taking turns. A tap names the point of the duel that it was made at, so a late one does nothing.

    @action
    def reveal(self, serial: int) -> None:
        if (duel := self.duel) and serial == len(self.public) and duel.waiting in self.people:
            self.looking, self.draft = duel.waiting, Draft(duel.view(duel.waiting))

    @action
    def begin(self, serial: int, kind: str) -> None:
        if self.duel and self.draft and serial == len(self.public):
            self.draft.begin(kind)

    @action
    def pick(self, serial: int, field: str, value: int) -> None:
        if (
            self.duel
            and self.draft
            and serial == len(self.public)
            and (move := self.draft.pick(field, value))
        ):
            self._play(self.duel, move)

    @action
    def advise(self) -> None:
        if self.duel and self.draft:
            move, why = make_bot(_ADVISER).decide(self.draft.view)
            self.advice = f"{desk.move_text(self.draft.view, move)} “{why}”"

    def _play(self, duel: Duel, move: Move, reason: str = "") -> None:
        duel.play(move, reason)
        self._catch_up(duel)

    def _catch_up(self, duel: Duel) -> None:
        self.latest = len(self.public)
        self.public += [replace(event, private=None) for event in duel.events[self.latest :]]
        self.advice = ""
        if len(self.people) > 1 and self.looking != duel.waiting:
            self.looking = None
        self.draft = Draft(duel.view(duel.waiting)) if duel.waiting == self.looking else None
        if duel.over:
            self.screen(Replay.of(duel, self.players))
            if len(self.people) == len(self.bots) == 1:
                (seat,) = self.bots
                self.scores.add(self.players[seat], seat not in duel.winners if duel.winners else None)

    def wake_after(self) -> int | None:
        duel, pause = self.duel, PACES.get(self.values["pace"], 0)
        if self.playing:
            return pause or PACES["quick"]
        if duel is None or duel.waiting not in self.bots:
            return None
        return pause // 4 if duel.view(duel.waiting).turn.phase == ANSWERING else pause

    def wake(self) -> None:
        if self.playing:
            super().wake()
        elif self.duel and self.duel.waiting in self.bots:
            self.start(self._bot_turn(self.duel), "Thinking", can_cancel=False)

    def _bot_turn(self, duel: Duel) -> Iterator[float | None]:
        decision = yield from self.bots[duel.waiting].think(duel.view(duel.waiting))
        self._play(duel, *decision)

    # Drawing.

    def summary(self) -> str:
        if self.duel is None or self.reviewing:
            return super().summary()
        news = [tell(event, self.duel.match) for event in self.public[self.latest :]]
        return " ".join([*news, desk.instruction(self.draft) if self.draft else "", self.advice]).strip()

    def body(self) -> Child:
        if self.duel is None:
            match, players = lineup(self.rules, self.values)
            return lobby(match, players, self.scores, self.first_controls()), self.more_controls()
        return self.view()

    def view(self) -> Child:
        duel = self.duel
        assert duel is not None
        if self.replay and self.reviewing:
            return self.playback(self.replay), self._afterwards(), self.retrospect(self.replay)
        match, serial, beat = duel.match, len(self.public), self.public[self.latest :]
        aim, squares = (
            (desk.aim(self.draft), desk.lit_squares(self.draft, serial)) if self.draft else (None, None)
        )
        turn = duel.view(0).turn
        top = stage.table_top(
            seats(match, self.players, replace(beat[-1], turn=turn.seat)),
            board.scene(match, [*beat[:-1], replace(beat[-1], turn=turn.seat)], serial, aim, buttons=squares),
            duel.round,
            stage.shown_cards(match, beat, serial),
            stage.commentary(match, self.public[: self.latest], beat),
        )
        if self.replay:
            return top, self._result(duel), self._afterwards(), wounds_chart(self.replay)
        return top, self._desk(duel, serial), self._reference(duel)

    def _desk(self, duel: Duel, serial: int) -> Child:
        name = duel.match.names[duel.waiting]
        waiting = f"{name} is thinking…"
        if self.looking is not None:
            view = duel.view(self.looking)
            return (
                desk.desk(view, self.draft, serial, waiting=waiting, show_odds=self.values["odds"]),
                notice(self.advice) if self.advice else None,
                ability_ladder(view.me.kit, duel.match.rules, view.cards),
            )
        if duel.waiting in self.bots:
            return tag("div", tag("p", waiting, class_="a-prompt"), class_="a-curtain")
        return tag(
            "div",
            tag("p", f"Pass the screen to {name}. Everyone else, look away.", class_="a-prompt"),
            button(f"Show {name}'s cards", "reveal", serial, primary=True, data_focus=True),
            class_=f"a-curtain a-seat-{duel.waiting}",
        )

    def _reference(self, duel: Duel) -> Child:
        match = duel.match
        discards = (
            (heading(name), spread(NAME[card] for card in sorted(figure.discards)))
            for name, figure in zip(match.names, duel.view(0).figures, strict=True)
        )
        cards = (fighter_card(match.rules, fighter) for fighter in dict.fromkeys(match.fighters))
        return tag(
            "div",
            button("Ask for advice", "advise", aria_disabled=self.draft is None),
            fold("Discard piles", tag("div", discards, class_="a-discards"), key="discards"),
            fold("The fighters' cards", columns(*cards), key="cards"),
            fold("The duel so far", stage.whole_story(match, self.public), key="story"),
            fold(
                "Options",
                self.control("pace", "odds"),
                row(button("Abandon this duel", "leave")),
                key="options",
            ),
            class_="a-reference",
        )

    def _result(self, duel: Duel) -> Html:
        headline = "A draw"
        if duel.winners and len(self.people) == 1:
            headline = "Victory!" if self.people[0] in duel.winners else "Defeat"
        elif duel.winners:
            headline = f"Victory for {listed(duel.match.names[seat] for seat in duel.winners)}!"
        return tag(
            "div",
            tag("p", headline, class_="a-headline"),
            tag("p", outcome(duel.winners, duel.round, duel.match)),
            hint(f"That was deal {duel.seed}. ", self.scores.text()),
            class_="a-result",
        )

    def _afterwards(self) -> Html:
        return row(
            button("Play again", "deal", primary=not self.reviewing, data_focus=True),
            button("Change fighters", "leave"),
            button("Back to the result" if self.reviewing else "Review with all cards up", "review"),
            button("Save replay", "save"),
        )
