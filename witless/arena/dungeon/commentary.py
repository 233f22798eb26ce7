"""A dungeon game's events told in plain sentences. Only `secret` reads an event's private part."""

from collections.abc import Callable
from typing import Any

from witless.arena import commentary
from witless.arena.cards import IS_FACE, NAME
from witless.arena.dungeon.events import DelveEvent
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.monsters import OMENS
from witless.arena.dungeon.view import LEFT
from witless.arena.engine.events import Event, Square
from witless.arena.engine.match import Match
from witless.arena.schema.fighting import DOOR
from witless.words import count, listed


def tell(event: Event, match: Match) -> str:
    """Say what everyone at the table saw happen."""
    return TELLERS[event.kind](_Telling(event, match))


def secret(event: DelveEvent, match: DungeonMatch, seat: int) -> str:
    """Say what one adventurer alone learnt from an event; nothing if it learnt nothing."""
    taken = event.kind == "take" and event.seat == seat
    if not event.private or not (taken or (event.kind == "spill" and event.target == seat)):
        return ""
    face_down = [token for token in event.private.packs[seat] if token != match.dungeon.prize]
    new = (event.amount if taken else 1) - bool(event.item)
    found = [match.dungeon_rules.treasures[token] for token in face_down[len(face_down) - new :]]
    return f"You find: {listed([f'{each.name} ({each.gold} gold)' for each in found])}." if found else ""


def outcome(event: DelveEvent, match: DungeonMatch) -> str:
    """Say how a game ended, from its last event."""
    names, purses = match.names, event.purses
    out = [seat for seat in match.party if purses[seat].place == LEFT]
    caught = [names[seat] for seat in match.party if seat not in out]
    dark = f"The torch goes out on {listed(caught)}. " if caught else ""
    if len(match.party) == 1 and out:
        result = f"{names[0]} wins with" if event.winners else f"{names[0]} gets out, but loses with only"
        return f"{result} {purses[0].gold} gold, against a goal of {match.dungeon.goal}."
    if not event.winners:
        return f"{dark}Nobody wins."
    (winner,) = event.winners
    gold, others = purses[winner].gold, [seat for seat in out if seat != winner]
    rivals = listed(
        [f"{names[seat]}'s {purses[seat].gold}" for seat in sorted(others, key=lambda s: -purses[s].gold)]
    )
    first = ", by leaving first" if any(purses[seat].gold == gold for seat in others) else ""
    return f"{dark}{names[winner]} wins with {gold} gold{f', against {rivals}' if rivals else ''}{first}."


