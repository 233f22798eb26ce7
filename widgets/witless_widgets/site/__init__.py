"""The static site: a Sphinx extension and theme, and the runtime that makes its pages live."""
