"""Finds a chapter's pictures and downloads, even if their names hold spaces or a #."""

import os
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform

from witless_widgets.site.source.project import SUFFIXES


class FindFiles(SphinxTransform):
    """Finds the file that is meant, where MyST left a space as %20 or took a # for an anchor."""

    default_priority = 200

    def apply(self, **_: Any) -> None:
        for image in self.document.findall(nodes.image):
            image["uri"] = self._file(image["uri"]) or image["uri"]
        for link in list(self.document.findall(addnodes.pending_xref)):
            file = link["reftype"] == "myst" and not link["refdomain"] and self._file(link["reftarget"])
            if file and not file.endswith(SUFFIXES):
                words = link.children if link["refexplicit"] else [nodes.literal(file, file)]
                link.replace_self(addnodes.download_reference("", "", *words, reftarget=file))

    def _file(self, address: str) -> str | None:
        if address.startswith("data:"):
            return None
        names = address, unquote(address)
        return next((name for name in names if os.path.isfile(self.env.relfn2path(name)[1])), None)  # noqa: PTH113
