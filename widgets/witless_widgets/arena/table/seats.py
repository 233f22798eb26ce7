"""What lies in front of each player: wounds, statuses and cards."""

from collections.abc import Callable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from witless.arena import Bot, Match
from witless.arena.bots import BOTS
from witless.arena.cards import NAME
from witless.arena.describe import status_text
from witless.arena.engine.events import Event
from witless.arena.replay import Replay
from witless_widgets.arena.table.emblems import badge, plate
from witless_widgets.kit import Child, Html, card_html, classes, tag

PERSON = "person"
# The name of each seat's control, and its place in words.
SEATS = {"a": "First", "b": "Second", "c": "Third", "d": "Fourth"}


def player_name(player: str, bots: Mapping[str, type[Bot]] = BOTS) -> str:
    return f"{bots[player].title} bot" if player in bots else player.capitalize()


def seats_of(replay: Replay, name_of: Callable[[str], str]) -> dict[str, tuple[Any, str]]:
    """Give the value and the label of each seat's two controls in a replay. `name_of` labels a player."""
    named: dict[str, tuple[Any, str]] = {}
    for seat, kit, player in zip(SEATS, replay.match.kits, replay.players, strict=False):
        named |= {seat: (kit.id, kit.name), f"{seat}_player": (player, name_of(player))}
    return named


def seats(
    match: Match, players: Sequence[str], event: Event, notes: Callable[[int], Child] | None = None
) -> Html:
    """Draw every player's seat just after an event. Hands show only if the event still has its private part.

    `notes` gives what to say of a seat in place of its team and its deck.
    """
    drawn = (_seat(match, seat, player, event, notes) for seat, player in enumerate(players))
    return tag("div", drawn, class_="a-seats")


def _counts(match: Match, seat: int, event: Event) -> Child:
    standing, teams = event.scene[seat], list(dict.fromkeys(match.teams))
    team = f"Team {ascii_uppercase[teams.index(match.teams[seat])]}" if len(teams) < len(match.seats) else ""
    deck = tag("span", f"Deck {standing.deck}", f" · Focus {standing.focus}" if standing.focus else "")
    return tag("b", team) if team else None, deck


def _seat(match: Match, seat: int, player: str, event: Event, notes: Callable[[int], Child] | None) -> Html:
    kit, standing = match.kits[seat], event.scene[seat]
    wounds = max(0, standing.wounds)
    statuses = [(match.arena.statuses[status], turns) for status, turns in standing.statuses]
    return tag(
        "div",
        plate(badge(kit), match.names[seat], player_name(player), wounds, f"of {kit.wounds}"),
        tag(
            "div",
            tag("span", style=f"width:{min(1, wounds / kit.wounds):.1%}"),
            class_="a-bar",
            role="img",
            aria_label=f"{wounds} of {kit.wounds} Wounds left",
        ),
        _held(event, seat),
        tag(
            "p",
            (
                tag(
                    "span",
                    rule.name,
                    f" {turns}" if turns else "",
                    class_="a-status",
                    title=status_text(rule, match.arena),
                )
                for rule, turns in statuses
            ),
            notes(seat) if notes else _counts(match, seat, event),
            class_="a-counts",
        ),
        class_=classes(
            "a-seat",
            f"a-seat-{seat}",
            event.turn == seat and event.kind != "end" and "a-acting",
            not wounds and "a-out",
            player_name(player) == "You" and "a-you",
        ),
    )


def _held(event: Event, seat: int) -> Child:
    private = event.private
    if private is None:
        return None
    committed = private.committed if seat == event.turn else ""
    focus = private.focus[seat]
    slots = (
        tag(
            "span",
            card_html(name),
            tag("span", "in Focus", class_="w-hidden") if name in focus else None,
            class_=classes("a-slot", name in focus and "a-focused", name == committed and "a-raised"),
        )
        for name in (*sorted(private.hands[seat], key=NAME.index), *focus)
    )
    return tag("div", slots, class_="a-held")
