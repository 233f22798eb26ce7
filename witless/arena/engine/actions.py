"""The course of a duel: the set-up, what each legal move does, and the passing of turns."""

from collections.abc import Callable, Sequence
from random import Random

from witless.arena.cards import DECK, NO_CARD, Cards
from witless.arena.engine import abilities, combat, effects, movement, moves, statuses, triggers, wounds
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import hazard_damage
from witless.arena.engine.log import Log
from witless.arena.engine.match import Match
from witless.arena.engine.moves import ACTING, ANSWERING, ESCAPING, NOBODY, OVER, STRIKING, Move
from witless.arena.engine.pulls import contest, initiative
from witless.arena.engine.state import State, shuffle
from witless.arena.engine.view import Turn
from witless.arena.schema.invented import TURN_START


def set_up(
    match: Match, starts: tuple[int, ...], rng: Random, events: bool, top_cards: Sequence[Sequence[int]] = ()
) -> State:
    """Shuffle, pull for initiative, and draw hands."""
    figures, decks = [], []
    for seat in match.seats:
        figures.append(Figure(seat, match.kits[seat], starts[seat]))
        decks.append(list(DECK))
        shuffle(decks[seat], rng.random)
    for seat, top in enumerate(top_cards):
        decks[seat] = [*(card for card in decks[seat] if card not in top), *reversed(top)]
    turn = Turn()
    # Nobody reads the hands of a duel without a log, and plain lists are quicker.
    pile = Cards if events else list
    state = State(match, figures, turn, decks, [pile() for _ in decks], [pile() for _ in decks], rng)
    if events:
        state.log = Log(state.views, decks)
    turn.order = order = tuple(initiative(state, match.seats))
    turn.after = tuple([order[order.index(seat) + 1 - len(order)] for seat in match.seats])
    for seat in match.seats:
        state.refill(seat)
    state.log.add("deal", figures[order[0]])
    turn.seat = turn.waiting = turn.order[0]
    if match.has_triggers and not start_turn(state, figures[turn.seat]):
        end_turn(state)
    return state


def end_turn(state: State) -> None:
    """Pass the turn to the next fighter who is able to act. With no `turn.after`, it passes to nobody."""
    turn = state.turn
    state.turns_taken += 1
    if state.occasions:
        triggers.settle(state)
    if not turn.after:
        turn.waiting = NOBODY
    while turn.waiting != NOBODY:
        if state.match.has_hazards and suffer_hazards(state, state.figures[turn.seat]):
            return
        seat = turn.after[turn.seat]
        if seat == turn.order[0]:
            if turn.round == state.match.arena.round_limit:
                wounds.finish(state, ())
                return
            state.next_round()
        turn.seat = seat
        figure = state.figures[seat]
        if figure.wounds > 0 and (
            not (figure.statuses or state.match.has_triggers) or start_turn(state, figure)
        ):
            turn.phase, turn.waiting, turn.quick_used = ACTING, seat, False
            return


def suffer_hazards(state: State, figure: Figure) -> bool:
    """Apply the hazards under a figure whose turn is ending. Return whether that ended the duel."""
    for maker, lost in hazard_damage(state.figures, figure.square):
        if figure.wounds > 0:
            figure.wounds -= lost
            state.log.lost(figure, maker, lost, "hazard")
            wounds.survives(state, figure, maker)
    return state.turn.phase == OVER


def start_turn(state: State, figure: Figure) -> bool:
    """Apply a fighter's statuses and triggers as its turn starts, and say whether it may act."""
    may_act = not figure.statuses or _suffer_statuses(state, figure)
    if state.match.has_triggers:
        state.occurred(TURN_START, figure, figure, {})
        if state.occasions:
            triggers.settle(state)
            return may_act and figure.wounds > 0 and state.turn.phase != OVER
    return may_act


def _suffer_statuses(state: State, figure: Figure) -> bool:
    """Apply a fighter's statuses as its turn starts, and say whether it may still act."""
    statuses.count_down(state, figure)
    rules = state.match.statuses
    stuns, regained = [], 0
    for held in figure.statuses:
        status, _, source = held
        regained += rules[status].regenerate
        if rules[status].stuns:
            stuns.append(held)
        if bleed := rules[status].bleed:
            figure.wounds -= bleed
            state.log.lost(figure, state.figures[source], bleed, "status", status)
            if not wounds.survives(state, figure, state.figures[source]):
                return False
    if regained:
        effects.heal(state, figure, figure, regained)
    if stuns:
        state.log.add("skip", figure, status=stuns[0].status)
    for held in stuns:
        if held.turns == 0:
            statuses.end(state, figure, held.status)
    return not stuns


