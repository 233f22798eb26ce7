"""A dungeon in play, drawn from public events alone: who is where, and what the monsters mean to do."""

from collections.abc import Iterator, Sequence

from witless.arena.dungeon import DelveEvent, DungeonMatch, Plan, event_intents
from witless.arena.dungeon.monsters import ATTACK, USE_TRICK, WAIT
from witless.arena.dungeon.scoring import supposing_moved
from witless.arena.engine.events import Square
from witless_widgets.arena.table import board, player_controls
from witless_widgets.arena.table.board import at_square
from witless_widgets.dungeon import maps, pieces
from witless_widgets.dungeon.draft import DelveDraft
from witless_widgets.kit import Child, Html, button, classes, join, tag

# How many squares across a phone shows at a size that a thumb can hit, and how many a wide screen does.
# maps.css has the same two numbers.
PHONE_SQUARES, DESK_SQUARES = 13, 19


def monster(match: DungeonMatch, seat: int, square: Square, *marks: Child, active: bool = False) -> Html:
    kind = match.monster(seat)
    twin = match.names[seat].removeprefix(kind.name).strip()
    return at_square(
        square,
        tag("circle", r=21, class_="a-halo") if active else None,
        pieces.monster_token(match.monster_ids[seat], kind),
        tag("text", twin, x=-13, y=-8, class_="a-number") if twin else None,
        marks,
        style="a-token",
        key=seat,
    )


def _figures(match: DungeonMatch, event: DelveEvent) -> Iterator[Html]:
    heaps = dict(event.floor)
    for seat, standing in enumerate(event.scene):
        active = seat == event.turn and event.kind != "end"
        if standing.wounds <= 0:
            continue
        if seat in match.monsters:
            hoard = (
                pieces.prize_token(match.dungeon.prize) if standing.square == event.prize else pieces.chest()
            )
            under = (
                tag("g", hoard, transform="translate(-12 13) scale(.5)") if standing.square in heaps else None
            )
            life = pieces.number(standing.wounds, "d-life")
            yield monster(match, seat, standing.square, under, life, active=active)
            continue
        purse = event.purses[seat]
        crown = tag("g", pieces.prize_token(match.dungeon.prize), transform="translate(12 -13) scale(.5)")
        load = pieces.number(purse.tokens, "d-gold", x=-12) if purse.tokens else None
        yield board.token(match, seat, standing.square, load, crown if purse.prize else None, active=active)


def _darkness(match: DungeonMatch, event: DelveEvent) -> Html:
    """Draw a shade on each square that is beyond every adventurer's torchlight."""
    ground = match.board
    torches = [ground.square(*each.square) for each in event.scene[: len(match.party)] if each.wounds > 0]
    dark = (
        xy for at, xy in enumerate(ground.xy) if not any(ground.in_torchlight(torch, at) for torch in torches)
    )
    return board.shading(dark, "d-dark")


def _treasure(match: DungeonMatch, event: DelveEvent) -> Iterator[Html]:
    for square, tokens in event.floor:
        if square != event.prize:
            yield at_square(square, pieces.chest(tokens), style="d-piece", key=square)
    if event.prize:
        heap = dict(event.floor).get(event.prize, 1)
        prize = pieces.prize_token(match.dungeon.prize), pieces.number(heap, "d-gold") if heap > 1 else None
        yield at_square(event.prize, prize, style="d-piece", key="prize")


def intentions(match: DungeonMatch, plans: Sequence[Plan], squares: Sequence[Square]) -> tuple[Html, Html]:
    """Draw the monsters' plans in two layers: steps to go under the figures, and blows to go over them."""
    routes, blows = [], []
    for plan in plans:
        path = [match.board.xy[square] for square in plan.path]
        if path[1:]:
            routes += [board.trail(path, "d-intent"), at_square(path[-1], tag("circle", r=9), style="d-stop")]
        if plan.target is not None and _strikes(match, plan):
            blows.append(board.arrow(path[-1], squares[plan.target], "d-threat"))
    under, over = (tag("g", layer, class_="d-plans", aria_hidden=True) for layer in (routes, blows))
    return under, over


def _strikes(match: DungeonMatch, plan: Plan) -> bool:
    return plan.act == ATTACK or (plan.act == USE_TRICK and match.monster(plan.seat).trick.harms)


def reasons(plan: Plan) -> Html:
    return tag("ul", (tag("li", step) for step in plan.steps), class_="d-steps")


def plan_text(match: DungeonMatch, plan: Plan) -> str:
    """Say what a monster will do, to follow its name."""
    kind = match.monster(plan.seat)
    target = "" if plan.target is None else match.names[plan.target]
    go = f"go to {match.board.label(plan.path[-1])}" if plan.path[1:] else ""
    blow = {ATTACK: "attack", USE_TRICK: f"use {kind.trick.name}"}.get(plan.act, "")
    if _strikes(match, plan):
        blow += f" on {target}" if plan.act == USE_TRICK else f" {target}"
    if blow:
        return f"will {go} and {blow}." if go else f"will {blow}."
    return f"will {go}, after {target}." if go else "will do nothing."


