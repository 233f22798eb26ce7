title: Witless
author: The Witless contributors
copyright: >-
  An unofficial retelling of rules by Lowell Francis. The text is under the CC BY-SA 4.0 licence.

# Readers' browsers keep their work under this name. No other book may have it, and it must never change.
book_id: witless

parse:
  myst_enable_extensions: [attrs_block, colon_fence, deflist, dollarmath, smartquotes]

sphinx:
  config:
    # The last of these runs the chapters and makes their widgets live, and brings the theme.
    extensions: [myst_nb, jupyter_book, sphinx_comments, sphinx_external_toc, witless_widgets.site.extension]
    html_theme_options: {}
    myst_heading_anchors: 3
    use_jupyterbook_latex: false
    use_multitoc_numbering: false
