"""The dungeon's bots by name, and whole games between them."""

from collections.abc import Sequence

from witless.arena import bots as duel_bots
from witless.arena.bots import Bot, Player
from witless.arena.dungeon.bots.delver import Delver
from witless.arena.dungeon.bots.simple import Hunter, Leaver, Looter, Wanderer
from witless.arena.dungeon.delve import Delve
from witless.arena.dungeon.match import DungeonMatch
from witless.errors import unknown
from witless.files import slug

BOTS: dict[str, type[Bot]] = {
    "default": Delver,
    "looter": Looter,
    "hunter": Hunter,
    "leaver": Leaver,
    "random": Wanderer,
}
DEFAULT_BOT = "default"


def make_bot(name: Player, seed: int = 0, seat: int = 0) -> Bot:
    """Make a bot for one seat of the game with this seed, from one of our names or a user's own bot."""
    if isinstance(name, str):
        if slug(name) not in BOTS:
            raise unknown("dungeon bot", name, BOTS)
        name = BOTS[slug(name)]
    return duel_bots.make_bot(name, seed, seat)


def play_delve(
    match: DungeonMatch, seed: int, bots: Player | Sequence[Player] = DEFAULT_BOT, *, events: bool = True
) -> Delve:
    """Play a game to its end. With `events`, the log holds each bot's reasons."""
    game = Delve(match, seed, events=events)
    players = duel_bots.seat_bots(match, bots, seed, make_bot)
    if not events:
        ours = all(type(player) in BOTS.values() for player in players)
        game.play_out([player.choose for player in players], trusted=ours)
    while not game.over:
        game.play(*players[game.waiting].decide(game.view(game.waiting)))
    return game