def _in_words(match: DungeonMatch, event: DelveEvent) -> str:
    figures = (
        f"{name} is on {board.label(match.board, standing.square)}."
        for name, standing in zip(match.names, event.scene, strict=True)
        if standing.wounds > 0
    )
    places = ", ".join(board.label(match.board, square) for square, _ in event.floor)
    prize = f"The prize is on {board.label(match.board, event.prize)}." if event.prize else ""
    return " ".join([*figures, f"Treasure on {places}." if places else "", prize]).strip()


def next_moves(match: DungeonMatch, event: DelveEvent) -> list[Plan]:
    """Return what each monster would do now, or nothing while the monsters are taking their turns."""
    if event.turn in match.monsters:
        return []
    return [plan for plan in event_intents(event, match) if plan.act != WAIT]


def _squares_to_tap(draft: DelveDraft, serial: int) -> Html:
    """Draw the squares that the chooser can go to, and the foes that it can aim at."""
    match = draft.view.match
    labels = {square: f"Aim at {match.names[seat]}" for square, seat in draft.foes_in_reach.items()}
    foes = labels and tag(
        "g", board.square_buttons(match.board, labels, "pick", serial, "foe", entry=0), class_="d-foes"
    )
    return join(player_controls.lit_squares(draft, serial), foes)


def map_with_plans(
    match: DungeonMatch,
    beat: Sequence[DelveEvent],
    serial: int,
    draft: DelveDraft | None = None,
    *,
    whole: bool,
) -> tuple[Html, list[Plan]]:
    """Draw the map just after the events of `beat`, and return it with the monsters' plans that it shows.

    The plans suppose that the chooser stands on any square that its `draft` has picked.
    """
    last = supposed = beat[-1]
    if draft and "square" in draft.picks:
        supposed = supposing_moved(match, last, draft.view.seat, draft.picks["square"])
    plans = next_moves(match, supposed)
    routes, threats = intentions(match, plans, [standing.square for standing in supposed.scene])
    trails = (
        board.trail(
            event.path, classes("a-trail", f"a-seat-{event.seat}" if event.seat in match.party else "d-foe")
        )
        for event in beat
        if event.kind == "move"
    )
    hazards, their_wounds = board.hazard_patches(last.scene)
    # Someone who is knocked out may have woken elsewhere since.
    hurt = {
        event.seat: event.scene[event.seat].square
        for event in beat
        if event.kind in ("damage", "heal") and event.seat is not None
    }
    wounds = (board.wounds_lost(beat, seat, square) for seat, square in hurt.items())
    blows = (
        board.attack_arrow([event], [standing.square for standing in event.scene]) for event in beat[::-1]
    )
    strike = (draft and player_controls.aim(draft)) or next(filter(None, blows), None)
    buttons = _squares_to_tap(draft, serial) if draft else None
    picture = maps.picture(
        match.rules.arena,
        match.dungeon,
        tag("g", _darkness(match, last), hazards, trails, class_="a-trails", aria_hidden=True),
        buttons,
        tag("g", _treasure(match, last), class_="d-treasure", aria_hidden=True),
        routes,
        tag("g", _figures(match, last), class_="a-tokens", aria_hidden=True),
        their_wounds,
        threats,
        tag("g", strike, wounds, class_="a-marks", data_key=serial, aria_hidden=True),
        about=_in_words(match, last),
        live=bool(buttons),
    )
    return _window(match, picture, _centre_of_play(match, beat, draft), whole=whole), plans


def _centre_of_play(
    match: DungeonMatch, beat: Sequence[DelveEvent], draft: DelveDraft | None
) -> list[Square]:
    """List the squares that a small screen must show: a draft's choices, or else where the events happen."""
    if draft:
        return [match.board.xy[at] for at in (draft.view.me.square, *draft.squares(), *draft.foes_in_reach)]
    for event in beat:
        if event.seat is not None and event.kind not in ("initiative", "enter"):
            return [event.scene[event.seat].square, *event.path]
    return [beat[-1].scene[beat[-1].turn or 0].square]


def _window(match: DungeonMatch, picture: Html, around: Sequence[Square], *, whole: bool) -> Html:
    """Frame a map so that a small screen shows the part `around` some squares, or else the `whole` of it."""
    width, height = match.board.width, match.board.height
    xs, ys = zip(*around, strict=True)
    least = max(width, height) if whole else max(max(xs) - min(xs), max(ys) - min(ys)) + 1
    style = {"columns": width, "rows": height, "least": least}
    style |= {"x2": min(xs) + max(xs) + 1, "y2": min(ys) + max(ys) + 1}
    fits = (
        "d-fits"
        if max(width, height) <= PHONE_SQUARES
        else "d-fits-desk" * (max(width, height) <= DESK_SQUARES)
    )
    return tag(
        "div",
        tag("div", picture, class_="d-pane"),
        button("Zoom in" if whole else "Whole map", "zoom", class_=classes("d-zoom", fits)),
        class_="d-window",
        style=";".join(f"--d-{name}:{value}" for name, value in style.items()),
    )
