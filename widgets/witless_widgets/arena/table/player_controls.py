"""The player's own side of the table: the actions on offer, the hand, and what to do next."""

from witless.arena.cards import NAME, NO_CARD
from witless.arena.engine import moves
from witless.arena.engine.hints import CardOdds
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View
from witless.words import count, listed, signed
from witless_widgets.arena.table import board
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.fighter_cards import ability_text
from witless_widgets.kit import (
    Child,
    Html,
    button,
    card_back_html,
    card_html,
    classes,
    does,
    hand_html,
    hint,
    in_view,
    join,
    percent,
    tag,
)

_DOT = "m16 20a4 4 0 1 0 8 0a4 4 0 1 0-8 0"
_CONFIRM = {moves.ASSESS: "Draw a new hand", moves.WITHDRAW: "Try to break free", moves.STAY: "Stay here"}


def instruction(draft: Draft) -> str:
    view, kind, picks = draft.view, draft.kind, draft.picks
    if draft.squares() and "card" in picks and draft.endings():
        return "Now tap a lit square, or use that card's ability instead."
    if draft.squares() and ("card" in picks or kind in draft.powers):
        return "Now tap a lit square. From a dotted one, a foe is in range."
    if "square" in picks:
        return f"Now tap a card to pay for going to {view.match.board.label(picks['square'])}."
    if "card" in picks:
        return "Use that card in a combo, or alone."
    if kind in (moves.MOVE, moves.DEFEND) and not draft.squares():
        return "You cannot leave your square. Tap a card to discard it and draw another."
    if kind == moves.ANSWER:
        attacker = view.figures[view.turn.seat]
        weapon = attacker.kit.weapons[view.turn.weapon].name
        lead = signed(view.match.aim(attacker, view.me, view.turn.weapon).edge())
        return f"{view.match.names[attacker.seat]} attacks: {weapon} {lead}. {draft.actions[kind][1]}"
    keeps = f" First tap up to {count(view.me.kit.keeps, 'card')} to keep." if draft.keepable() else ""
    return draft.actions[kind][1] + keeps


def lit_squares(draft: Draft, serial: int) -> Html | None:
    """Draw the squares that can be moved to, with a dot on those from which a foe is in range."""
    view, squares = draft.view, draft.squares()
    if not squares:
        return None
    match, here = view.match, view.me.square
    foes = [foe for foe in view.foes if foe.wounds > 0]
    armed = [at for at in squares if any(any(match.shots(view.seat, f.seat, at, f.square)) for f in foes)]
    labels = {
        at: f"{'Stay on' if at == here else 'Go to'} {match.board.label(at)}{', in range' * (at in armed)}"
        for at in squares
    }
    next_up = "card" in draft.picks or draft.kind in draft.powers
    call = "pick", serial, "square"
    return join(
        board.shading((match.board.xy[at] for at in armed), "a-armed", _DOT),
        board.square_buttons(
            match.board, labels, *call, entry=here, chosen=draft.picks.get("square"), focus=next_up
        ),
    )


def aim(draft: Draft) -> Html | None:
    """Draw the line of the attack being chosen."""
    if not draft.is_aimed:
        return None
    view = draft.view
    xy = view.match.board.xy
    return board.arrow(xy[view.me.square], xy[view.figures[draft.picks["target"]].square], "a-planned")


def desk(
    view: View, draft: Draft | None, serial: int, *, prompt: Child, show_odds: bool, helpers: Child = None
) -> Html:
    """Draw a player's hand and actions. With no `draft` the hand is idle. `helpers` are extra buttons."""
    return tag(
        "div",
        tag("p", prompt, class_="a-prompt"),
        _hand(view, draft, serial, show_odds),
        (_endings(draft, serial, show_odds), _actions(draft, serial, helpers), _weapons(draft, serial))
        if draft
        else None,
        _stakes(draft) if draft and show_odds else None,
        class_=classes("a-desk", f"a-seat-{view.seat}", draft is not None and "a-awake"),
    )


def _actions(draft: Draft, serial: int, helpers: Child) -> Html:
    kinds = (
        button(draft.actions[kind][0], "begin", serial, kind, aria_pressed=kind == draft.kind, data_key=kind)
        for kind in draft.kinds
        if len(draft.kinds) > 1
    )
    return tag(
        "div", kinds, helpers, class_="a-actions", role="group", aria_label="Actions", data_arrows=True
    )


def _chance(draft: Draft, odds: CardOdds) -> str:
    if draft.kind == moves.ATTACK:
        return f"{percent(odds.hit, 0)} hit"
    return f"{percent(1 - odds.hit, 0)} safe"