def _attack(state: State, figure: Figure, move: Move) -> None:
    turn = state.turn
    state.committed = move
    turn.phase = ANSWERING
    turn.waiting = move.target
    turn.weapon = move.weapon
    movement.note_attack(state, figure)
    state.log.committed(figure, move)


def _answer(state: State, figure: Figure, move: Move) -> None:
    attack, state.committed = state.committed, None
    assert attack is not None
    combat.resolve(state, attack, move)
    end_turn(state)


def _move(state: State, figure: Figure, move: Move) -> None:
    kind, card = move.kind, move.card
    state.spend(figure.seat, card, kind)
    movement.walk(state, figure, move.square, moves.WITHDRAW if state.turn.phase == ESCAPING else kind, card)
    if kind == moves.MOVE_AND_ATTACK:
        state.turn.phase = STRIKING
        return
    end_turn(state)


def _stay(state: State, figure: Figure, move: Move) -> None:
    movement.walk(state, figure, figure.square, move.kind, NO_CARD)
    end_turn(state)


def _withdraw(state: State, figure: Figure, move: Move) -> None:
    foes = state.views[figure.seat].engaged_with()
    if contest(state, figure, foes, "agility", move.kind, bonus=figure.kit.constant.withdraw):
        state.turn.phase = ESCAPING
    else:
        end_turn(state)


def _ability(state: State, figure: Figure, move: Move) -> None:
    abilities.use_as_action(state, figure, move)
    _after_action(state, figure, figure.kit.abilities[move.combo].quick)


def take_action(state: State, figure: Figure, move: Move) -> None:
    """Play one of `match.actions`. The move's kind is its id."""
    action = state.match.actions[move.kind]
    target = state.figures[move.target] if action.ability.harms else None
    state.spend(figure.seat, move.card, move.kind)
    if action.rule.times:
        figure.uses += (action.key,)
    if action.moves:
        movement.walk(state, figure, move.square, move.kind, move.card)
    else:
        state.log.add("action", figure, target, detail=move.kind, cards=[move.card])
    abilities.pay(state, figure, action.ability)
    abilities.take_effect(state, figure, action.ability, target, move.square)
    _after_action(state, figure, action.ability.quick)


def _after_action(state: State, figure: Figure, quick: bool) -> None:
    if state.occasions:
        triggers.settle(state)
    if quick and figure.wounds > 0 and state.turn.phase != OVER:
        state.turn.quick_used = True
    else:
        end_turn(state)


def _focus(state: State, figure: Figure, move: Move) -> None:
    state.hands[figure.seat].remove(move.card)
    state.focus[figure.seat].append(move.card)
    figure.focus_count += 1
    figure.plays.append((move.kind, NO_CARD))
    state.refill(figure.seat)
    state.log.add("focus", figure)
    end_turn(state)


def _assess(state: State, figure: Figure, move: Move) -> None:
    hand = state.hands[figure.seat]
    discarded = [card for card in hand if card not in move.cards] if move.cards else hand[:]
    hand[:] = move.cards
    figure.discards += discarded
    figure.plays.clear()
    state.refill(figure.seat)
    state.log.add("assess", figure, cards=discarded, amount=len(move.cards))
    if figure.kit.constant.assess_heal:
        effects.heal(state, figure, figure, figure.kit.constant.assess_heal)
    end_turn(state)


def _reshuffle(state: State, figure: Figure, move: Move) -> None:
    state.shuffle_in(figure.seat)
    state.spend(figure.seat, move.card, move.kind)
    state.log.add("reshuffle", figure, detail="early", cards=[move.card])
    end_turn(state)


# Any other kind of move is played by `take_action`.
ACTIONS: dict[str, Callable[[State, Figure, Move], None]] = {
    moves.ATTACK: _attack,
    moves.ANSWER: _answer,
    moves.MOVE: _move,
    moves.MOVE_AND_ATTACK: _move,
    moves.STAY: _stay,
    moves.WITHDRAW: _withdraw,
    moves.ABILITY: _ability,
    moves.FOCUS: _focus,
    moves.ASSESS: _assess,
    moves.RESHUFFLE: _reshuffle,
}
