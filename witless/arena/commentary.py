"""A duel's events told in plain sentences. Nothing here reads an event's private part but `reason`."""

from collections.abc import Callable, Sequence

from witless.arena.cards import NAME
from witless.arena.describe import combo_text
from witless.arena.engine.effects import ON_A_FOE, ON_THE_USER
from witless.arena.engine.events import Event
from witless.arena.engine.formulas import Parts
from witless.arena.engine.match import Match
from witless.arena.schema import COMBOS
from witless.words import count, listed

__all__ = ["beats", "tell"]

Beat = tuple[Event, ...]


def tell(event: Event, match: Match) -> str:
    """Describe an event in a sentence, using only what everyone at the table saw."""
    return TELLERS[event.kind](Telling(event, match))


def beats(events: Sequence[Event]) -> list[Beat]:
    """Split events into groups, each holding one decision and all that follows from it."""
    groups: list[list[Event]] = []
    for event in events:
        decided = event.private is not None and event.private.chooser is not None
        if not groups or decided or event.turn != groups[-1][-1].turn or event.round != groups[-1][-1].round:
            # A deck that runs out in the middle of a move is logged ahead of that move.
            early = decided and bool(groups) and groups[-1][-1].detail == "empty"
            groups.append([groups[-1].pop()] if early else [])
        groups[-1].append(event)
    return [tuple(group) for group in groups if group]


def reason(beat: Beat) -> tuple[int, str] | None:
    """Return the seat that decided on a beat and its stated reason, which may name hidden cards."""
    for event in beat:
        if event.private and event.private.chooser is not None and event.private.reason:
            return event.private.chooser, event.private.reason
    return None


def sum_text(parts: Parts) -> str:
    """Spell out the parts of a total.

    >>> sum_text((("card", 7), ("Skill", 4), ("armor", -2)))
    '7 card + 4 Skill − 2 armor'
    """
    text = " ".join(f"{'−' if number < 0 else '+'} {abs(number)} {label}" for label, number in parts)
    return text.removeprefix("+ ")


def outcome(winners: Sequence[int], rounds: int, match: Match) -> str:
    """Say who won a duel, and in which round."""
    if not winners:
        return f"The duel is a draw after {count(rounds, 'round')}."
    names = listed([match.names[seat] for seat in winners])
    return f"{names} {'wins' if len(winners) == 1 else 'win'} in round {rounds}."


