"""Turns the chapters and their results into pages, as parts of the Sphinx extension."""
