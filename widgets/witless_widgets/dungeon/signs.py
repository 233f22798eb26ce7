"""The signs on monsters' tokens and on treasure. A designer's own borrows the sign of a word in its id."""

import re

from witless_widgets.kit import Html, tag

# Solid shapes in a square of side 24. An inner outline is a hole.
_MONSTERS = {
    "skeleton skull bone lich": (
        "M12 2C7 2 4 5.5 4 10c0 3 1.3 4.6 3 5.6V21h2.4v-2.5h1.4V21h2.4v-2.5h1.4V21H17v-5.4c1.7-1 3-2.6 "
        "3-5.6 0-4.5-3-8-8-8zM8.6 8.5a2.2 2.2 0 1 0 .01 0zM15.4 8.5a2.2 2.2 0 1 0 .01 0zM12 13l-1.4 "
        "2.8h2.8z"
    ),
    "rat rats mouse vermin": (
        "M23 14.5c-1.5-2.5-3-4-5-4.6a2.5 2.5 0 1 0-4.2-1.4C9 6 4.5 9 4.5 14C2 14 .5 15.5 .5 17.5S2.5 21.5 6"
        " 21.5h8v-1.4H6c-2.5 0-4-1.1-4-2.6 0-1.2 1-2 2.7-2L6 18h4l-1-1.3h5l1 1.3h3l-1.2-1.5zM18.5 12a.9.9 0"
        " 1 0 .01 0z"
    ),
    "goblin kobold imp gremlin": (
        "M12 4.5C9 4.5 7 6 6.2 8.5L0 6.5c1 4 3 6.5 6 7.3C6.8 18 9 21 12 21s5.2-3 6-7.2c3-.8 5-3.3 "
        "6-7.3l-6.2 2C17 6 15 4.5 12 4.5zM7.7 10l3.3 1.8-2.4 1.2zM16.3 10L13 11.8l2.4 1.2zM8.6 "
        "15.3h6.8l-1.4 3-1-1.5-1 1.7-1-1.7-1 1.5z"
    ),
    "archer bowman crossbow slinger": (
        "M6 1c13 4 13 18 0 22l-.6-1.2V13H1v-2h4.4V2.2zM6.7 3.4V11h6.6c-.3-3.3-2.5-6-6.6-7.6zM6.7 "
        "13v7.6c4.1-1.6 6.3-4.3 6.6-7.6zM15.8 11H19V8.5l5 3.5-5 3.5V13h-3.2z"
    ),
    "spider crawler": (
        "M12 5.5a2.6 2.6 0 0 0-2.5 3L7 6.5 6.5 1.5 5 2l.4 5.3 3.6 2.9-5-.9-2-4L.7 6l2.3 4.7 5.5 1.1-5.3 "
        "1.7L.7 18l1.3.8 2.2-4 3.8-1.2-2.7 3.2.2 5.7H7l-.1-5.1 1-1.2a4.1 4.3 0 0 0 8.2 0l1 1.2-.1 "
        "5.1h1.5l.2-5.7-2.7-3.2 3.8 1.2 2.2 4 1.3-.8-2.5-4.5-5.3-1.7 5.5-1.1L23.3 6 22 5.3l-2 4-5 .9 "
        "3.6-2.9L19 2l-1.5-.5-.5 5-2.5 2a2.6 2.6 0 0 0-2.5-3zM10.7 13.5l1.3 2-1.3 2h2.6l-1.3-2 1.3-2z"
    ),
    "ogre troll orc giant brute": (
        "M12 2C8.5 2 6.5 4 6 8L3 7.5 4.5 12C3.5 14 3 15.5 3 17c0 3.5 4 5 9 5s9-1.5 9-5c0-1.5-.5-3-1.5-5L21 "
        "7.5 18 8c-.5-4-2.5-6-6-6zM7.5 8l3.5 1.2v1.4H8.2zM16.5 8L13 9.2v1.4h2.8zM6.5 18.5L7 13l2.2 "
        "3.7h5.6L17 13l.5 5.5z"
    ),
    "ooze slime jelly cube blob": (
        "M12 4C7 4 5 8 4.5 13 4.3 16 1 16.5 1 19c0 2.5 3.5 2 5 1.3 2 1.7 4.5 1.7 6.5.2 2 1.2 4 1 5.5-.2 2 "
        ".9 5 .7 5-1.5s-3.3-2.8-3.5-5.8C19 8 17 4 12 4zM9 9.5a1.9 1.9 0 1 0 .01 0zM15 10.5a1.4 1.4 0 1 0 "
        ".01 0zM8.5 15.5q3.5 3.5 7 0z"
    ),
    "bat bats stirge vampire": (
        "M10 6l1 2h2l1-2 .8 3.5C17 9.5 18 7.5 18 5c3.5 1.5 6 5.5 6 "
        "10-1.5-1.7-3.5-1.7-4.5.7-1.5-1.5-3.5-1.2-4.3 1C13.7 16.5 12.6 18 12 "
        "20c-.6-2-1.7-3.5-3.2-3.3-.8-2.2-2.8-2.5-4.3-1C3.5 13.3 1.5 13.3 0 15c0-4.5 2.5-8.5 6-10 0 2.5 1 "
        "4.5 3.2 4.5z"
    ),
    "ghost wraith spectre specter shade wight spirit": (
        "M12 2C7.5 2 4.5 5.5 4.5 10v12.5l3-3 2.3 3 2.2-3 2.2 3 2.3-3 3 3V10c0-4.5-3-8-7.5-8zM7.3 7.7l3.7 "
        "2c-.6 2.5-3.9 2-3.7-2zM16.7 7.7L13 9.7c.6 2.5 3.9 2 3.7-2zM12 13a1.4 2 0 1 0 .01 0z"
    ),
    "wolf hound dog warg": (
        "M4 1.5L9.5 6h5L20 1.5l.5 8L22.5 14 17 17l-2.5 5.5h-5L7 17l-5.5-3 2-4.5zM6.5 10l1.5 2.7h2.5zM17.5 "
        "10l-4 2.7H16zM10 17.5l2 2.5 2-2.5z"
    ),
    "dragon drake wyrm wyvern": (
        "M3 1.5l7.5 4.7L9.5 1.5 15 7l2.5 2.2 5.5 1.6v3l-1.5-.8-1 1.3-1.2-1.3-5.3.3 3 2.7 4.5.8-1.5 "
        "2.2-4.7-.3-3.3-2c-1.5 1.5-1.2 4 .5 6.3H3.5l-1-4L4 17.7 1.5 14l3-.5L3 9.5l3.7.2.6-1.5zM12.3 8.7l.9 "
        "2h2.6z"
    ),
    "golem statue guardian sentinel warden": (
        "M7 2h10l1 9H6zM8.5 6v1.7H11V6zM13 6v1.7h2.5V6zM1.5 11l4 1.2h13l4-1.2.5 10h-4v-4.5l-1.7 5.5H6.7L5 "
        "16.5V21H1zM12 14l-2 2.5 2 2.5 2-2.5z"
    ),
    "minotaur bull demon": (
        "M2 1.5C2 5 4 6.3 8 6.3h8c4 0 6-1.3 6-4.8 2.5 5 0 8.5-4 8.8l-1.7 6c1.2 4-1.3 6-4.3 6s-5.5-2-4.3-6L6"
        " 10.3C2 10-.5 6.5 2 1.5zM8 10l1 2.5h2zM16 10l-3 2.5h2zM10.2 17.3a1 1 0 1 0 .01 0zM13.8 17.3a1 1 0 "
        "1 0 .01 0z"
    ),
    "mimic": (
        "M2 9c0-4 2-6 5-6h10c3 0 5 2 5 6l-2.5 3.5L17 9l-2.5 3.5L12 9l-2.5 3.5L7 9l-2.5 3.5zM8 5a1.2 1.2 0 1"
        " 0 .01 0zM16 5a1.2 1.2 0 1 0 .01 0zM2 14l2.5 2.5L7 13l2.5 3.5L12 13l2.5 3.5L17 13l2.5 3.5L22 "
        "14v7.5H2z"
    ),
    "cultist mage witch shaman acolyte necromancer": (
        "M12 1C8 4 5 8.5 5 14l-3 8h20l-3-8c0-5.5-3-10-7-13zM12 7c2.5 2 4 4.5 4 7l-4 4.5L8 14c0-2.5 1.5-5 "
        "4-7zM9.3 12l.7 1.7h1.5zM14.7 12l-2.2 1.7H14z"
    ),
    "zombie ghoul mummy": (
        "M12 2C7.5 2 5 5 5 9.5c0 3 .7 5 2 7V20l5 2 5-2v-3.5c1.3-2 2-4 2-7C19 5 16.5 2 12 2zM9 7.5a2.2 2.2 0"
        " 1 0 .01 0zM13.2 9.3h4v1.4h-4zM8.5 15l7-.8-.5 4-1.5-1.7-1.3 2-1.2-1.8-2 1.6z"
    ),
}
_TREASURE = {
    "coins coin gold silver purse copper": (
        "M8 2l2 1 2-1 2 1 2-1-2 4.5h-4zM9.7 7.7h4.6C18.5 10.5 20.5 14 20.5 17c0 3.5-3 5-8.5 "
        "5s-8.5-1.5-8.5-5c0-3 2-6.5 6.2-9.3zM12 12l-2.7 3.5L12 19l2.7-3.5z"
    ),
    "gem gems ruby jewel jewels diamond emerald": (
        "M6.5 3.5h11L22 9H2zM2 10.2h5.5L11 21.5zM8.8 10.2h6.4L12 21zM16.5 10.2H22l-9 11.3z"
    ),
    "crown": ("M1.5 6l5.5 5 5-8 5 8 5.5-5L20 17H4zM4 18.5h16V21H4z"),
    "chalice cup goblet grail": (
        "M5 2.5h14c0 6.5-2 9.5-5.7 10.7V18l4.2 2v1.5h-11V20l4.2-2v-4.8C7 12 5 9 5 2.5z"
    ),
    "idol relic mask statuette": (
        "M6 2h12l1.5 9L15 18v1.5h3V22H6v-2.5h3V18l-4.5-7zM7.5 7.5L9 10h2V8.3zM16.5 7.5L13 8.3V10h2zM9.5 "
        "13v1.7h5V13z"
    ),
    "potion draught elixir tonic": (
        "M9 2h6v2.5h-1V9c3 1 5 3.5 5 6.5 0 4-3 6.5-7 6.5s-7-2.5-7-6.5C5 12.5 7 10 10 9V4.5H9zM11 "
        "12.5v2H9v2h2v2h2v-2h2v-2h-2v-2z"
    ),
    "sword blade runeblade dagger whetstone axe": (
        "M22 2l-1 5.5-9 8.5-4-4 8.5-9zM5 11.5l7.5 7.5-1.7 1.5-3-3L4 21.5 2.5 20l4-3.8-3-3z"
    ),
    "shield buckler mail armor cloak": (
        "M12 2l8.5 3v6.5c0 5-3.5 9-8.5 10.5-5-1.5-8.5-5.5-8.5-10.5V5zM12 5v14c3.5-1.5 5.8-4 5.8-7.5V7z"
    ),
    "boots boot sandals": ("M6 2.5h8.5V13l7 3.5c1 .7 1 2.5 1 4.5H12l-2-1.2V21H5l1-8zM6 5.5v1.2h8.5V5.5z"),
    "ring pearls amulet charm talisman": (
        "M9 2h6l1.5 2.5L14 7.3a7.5 7.5 0 1 1-4 0L7.5 4.5zM12 9.8a4.7 4.7 0 1 0 .01 0z"
    ),
    "bomb flask smoke powder fire": (
        "M10.5 7a7.5 7.5 0 1 0 6.3 3.5L18.5 8.5 16 6l-2 1.8A7.5 7.5 0 0 0 10.5 7zM19 1l1 2.2 2.5-.4L21 "
        "5l1.5 2-2.5-.5-2.5-2.7z"
    ),
    "egg": (
        "M12 1.5C7.5 1.5 4.5 9 4.5 14a7.5 8 0 0 0 15 0c0-5-3-12.5-7.5-12.5zM7 12l2.5 3.5 2.5-3 2.5 3L17 "
        "12v-2l-2.5 3L12 10l-2.5 3L7 10z"
    ),
    "horn bugle": (
        "M2 9l2-1c1 4 4 5.5 7 4.5s4.5-4.5 4.5-9.5L23 9c-2 8-7 11.5-12 11S2.5 15 2 9zM15 11l3.5 4 "
        ".9-1.2L15.7 9.6z"
    ),
    "scroll map tome book wand": (
        "M6 3h13a3 3 0 0 1 3 3v1.5h-4V18a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3v-1.5h4zM8.5 7v1.3h7V7zM8.5 "
        "10.5v1.3h7v-1.3z"
    ),
}


def _sign(signs: dict[str, str], key: str) -> Html | None:
    # The last word says most: a "skeleton-archer" is an archer.
    for word in reversed(re.findall("[a-z]+", key.lower())):
        for words, shape in signs.items():
            if word in words.split():
                return tag("path", d=shape, class_="d-sign", transform="translate(-12 -12)")
    return None


def monster_sign(key: str, name: str) -> Html:
    """Draw a monster's sign, centred on the origin. If no sign fits its id, draw its initial."""
    return _sign(_MONSTERS, key) or tag("text", name[:1], y=7, class_="a-initial")


def treasure_sign(key: str) -> Html | None:
    return _sign(_TREASURE, key) or _sign(_TREASURE, "gem")
