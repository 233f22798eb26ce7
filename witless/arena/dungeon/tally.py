"""Many games between bots, counted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from witless.arena.bots import Player
from witless.arena.dungeon.bots import DEFAULT_BOT, play_delve
from witless.arena.dungeon.delve import Delve
from witless.arena.dungeon.match import DungeonMatch
from witless.errors import check_range
from witless.jobs import Job

MAX_GAMES = 1_000_000


@dataclass
class Tally:
    """`wins_by_order` goes by initiative, and so by entrance.

    `fought` counts the games in which an adventurer attacked, harmed or shoved another. `knockouts` and
    `caught_inside` count adventurers, and `gold` is all that was brought out.
    """

    wins_by_seat: list[int]
    wins_by_order: list[int]
    games: int = 0
    fought: int = 0
    knockouts: int = 0
    caught_inside: int = 0
    gold: int = 0
    rounds: Counter[int] = field(default_factory=Counter)

    @classmethod
    def empty(cls, party: int) -> "Tally":
        return cls([0] * party, [0] * party)

    @property
    def no_winner(self) -> int:
        return self.games - sum(self.wins_by_seat)

    @property
    def median_rounds(self) -> float:
        return median(self.rounds.elements()) if self.games else 0

    @property
    def mean_gold(self) -> float:
        """What an adventurer brings out, counting nothing for one who is caught inside."""
        return self.gold / (self.games * len(self.wins_by_seat) or 1)

    def record(self, game: Delve) -> None:
        self.games += 1
        for seat in game.winners:
            self.wins_by_seat[seat] += 1
            self.wins_by_order[game.order.index(seat)] += 1
        self.fought += game.fights > 0
        self.knockouts += game.knockouts
        self.caught_inside += len(game.order) - len(game.view(0).table.left)
        self.gold += sum(game.scores)
        self.rounds[game.round] += 1

    def add(self, other: "Tally") -> None:
        for name, value in vars(other).items():
            mine = getattr(self, name)
            setattr(
                self,
                name,
                list(map(sum, zip(mine, value, strict=True))) if isinstance(value, list) else mine + value,
            )


def delve_games(
    match: DungeonMatch, games: int, seed: int = 0, bots: Player | Sequence[Player] = DEFAULT_BOT
) -> Job[Tally]:
    """Play the games whose seeds run on from `seed`."""
    check_range("The number of games", games, 1, MAX_GAMES)
    tally = Tally.empty(len(match.party))
    for number in range(games):
        tally.record(play_delve(match, seed + number, bots, events=False))
        yield (number + 1) / games
    return tally