class _Telling(commentary.Telling):
    event: DelveEvent
    match: DungeonMatch

    @property
    def by_monster(self) -> bool:
        return self.event.seat in self.match.monsters

    @property
    def actor(self) -> int:
        assert self.event.seat is not None
        return self.event.seat

    def at(self, square: Square) -> str:
        return self.match.board.label(self.match.board.square(*square))

    def here(self) -> str:
        return self.at(self.event.scene[self.actor].square)

    def item(self) -> str:
        return self.match.dungeon_rules.treasures[self.event.item].name

    def tokens(self) -> str:
        face_down = self.event.amount - bool(self.event.item)
        parts = [f"the {self.item()}"] if self.event.item else []
        return listed(
            parts + ["a treasure" if face_down == 1 else f"{face_down} treasures"] * bool(face_down)
        )

    def move(self) -> str:
        path, board = self.event.path, self.match.board
        if len(path) > 1 and board.terrain[board.square(*path[-1])] == DOOR:
            return super().move().replace(f" to {self.at(path[-1])}", f" to the door at {self.at(path[-1])}")
        return super().move()

    def omen(self) -> str:
        name, meaning = OMENS[self.cards[-1]]
        anyone = any(self.event.scene[seat].wounds > 0 for seat in self.match.monsters)
        return f"The omen is {self.cards}: {name}. {meaning}" if anyone else f"The omen is {self.cards}."

    def commit(self) -> str:
        card = f"playing the omen, {self.event.omen}" if self.by_monster else "card face down"
        return f"{self.who} attacks {self.other} with the {self.weapon}, {card}."

    def spill(self) -> str:
        token = f"the {self.item()}" if self.event.item else "a treasure"
        if self.other:
            return f"The blow knocks {token} from {self.who}'s pack, and {self.other} catches it!"
        return (
            f"The blow knocks {token} from {self.who}'s pack, and it skids to {self.at(self.event.path[1])}."
        )

    def damage(self) -> str:
        lost = f"{count(self.event.amount, 'Wound')}; {self.left} left"
        if self.event.detail == "ground":
            return f"{self.match.dungeon.ground} underfoot: {self.who} loses {lost}."
        if self.event.detail == "fall":
            return f"{self.who} loses {lost}." + " It is a long climb back to the edge." * bool(self.left)
        return f"{self.who} loses {lost}." if self.event.detail == "trap" else super().damage()

    def effect(self) -> str:
        if self.by_monster and self.event.detail == "discard":
            return f"{self.who} has no cards to discard."
        return super().effect()

    def purposes(self) -> dict[str, tuple[str, str, str]]:
        return super().purposes() | {
            "shove": (f"to shove {self.other}", "wins", "fails"),
            "trap": ("to escape the trap", "does", "is caught"),
            "ledge": ("to stop at the edge of the pit", "hangs on", "cannot"),
        }

    def leave(self) -> str:
        purse, treasures = self.event.purses[self.actor], self.match.dungeon_rules.treasures
        parts = [f"{treasures[token].name} {treasures[token].gold}" for token in purse.haul]
        parts += [f"bounties {purse.bounty}"] * bool(purse.bounty)
        shown = f"{self.event.amount} gold ({', '.join(parts)})" if parts else "nothing"
        return f"{self.who} leaves by the exit at {self.here()} with {shown}."

    def torch(self) -> str:
        event, rules = self.event, self.match.dungeon_rules
        extras = (
            ("for a Face omen", rules.face_burn * IS_FACE[NAME.index(event.omen)]),
            ("for the draught from an exit", rules.leaver_burn * any(p.place == LEFT for p in event.purses)),
        )
        why = "".join(f" + {burn} {cause}" for cause, burn in extras if burn)
        return (
            f"The torch burns down from {event.torch + event.amount} to {event.torch}{why and f' (1{why})'}."
        )

    def enter(self) -> str:
        whole = self.match.kits[self.actor].fighter.wounds
        share = f" ({self.match.dungeon_rules.wounds_percent}% of {whole})" if self.left != whole else ""
        return f"{self.who} enters at {self.here()} with {count(self.left, 'Wound')}{share}."


TELLERS: dict[str, Callable[[Any], str]] = commentary.TELLERS | {
    "move": _Telling.move,
    "commit": _Telling.commit,
    "damage": _Telling.damage,
    "effect": _Telling.effect,
    "knockout": lambda t: f"{t.who} is {'slain' if t.by_monster else 'knocked out'}!",
    "end": lambda t: outcome(t.event, t.match),
    "enter": _Telling.enter,
    "omen": _Telling.omen,
    "monster": lambda t: f"{t.who}: {t.event.detail}",
    "trick": lambda t: f"{t.who} uses {t.ability}{f' on {t.other}' if t.other else ''}!",
    "take": lambda t: f"{t.who} picks up {t.tokens()}.",
    "spill": _Telling.spill,
    "drop": lambda t: f"{t.who} drops {t.tokens()} at {t.here()}.",
    "use": lambda t: f"{t.who} uses the {t.item()}{f' on {t.other}' if t.other else ''}!",
    "trap": lambda t: (
        f"{t.who} springs a trap, and turns {t.cards}: {t.match.dungeon_rules.traps[t.event.item].name}!"
    ),
    "fall": lambda t: f"{t.who} falls into the pit!",
    "bounty": lambda t: f"{t.who} earns a bounty of {t.event.amount} gold.",
    "wake": lambda t: f"{t.who} wakes at {t.here()} with {count(t.left, 'Wound')}.",
    "leave": _Telling.leave,
    "torch": _Telling.torch,
    "shuffle": lambda t: "The dungeon deck runs out, and is shuffled.",
}
# The kinds of event that have no seat.
OF_NOBODY = "omen", "torch", "shuffle", "end"
