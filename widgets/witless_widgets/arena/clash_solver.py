"""What good play does with a hand, in one clash."""

from functools import lru_cache

from witless.arena import Card, Match
from witless.arena.bots.game_theory.card_rules import CARD_RULES
from witless.arena.bots.game_theory.clash_game import ATTACKER, DEFENDER, ClashGame, GoodPlay
from witless.arena.cards import DECK, IS_ACE, IS_FACE, NAME, RANK
from witless.arena.names import fighter_names, usual_fighters
from witless.rules import Rules
from witless.words import listed, signed
from witless_widgets.arena.table.latest_play import pile
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Panel,
    Segments,
    Slider,
    action,
    button,
    card_html,
    heading,
    hint,
    notice,
    percent,
    table,
    tag,
)

# Black and red by turns, so that turning some face up favours neither colour.
_BY_TURNS = sorted(DECK, key=lambda card: (RANK[card], card % 2))
_ACES = [card for card in _BY_TURNS if IS_ACE[card]]
_FACES = [card for card in _BY_TURNS if IS_FACE[card]]
_FIRST_SEED, _FIRST_HAND = 1, "A♠ K♣ 10♦ 7♣ 3♥ 5♠ 2♦"
# A card that is played less often than this is shown as never played.
RARE = 0.005
NO_CHOICE = "Under these rules the card comes blind from the deck, so there is nothing to choose."


@lru_cache(maxsize=32)
def _solved(
    rules: Rules, pair: tuple[str, str], side: int, aces: int, faces: int
) -> tuple[ClashGame, GoodPlay]:
    seen = _ACES[:aces] + _FACES[:faces]
    game = ClashGame(Match(rules, pair), ((), seen) if side == ATTACKER else (seen, ()))
    return game, game.solve()


class ClashSolver(Panel):
    title = "The clash, solved"
    first = ("side", "you", "foe", "aces")

    def controls(self) -> list[Control]:
        fighters, (you, foe) = fighter_names(self.rules), usual_fighters(self.rules, "rogue", "knight")
        return [
            Segments("side", "You", DEFENDER, {ATTACKER: "Attack", DEFENDER: "Answer"}),
            Choice("you", "Your fighter", you, fighters),
            Choice("foe", "Foe", foe, fighters),
            Slider("aces", "Foe's Aces face up", 0, 0, len(_ACES)),
            Slider("faces", "Foe's Face cards face up", 0, 0, len(_FACES)),
        ]

    @action
    def deal(self) -> None:
        self.reseed()

    def _solution(self) -> tuple[ClashGame, GoodPlay]:
        values = self.values
        pair = (
            (values["you"], values["foe"]) if values["side"] == ATTACKER else (values["foe"], values["you"])
        )
        return _solved(self.rules, pair, values["side"], values["aces"], values["faces"])

    def _shares(self) -> dict[str, float]:
        """Work out how often to play each card of the hand on show."""
        game, play = self._solution()
        side = self.values["side"]
        size = game.match.kits[side].hand_size
        cards = [Card.parse(name).code for name in _FIRST_HAND.split()][:size]
        if self.seed != _FIRST_SEED or len(cards) < size:
            cards = self.rng().sample(DECK, size)
        return {NAME[card]: share for card, share in play.from_hand(side, cards).items()}

    def summary(self) -> str:
        if self._solution()[0].match.blind:
            return NO_CHOICE
        played = sorted(
            ((share, name) for name, share in self._shares().items() if share > RARE), reverse=True
        )
        if len(played) == 1:
            return f"Always play {played[0][1]}."
        return f"Mix it: {listed([f'{name} {percent(share, 0)}' for share, name in played])} of the time."

    def view(self) -> Child:
        game, play = self._solution()
        if game.match.blind:
            return notice(NO_CHOICE)
        shares = self._shares()
        piles = (
            pile(card_html(name), "", percent(shares[name], 0) if shares[name] > RARE else "–")
            for name in sorted(shares, key=NAME.index)
        )
        attacker, defender = game.match.names
        return (
            heading(self.summary()),
            tag("div", piles, class_="a-values"),
            hint(
                f"The {attacker}'s {game.aim.weapon.name} is at {signed(game.aim.edge())} against the "
                f"{defender}, side by side. Played well by both, it deals {play.value:.1f} Wounds a clash."
            ),
            button("Deal another hand", "deal"),
            self._habits(game, play),
        )

    def _habits(self, game: ClashGame, play: GoodPlay) -> Html:
        side = self.values["side"]
        costs = sorted((game.giveaway(side, rule, play.value), rule.words) for rule in CARD_RULES.values())
        rows = ([words, f"{max(0.0, cost):.1f}"] for cost, words in costs)
        return table(
            ["If you always play", "Wounds a clash"], rows, "What a habit costs, once your foe knows it"
        )
