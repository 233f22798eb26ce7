"""Replays: a duel's events with the rules they were played under, so no engine is needed to open one."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from witless.arena.cards import NAME
from witless.arena.commentary import TELLERS, tell
from witless.arena.engine.duel import Duel, checked_seed
from witless.arena.engine.events import Event
from witless.arena.engine.match import Match
from witless.errors import WitlessError
from witless.files import FORMAT, check_size, parse_json
from witless.files.records import has_type, reading, typed
from witless.limits import MAX_REPLAY_BYTES
from witless.rules import Rules, rules_from_data

KIND = "witless-replay"


@dataclass(frozen=True)
class Replay:
    """A recorded duel. `players` names who played each seat: a bot, or "person"."""

    match: Match
    seed: int
    players: tuple[str, ...]
    events: tuple[Event, ...]

    KIND: ClassVar[str] = KIND
    # What one such game is called in messages.
    NOUN: ClassVar[str] = "duel"
    _SUBJECT: ClassVar[str] = "an arena duel"

    @classmethod
    def of(cls, duel: Duel, players: Sequence[str]) -> Self:
        return cls(duel.match, duel.seed, tuple(players), tuple(duel.events))

    def to_text(self) -> str:
        """Write the replay as JSON, one event to a line."""
        header = {
            "format": FORMAT,
            "kind": self.KIND,
            "fighters": self.match.fighters,
            "players": self.players,
            "seed": self.seed,
            **self.match_data(),
        }
        lines = [f"{_json(key)}:{_json(value)}," for key, value in header.items()]
        events = ",\n".join(map(_json, self._lines()))
        text = "\n".join(["{", *lines, '"events":[', events, "]}", ""])
        check_size(len(text.encode()), f"The replay of this {self.NOUN}", MAX_REPLAY_BYTES)
        return text

    @classmethod
    def from_text(cls, text: str, name: str = "The replay") -> Self:
        """Read what `to_text` wrote. A damaged file, or one from a newer release, is refused."""
        data = parse_json(text, name, limit=MAX_REPLAY_BYTES)
        if data.get("kind") != cls.KIND:
            raise WitlessError(f"{name} is not a replay of {cls._SUBJECT}.")
        with reading(name, "replay"):
            return cls._read(data)

    def line_up(self) -> dict[str, Any]:
        """Serialize the match without its rules."""
        return {"fighters": self.match.fighters, "teams": self.match.teams, "map": self.match.map_id}

    @staticmethod
    def match_under(rules: Rules, line_up: dict[str, Any]) -> Match:
        """Make the match that `line_up` gave."""
        fighters = [typed(each, str) for each in typed(line_up["fighters"], list)]
        teams = [typed(each, int) for each in typed(line_up["teams"], list)]
        return Match(rules, fighters, map_id=typed(line_up["map"], str), teams=teams)

    @staticmethod
    def rules_data(rules: Rules) -> dict[str, Any]:
        """Return the part of the rules that such a game is played by, as `rules_from_data` reads it."""
        arena = rules.game_data("arena")
        data = {key: value for key, value in arena.items() if key not in ("point_buy", "dungeon", "tuning")}
        # Without its owner, a monster's own rule would hold for everyone.
        if any(
            each.weapon.modifiers or each.weapon.triggers for each in rules.arena.dungeon.monsters.values()
        ):
            data["dungeon"] = {"monsters": arena["dungeon"]["monsters"]}
        return {"arena": data}

    def match_data(self) -> dict[str, Any]:
        """Serialize the match with its rules, so that `read_match` can make it again under any later ones."""
        return self.line_up() | {"rules": self.rules_data(self.match.rules)}

    @classmethod
    def read_match(cls, data: dict[str, Any]) -> Match:
        return cls.match_under(rules_from_data(typed(data["rules"], dict)), data)

    def _lines(self) -> Iterator[dict[str, Any]]:
        return _as_changes(self.events)

    def _read_events(self, lines: list[dict[str, Any]]) -> Iterator[Event | None]:
        """Yield each line's event, or None for one that this game could not hold."""
        for data in with_changes_applied(lines, self.match):
            event = Event.from_data(data)
            sound = has_type(event, Event) and fits(event, self.match) and event.kind in TELLERS
            has_actor = event.seat is not None or event.kind == "end"
            yield event if sound and has_actor and tell(event, self.match) else None

    @classmethod
    def _read(cls, data: dict[str, Any]) -> Self:
        players = tuple(typed(each, str) for each in typed(data["players"], list))
        empty = cls(cls.read_match(data), checked_seed(data["seed"]), players, ())
        if len(players) != len(empty.match.fighters):
            raise WitlessError("It does not name a player for each fighter.")
        lines, events = [typed(each, dict) for each in typed(data["events"], list)], list[Event]()
        with suppress(LookupError, TypeError, ValueError, RecursionError):
            for event in empty._read_events(lines):
                if event is None:
                    break
                events.append(event)
        if len(events) < len(lines):
            raise WitlessError(f"Event {len(events) + 1} is not one that this {cls.NOUN} could hold.")
        if events[-1].kind != "end":
            raise WitlessError(f"Its events stop before the {cls.NOUN} ends.")
        return replace(empty, events=tuple(events))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _as_changes(events: Sequence[Event]) -> Iterator[dict[str, Any]]:
    """Serialize each event, with only what has changed about each seat since the event before."""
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


def with_changes_applied(lines: Iterable[dict[str, Any]], match: Match) -> Iterator[dict[str, Any]]:
    """Undo `_as_changes`: yield each event's data with every seat in full."""
    seats: list[dict[str, Any]] = [{} for _ in match.seats]
    for data in lines:
        for known, changes in zip(seats, data["scene"], strict=True):
            known.update(changes)
        scene = [dict(known) for known in seats]
        private = {
            "hands": [standing.pop("hand_cards") for standing in scene],
            "focus": [standing.pop("focus_cards") for standing in scene],
        }
        yield {**data, "scene": scene, "private": {**data.get("private", {}), **private}}


def fits(event: Event, match: Match) -> bool:
    """Say whether every seat, square, card and status in an event exists in this match."""
    board, private = match.board, event.private
    assert private is not None
    seats = (event.turn, event.seat, event.target, private.chooser, *event.winners)
    squares = (*event.path, *(standing.square for standing in event.scene))
    squares += tuple(standing.hazard[0] for standing in event.scene if standing.hazard)
    cards = [*event.cards, private.committed, *(standing.top_discard for standing in event.scene)]
    cards += [card for held in (*private.hands, *private.focus) for card in held]
    counts = [number for s in event.scene for number in (s.hand, s.focus, s.deck, s.discards)]
    return (
        (event.target is not None or event.kind not in ("commit", "clash"))
        and 0 <= event.round <= match.arena.round_limit
        and all(seat is None or seat in match.seats for seat in seats)
        and all(0 <= x < board.width and 0 <= y < board.height for x, y in squares)
        and all(card in NAME for card in cards)
        and all(0 <= number <= len(NAME) for number in counts)
        and all(status in match.arena.statuses for s in event.scene for status, _ in s.statuses)
    )
