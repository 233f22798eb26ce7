"""The bots by name, and whole duels between them."""

from collections.abc import Sequence

from witless.arena.bots.base import Bot, Decision
from witless.arena.bots.counter import CounterBot
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.search import SearchBot
from witless.arena.bots.simple import PlainBot, RandomBot
from witless.arena.engine.duel import Duel
from witless.arena.engine.match import Match
from witless.errors import WitlessError, unknown
from witless.files import slug

__all__ = ["BOTS", "DEFAULT_BOT", "Bot", "Decision", "make_bot", "play_duel", "seat_bots"]

BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "plain": PlainBot,
    "heuristic": HeuristicBot,
    "counter": CounterBot,
    "search": SearchBot,
}
DEFAULT_BOT = "heuristic"


def make_bot(name: str, seed: int = 0, seat: int = 0) -> Bot:
    """The named bot, ready for one seat of the duel with this seed."""
    kind = BOTS.get(name) or BOTS.get(slug(name))
    if kind is None:
        raise unknown("bot", name, BOTS)
    bot = kind()
    bot.reseed(seed, seat)
    return bot


def seat_bots(match: Match, bots: str | Sequence[str], seed: int) -> list[Bot]:
    """A bot for each seat, from one name for all or a name for each."""
    names = [bots] * len(match.seats) if isinstance(bots, str) else bots
    if len(names) != len(match.seats):
        raise WitlessError(f"{len(match.seats)} fighters need as many bots, not {len(names)}.")
    return [make_bot(name, seed, seat) for seat, name in enumerate(names)]


def play_duel(
    match: Match, seed: int, bots: str | Sequence[str] = DEFAULT_BOT, *, events: bool = True
) -> Duel:
    """Play a duel to its end. With `events`, the log holds each bot's reasons."""
    duel = Duel(match, seed, events=events)
    players = seat_bots(match, bots, seed)
    if not events:
        duel.play_out([player.choose for player in players])
    while not duel.over:
        duel.play(*players[duel.waiting].decide(duel.view(duel.waiting)))
    return duel