def _stakes(draft: Draft) -> Html | None:
    """Say what a hit would do, with the card that is picked or else with the best one."""
    view, odds, attacking = draft.view, draft.odds(), draft.kind == moves.ATTACK
    if not odds:
        return None
    best = (max if attacking else min)(odds, key=lambda card: odds[card].hit * odds[card].wounds)
    card = draft.picks.get("card", best)
    if not odds[card].hit:
        return None
    victim = view.match.names[draft.picks["target"]] if attacking else "you"
    statuses = "".join(
        f", and leaves {victim} {view.match.arena.statuses[status].name} {percent(chance, 0)} of the time"
        for status, chance in odds[card].statuses.items()
    )
    counted = f" The odds count {listed(odds[card].rules)}." if odds[card].rules else ""
    hit = f"A hit {'with' if attacking else 'past'} {NAME[card]}" if card else "A hit"
    return hint(f"{hit} takes about {count(round(odds[card].wounds), 'Wound')}{statuses}.{counted}")


def _hand(view: View, draft: Draft | None, serial: int, show_odds: bool) -> Html:
    offered = (draft.options("card") if draft.takes_a_card else draft.keepable()) if draft else []
    chosen = (draft.picks.get("card"), *draft.picks.get("cards", ())) if draft else ()
    odds = draft.odds() if draft and show_odds else {}
    field = "keep" if draft and draft.kind == moves.ASSESS else "card"
    in_combo = draft.starred() if draft else set()
    card_rules = draft.card_rules() if draft else []

    def tappable(slot: int, card: int) -> Html:
        note = _chance(draft, odds[card]) if draft and card in odds else ""
        note = "keep" if field == "keep" and card in chosen else note
        starred = card in in_combo
        applies = listed([name for name, cards in card_rules if card in cards])
        return tag(
            "button",
            card_html(NAME[card]) if card else card_back_html(),
            tag("span", "Focus", class_="a-tab") if card in view.focus else None,
            tag("span", "★", class_="a-star", role="img", aria_label="in a combo") if starred else None,
            tag("span", applies, class_="a-applies", title=applies) if applies else None,
            tag("small", ((tag("span", word), " ") for word in note.split())),
            type="button",
            class_=classes("a-pick", card in view.focus and "a-focused"),
            aria_pressed=card in chosen,
            aria_disabled=card not in offered,
            # A card that has been picked is drawn anew, which sends the keyboard on to the next choice.
            data_key="picked" if card in chosen and field == "card" else slot,
            **does("pick", serial, field, card),
        )

    cards = [*sorted(view.hand), *view.focus, *[NO_CARD] * (NO_CARD in offered)]
    follows = bool(draft and draft.takes_a_card and "card" in draft.picks)
    return tag(
        "div",
        (tappable(slot, card) for slot, card in enumerate(cards)),
        class_="a-hand",
        role="group",
        aria_label=f"{view.match.names[view.seat]}'s cards",
        data_arrows=True,
        data_focus=not follows,
    )


def _weapons(draft: Draft, serial: int) -> Html | None:
    if not draft.is_aimed:
        return None
    view, picks = draft.view, draft.picks
    foe, targets = view.figures[picks["target"]], draft.options("target")
    me = view.me
    names: dict[tuple[str, int], Child] = {
        ("target", seat): f"At {view.match.names[seat]}" for seat in targets if len(targets) > 1
    }
    for weapon in draft.options("weapon") if draft.kind == moves.ATTACK else ():
        attack = view.match.aim(me, foe, weapon)
        bonuses = f"{signed(attack.edge())} to hit, {signed(attack.damage)} damage"
        names["weapon", weapon] = me.kit.weapons[weapon].name, " ", tag("small", bonuses)
    chips = (
        button(name, "pick", serial, field, value, aria_pressed=picks[field] == value)
        for (field, value), name in names.items()
    )
    return tag("div", chips, class_="a-chips", role="group", aria_label="Target and weapon")


def _endings(draft: Draft, serial: int, show_odds: bool) -> Html | None:
    view = draft.view

    def ending(number: int, move: Move) -> Html:
        if own := draft.label(move):
            return button(own, "pick", serial, "ending", number, class_="a-ending")
        if move.kind in _CONFIRM:
            return button(_CONFIRM[move.kind], "pick", serial, "ending", number, primary=True)
        odds = draft.odds(move.combo) if show_odds and move.kind == draft.kind else {}
        chance = f" · {_chance(draft, odds[move.card])}" if odds else ""
        words: Child = tag("b", f"Play {NAME[move.card] or 'it'} alone{chance}")
        if move.kind == moves.MOVE:
            words = tag("b", f"Discard {NAME[move.card]}")
        if move.combo:
            ability = view.me.kit.abilities[move.combo]
            at = (
                f" at {view.match.names[move.target]}" if move.kind == moves.ABILITY and ability.harms else ""
            )
            quick = " You keep your action." * ability.quick
            arena, light = view.match.arena, view.match.board.light
            text = f"{arena.combos[move.combo].name}. {ability_text(ability, arena, light)}{quick}"
            words = tag("b", ability.name, at, chance), tag("small", text)
        label = (
            hand_html(NAME[card] for card in sorted(move.cards or [move.card]) if card),
            tag("span", words),
        )
        return button(label, "pick", serial, "ending", number, class_="a-ending")

    endings = [ending(number, move) for number, move in enumerate(draft.endings())]
    if not endings:
        return None
    shown = in_view(serial, draft.kind, draft.picks.get("card"))
    return tag("div", endings, class_="a-endings", data_focus="card" in draft.picks, **shown)
