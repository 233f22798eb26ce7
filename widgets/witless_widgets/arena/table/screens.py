"""The parts of a played game's screen that a duel, a dungeon and a lesson share."""

from collections.abc import Sequence

from witless.arena import Match
from witless.arena.cards import NAME
from witless.arena.describe import status_text
from witless.arena.engine.events import Event
from witless.arena.engine.figures import Kit
from witless_widgets.arena.table import board, latest_play, player_controls
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.emblems import badge
from witless_widgets.arena.table.fighter_cards import ability_ladder, fighter_card
from witless_widgets.arena.table.seats import seats
from witless_widgets.arena.table.shared_screen import SharedScreen
from witless_widgets.kit import (
    Child,
    Html,
    button,
    card_back_html,
    columns,
    hand_html,
    heading,
    hint,
    in_view,
    notice,
    stack,
    tag,
)
from witless_widgets.kit.portraits import portrait


def fighter_tiles(match: Match) -> Html:
    """Draw every fighter, for the first seat to choose from."""
    arena, mine = match.rules.arena, match.kits[0]
    tiles = (
        button(
            (portrait(fighter.portrait, fighter.name) or badge(Kit(arena, key)), tag("span", fighter.name)),
            "choose_fighter",
            key,
            aria_pressed=key == mine.id,
            class_="a-tile",
        )
        for key, fighter in arena.fighters.items()
    )
    return stack(
        heading("Choose your fighter"),
        tag("div", tiles, class_="a-tiles a-seat-0", role="group", aria_label="Your fighter"),
    )


def game(key: object, *parts: Child, private: bool = False) -> Html:
    """Lay out the table and the hand as one screen. A new `key` scrolls it into view.

    If it is `private`, the browser removes it when the reader leaves the page, and calls `hide`.
    """
    return tag("div", parts, class_="a-game", data_private='["hide"]' if private else None, **in_view(key))


def table_top(
    match: Match,
    players: Sequence[str],
    earlier: Sequence[Event],
    beat: Sequence[Event],
    draft: Draft | None = None,
) -> Html:
    """Draw a duel just after the events of `beat`, with the choices of any `draft` on the board."""
    last, serial = beat[-1], len(earlier) + len(beat)
    aim = player_controls.aim(draft) if draft else None
    squares = player_controls.lit_squares(draft, serial) if draft else None
    picture = board.scene(match, beat, serial, aim=aim, buttons=squares)
    stage = (
        heading(f"Round {last.round}" if last.round else "Initiative"),
        latest_play.shown_cards(match, beat, serial),
        latest_play.commentary(match, earlier, beat),
    )
    return tag(
        "div", seats(match, players, last), picture, tag("div", stage, class_="a-stage"), class_="a-table"
    )


def table(shared: SharedScreen) -> Html:
    """Draw the table of a duel that is being played."""
    beat = shared.events_shown()
    return table_top(shared.match, shared.labels, shared.seen[: -len(beat)], beat, shared.draft)


def prompt(shared: SharedScreen) -> str:
    """Say what must happen next."""
    if shared.duel.over:
        return ""
    if shared.draft:
        return player_controls.instruction(shared.draft)
    name = shared.match.names[shared.duel.waiting]
    if shared.bot_is_next:
        return f"{name} is thinking…"
    if any(event.kind == "clash" for event in shared.news):
        return f"No hand is showing, so everyone may watch the clash. Then pass the screen to {name}."
    return f"Pass the screen to {name}, and look away."


def own_side(shared: SharedScreen, *, show_odds: bool) -> Child:
    """Draw the cards of whoever is looking, or the curtain between two people's turns."""
    match, waiting = shared.match, shared.duel.waiting
    if shared.looking is None:
        # The button lies clear of where the cards were, so that a double tap shows nobody's hand.
        show = button(
            f"I am {match.names[waiting]}: show my cards",
            "reveal",
            shared.serial,
            primary=True,
            data_transient=True,
        )
        words = tag("p", prompt(shared), class_="a-prompt")
        backs = tag(
            "span", [card_back_html()] * shared.seen[-1].scene[waiting].hand, class_="a-fan", aria_hidden=True
        )
        # The focus goes to the curtain and not to its button, so that a second Enter shows nothing either.
        focus = {"tabindex": -1, "data_focus": True, "role": "group", "aria_label": prompt(shared)}
        shown = None if shared.bot_is_next else show
        return tag(
            "div", shown, words, backs, class_=f"a-curtain a-seat-{waiting}", data_key=shared.serial, **focus
        )
    view = shared.duel.view(shared.looking)
    statuses = [
        hint(tag("b", f"{name} is {rule.name}"), f" · {status_text(rule, match.arena)}")
        for name, standing in zip(match.names, shared.seen[-1].scene, strict=True)
        for rule in (match.arena.statuses[status] for status, _ in standing.statuses)
        if standing.wounds > 0
    ]
    serial, monsters = shared.serial, any(kit.is_monster for kit in match.kits)
    helpers = (
        button("Advice", "advise", serial, class_="w-quiet", data_key="advice"),
        button("Hide my cards", "hide", class_="w-quiet") if len(shared.people) > 1 else None,
    )
    return (
        player_controls.desk(
            view, shared.draft, serial, prompt=prompt(shared), show_odds=show_odds, helpers=helpers
        ),
        tag("div", notice(shared.advice), **in_view(serial)) if shared.advice else None,
        tag("div", statuses) if statuses else None,
        board.square_notes(match.board),
        ability_ladder(view.me.kit, match.rules, view.cards, match.board.light, monsters=monsters),
    )


def discard_piles(shared: SharedScreen) -> Html:
    piles = (
        (heading(shared.match.names[seat]), hand_html(NAME[card] for card in sorted(figure.discards)))
        for seat, figure in enumerate(shared.duel.view(0).figures[: len(shared.players)])
    )
    return tag("div", piles, class_="a-discards")


def fighter_cards(match: Match) -> Html:
    return columns(*(fighter_card(match.rules, key, match=match) for key in dict.fromkeys(match.fighters)))


def result_box(shared: SharedScreen, headline: str, story: Child, record: str) -> Html:
    """Draw how a game ended, over its deal number and the reader's `record`."""
    deal = hint(f"That was deal {shared.duel.seed}. ", record)
    return tag("div", tag("p", headline, class_="a-headline"), story, deal, class_="a-result")
