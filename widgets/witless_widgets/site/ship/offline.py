"""What lets the site work with no network, and stand on a phone's home screen."""

import base64
import hashlib
import json
from pathlib import Path

from witless_widgets.site.source.project import digest, files_under

WORKER = "offline.js"


def write_manifest(site: Path, title: str) -> None:
    icons = [
        {"src": f"_static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    manifest = {
        "name": title,
        "short_name": title,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#faf7f1",
        "theme_color": "#5b3aa4",
        "icons": icons,
    }
    (site / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def write_worker(site: Path) -> None:
    """The service worker, with the hash of every file, so that it caches one whole build or none."""
    files = {
        path.relative_to(site).as_posix(): "sha256-"
        + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        for path in files_under(site)
        if path != site / WORKER
    }
    listing = json.dumps(files, indent=0)
    script = (Path(__file__).parents[1] / "js" / "offline" / WORKER).read_text("utf-8")
    head = f'const BUILD = "{digest(listing.encode())}";\nconst FILES = {listing};\n'
    (site / WORKER).write_text(head + script, encoding="utf-8")
