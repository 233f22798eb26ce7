"""What treasure is worth and weighs, and how the adventurers are ranked."""

from collections.abc import Iterable
from dataclasses import replace

from witless.arena.dungeon.events import DelveEvent
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.view import LEFT, Purse


def gold_of(match: DungeonMatch, tokens: Iterable[str]) -> int:
    return sum([match.dungeon_rules.treasures[token].gold for token in tokens])


def load_of(match: DungeonMatch, tokens: Iterable[str]) -> int:
    return sum([match.dungeon_rules.treasures[token].weight for token in tokens])


def gold_held(match: DungeonMatch, purse: Purse, pack: Iterable[str]) -> int:
    """Return what an adventurer would score by leaving now: its bounties, and the treasure in its pack."""
    return purse.bounty + gold_of(match, pack)


def ranking(match: DungeonMatch, end: DelveEvent) -> list[int]:
    """List the seats from the winner down. Those who were caught inside come last."""
    purses = end.purses
    return sorted(
        match.party,
        key=lambda seat: (seat not in end.winners, purses[seat].place != LEFT, -purses[seat].gold),
    )


def supposing_moved(match: DungeonMatch, event: DelveEvent, seat: int, square: int) -> DelveEvent:
    """Return the table as it would be with an adventurer on `square`, carrying whatever lay there.

    A face-down token is taken to weigh 1, since its true weight is a secret.
    """
    there, standings, purses = match.board.xy[square], list(event.scene), list(event.purses)
    prize = [match.dungeon.prize] * (there == event.prize)
    weight = dict(event.floor).get(there, 0) - len(prize) + load_of(match, prize)
    standings[seat] = replace(standings[seat], square=there)
    purses[seat] = replace(purses[seat], load=purses[seat].load + weight)
    return replace(event, scene=tuple(standings), purses=tuple(purses))
