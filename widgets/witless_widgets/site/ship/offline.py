"""Lets the site work with no network, and be added to a phone's home screen."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from urllib.parse import quote

from witless_widgets.site.ship import assets
from witless_widgets.site.source.cache import digest, files_under, write_json
from witless_widgets.site.source.look import Look

WORKER = "offline.js"
# With these, GitHub Pages keeps folders whose names begin with an underscore, and git keeps line endings.
FOR_GIT = {".nojekyll": "", ".gitattributes": "* -text\n"}
_STAMP = re.compile(rb'(?<=<meta name="witless-page" content=")\w*')


def _write_manifest(site: Path, look: Look, has_own_icons: bool) -> None:
    icons = [{"src": quote(each), "sizes": "any"} for each in (look.favicon, "_static/icon.svg") if each]
    if has_own_icons:
        icons = [{"src": f"_static/icon-{size}.png", "sizes": f"{size}x{size}"} for size in (192, 512)]
    manifest = {
        "name": look.title,
        "short_name": look.title,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#faf7f1",
        "theme_color": look.accent,
        "icons": icons,
    }
    write_json(site / "manifest.json", manifest)


def _check_for(path: Path) -> str:
    """Return the text by which the service worker knows this build's version of a file.

    Hosts rewrite pages, so each page is stamped with its own hash, and must only keep the stamp. Any other
    file must match its hash, which ignores the line endings of whatever git would take for text.
    """
    data = path.read_bytes()
    if path.suffix == ".html" and (found := _STAMP.search(data)):
        stamp = digest(_STAMP.sub(b"", data, 1))
        if found[0] != stamp.encode():
            path.write_bytes(_STAMP.sub(stamp.encode(), data, 1))
        return f"stamp-{stamp}"
    return hashlib.sha256(data if b"\0" in data[:8000] else data.replace(b"\r", b"")).hexdigest()[:32]


def _write_worker(site: Path) -> None:
    """Write the service worker, with a check for every file, so that it caches one whole build or none."""
    paths = (path for path in files_under(site) if path != site / WORKER)
    files = {path.relative_to(site).as_posix(): _check_for(path) for path in paths}
    listing = json.dumps(files, indent=0)
    script = (assets.HERE / "js" / "offline" / WORKER).read_text("utf-8")
    head = f'const BUILD = "{digest(listing.encode())}";\nconst FILES = {listing};\n'
    (site / WORKER).write_text(head + script, encoding="utf-8")


def finish(site: Path, look: Look, icon: str) -> None:
    """Add the icons, the manifest and the service worker to an otherwise finished site."""
    has_own_icons = not look.favicon and icon != look.monogram
    _write_manifest(site, look, has_own_icons)
    if has_own_icons:
        shutil.copytree(assets.HERE / "theme" / "icons", site / "_static", dirs_exist_ok=True)
    (site / "_static").mkdir(exist_ok=True)
    (site / "_static" / "icon.svg").write_text(icon, encoding="utf-8")
    for name, text in FOR_GIT.items():
        (site / name).write_text(text, encoding="utf-8")
    _write_worker(site)
