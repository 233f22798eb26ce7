"""One attack card against one defense card."""

from witless.arena import Card, clash
from witless.arena.cards import DECK, NAME, RANK_NAMES, RANKS
from witless.arena.clashes import Clash
from witless.words import signed
from witless_widgets.arena.table.latest_play import pile, verdict
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Number,
    Panel,
    action,
    button,
    card_html,
    card_words,
    classes,
    heading,
    percent,
    stack,
    tag,
)

_LARGEST_BONUS = 30


class CardChoice(Choice):
    """A menu of the deck, which takes a card however `Card.parse` reads it."""

    def accept(self, value: object) -> str:
        return str(value if isinstance(value, Card) else Card.parse(str(value)))


class CardClash(Panel):
    title = "Card clash"

    def controls(self) -> list[Control]:
        deck = {NAME[card]: card_words(NAME[card]) for card in DECK}
        return [
            CardChoice("attack", "Attack card", "A♥", deck),
            Number("attack_bonus", "Attack bonus", 2, -_LARGEST_BONUS, _LARGEST_BONUS),
            CardChoice("defense", "Defense card", "Q♠", deck),
            Number("defense_bonus", "Defense bonus", 1, -_LARGEST_BONUS, _LARGEST_BONUS),
        ]

    @action
    def deal(self) -> None:
        self.reseed()
        rng = self.rng()
        self.set(attack=NAME[rng.choice(DECK)], defense=NAME[rng.choice(DECK)])

    @action
    def answer_with(self, card: str) -> None:
        self.set(defense=card)

    def _against(self, defense: Card) -> Clash:
        bonuses = {name: self.values[name] for name in ("attack_bonus", "defense_bonus")}
        return clash(Card.parse(self.values["attack"]), defense, rules=self.rules, **bonuses)

    def summary(self) -> str:
        return self._against(Card.parse(self.values["defense"])).reason

    def view(self) -> Child:
        values = self.values
        result = self._against(Card.parse(values["defense"]))
        attack = f"Attack {result.attack_value} {signed(values['attack_bonus'])} ="
        defense = f"Defense {result.defense_value} {signed(values['defense_bonus'])} ="
        shown = tag(
            "div",
            pile(card_html(values["attack"]), attack, result.attack_total),
            verdict("Hit" if result.hit else "Miss", result.hit),
            pile(card_html(values["defense"]), defense, result.defense_total),
            class_="a-shown a-large",
        )
        adds = result.hit and result.margin and self.rules.arena.margin_adds_damage
        margin = f" The margin of {result.margin} adds to the damage." if adds else ""
        return (
            shown,
            tag("p", result.reason, margin, class_="a-ruling"),
            self._every_answer(),
            button("Deal two cards", "deal"),
        )

    def _every_answer(self) -> Html:
        hits = sum(self._against(Card.of(card)).hit for card in DECK)
        chosen = Card.parse(self.values["defense"])
        answers = []
        for card in (Card(rank, chosen.suit) for rank in RANKS):
            hit = self._against(card).hit
            answers.append(
                button(
                    (tag("b", RANK_NAMES[card.rank]), tag("small", "hit" if hit else "miss")),
                    "answer_with",
                    str(card),
                    aria_pressed=card == chosen,
                    class_=classes("a-answer", "a-hit" if hit else "a-miss"),
                )
            )
        share = percent(hits / len(DECK), 0)
        return stack(
            heading(f"{self.values['attack']} hits {hits} of the {len(DECK)} answers: {share}"),
            tag("div", answers, class_="a-answers", data_arrows=True),
        )
