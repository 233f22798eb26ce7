"""The part of a shared link that carries a widget's inputs: JSON, compressed, in URL-safe base 64."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from witless.errors import WitlessError
from witless.files import FORMAT, check_size, parse_json
from witless.limits import MAX_BYTES

DAMAGED = "The link is damaged, perhaps cut short."


def pack(contents: Mapping[str, Any]) -> str:
    """Serialize a link's contents, or raise `WitlessError` if they are too large."""
    data = json.dumps({"format": FORMAT, **contents}, separators=(",", ":")).encode()
    check_size(len(data), "The link")
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpack(text: str) -> dict[str, Any]:
    """Return the contents of a link's text, or raise `WitlessError` if it is damaged."""
    check_size(len(text), "The link")
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise WitlessError(DAMAGED) from None
    check_size(len(data), "The link")
    if not inflater.eof:
        raise WitlessError(DAMAGED)
    return parse_json(data.decode(errors="replace"), "The link")
