"""The middle of the table: the cards just shown, and the commentary on them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice

from witless.arena import Match
from witless.arena.cards import NAME
from witless.arena.commentary import beats, tell
from witless.arena.engine.events import Event
from witless_widgets.kit import Child, Html, card_back_html, card_html, classes, tag

_MOST_PILES = 4
_RECALLED = 3

Tell = Callable[[Event, Match], str]


def pile(cards: Child, caption: Child, total: Child = None) -> Html:
    """Draw some cards over a caption, and what they come to."""
    figure = None if total is None else tag("b", total)
    # The number in a name such as "Goblin 2" must not run into the total.
    caption = f"{caption}:" if figure and str(caption)[-1:].isdigit() else caption
    words = tag("span", tag("span", caption), " ", figure, class_="a-caption")
    return tag("span", tag("span", cards, class_="a-fan"), words, class_="a-pile")


def verdict(word: str, good: bool | None = None) -> Html:
    tone = None if good is None else "a-hit" if good else "a-miss"
    return tag("span", word, class_=classes("a-verdict", tone))


def _piles(match: Match, beat: Sequence[Event]) -> Iterator[Child]:
    clashed = any(event.kind == "clash" for event in beat)
    abilities = {
        e.seat: match.arena.abilities[e.ability].name for e in beat if e.kind == "ability" and e.ability
    }
    # In a clash, an ability's name takes the place of its user's.
    names = dict(enumerate(match.names)) | {
        s: f"★ {name}" for s, name in abilities.items() if clashed and s is not None
    }
    for event in beat:
        who, other = ("" if seat is None else names[seat] for seat in (event.seat, event.target))
        cards = [card_html(card) for card in event.cards]
        if event.kind == "commit":
            yield pile(card_back_html(), who), verdict("attacks"), pile(card_html(""), other)
        elif event.kind == "clash":
            result = verdict("Hit" if event.success else "Miss", event.success)
            yield pile(cards[0], who, event.total), result, pile(cards[1], other, event.against)
        elif event.kind == "damage" and cards:
            yield pile(cards, "Critical" if event.detail == "critical" else "Damage", event.amount)
        elif clashed:
            continue
        elif event.kind == "test":
            yield pile(cards[0], event.detail.capitalize(), event.total)
            if cards[1:]:
                yield pile(cards[1], other, event.against)
        elif event.kind == "initiative":
            yield pile(cards, who, event.total)
        elif event.kind == "ability":
            yield pile(map(card_html, sorted(event.cards, key=NAME.index)), abilities.get(event.seat))
        elif event.kind == "action":
            yield pile(cards, match.actions[event.detail].rule.name)
        elif event.kind == "focus":
            yield pile(card_back_html(), "Focus")
        elif cards:
            yield pile(map(card_html, sorted(event.cards, key=NAME.index)), "Discarded")


def shown_cards(match: Match, beat: Sequence[Event], key: object) -> Html:
    """Draw the public cards of some events. The commentary says the same in words."""
    piles = islice(_piles(match, beat), _MOST_PILES)
    return tag("div", piles, class_="a-shown", data_key=key, aria_hidden=True)


def commentary(match: Match, earlier: Sequence[Event], latest: Sequence[Event], tell: Tell = tell) -> Html:
    """Tell the `latest` events, under a few whole plays from the `earlier` ones."""
    now = (tag("p", tell(event, match), class_=f"a-now a-{event.kind}-line") for event in latest)
    # The style sheet stacks these upwards, so that the oldest is the first to be left out for lack of room.
    before = (
        tag("p", " ".join(tell(event, match) for event in beat), class_="a-before")
        for beat in reversed(beats(earlier)[-_RECALLED:])
    )
    story = tag("div", before, class_="a-earlier"), tag("div", now, class_="a-latest")
    # A new key gives a new box, which the reader has not scrolled.
    key = f"told {len(earlier) + len(latest)}"
    return tag(
        "div", story, class_="a-commentary", data_key=key, tabindex=0, role="group", aria_label="Commentary"
    )


def whole_story(match: Match, events: Sequence[Event], tell: Tell = tell) -> Html:
    rounds = (
        tag("p", tag("b", f"Round {number}. " if number else ""), " ".join(tell(e, match) for e in group))
        for number, group in groupby(events, key=lambda event: event.round)
    )
    return tag("div", rounds, class_="a-story", tabindex=0, role="group", aria_label="The game so far")
