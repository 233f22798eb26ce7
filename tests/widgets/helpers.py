import html
import json
import re

import plotly.graph_objects as go

from witless_widgets.kit.conversation import Conversation


def figures(markup):
    return [json.loads(html.unescape(found)) for found in re.findall(r'data-figure="([^"]*)"', markup)]


def markup(panel):
    """What the panel shows once its work is done. Each chart in it must be a figure that plotly accepts."""
    panel.work()
    drawn = Conversation(panel).opening()
    for figure in figures(drawn):
        go.Figure(json.loads(re.sub(r"var\(--[\w-]+\)", "#123456", json.dumps(figure))))
    return drawn


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def downloaded(panel):
    """The file that the panel's last action gave the reader, with its `name` and `text`."""
    return panel._effects.download
