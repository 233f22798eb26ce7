"""Fits a word or a few words onto a drawn piece."""

from witless_widgets.kit.html import Html, join, tag

# The width of a bold letter, and the height of a line, as shares of the font size.
_LETTER, _LINE = 0.62, 1.1


def fitted_text(text: str, x: float, y: float, width: float, height: float, largest: float) -> Html:
    """Draw `text` centred on (x, y), a word to a line, as large as the box and `largest` allow."""
    lines = text.split()
    if not lines:
        return Html()
    size = min(largest, width / _LETTER / max(map(len, lines)), height / _LINE / len(lines))
    first = y + size * (0.35 - _LINE * (len(lines) - 1) / 2)
    return join(
        tag("text", line, x=x, y=round(first + number * size * _LINE, 1), style=f"font-size:{size:.3g}px")
        for number, line in enumerate(lines)
    )