class Telling:
    """Words one event. It looks up the names of the fighters, gear and cards that the event mentions."""

    def __init__(self, event: Event, match: Match) -> None:
        arena = match.arena
        self.event, self.match = event, match
        self.who = "" if event.seat is None else match.names[event.seat]
        self.other = "" if event.target is None else match.names[event.target]
        self.cards = " ".join(event.cards)
        self.weapon = arena.weapons[event.weapon].name if event.weapon else ""
        self.ability = arena.abilities[event.ability].name if event.ability else ""
        self.status = arena.statuses[event.status].name if event.status else ""
        self.left = 0 if event.seat is None else max(0, event.scene[event.seat].wounds)

    def move(self) -> str:
        event, board, who = self.event, self.match.board, self.who
        end = board.label(board.square(*event.path[-1])) if event.path else ""
        pays = f"{who} discards {self.cards} and" if self.cards else who
        if event.detail == "push":
            return f"{who} is pushed back to {end}."
        if event.detail == "pull":
            return f"{who} is pulled to {end}."
        if event.detail == "step":
            return f"{who} leaps to {end}."
        if event.detail == "defend":
            return f"{pays} defends{f', moving to {end}' if len(event.path) > 1 else ''}."
        if action := self.match.actions.get(event.detail):
            return f"{pays} uses {action.rule.name}{f', moving to {end}' if len(event.path) > 1 else ''}."
        if len(event.path) < 2:
            return f"{pays} stays put."
        if event.detail == "move-and-attack":
            return f"{pays} moves to {end} to attack."
        return f"{pays} {'withdraws' if event.detail == 'withdraw' else 'moves'} to {end}."

    def assess(self) -> str:
        kept = f", keeping {count(self.event.amount, 'card')}" if self.event.amount else ""
        return f"{self.who} assesses: discards {self.cards}{kept}, and draws a new hand."

    def reshuffle(self) -> str:
        if self.event.detail == "early":
            return f"{self.who} discards {self.cards} to shuffle the discards back into the deck."
        return f"{self.who} runs out of cards, and shuffles the discards into a new deck."

    def clash(self) -> str:
        event = self.event
        attack = self._played(self.who, event.cards[0], event.total, event.parts)
        defense = self._played(self.other, event.cards[1], event.against, event.against_parts)
        if event.amount:
            result = f"a hit by {event.amount}" if event.success else "a miss"
        else:
            colour = "red" if event.success == (self.match.arena.attack_ties == "red") else "black"
            result = f"a tie, and a {colour} attack {'hits' if event.success else 'misses'}"
        return f"{attack}, {defense}: {result}."

    def _played(self, who: str, card: str, total: int, parts: Parts) -> str:
        value = dict(parts).get("card")
        risen = value not in (None, self.match.values.alone[NAME.index(card)])
        played = f"{card}, worth {value} against a Face card," if risen else card or "no card"
        return f"{who}'s {played} makes {total}" + (f" ({sum_text(parts)})" if len(parts) > 1 else "")

    def shows(self) -> str:
        combo = self.match.arena.combos.get(self.event.detail)
        name = "a combo" if combo is None else combo_text(combo.name)
        # The book's own five are all told with an article.
        name = f"a {combo.name}" if combo and self.event.detail in COMBOS else name
        return f"{self.who} shows {name} ({self.cards}): {self.ability}!"

    def action(self) -> str:
        name = self.match.actions[self.event.detail].rule.name
        return f"{self.who} discards {self.cards} and uses {name}{f' on {self.other}' if self.other else ''}."

    def rule(self) -> str:
        table, _, key = self.event.detail.partition(".")
        rules = self.match.arena.modifiers if table == "modifiers" else self.match.arena.triggers
        return f"{self.who}'s {rules[key].name} takes effect{f' on {self.other}' if self.other else ''}."

    def hand(self) -> str:
        change = f"discards {self.cards}" if self.cards else "draws"
        return f"{self.who} {change}, and now holds {count(self.event.amount, 'card')}."

    def damage(self) -> str:
        event = self.event
        loses = f"loses {count(event.amount, 'Wound')}" if event.amount else "is unhurt"
        if event.detail == "status":
            return f"{self.who} is {self.status} and {loses}; {self.left} left."
        if event.detail == "cost":
            return f"{self.who} pays {count(event.amount, 'Wound')}; {self.left} left."
        if event.detail == "hazard":
            return f"{self.who} ends the turn on a hazard and {loses}; {self.left} left."
        pull = f"{self.other} pulls {self.cards} for damage. " if self.cards else ""
        if event.detail == "critical":
            pull += "A critical hit! "
        sums = f" ({sum_text(event.parts)})" if len(event.parts) > 1 else ""
        return f"{pull}{self.who} {loses}{sums}; {self.left} left."

    def effect(self) -> str:
        name, cards = self.event.detail, f" ({self.cards})" if self.cards else ""
        words = (ON_A_FOE | ON_THE_USER)[name].says(self.event.amount, self.match.arena)
        return f"{self.who} {'' if name in ON_A_FOE else 'gets to '}{words}{cards}."

    def purposes(self) -> dict[str, tuple[str, str, str]]:
        """Map each kind of test to three phrases: its purpose, passing it, and failing it."""
        return {
            "withdraw": (f"to withdraw from {self.other}", "wins", "is stuck"),
            "reflex": ("for a reflex test", "dives clear of the worst", "is too slow"),
            "check": (f"to avoid being {self.status}", "resists", "fails"),
            "contest": (f"to leave {self.other} {self.status}", "wins the contest", "loses the contest"),
            "escape": (f"to stop being {self.status}", "breaks free", "is still held"),
        }

    def test(self) -> str:
        event = self.event
        purpose, passed, failed = self.purposes()[event.detail]
        mine, *theirs = (card or "no card" for card in event.cards)
        against = f"{self.other}'s {event.against} ({theirs[0]})" if theirs else f"{event.against} needed"
        result = passed if event.success else failed
        return f"{self.who} pulls {mine} {purpose}, makes {event.total} against {against}, and {result}."


TELLERS: dict[str, Callable[[Telling], str]] = {
    "initiative": lambda t: f"{t.who} pulls {t.cards} for initiative, and makes {t.event.total}.",
    "deal": lambda t: f"Hands are drawn. {t.who} goes first.",
    "move": Telling.move,
    "assess": Telling.assess,
    "focus": lambda t: f"{t.who} sets a card aside in Focus.",
    "reshuffle": Telling.reshuffle,
    "commit": lambda t: f"{t.who} attacks {t.other} with the {t.weapon}, card face down.",
    "clash": Telling.clash,
    "ability": Telling.shows,
    "action": Telling.action,
    "rule": Telling.rule,
    "hand": Telling.hand,
    "damage": Telling.damage,
    "effect": Telling.effect,
    "heal": lambda t: f"{t.who} regains {count(t.event.amount, 'Wound')}; {t.left} left.",
    "test": Telling.test,
    "status": lambda t: f"{t.who} is {'' if t.event.detail == 'gained' else 'no longer '}{t.status}.",
    "winded": lambda t: f"{t.who} is winded, and has Move {t.event.amount} until attacking again.",
    "skip": lambda t: f"{t.who} is {t.status}, and loses the action.",
    "knockout": lambda t: f"{t.who} is knocked out!",
    "end": lambda t: outcome(t.event.winners, t.event.round, t.match),
}
