"""A bot's reason for a move, in one sentence of its own. It may name hidden cards and treasure."""

from witless.arena.cards import NAME
from witless.arena.dungeon.bots import errands
from witless.arena.dungeon.bots.errands import Errand
from witless.arena.dungeon.bots.fighting import Strike
from witless.arena.dungeon.bots.outlook import Outlook
from witless.arena.dungeon.view import DelveView
from witless.arena.engine.figures import Figure
from witless.arena.engine.moves import NOBODY, Move
from witless.arena.schema import Ability
from witless.arena.schema.dungeon import Treasure
from witless.words import count, listed

AT_ONCE = "at once"
_CHANCES = (0.9, "can hardly miss"), (0.6, "should hit"), (0.35, "has a fair chance"), (0.0, "is a long shot")


def for_waiting() -> str:
    return "Nothing else is worth a turn, so I draw a new hand."


def _carrying(view: DelveView, seat: int) -> str:
    purse = view.table.purses[seat]
    if purse.prize:
        return f"the {view.match.dungeon_rules.treasures[view.match.dungeon.prize].name}"
    return count(purse.tokens, "treasure") if purse.tokens else ""


def _goal(outlook: Outlook, errand: Errand) -> str:
    view, match = outlook.view, outlook.match
    if errand.why == errands.CHASE:
        return match.names[errand.foe]
    if errand.why != errands.TREASURE:
        return "the exit"
    if errand.square == view.table.prize_square:
        return f"the {match.dungeon_rules.treasures[match.dungeon.prize].name}"
    return f"the treasure at {match.board.label(errand.square)}"


def for_errand(outlook: Outlook, errand: Errand) -> str:
    view, match, goal = outlook.view, outlook.match, _goal(outlook, errand)
    if errand.why == errands.TREASURE:
        return f"I go for {goal}, which pays best for the time it takes."
    if errand.why == errands.CHASE and errand.foe in match.monsters:
        return f"I go for {goal}, and its bounty of {match.monster(errand.foe).bounty}."
    if errand.why == errands.CHASE:
        carrying = _carrying(view, errand.foe)
        return f"I go after {goal}, {f'who carries {carrying}' if carrying else 'for the bounty'}."
    return {
        errands.TORCH: f"The torch is down to {view.table.torch}, so I run for the exit.",
        errands.AHEAD: (
            f"My {outlook.gold} gold {'is enough to win' if outlook.last_one_in else 'should be the most'}, "
            "so I make for the exit."
        ),
        errands.HURT: f"I am badly hurt and have {outlook.gold} gold to lose, so I make for the exit.",
        errands.DONE: "Nothing more can be had in the time left, so I make for the exit.",
        AT_ONCE: "I only want to get out.",
    }[errand.why]


def for_charge(outlook: Outlook, errand: Errand, foe: Figure) -> str:
    name = outlook.match.names[foe.seat]
    attack = "I can attack at once" if foe.seat == errand.foe else f"On the way I can attack {name}"
    return f"{for_errand(outlook, errand)} {attack}."


def for_escape(outlook: Outlook, errand: Errand, square: int) -> str:
    beside, names = outlook.match.board.neighbours[square], outlook.match.names
    still = listed(
        [names[foe.seat] for foe in outlook.engaged if foe.square in beside and foe.seat != errand.foe]
    )
    past = f" That leaves me beside {still}, but no square that is clear serves as well." if still else ""
    return for_errand(outlook, errand) + past


def for_withdrawal(outlook: Outlook, errand: Errand) -> str:
    return f"This fight is worth less to me than {_goal(outlook, errand)}, so I try to break away."


def for_attack(view: DelveView, foe: Figure, strike: Strike) -> str:
    name, card = view.match.names[foe.seat], f"My {NAME[strike.card]}"
    if strike.holding:
        card = view.me.kit.abilities[strike.holding.combo].name
    elif view.match.blind:
        card = "The top of my deck"
    often = next(words for least, words in _CHANCES if strike.hit >= least)
    hits = f"{card} {often}"
    if foe.seat in view.match.monsters:
        return f"{hits}. {name} has a bounty of {view.match.monster(foe.seat).bounty}."
    if carrying := _carrying(view, foe.seat):
        return f"{hits}. {name} carries {carrying}, which a hard blow would spill."
    return f"{hits}. Knocking {name} out would earn a bounty."


def for_answer(view: DelveView, move: Move, loss: float) -> str:
    if move.combo:
        return f"I can show {view.me.kit.abilities[move.combo].name} if I would be hit."
    if not move.card:
        return "I trust to the top of my deck."
    card = NAME[move.card]
    if view.turn.seat in view.match.party:
        return f"{card} is the best answer that I can spare."
    omen = NAME[view.table.omen]
    return f"{card} softens {omen} as much as I can afford." if loss else f"{card} is enough to stop {omen}."


def for_shove(view: DelveView, foe: Figure, blocks: bool) -> str:
    name = view.match.names[foe.seat]
    return f"{name} is in my way." if blocks else f"What lies behind {name} will hurt more than my weapon."


def for_power(view: DelveView, ability: Ability, target: int) -> str:
    on = "" if target == NOBODY else f" on {view.match.names[target]}"
    return f"I hold the cards for {ability.name}, and this is the moment to use it{on}."


def for_gear(view: DelveView, treasure: Treasure, target: int) -> str:
    how = (
        "worn" if treasure.worn else "used now" if target == NOBODY else f"used on {view.match.names[target]}"
    )
    return f"The {treasure.name} is worth more {how} than its {treasure.gold} gold."
