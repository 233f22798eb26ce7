"""Replays: a duel's events with the rules they were played under, so no engine is needed to open one."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from witless.arena.cards import NAME
from witless.arena.commentary import TELLERS, tell
from witless.arena.engine.duel import Duel
from witless.arena.engine.events import Event
from witless.arena.engine.match import Match
from witless.errors import WitlessError
from witless.files import FORMAT, check_size, parse_json
from witless.limits import MAX_REPLAY_BYTES
from witless.records import has_type, reading
from witless.rules import rules_from_data

__all__ = ["Replay"]

KIND = "witless-replay"


@dataclass(frozen=True)
class Replay:
    """A recorded duel. `players` names who played each seat: a bot, or "person"."""

    match: Match
    seed: int
    players: tuple[str, ...]
    events: tuple[Event, ...]

    @classmethod
    def of(cls, duel: Duel, players: Sequence[str]) -> "Replay":
        return cls(duel.match, duel.seed, tuple(players), tuple(duel.events))

    def to_text(self) -> str:
        """The replay as JSON, one event to a line."""
        match = self.match
        arena = {key: value for key, value in match.rules.to_data()["arena"].items() if key != "point_buy"}
        header = {
            "format": FORMAT,
            "kind": KIND,
            "fighters": match.fighters,
            "players": self.players,
            "teams": match.teams,
            "map": match.map_id,
            "seed": self.seed,
            "rules": {"arena": arena},
        }
        lines = [f"{_json(key)}:{_json(value)}," for key, value in header.items()]
        events = ",\n".join(map(_json, _packed(self.events)))
        text = "\n".join(["{", *lines, '"events":[', events, "]}", ""])
        check_size(len(text.encode()), "The replay of this duel", MAX_REPLAY_BYTES)
        return text

    @classmethod
    def from_text(cls, text: str, name: str = "The replay") -> "Replay":
        """Read what `to_text` wrote. A damaged file, or one from a newer release, is refused."""
        data = parse_json(text, name, limit=MAX_REPLAY_BYTES)
        if data.get("kind") != KIND:
            raise WitlessError(f"{name} is not a replay of an arena duel.")
        with reading(name, "replay"):
            return _read(data)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _packed(events: Sequence[Event]) -> Iterator[dict[str, Any]]:
    """Each event, with only what has changed about each seat since the event before."""
    before: list[dict[str, Any]] = [{} for _ in events[0].scene]
    for event in events:
        data = event.to_data()
        private = data.pop("private", {})
        hands, focus = private.pop("hands", None), private.pop("focus", None)
        now = [vars(standing).copy() for standing in event.scene]
        for seat, standing in enumerate(now):
            standing["hand_cards"] = hands[seat] if hands else []
            standing["focus_cards"] = focus[seat] if focus else []
        data["scene"] = [
            {key: value for key, value in new.items() if old.get(key) != value}
            for old, new in zip(before, now, strict=True)
        ]
        before = now
        yield data | ({"private": private} if private else {})


def _unpacked(data: dict[str, Any], seats: list[dict[str, Any]]) -> Event:
    """The next event. `seats` holds all that is known of each seat, and is brought up to date."""
    for known, changes in zip(seats, data["scene"], strict=True):
        known.update(changes)
    scene = [dict(known) for known in seats]
    private = {
        "hands": [standing.pop("hand_cards") for standing in scene],
        "focus": [standing.pop("focus_cards") for standing in scene],
    }
    return Event.from_data({**data, "scene": scene, "private": {**data.get("private", {}), **private}})


def _read(data: dict[str, Any]) -> Replay:
    fields = {"fighters": str, "players": str, "teams": int, "events": dict}
    for key, kind in fields.items():
        items = data.get(key)
        if not isinstance(items, list) or not items or any(type(item) is not kind for item in items):
            raise WitlessError(f"Its list of {key} is missing or unreadable.")
    for key, kind in {"map": str, "seed": int, "rules": dict}.items():
        if type(data.get(key)) is not kind:
            raise WitlessError(f"Its {key} is missing or unreadable.")
    match = Match(rules_from_data(data["rules"]), data["fighters"], map_id=data["map"], teams=data["teams"])
    if len(data["players"]) != len(match.seats):
        raise WitlessError("It does not name a player for each fighter.")
    seats: list[dict[str, Any]] = [{} for _ in match.seats]
    events = []
    for number, packed in enumerate(data["events"], 1):
        try:
            event = _unpacked(packed, seats)
            sound = has_type(event, Event) and _fits(event, match) and bool(tell(event, match))
        except (LookupError, TypeError, ValueError, RecursionError):
            sound = False
        if not sound:
            raise WitlessError(f"Event {number} is not one that this duel could hold.")
        events.append(event)
    if events[-1].kind != "end":
        raise WitlessError("Its events stop before the duel ends.")
    return Replay(match, data["seed"], tuple(data["players"]), tuple(events))


def _fits(event: Event, match: Match) -> bool:
    """Whether every seat, square, card and status in an event exists in this match."""
    board, private = match.board, event.private
    assert private is not None
    seats = (event.turn, event.seat, event.target, private.chooser, *event.winners)
    squares = (*event.path, *(standing.square for standing in event.scene))
    squares += tuple(standing.hazard[0] for standing in event.scene if standing.hazard)
    cards = [*event.cards, private.committed, *(standing.top_discard for standing in event.scene)]
    cards += [card for held in (*private.hands, *private.focus) for card in held]
    counts = [number for s in event.scene for number in (s.hand, s.focus, s.deck, s.discards)]
    return (
        event.kind in TELLERS
        and (event.seat is not None or event.kind == "end")
        and (event.target is not None or event.kind not in ("commit", "clash"))
        and 0 <= event.round <= match.arena.round_limit
        and all(seat is None or seat in match.seats for seat in seats)
        and all(0 <= x < board.width and 0 <= y < board.height for x, y in squares)
        and all(card in NAME for card in cards)
        and all(0 <= number <= len(NAME) for number in counts)
        and all(status in match.arena.statuses for s in event.scene for status, _ in s.statuses)
    )
