"""The bots by name, and whole duels between them."""

from collections.abc import Callable, Sequence
from copy import copy

from witless.arena.bots.base import Bot
from witless.arena.bots.counter import CounterBot
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.probes.strategies import STRATEGIES
from witless.arena.bots.search import SearchBot
from witless.arena.bots.simple import PlainBot, RandomBot
from witless.arena.engine.duel import Duel
from witless.arena.engine.match import Match
from witless.errors import WitlessError, shown, unknown
from witless.files import slug
from witless.words import count

__all__ = ["Bot", "make_bot", "play_duel"]

BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "plain": PlainBot,
    "heuristic": HeuristicBot,
    "counter": CounterBot,
    "search": SearchBot,
}
DEFAULT_BOT = "heuristic"
# A cheap strategy can take a seat by name too.
_MAKERS: dict[str, Callable[[], Bot]] = {**BOTS, **{name: each.make for name, each in STRATEGIES.items()}}


# One of our bots by name, or a user's own: its class, or one that is ready made.
Player = str | Bot | type[Bot]


def make_bot(name: Player, seed: int = 0, seat: int = 0) -> Bot:
    """Make a bot for one seat of the duel with this seed, from a name, a class, or an instance to copy."""
    if isinstance(name, str):
        kind = _MAKERS.get(name) or _MAKERS.get(slug(name))
        if kind is None:
            raise unknown("bot", name, BOTS)
        bot = kind()
    elif isinstance(name, Bot):
        bot = copy(name)
    elif isinstance(name, type) and issubclass(name, Bot):
        bot = name()
    else:
        raise WitlessError(f"A player is a bot's name or a subclass of Bot, not {shown(name)}.")
    bot.reseed(seed, seat)
    return bot


def seat_bots(
    match: Match,
    bots: Player | Sequence[Player],
    seed: int,
    make: Callable[[Player, int, int], Bot] = make_bot,
) -> list[Bot]:
    """Make a bot for each fighter, given one player for all or one for each. Monsters need none."""
    seats = len(match.fighters)
    players = bots if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots] * seats
    if len(players) != seats:
        raise WitlessError(f"Name one bot, or one for each of {count(seats, 'fighter')}, not {len(players)}.")
    return [make(player, seed, seat) for seat, player in enumerate(players)]


def play_duel(
    match: Match, seed: int, bots: Player | Sequence[Player] = DEFAULT_BOT, *, events: bool = True
) -> Duel:
    """Play a duel to its end. With `events`, the log holds each bot's reasons."""
    duel = Duel(match, seed, events=events)
    players = seat_bots(match, bots, seed)
    if not events:
        duel.play_out([player.choose for player in players])
    while not duel.over:
        duel.play(*players[duel.waiting].decide(duel.view(duel.waiting)))
    return duel
