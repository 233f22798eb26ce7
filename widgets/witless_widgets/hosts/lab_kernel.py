"""An IPython extension for JupyterLab's kernels: `{eval}` in prose gives what it gives on the site."""

from typing import Any

from witless_widgets.kit.html import Html


def load_ipython_extension(shell: Any) -> None:
    usual = shell.user_expressions

    def quoted(expression: str) -> dict[str, Any]:
        try:
            value = shell.ev(expression.replace("\n", " ").strip())
        except Exception:
            failure: dict[str, Any] = usual({"": expression})[""]
            return failure
        # IPython would give a repr, such as Fraction(1, 3). jupyterlab-myst strips one pair of quotes.
        words = " ".join(str(value).splitlines())
        data = {"text/html": words} if isinstance(value, Html) else {"text/plain": f'"{words}"'}
        return {"status": "ok", "data": data, "metadata": {}}

    shell.user_expressions = lambda expressions: {key: quoted(each) for key, each in expressions.items()}
