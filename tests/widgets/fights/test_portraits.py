import base64

from witless.minion.fights import from_cast
from witless.rules.in_force import BOOK_VARIABLE, RULES_VARIABLE, book_rules
from witless_widgets.fights import cast_cards, character_sheet


def test_a_characters_portrait_is_on_their_card_and_their_sheet(tmp_path, monkeypatch):
    (tmp_path / "book").mkdir()
    (tmp_path / "jupyter_book_config.yml").touch()
    (tmp_path / "book" / "dot.svg").write_bytes(picture := b"<svg/>")
    (tmp_path / "house-rules.toml").write_text('minion.cast.dot.portrait = "dot.svg"')
    monkeypatch.setenv(BOOK_VARIABLE, str(tmp_path))
    monkeypatch.setenv(RULES_VARIABLE, str(tmp_path / "house-rules.toml"))
    rules, shown = book_rules(), base64.b64encode(picture).decode()
    assert shown in cast_cards(rules, "dot")
    assert shown in character_sheet(from_cast("dot", rules), rules)
    assert "<img" not in cast_cards(rules, "pim") + character_sheet(from_cast("pim", rules), rules)
