"""The table of a dungeon game: the adventurers, the torch, the omen, and the monsters' next moves."""

from collections.abc import Sequence

from witless.arena.dungeon import DelveEvent, DungeonMatch, Plan
from witless.arena.dungeon.bots import BOTS
from witless.arena.dungeon.monsters import OMENS
from witless.arena.dungeon.scoring import gold_of, ranking
from witless_widgets.arena.table import latest_play
from witless_widgets.arena.table.seats import player_name, seats
from witless_widgets.dungeon import pieces, scene
from witless_widgets.kit import Child, Html, card_html, classes, fold, heading, hint, tag

# The torch is drawn as running low from here down.
_LOW = 6


def _clock(match: DungeonMatch, event: DelveEvent) -> Html:
    name, meaning = OMENS[event.omen[-1]] if event.omen else ("No omen", "")
    left = max(0, event.torch)
    return tag(
        "div",
        card_html(event.omen),
        tag("b", name, class_="d-omen"),
        tag("small", meaning, class_="d-meaning"),
        tag(
            "p",
            pieces.icon(pieces.torch()),
            tag("span", tag("b", f"Torch {left}"), " ", tag("small", f"Round {max(1, event.round)}")),
            class_=classes("d-torch", left <= _LOW and "d-low"),
        ),
        class_="d-clock",
    )


def _purse(match: DungeonMatch, event: DelveEvent, seat: int, pack: Sequence[str] | None) -> Child:
    purse = event.purses[seat]
    if purse.place == "left":
        return tag("b", f"Out with {purse.gold} gold", class_="d-safe")
    worn = (tag("span", match.dungeon_rules.treasures[key].name, class_="a-status") for key in purse.worn)
    tokens = f" +{purse.tokens}", pieces.icon(pieces.chest()), tag("span", " carried", class_="w-hidden")
    worth = (tag("span", ", worth", class_="w-hidden"), f" ({gold_of(match, pack)})") if pack else None
    return tag(
        "span", f"{purse.bounty} gold", tokens if purse.tokens else None, worth, class_="d-purse"
    ), worn


def _cards_played(match: DungeonMatch, beat: Sequence[DelveEvent], key: object) -> Html:
    """Draw the cards that decided something, or else the attack that waits for an answer."""
    last = beat[-1]
    if last.kind == "commit" and last.seat is not None and last.seat in match.monsters:
        attack = (
            latest_play.pile(card_html(last.omen), match.names[last.seat]),
            latest_play.verdict("attacks"),
        )
        return tag("div", attack, class_="a-shown", data_key=key, aria_hidden=True)
    decisive = [event for event in beat if event.kind in ("clash", "damage", "test", "ability", "action")]
    return latest_play.shown_cards(match, [last] if last.kind == "commit" else decisive[:3], key)


def table_top(
    match: DungeonMatch,
    players: Sequence[str],
    beat: Sequence[DelveEvent],
    picture: Html,
    commentary: Html,
    packs: dict[int, Sequence[str]],
    key: object,
) -> Html:
    """Draw the whole table. `packs` holds the treasure of those seats whose treasure may be seen."""
    last = beat[-1]
    plates = seats(
        match,
        [player_name(each, BOTS) for each in players],
        last,
        lambda seat: _purse(match, last, seat, packs.get(seat)),
    )
    stage = tag("div", _cards_played(match, beat, key), commentary, class_="a-stage")
    return tag(
        "div", plates, _clock(match, last), picture, stage, class_=f"a-table d-table d-party-{len(players)}"
    )


def plan_list(match: DungeonMatch, plans: Sequence[Plan], turn: int | None) -> Html:
    """List each monster that will stir, with its reason a tap away."""
    lines = (
        fold(
            (
                pieces.icon(pieces.monster_token(match.monster_ids[plan.seat], match.monster(plan.seat))),
                tag("span", tag("b", match.names[plan.seat]), " ", scene.plan_text(match, plan)),
            ),
            scene.reasons(plan),
            key=plan.seat,
        )
        for plan in plans
    )
    quiet = (
        None if plans else hint("It is their turn." if turn in match.monsters else "None is about to stir.")
    )
    return tag("div", heading("The monsters, as things stand"), lines, quiet, class_="d-intentions")


def haul(match: DungeonMatch, treasures: Sequence[str]) -> Html:
    """Draw treasures face up in a row, each with its name and its gold."""
    chips = (
        tag("span", pieces.icon(pieces.treasure_token(key)), f"{treasure.name} ", tag("b", treasure.gold))
        for key in treasures
        for treasure in [match.dungeon_rules.treasures[key]]
    )
    return tag("span", chips, class_="d-haul")


def standings(match: DungeonMatch, end: DelveEvent) -> Html:
    """List how each adventurer came out of it, the richest first."""

    def line(seat: int) -> Html:
        purse = end.purses[seat]
        out = purse.place == "left"
        bounty = f", counting bounties of {purse.bounty}" if purse.bounty else ""
        fate = f"got out with {purse.gold} gold{bounty}." if out else "was lost in the dark."
        return tag("li", tag("b", match.names[seat]), f" {fate}", haul(match, purse.haul) if out else None)

    return tag("ul", map(line, ranking(match, end)), class_="d-standings")
