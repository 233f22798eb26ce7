"""Reading and writing users' files: encodings, TOML, JSON, CSV and workbooks. Nothing here knows a game."""

from witless.files.parsing import FORMAT, check_format, parse_json, parse_toml, slug
from witless.files.spreadsheets import csv_text, unescape_cell
from witless.files.text import check_size, collect_warnings, decode, read_bytes, read_text, save_new

__all__ = [
    "FORMAT",
    "check_format",
    "check_size",
    "collect_warnings",
    "csv_text",
    "decode",
    "parse_json",
    "parse_toml",
    "read_bytes",
    "read_text",
    "save_new",
    "slug",
    "unescape_cell",
]
