"""An IPython extension for Voilà's kernels: it draws plotly figures in the book's colours."""

from typing import Any

from witless_widgets.site.runtime.markup import PLOTLY, markup


def _as_book_chart(message: dict[str, Any]) -> dict[str, Any]:
    content = message["content"]
    if PLOTLY in content.get("data", ()):
        content["data"] = {"text/html": str(markup({"output_type": "display_data", **content}))}
    return message


def load_ipython_extension(shell: Any) -> None:
    shell.display_pub.register_hook(_as_book_chart)
