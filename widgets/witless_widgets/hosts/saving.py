"""Saves a chapter from JupyterLab without the litter that running it leaves."""

from pathlib import Path
from typing import Any

import jupytext
from tornado.web import HTTPError

# What JupyterLab writes into a notebook unasked. The first is jupyterlab-myst's copy of each quoted value.
_CELL_LITTER = ("user_expressions", "trusted")
_NOTEBOOK_LITTER = ("language_info", "jupytext", "kernelspec", "widgets")


def _substance(notebook: Any, *, with_outputs: bool) -> list[object]:
    """What the author has put in a notebook."""
    metadata = notebook["metadata"]
    cells = [
        (
            cell["cell_type"],
            "".join(cell["source"]),
            {key: value for key, value in cell["metadata"].items() if key not in _CELL_LITTER},
            with_outputs and (cell.get("outputs"), cell.get("attachments")),
        )
        for cell in notebook["cells"]
    ]
    return [
        {key: value for key, value in metadata.items() if key not in _NOTEBOOK_LITTER},
        metadata.get("kernelspec", {}).get("name", "python3"),
        cells,
    ]


class Chapters(jupytext.AsyncTextFileContentsManager):  # type: ignore[misc]
    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        if model["type"] == "notebook":
            is_text = Path(path).suffix != ".ipynb"
            for cell in model["content"]["cells"] if is_text else ():
                cell["metadata"].pop("user_expressions", None)
            if await self._is_unedited(model["content"], path, is_text):
                return await self.get(path, content=False)
        return await super().save(model, path)

    async def _is_unedited(self, notebook: Any, path: str, is_text: bool) -> bool:
        """A paired notebook is always saved, since its other file holds the outputs."""
        if notebook["metadata"].get("jupytext", {}).get("formats") or not await self.file_exists(path):
            return False
        try:
            saved = (await self.get(path, type="notebook"))["content"]
        except HTTPError:
            return False
        return _substance(saved, with_outputs=not is_text) == _substance(notebook, with_outputs=not is_text)
