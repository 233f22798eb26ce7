"""Starts a book on each of its hosts: the static site, Voilà and JupyterLab."""
