"""Reads a book from disk: its configuration, contents, chapters and list of packages."""
