"""Lays out what the pages load: scripts, Pyodide, compiled Python and the book's files."""
