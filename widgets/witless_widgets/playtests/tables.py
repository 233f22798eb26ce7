"""Draws a table that is already in words."""

from witless.compare.tables import TextTable
from witless_widgets.kit import Html, hint, stack, table, tag


def table_view(words: TextTable) -> Html:
    """Draw a table over its note. One without rows is only its title and note."""
    if not words.rows:
        return tag("p", tag("b", f"{words.title}. "), tag("span", words.note, class_="w-hint"))
    rows = [row for row in words.rows if row]
    return stack(table(words.headings, rows, words.title, text=True), words.note and hint(words.note))
