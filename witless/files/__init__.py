"""Reading and writing users' files: encodings, TOML, JSON, CSV and workbooks. Nothing here knows a game."""

from witless.files.parsing import FORMAT as FORMAT
from witless.files.parsing import check_format as check_format
from witless.files.parsing import parse_json as parse_json
from witless.files.parsing import parse_toml as parse_toml
from witless.files.parsing import slug as slug
from witless.files.spreadsheets import csv_text as csv_text
from witless.files.spreadsheets import unescape_cell as unescape_cell
from witless.files.text import check_size as check_size
from witless.files.text import collect_warnings as collect_warnings
from witless.files.text import decode as decode
from witless.files.text import read_bytes as read_bytes
from witless.files.text import read_text as read_text
from witless.files.text import save_new as save_new
