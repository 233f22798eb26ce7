"""JupyterLab's access to a book's files: it knows the chapters, and saves only what the author wrote."""

import base64
import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jupytext
from tornado.web import HTTPError

from witless import WitlessError
from witless.files import slug
from witless_widgets.hosts.jupyter import KERNEL
from witless_widgets.site.source.cache import digest
from witless_widgets.site.source.project import SUFFIXES, Project

# Metadata that JupyterLab writes by itself. The first is jupyterlab-myst's copy of each quoted value.
AUTOMATIC_CELL_KEYS = ("user_expressions", "trusted")
AUTOMATIC_NOTEBOOK_KEYS = ("language_info", "jupytext", "kernelspec", "widgets")


def _authored(notebook: Any, *, with_outputs: bool) -> list[object]:
    """Return what the author has put in a notebook, in a form that can be compared."""
    metadata = notebook["metadata"]
    cells = [
        (
            cell["cell_type"],
            "".join(cell["source"]),
            {key: value for key, value in cell["metadata"].items() if key not in AUTOMATIC_CELL_KEYS},
            with_outputs and (cell.get("outputs"), cell.get("attachments")),
        )
        for cell in notebook["cells"]
    ]
    return [
        {key: value for key, value in metadata.items() if key not in AUTOMATIC_NOTEBOOK_KEYS},
        metadata.get("kernelspec", {}).get("name", "python3"),
        cells,
    ]


def _save_pasted_pictures(cell: dict[str, Any], chapter: Path) -> None:
    """Write a cell's attachments, which a text file cannot hold, to `pictures/`, and link to them there."""
    source = "".join(cell["source"])
    attachments = cell.pop("attachments", None) or {}
    # One name may be the start of another.
    for name in sorted(attachments, key=len, reverse=True):
        links = [link for link in (f"attachment:{name}", f"attachment:{quote(name)}") if link in source]
        if not (links and attachments[name]):
            continue
        kind, encoded = next(iter(attachments[name].items()))
        text = "".join(encoded)
        data = text.encode() if text.lstrip().startswith("<") else base64.b64decode(text)
        suffix = mimetypes.guess_extension(kind) or f".{slug(kind.partition('/')[2])}"
        file = Path("pictures", f"{slug(chapter.stem)}-{digest(data)[:8]}{suffix}")
        (chapter.parent / file).parent.mkdir(exist_ok=True)
        (chapter.parent / file).write_bytes(data)
        for link in links:
            source = source.replace(link, quote(file.as_posix()))
    cell["source"] = source


class Chapters(jupytext.AsyncTextFileContentsManager):  # type: ignore[misc]
    """Jupytext's contents manager, for the book whose folder is the server's root."""

    async def get(self, path: str, content: bool = True, **options: Any) -> Any:
        """Describe a file, and tell our extension whether it is a chapter, which may be run on opening."""
        model = await super().get(path, content=content, **options)
        is_chapter = self._is_chapter(path)
        if is_chapter and content and model["type"] == "notebook":
            # A chapter needs no header, but JupyterLab would ask which kernel to use.
            model["content"]["metadata"].setdefault("kernelspec", dict(KERNEL))
        return model | {"witless_chapter": is_chapter}

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        """Save a notebook unless it is unedited. A text loses its quoted values and keeps its pictures."""
        if model["type"] == "notebook":
            notebook, is_text = model["content"], Path(path).suffix != ".ipynb"
            is_paired = bool(notebook["metadata"].get("jupytext", {}).get("formats"))
            for cell in notebook["cells"] if is_text or is_paired else ():
                cell["metadata"].pop("user_expressions", None)
                # `dir_exists` also refuses a path that leads outside the book.
                if cell.get("attachments") and await self.dir_exists(path.rpartition("/")[0]):
                    _save_pasted_pictures(cell, Path(self.root_dir, path.strip("/")))
            # A paired notebook is always saved, since its other file holds the outputs.
            if not is_paired and await self._is_unedited(notebook, path, is_text):
                return await self.get(path, content=False)
        return await super().save(model, path)

    def _is_chapter(self, path: str) -> bool:
        if not path.endswith(SUFFIXES):
            return False
        try:
            return Path(self.root_dir, path.strip("/")) in Project(Path(self.root_dir), None).sources.values()
        except WitlessError:
            return False

    async def _is_unedited(self, notebook: Any, path: str, is_text: bool) -> bool:
        if not await self.file_exists(path):
            return False
        try:
            saved = (await self.get(path, type="notebook"))["content"]
        except HTTPError:
            return False
        return _authored(saved, with_outputs=not is_text) == _authored(notebook, with_outputs=not is_text)
