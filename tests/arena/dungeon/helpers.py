"""Small positions, with the cards to come laid out."""

from witless.arena import Card, Move
from witless.arena.dungeon import Delve, DungeonMatch, read_dungeon, tell
from witless.arena.first_release import first_release_rules

# Fixed here, so that retuning the game leaves these tests alone.
PLAIN = {
    "name": "Plain",
    "physique": 1,
    "skill": 2,
    "agility": 2,
    "will": 2,
    "move": 6,
    "wounds": 40,
    "armor": "robes",
    "weapons": ["club", "bow"],
    "constant": "none",
    "pair": "heave",
    "three_of_a_kind": "heave",
    "small_straight": "heave",
    "full_house": "heave",
    "four_of_a_kind": "heave",
}
BRUTE = {
    "name": "Brute",
    "letter": "B",
    "physique": 0,
    "skill": 3,
    "agility": 0,
    "will": 0,
    "move": 3,
    "wounds": 10,
    "senses": 3,
    "bounty": 2,
    "weapon": {"name": "Fist", "kind": "melee"},
    "trick": {"name": "Spit", "damage": 9, "reach": 2},
}
NUMBERS = {
    "pace": 4, "light": 4, "wounds_percent": 50, "load_step": 2, "spill_wounds": 8, "knockout_bounty": 3,
    "shove_squares": 2, "fall_wounds": 12, "face_burn": 1, "leaver_burn": 1,
}  # fmt: skip
RULES = first_release_rules().changed(
    {
        "arena.weapons.club": {"name": "Club", "kind": "melee"},
        "arena.weapons.bow": {"name": "Bow", "kind": "ranged", "short_range": 9},
        "arena.constants.none": {"name": "None"},
        "arena.abilities.heave": {"name": "Heave", "when": "action", "push": 3, "reach": 3},
        "arena.fighters.plain": PLAIN,
        "arena.dungeon.monsters.brute": BRUTE,
        "arena.dungeon": NUMBERS,
    }
)


def code(name):
    return Card.parse(name).code


class Scene:
    """A game on a small map, at seat 0's first turn. Seats go a, b, c, d."""

    def __init__(self, *rows, omen="2♥", rules=RULES, **values):
        party = sum(mark in "abcd" for mark in "".join(rows))
        self.match = DungeonMatch(
            rules, ["plain"] * party, read_dungeon(rules, name="Test", rows=rows, **values)
        )
        games = (Delve(self.match, seed) for seed in range(999))
        self.game = next(game for game in games if game.order == tuple(range(party)))
        self.state, self.table = self.game._state, self.game.view(0).table
        self.figures = self.state.figures
        self.table.omen = code(omen)
        self._told = len(self.game.events)

    def square(self, label):
        board = self.match.board
        return next(square for square in range(board.size) if board.label(square) == label)

    def where(self, seat):
        return self.match.board.label(self.figures[seat].square)

    def stack(self, seat, *cards):
        """Put cards on a seat's deck, or on the dungeon's for None: the first named comes first."""
        (self.state.deck if seat is None else self.state.decks[seat]).extend(map(code, reversed(cards)))

    def give(self, seat, *tokens):
        self.state.packs[seat] += tokens
        self.state.recount(seat)

    def play(self, kind, card=None, to=None, **fields):
        seat = self.game.waiting
        if card:
            self.state.hands[seat][0] = fields["card"] = code(card)
        if to:
            fields["square"] = self.square(to)
        self.game.play(Move(kind, **fields))

    def move(self, to):
        self.play("move", "2♣", to)

    def wait(self):
        self.play("assess")

    def hit(self, target, pull, weapon=0):
        """An attack that hits by 1, so that it takes the pull's value + 2 Wounds."""
        self.stack(self.game.waiting, "3♣", pull)
        if target in self.match.monsters:
            self.stack(None, "9♠")
        self.play("attack", "8♥", target=target, weapon=weapon)
        if target in self.match.party:
            self.play("answer", "7♠")

    def reachable(self, seat=0):
        return {self.match.board.label(square) for square in self.game.view(seat).routes()}

    def told(self):
        return " ".join(tell(event, self.match) for event in self.game.events[self._told :])
